"""beam-msx on the benchmark's levels, and on real maps with sprites added."""

import json
import os
import shutil
from pathlib import Path

from msx_levels import MsxTest, disc, picture

DATA = Path(os.environ["BEAMKIT_DATA"])
PEAKS = {"blocky": 2, "organic": 5, "castle": 4, "kenney": 4}
SPOTS = [(17 + 83 * number % 256, y) for number, y in enumerate((3, 11, 29, 38, 55, 62, 78, 99, 105, 123, 131, 150, 158, 175))]


class Corpus(MsxTest):
    def test_benchmark_peaks(self):
        for name, most in PEAKS.items():
            with self.subTest(name):
                self.assertEqual(self.beam("convert", DATA / f"msx/bench/{name}.tmx", "-o", "a.json").messages, "")
                report = self.report()
                self.assertGreater(report["frames_checked"], 1890)
                self.assertTrue(0 < report["peak_lower_bound"] <= report["peak_uploads"] <= most, report)
                self.assertTrue(name != "blocky" or report["total_uploads"] <= 2700, report)

    def test_reversible_benchmark_levels(self):
        for name, most in PEAKS.items():
            with self.subTest(name):
                self.beam("convert", DATA / f"msx/bench/{name}.tmx", "-o", "a.json")
                self.beam("convert", DATA / f"msx/bench/{name}.tmx", "--reversible", "-o", "b.json")
                report = self.report(asset="b.json")
                self.assertLessEqual(report["peak_uploads"], most)
                self.assertLessEqual(report["rom_bytes"], 1.15 * self.report()["rom_bytes"])
                self.assertLessEqual(report["tstates_jump"], 0.45 * 3579545)

    def add_sprites(self, name):
        shutil.copytree(DATA / "msx/maps" / name.split("/")[0], self.folder / name.split("/")[0], dirs_exist_ok=True,
                        copy_function=shutil.copyfile)
        self.put(str(Path(name).parent / "disc.png"), picture(disc(2)))
        text = self.get(name).decode()
        if name.endswith(".json"):
            level = json.loads(text)
            level["tilesets"].append({"firstgid": 9000, "name": "disc", "image": "disc.png", "tilewidth": 16, "tileheight": 16})
            objects = [{"id": 9000 + y, "gid": 9000, "x": x, "y": y + 16, "width": 16, "height": 16} for x, y in SPOTS]
            level["layers"].append({"type": "objectgroup", "name": "far", "parallaxx": 0.5, "parallaxy": 0, "objects": objects})
            return self.put(name, json.dumps(level))
        objects = "".join(f'<object id="{9000 + y}" gid="9000" x="{x}" y="{y + 16}" width="16" height="16"/>' for x, y in SPOTS)
        return self.put(name, text.replace(
            "</map>", '<tileset firstgid="9000" name="disc" tilewidth="16" tileheight="16"><image source="disc.png"/></tileset>'
                      f'<objectgroup name="far" parallaxx="0.5" parallaxy="0">{objects}</objectgroup></map>'))

    def test_real_maps(self):
        path = self.put("tour.path", "0 0\nto 700 500 in 350\nwait 20\nto 1500 380 in 300\n")
        for name, options in (
            ("castle/metatilemaps/level_01.tmx", ["--path", path, "--transparent", "292929,141414"]),
            ("castle/metatilemaps/level_03.tmx", ["--camera-y", "384", "--fill-holes", "--transparent", "292929"]),
            ("sq2/Maps/level_01.tmx", ["--camera-y", "540", "--layers", "GamePlayTiles,BackgroundDecor"]),
            ("sq2/Maps/level_02.tmx", ["--path", path, "--layers", "GamePlayTiles", "--lines", "212", "--split", "96"]),
            ("arcade/tiled_maps/map.json", ["--camera-y", "650", "--speed", "3"]),
        ):
            with self.subTest(name):
                self.convert(self.add_sprites(name), "-o", "a.json", "-o", "a.rom", *options)
                report = self.report()
                self.assertGreater(report["frames_checked"], 500)
                self.assertGreater(report["patterns"], 0)

    def test_objects_that_cannot_be_sprites(self):
        for name in "forest/forest.tmx", "sticker-knight/map/sandbox.tmx":
            self.refuse(r'object \d+ .*of layer "', "convert", DATA / "msx/maps" / name, "--camera-y", "0",
                        "--layers", "none", "-o", "a.json")
