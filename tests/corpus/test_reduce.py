"""--reduce on photographs and paintings, the import stage on published sheets, and the readers beside ImageMagick."""

import json
import os
from pathlib import Path

from reference import read_png
from support import BUILD, ROOT, ToolTest

DATA = Path(os.environ["BEAMKIT_DATA"])


class Fitting(ToolTest):
    def score(self, *options, part=""):
        pictures = sorted(DATA.glob("fit/*.png"))
        self.assertEqual(len(pictures), 9)
        self.beam("convert", *pictures, "--reduce", "--dither", "search", "--packer", "none", *options, "-o", "%.png")
        pairs = [name for picture in pictures for name in (f"{picture}{part}", picture.name)]
        return float(self.run_program(ROOT / "scripts/fit-score", *pairs).stdout.split()[-2])

    def test_c64(self):
        self.assertLess(self.score("--palette", "colodore"), 19.5)
        self.assertLess(self.score("--palette", "colodore", "--mode", "hires"), 20.5)

    def test_amiga(self):
        self.tool = "amiga"
        self.assertLess(self.score("--crop", "8,0,304,200", part="[304x200+8+0]"), 8)

    def test_pixel_art_is_told_from_photographs(self):
        flat = [picture.stem for picture in sorted(DATA.glob("fit/*.png"))
                if "--dither none" in self.convert(picture, "--reduce", "--packer", "none", "-o", "a.bin").messages]
        self.assertEqual(flat, ["forest", "tiles", "western"])

    def test_a_forest_keeps_its_brown_trunks(self):
        self.tool = "amiga"
        self.convert(DATA / "fit/forest.png", "--reduce", "-o", "a.png")
        pixels = sum(read_png(self.get("a.png"))[1][140:165], [])
        self.assertGreater(sum(red >= green > blue for red, green, blue, _ in pixels), len(pixels) // 10)


class Sheets(ToolTest):
    tool = "plus4"

    def test_every_sheet_converts(self):
        options = {"tilemap-characters.png": ["--cell", "24x24", "--spacing", "1"]}
        frames = {}
        for sheet in DATA.glob("sheets/*[!t]"):
            self.convert(sheet, *options.get(sheet.name, []), "--reduce", "-o", "a.json", "-o", f"{sheet.name}.bin")
            self.beam("verify", "a.json")
            frames[sheet.name] = json.loads(self.get("a.json"))["layout"]["frames"]
        self.assertEqual([frames[name] for name in sorted(frames)], [5, 6, 6, 6, 14, 400, 27])
        self.assertEqual(len({self.get(f"16x16Deliveryman.{kind}.bin") for kind in ("aseprite", "json", "png")}), 1)


class Readers(ToolTest):
    def test_jpeg_and_tga_as_imagemagick_reads_them(self):
        for name, *options in (["a.jpg"], ["a.jpg", "-interlace", "JPEG", "-sampling-factor", "2x2"],
                               ["a.jpg", "-type", "Grayscale"], ["a.tga"], ["a.tga", "-compress", "RLE", "-colors", "99"],
                               ["a.tga", "-type", "Grayscale"]):
            with self.subTest(name=name, options=options):
                self.run_program("convert", DATA / "fit/cat.png", "-crop", "51x37+99+80", *options, name)
                words = self.run_program(BUILD / "tests/dump_picture", name).stdout.decode().split()
                self.assertEqual(bytes.fromhex("".join(word[2:] for word in words)),
                                 self.run_program("convert", name, "-auto-orient", "-depth", "8", "rgb:-").stdout)
