"""Geometry, layers and sheets: the same options on every tool that has them."""

import json
import re

from all_tools import CLEAR, EveryToolTest, art_png, every_job, level_tmx, scribble
from amiga_support import AmigaTest, in_colour, scenery
from c64_art import framed
from picture_files import animated_gif, ase_cel, ase_layer, ase_tags, aseprite, tga
from plus4_reference import PALETTE, Plus4Test, join, random_frame, sheet_png
from reference import COLODORE, random_art, write_png
from support import ToolTest
from zx_reference import ZxTest, random_layer


def enlarged(rows, across, down):
    return [[pixel for pixel in row for _ in range(across)] for row in rows for _ in range(down)]


def in_rgba(rows, clear=0, opaque=255):
    return [[(*COLODORE[pixel], clear if pixel == CLEAR else opaque) for pixel in row] for row in rows]


class EveryTool(EveryToolTest):
    @every_job()
    def test_other_formats_and_alpha_that_is_nearly_clear_or_opaque(self):
        self.put_art(lambda rows: write_png(in_rgba(rows), kind=6))
        expected = self.result()
        self.put_art(lambda rows: write_png(in_rgba(rows, 3, 250), kind=6))
        self.assertEqual(self.result(), expected)
        self.put_art(lambda rows: aseprite(len(rows[0]), len(rows), [ase_layer("a"), ase_cel(0, in_rgba(rows))]))
        self.assertEqual(self.result(), expected)
        if self.tool != "c64":  # which needs the name too
            self.put_art(lambda rows: tga(in_rgba(rows), runs=True))
            self.assertEqual(self.result(), expected)

    @every_job()
    def test_scale_undoes_an_enlargement_and_verify_recalls_it(self):
        expected = self.result()
        self.put_art(lambda rows: art_png(enlarged(rows, 3, 3)))
        tripled = level_tmx().replace('"16"', '"48"').replace('"32"', '"96"')
        self.put("level.tmx", tripled)
        self.assertEqual(self.result("--scale", "3", "-o", "a.json"), expected)
        self.beam("verify", "a.json")
        self.refuse("differs from the rest of its 3x6 block", *self.arguments("--scale", "3x6", "-o", "b.json"))

    @every_job(["c64", "amiga", "msx", "plus4", "zx"])
    def test_layers_of_a_map_are_left_out_by_name(self):
        plain = re.sub(r"(?s)<objectgroup.*</objectgroup>", "", level_tmx())
        expected = self.result(input=self.put("level.tmx", plain))
        self.put("level.tmx", plain.replace("</map>", '<group name="notes"><imagelayer name="sketch"><image source="gone.png"/>'
                                                      "</imagelayer></group></map>"))
        for name in "notes", "sketch", "notes/sketch":
            self.assertEqual(self.result("--without-layers", name, "-o", "a.json", input="level.tmx"), expected)
        self.beam("verify", "a.json")
        self.assertEqual(self.result("--layers", "near", input="level.tmx"), expected)
        self.refuse('--without-layers names "note"', *self.arguments("--without-layers", "note", "-o", "b.json", input="level.tmx"))

    @every_job(["c64", "amiga", "plus4", "zx"])
    def test_crop(self):
        rows = scribble(1)
        if self.tool == "zx":
            self.job = self.job._replace(command=self.job.command + " --back", input="art.png")
        expected = self.result()
        self.put("art.png", art_png([[1] * 37] + [[0, 1] + row + [1] * 3 for row in rows]))
        self.assertEqual(self.result("--crop", "2,1,32,16"), expected)


class C64(ToolTest):
    def test_a_small_picture_is_placed_on_its_own_ground(self):
        logo = [[6] * 24] + [[6, 6] + [1] * 20 + [6, 6]] * 6 + [[6] * 24]
        self.put("a.png", logo)
        self.refuse("--place", "convert", "a.png", "-o", "a.kla")
        for place, left, top, options, ground in (("centre", 144, 96, [], 6), ("bottom", 144, 192, [], 6),
                                                  ("2,3", 2, 3, ["--transparent", "red"], 2)):
            screen = [[ground] * 320 for _ in range(200)]
            for y, row in enumerate(logo, top):
                screen[y][left:left + 24] = row
            self.assert_converts_to(screen, "a.png", "--place", place, *options, "--packer", "none")

    def test_a_refusal_names_the_option_that_works(self):
        art = random_art(3, 40, 25)
        bordered = [[0] * 403] * 51 + [[0] * 41 + row + [0] * 42 for row in art] + [[0] * 403] * 33
        for rows, option, shown in (([row[::2] for row in art[:64]], "--scale wide", art[:64]),
                                    (bordered, "--crop 41,51,320,200", art),
                                    ([[0] + row[:-1] for row in art], "--crop 1,0,312,200", [row[:312] for row in art])):
            with self.subTest(option):
                self.put("a.png", rows)
                self.assertNotIn("repaint", self.refuse(f"{option} makes it legal", "convert", "a.png", "-o", "b.bin"))
                self.assert_converts_to(shown, "a.png", *option.split(), "--packer", "none")
        self.refuse("enlarged 2 times", "convert", self.put("a.png", enlarged(framed(art, 272, 35, border=0), 2, 2)), "-o", "b.bin")
        self.assert_converts_to(art, "a.png", "--scale", "2", "--packer", "none")


