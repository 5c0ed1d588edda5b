"""Other people's maps, against Tiled's own renderer."""

import os
import random
import shutil
import unittest
from pathlib import Path

from tiled_maps import ENCODINGS, TRANSPOSE, MapTest, group, image_layer, level, noise, object_layer, png, sheet, tile_layer

MAPS = Path(os.environ["BEAMKIT_DATA"]) / "msx/maps"
PATHS = sorted([*MAPS.rglob("*.tmx"), *MAPS.rglob("*.json")])


class RealMaps(MapTest):
    def test_every_map_loads_and_draws(self):
        self.assertEqual(len(PATHS), 7)
        for path in PATHS:
            with self.subTest(str(path.relative_to(MAPS))):
                self.assertTrue(self.dump("sniff", path))
                self.assertEqual(self.dump("picture", path)["area"], self.dump("list", path)["area"])

    def test_templates(self):
        layers = self.dump("list", MAPS / "sticker-knight/map/sandbox.tmx", "--property", "density")["layers"]
        blocks = [entry for layer in layers for entry in layer["objects"] if entry["name"] == "block"]
        self.assertEqual({(entry["properties"]["density"], *entry["box"][2:], entry["tile"]) for entry in blocks},
                         {("2", 96, 96, True)})

    def test_parts_of_one_picture(self):
        forest = MAPS / "forest/forest.tmx"
        self.assertEqual([Path(name).name for name in self.dump("draw", forest)["files"]],
                         ["forest.tmx", "forest.tsx", "squirrel.png"])
        layers = self.dump("list", forest, "--pictures")["layers"]
        sizes = {(width, len(pixels) // width) for layer in layers for width,
                 pixels in (entry["picture"] for entry in layer["objects"])}
        self.assertEqual(sizes, {(160, 208), (160, 112), (25, 25)})


@unittest.skipUnless(shutil.which("tmxrasterizer") and shutil.which("pngtopam"), "needs Tiled and netpbm")
class AgainstTiled(MapTest):
    def headless(self):
        """Tiled must neither read nor change the user's preferences."""
        return {**os.environ, "QT_QPA_PLATFORM": "offscreen",
                **{f"XDG_{kind}_HOME": str(self.folder) for kind in ("CONFIG", "DATA")}}

    def rasterize(self, path, *options):
        self.run_program("tmxrasterizer", "--no-smoothing", *options, path, "theirs.png", env=self.headless())
        return self.run_program("pngtopam", "-alphapam", "theirs.png").stdout.split(b"ENDHDR\n", 1)[1]

    def assert_same_pixels(self, ours, theirs):
        """Qt multiplies colours by their alpha, so those of translucent pixels are compared that way, give or take rounding."""
        self.assertEqual(len(ours), len(theirs))
        self.assertTrue(any(ours[3::4]))
        for start in range(0, len(ours), 256):
            if ours[start:start + 256] == theirs[start:start + 256]:
                continue
            for at in range(start, min(start + 256, len(ours)), 4):
                a, b = ours[at:at + 4], theirs[at:at + 4]
                gap = max(abs(a[3] - b[3]), *(abs(a[n] * a[3] - b[n] * b[3]) / 255 for n in range(3)))
                self.assertLessEqual(gap, 2, f"pixel {at // 4}")

    def pixels(self, *arguments):
        _, _, width, height = self.dump("draw", *arguments, "--raw", "ours.raw")["area"]
        return self.get("ours.raw")[:4 * width * height]

    def test_tile_layers(self):
        compared = 0
        for path in PATHS:
            names = [layer["name"] for layer in self.dump("list", path)["layers"] if layer["kind"] == "tiles" and layer["visible"]]
            # Tiled 1.8 does not know the sub-rectangles that forest uses.
            if not names or path.stem == "forest":
                continue
            compared += 1
            with self.subTest(str(path.relative_to(MAPS))):
                self.assert_same_pixels(self.pixels(path, *(f"--layer={name}" for name in names)),
                                        self.rasterize(path, *(f"--show-layer={name}" for name in names)))
        self.assertEqual(compared, 5)

    def test_random_maps(self):
        """They are drawn by Tiled, then saved again by it in both syntaxes."""
        self.put("sheet.png", png(noise(3, 20, 18)))
        for seed in range(12):
            draw = random.Random(seed)

            def cells():
                return [[draw.choice([0, 0, 1, 5, 7, 10, 20]) for _ in range(8)] for _ in range(6)]

            turned = [[gid and gid | draw.randrange(8) * TRANSPOSE for gid in row] for row in cells()]
            things = [{"gid": draw.randint(1, 6) | draw.randrange(4) << 30, "x": draw.randrange(32), "y": draw.randrange(24),
                       "width": 8,
                       "height": 4, "rotation": 90 * draw.randrange(4)} for _ in range(4)]
            tilesets = [sheet(objectalignment=draw.choice(["unspecified", "center", "topright"])),
                        sheet(firstgid=7, image="sheet.png", tilewidth=5, tileheight=7, margin=1, spacing=2,
                              tileoffset={"x": draw.randint(-3, 3), "y": draw.randint(-3, 3)}),
                        {"firstgid": 18, "name": "loose", "tilewidth": 12, "tileheight": 8,
                         "tiles": [{"id": 2, "image": "rock.png"}]}]
            name = self.save("a.tmx", level(
                image_layer("rock.png", repeatx=seed % 2 == 1), tile_layer(turned, ENCODINGS[seed % 6]),
                group("mist", tile_layer(cells(), ENCODINGS[seed % 6]), opacity=0.6), object_layer(*things), width=8, height=6,
                tilesets=tilesets, renderorder=draw.choice(["right-down", "right-up", "left-down", "left-up"])))
            with self.subTest(seed):
                ours = self.pixels(name)
                self.assert_same_pixels(ours, self.rasterize(name))
                for syntax in ("tmx", "json"):
                    self.run_program("tiled", "--export-map", syntax, name, f"b.{syntax}", env=self.headless())
                    self.assertEqual(self.pixels(f"b.{syntax}"), ours)