class Amiga(AmigaTest):
    def test_a_short_layer_on_the_ground(self):
        codes = scenery(1, 48, 20)
        self.make(codes, "--place", "bottom", "--window", "64,50")
        self.assert_same_picture(self.preview(), in_colour([[0] * 64] * 30 + [[0] * 8 + row + [0] * 8 for row in codes]))
        self.make(codes, "--place", "bottom", "--scroll", "--window", "96")
        self.assert_same_picture(self.preview(), in_colour([[0] * 96] * 236 + [row * 2 for row in codes]))

    def test_resizing_keeps_the_colours_of_pixel_art(self):
        codes = scenery(1, 48, 20)
        for size in "96x40", "96x", "x40", "fit:96x99", "fit:200x40":
            self.make(codes, "--resize", size)
            self.assert_same_picture(self.preview(), in_colour(enlarged(codes, 2, 2)))
        self.make(codes, "--resize", "fill:16x20")
        self.assert_same_picture(self.preview(), in_colour([row[16:32] for row in codes]))
        for size in "x", "0x5", "fit:5x", "5", "5x5x5":
            self.refuse("--resize takes", "convert", "a.png", "--resize", size, "-o", "a.json", status=2)

    def test_resizing_blends_the_light_of_other_art(self):
        # Stripes of black and white are half as light as white, which is $BC in sRGB.
        rows = [[(255 * (x % 2) ^ (x * y) % 3, 255 * (x % 2) ^ y % 4, 255 * (x % 2) ^ (x // 2 + y) % 5) for x in range(128)]
                for y in range(64)]
        self.make(write_png(rows, kind=2), "--resize", "16x", "--reduce", "--dither", "none")
        self.assertEqual(self.preview()[4][2:14], [(0xbb,) * 3] * 12)

    def test_a_refusal_says_that_the_art_is_enlarged(self):
        self.refuse("--scale 4", "convert", self.put("a.png", enlarged(scribble(1, 32, 99), 4, 4)), "-o", "a.json")


class Spectrum(ZxTest):
    def test_each_layer_has_its_own_geometry(self):
        back, front = random_layer(1, 256, 192), random_layer(2, 64, 32)
        layers = self.put_layers([enlarged(back, 2, 2), None, front])
        on_ground = [[0] * 64] * 160 + front
        self.assert_shows([back, None, [row * 4 for row in on_ground]], [0] * 6, *layers, "--scale", "back:2", "--place", "bottom",
                          "--wrap", "front:x", "-o", "a.json")
        self.beam("verify", "a.json")
        self.refuse("no layers", "convert", *layers, "--layers", "sky", "-o", "b.json")


class Sheets(Plus4Test):
    FRAMES = [random_frame(seed, 12, 10) for seed in range(6)]

    def assert_has_frames(self, frames, *arguments):
        self.report(*arguments, "-o", "a.bin", "--packer", "none")
        plain = self.put("plain.png", sheet_png(frames))
        size = f"{len(frames[0][0])}x{len(frames[0])}"
        self.assertEqual(self.get("a.bin"), self.beam("convert", plain, "--cell", size, "-o", "bin:-").stdout)

    def test_margin_and_spacing_are_found_and_cut_away(self):
        solid = [[[pixel or 1 for pixel in row] for row in frame] for frame in self.FRAMES]
        rows = join([[row + [0] for row in frame] + [[0] * 13] for frame in solid], 3)
        rows = [[0] * 42] * 2 + [[0, 0] + row + [0] for row in rows] + [[0] * 42]
        self.put("a.png", sheet_png([rows]))
        self.refuse("--cell 12x10 --margin 2 --spacing 1", "convert", "a.png", "-o", "a.json")
        self.assert_has_frames(solid, "a.png", "--cell", "12x10", "--margin", "2", "--spacing", "1")

    def test_a_selection_and_mirrored_copies(self):
        chosen = [self.FRAMES[at] for at in (4, 2, 1, 0, 4)]
        self.assert_has_frames(chosen + [[row[::-1] for row in frame] for frame in chosen],
                               self.put("a.png", sheet_png(self.FRAMES, 2)), "--cell", "12x10", "--frames", "4,2-0,4", "--mirror")
        self.assertEqual(self.layout["mirrored"], 5)

    def test_animations_and_a_file_for_each_frame(self):
        colours = [rgb[:3] for rgb in PALETTE]
        film = animated_gif(12, 10, colours, *((frame, 0, 0, 2, 0) for frame in self.FRAMES))
        self.assert_has_frames(self.FRAMES, self.put("a.gif", film))
        names = [self.put(f"{at}.png", sheet_png([frame])) for at, frame in enumerate(self.FRAMES)]
        self.assert_has_frames(self.FRAMES, "--join", *names)
        self.assertEqual(json.loads(self.get("a.json"))["sources"], names)
        self.put("1.png", sheet_png([self.FRAMES[1][2:]]))
        self.refuse("frame 1 is 12x8.*--place", "convert", "--join", *names, "-o", "a.json")
        self.assert_has_frames([self.FRAMES[0], [[0] * 12] * 2 + self.FRAMES[1][2:]], "--join", *names[:2], "--place", "bottom")

    def test_tags_pick_frames_and_become_constants(self):
        cels = [[ase_cel(0, frame)] for frame in self.FRAMES]
        cels[0][:0] = ase_layer("a"), ase_tags(idle=(0, 1), walk=(2, 4), **{"fall; down": (4, 5)})
        self.put("a.ase", aseprite(12, 10, *cels, palette=[rgb[:3] for rgb in PALETTE]))
        self.assert_has_frames(self.FRAMES[2:5] + self.FRAMES[:2], "a.ase", "--frames", "walk,idle")
        self.assertEqual({name: value for name, value in self.layout.items() if name.startswith("tag")},
                         {"tag_walk_first": 0, "tag_walk_frames": 3, "tag_idle_first": 3, "tag_idle_frames": 2})
        self.report("a.ase", "--compile", "walk")
        self.assertEqual(self.layout["tag_fall_down_first"], 4)
