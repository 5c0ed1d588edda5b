"""--reduce, in every tool."""

import json
import math
import random

from all_tools import EveryToolTest, every_job
from amiga_support import AmigaTest, rgb_of
from msx_levels import Level, MsxTest, disc
from plus4_reference import Plus4Test, random_frame, sheet_png
from reference import COLODORE, png_indices, random_art, random_section, read_png, with_own_colours, write_png
from support import ROOT, ToolTest
from zx_reference import ZxTest, layer_png, random_layer, read_layer


def painting(width, height, seed=0):
    """Gradual tones."""
    return [[tuple(round(128 + 120 * math.sin(x / (19 + 7 * channel) + y / (31 - 6 * channel) + seed)) for channel in range(3))
             for x in range(width)] for y in range(height)]


def painted(rows, seed=0):
    """A painting with the clear pixels of a scribble."""
    tones = painting(len(rows[0]), len(rows), seed)
    return write_png([[(*rgb, 0 if pixel == 2 and y % 4 == 0 else 255) for rgb, pixel in zip(tones[y], row)]
                      for y, row in enumerate(rows)], kind=6)


class EveryTool(EveryToolTest):
    @every_job()
    def test_legal_art_is_left_alone(self):
        done = self.beam(*self.arguments("--reduce", "--dither", "search", "-o", "bin:-"))
        self.assertEqual(done.stdout, self.result())
        self.assertNotIn("--reduce", done.messages)

    @every_job()
    def test_other_art_needs_the_option_and_verify_compares_what_was_recorded(self):
        self.put_art(painted)
        self.refuse("--reduce", *self.arguments("-o", "a.json"))
        self.assertIn("--reduce repainted", self.beam(*self.arguments("--reduce", "-o", "a.json")).messages)
        self.beam(*self.arguments("--reduce", "--dither", "search", "-o", "a.json"))
        self.beam("verify", "a.json")
        # With another picture in the record, the asset is wrong, although repainting the art would give just that asset.
        self.beam(*self.arguments("--reduce", "--dither", "none", "-o", "b.json"))
        other = json.loads(self.get("b.json"))["repainted"]
        self.beam("verify", self.edit_manifest("a.json", lambda manifest: manifest.update(repainted=other)), status=1)
        self.beam("verify", "b.json")
        self.put_art(lambda rows: painted(rows, 0.01))
        self.refuse("changed since --reduce", "verify", "b.json")

    @every_job(["c64", "c64 stream", "amiga", "plus4"])
    def test_the_repainted_picture_converts_as_it_is(self):
        self.put_art(painted)
        for dither in "none", "ordered", "search":
            reduced = self.result("--reduce", "--dither", dither, "--repainted", "again.png")
            self.assertEqual(self.result(input="again.png"), reduced)

    @every_job()
    def test_its_options_need_it(self):
        for option in ["--dither", "none"], ["--repainted", "b.png"]:
            self.refuse("without --reduce", *self.arguments(*option, "-o", "a.json"), status=2)


class C64(ToolTest):
    def reduce(self, picture, *options):
        self.notes = self.convert(self.put("a.png", picture), "--reduce", "--packer", "none", *options, "-o", "out.png").messages
        return png_indices(self.get("out.png"))

    def test_slips_are_mended_and_listed(self):
        art = [[0, 0, 1, 1, 2, 2, 5, 5] * 8 for _ in range(32)]
        slipped = [[COLODORE[pixel] for pixel in row] for row in art]
        slipped[3][10:12] = [COLODORE[15]] * 2
        slipped[9][21] = COLODORE[1]
        slipped[20][6:8] = [(0x50, 0xb0, 0x50)] * 2
        self.assert_same_picture(self.reduce(write_png(slipped, kind=2), "--explain", "why.png"), art)
        self.assertIn("changed 5 pixels:\n  10,3: #b2b2b2 becomes #ffffff\n  11,3: ", self.notes)
        marked = read_png(self.get("why.png"))[1]
        self.assertEqual((marked[2][10][:3], marked[3][10][:3]), ((255, 0, 0), COLODORE[15]))

    def test_hires_art_stays_hires(self):
        art = [[7 * ((x + y) % 3 == 0) for x in range(64)] for y in range(16)]
        slipped = [list(row) for row in art]
        slipped[0][0] = 1
        self.assert_same_picture(self.reduce(slipped), art)

    def test_flat_art_stays_flat_and_keeps_its_outlines(self):
        # Both reds are nearest to one of the C64's.
        rows = [[(225, 70, 35) if x // 4 % 3 else (190, 55, 30) for x in range(48)]] * 16
        shown = self.reduce(write_png(rows, kind=2), "--palette", "colodore")
        self.assertIn("--dither none", self.notes)
        self.assertEqual(len({(rgb, pixel) for row, line in zip(rows, shown) for rgb, pixel in zip(row, line)}), 2)
        self.assertNotEqual(shown[0][0], shown[0][4])

    def test_backgrounds_and_pins_hold(self):
        picture = write_png(painting(64, 48), kind=2)
        self.reduce(picture, "--background", "red", "--reserve", "white=colour-ram", "--pin", "green=screen-low",
                    "--pin", "blue=screen-low", "-o", "a.col", "-o", "a.bgc")
        self.assertIn("--dither search", self.notes)
        self.assertEqual((set(self.get("a.col")), self.get("a.bgc")), ({1}, b"\2"))

    def test_a_c64_file_changes_its_mode(self):
        self.convert(self.put("a.png", random_art(1, 40, 25)), "--packer", "none", "-o", "a.kla")
        self.convert("a.kla", "--mode", "hires", "--reduce", "--packer", "none", "-o", "a.art", "-o", "a.json")
        self.beam("verify", "a.json")

    def test_a_stream_s_borders(self):
        def stream(*names):
            return self.beam("stream", *names, "--packer", "none", "--effort", "fast", "-o", "bin:-")

        legal = self.put("legal.png", with_own_colours(random_section(1, 4), 11, (11, 2, 5, 7)))
        self.assertEqual(stream(legal, "--reduce").stdout, stream(legal).stdout)
        names = [self.put(f"{seed}.png", write_png(painting(408, 104, seed), kind=2)) for seed in (0, 2, 0)]
        self.assertIn("side borders", stream(*names, "--reduce", "-o", "a.json").messages)
        self.assertEqual(json.loads(self.get("a.json"))["layout"]["open_borders"], 1)
        self.beam("verify", "a.json")


class Amiga(AmigaTest):
    DUSK = (ROOT / "testdata/amiga/art/dusk.png").read_bytes()

    def test_colours_change_down_the_picture(self):
        self.make(self.DUSK, "--crop", "0,0,304,192", "--reduce")
        shown = self.preview()
        lines = [set(row) for row in shown]
        self.assertGreater(len(set().union(*lines)), 12)
        self.assertTrue(any(blue > 2 * red for red, _, blue in lines[2]))
        self.assertTrue(any(green > red + 16 and green > 2 * blue for red, green, blue in lines[185]))

    def test_a_layer_with_little_time_for_changes_still_fits(self):
        for options in ["--crop", "0,0,336,192"], ["--scroll", "--window", "320"]:
            self.make(self.DUSK, "--reduce", "--dither", "none", *options)
            self.assertIn("time for 1 of the 3", self.notes)
            self.assertGreater(len({pixel for row in self.preview() for pixel in row}), 4)

    def test_the_foreground_gets_the_colours_that_its_planes_have(self):
        front = self.put("front.png", write_png(painting(64, 32), kind=2))
        self.make([[1] * 64] * 32, "--foreground", front, "--planes", "3", "--reduce", "--repainted", "out.png")
        self.assertEqual(len({pixel for row in self.preview() for pixel in row}), 7)
        self.assert_same_picture(self.preview(), rgb_of(self.get("out.foreground.png")))

    def test_an_asset_without_a_record_is_to_be_converted_again(self):
        self.make(self.DUSK, "--crop", "0,60,64,40", "--reduce", "--dither", "ordered")
        manifest = json.loads(self.get("a.json"))
        del manifest["repainted"]
        self.refuse("convert it again", "verify", self.put("a.json", json.dumps(manifest)))


class Msx(MsxTest):
    def test_a_sprite_s_row_takes_its_commonest_colour(self):
        plain = Level(fill=0.2).add(disc(lambda row: 2 + row // 4), 40, 40)
        slipped = [list(row) for row in plain.sprites[0][0]]
        slipped[8][5] = 1
        level = Level(fill=0.2).add(slipped, 40, 40)
        self.refuse_level("second colour.*--reduce", level)
        self.assertIn("changed 1 pixel", self.make(level, "--reduce"))
        self.assert_same_picture(self.frame(0), plain.show(0))

    def test_a_level_in_the_colours_of_another_palette(self):
        palette = [(0, 0, 0), (255, 255, 255), (0, 0, 255), (0, 145, 0), (145, 109, 0)]
        self.put("game.hex", "\n".join(bytes(rgb).hex() for rgb in palette))
        command = "convert", ROOT / "testdata/msx/art/valley.tmx", "--palette", "game.hex", "-o", "a.json", "-o", "a.png"
        self.refuse("--palette", *command)
        self.beam(*command, "--reduce")
        self.assertEqual(set(sum(rgb_of(self.get("a.png")), [])) - set(palette), set())
        self.assertTrue(self.report()["ok"])

    def test_the_foreground_gets_two_colours_a_row_and_keeps_its_outline(self):
        dice = random.Random(1)
        level = Level(tiles=[[[pixel and dice.randrange(1, 9) for pixel in row] for row in disc(1)]], fill=0.5)
        self.make(level)
        self.assertIn("repainted_pixels", self.layout())
        for dither in "none", "ordered", "search":
            self.make(level, "--reduce", "--dither", dither)
            self.assertNotIn("repainted_pixels", self.layout())
            self.assert_same_picture(*([list(map(bool, row)) for row in rows] for rows in (self.frame(0), level.show(0))))
            self.assertTrue(self.report()["ok"])


class Spectrum(ZxTest):
    def test_a_slip_takes_the_nearer_of_ink_and_paper(self):
        back = [[pixel or 1 for pixel in row] for row in random_layer(1, 256, 192)]
        rows = read_png(layer_png(back))[1]
        rows[5][7] = (30, 0, 0, 255) if back[5][7] == 2 else (240, 240, 200, 255)
        self.assertIn("changed 1 pixel", self.assert_shows([back, None, None], [0] * 6, "--back",
                                                           self.put("a.png", write_png(rows, kind=6)), "--reduce"))

    def test_shades_are_in_step_with_the_cells_and_the_mask_stays(self):
        shades = [[(x // 64 * 80, 0, 40, 255 * (y > 99)) for x in range(256)] for y in range(192)]
        self.convert("--back", self.put("a.png", write_png(shades, kind=6)), "--reduce", "--repainted", "out.png", "-o", "a.json")
        shown = read_layer(self.get("out.png"))
        self.assertEqual([0 in row for row in shown], [y < 100 for y in range(192)])
        self.assertTrue(all(row[x] == row[x + 8] for row in shown for x in range(256) if x % 64 < 56))
        inked = [sum(row[left:left + 64].count(2) for row in shown) for left in range(0, 256, 64)]
        self.assertTrue(inked[0] == 92 * 64 > inked[1] > inked[2] > inked[3] == 0, inked)

    def test_cells_merge_until_the_tiles_fit(self):
        back = [[1 + (math.sin(x * x / 9000 + y / 7) + math.sin(y * y / 700 + x / 11) > 0) for x in range(1536)]
                for y in range(192)]
        self.put("a.png", layer_png(back))
        self.refuse("does not fit.*--reduce", "convert", "--back", "a.png", "-o", "a.json")
        done = self.convert("--back", "a.png", "--reduce", "--repainted", "out.png", "-o", "a.json")
        self.assertIn("so that the tiles fit", done.messages)
        self.beam("verify", "a.json")
        changed = sum(old != new for rows in zip(back, read_layer(self.get("out.png"))) for old, new in zip(*rows))
        self.assertLess(changed, 1536 * 192 // 25)
        self.convert("--back", "out.png", "-o", "b.json")


class Plus4(Plus4Test):
    def colours(self):
        return {pixel for row in read_png(self.get("out.png"))[1] for pixel in row if pixel[3]}

    def test_the_mode_or_the_colours_that_are_given(self):
        self.put("a.png", write_png(painting(32, 16), kind=2))
        for options, count in ([], 4), (["--mode", "hires"], 2), (["--colours", "0,0x71"], 2), (["--cell", "1x16"], 2):
            self.report("a.png", "--cell", "16x16", "--reduce", "--repainted", "out.png", *options)
            self.assertEqual((len(self.colours()), self.layout["multicolour"]), (count, count == 4))
            if "--colours" in options:
                self.assertEqual(self.colours(), {(0, 0, 0, 255), (255, 255, 255, 255)})

    def test_one_of_four_colours_gets_a_hue_that_a_cell_can_have(self):
        high_hues = [(0, 0, 0), (0xa2, 0x70, 0x35), (0x6c, 0x94, 0x08), (0x25, 0x3b, 0xa2), (0xf2, 0xa3, 0xd3)]
        frame = random_frame(1, colours=4, pixel=2)
        self.put("a.png", write_png([[(*high_hues[pixel], 255 * bool(pixel)) for pixel in row] for row in frame], kind=6))
        self.refuse("hue from 0 to 7", "convert", "a.png", "-o", "a.json")
        self.report("a.png", "--reduce", "--repainted", "out.png")
        self.assertEqual([len(self.colours()), sum(pixel[:3] in high_hues for pixel in self.colours())], [4, 3])

    def test_a_slip_in_a_wide_pixel(self):
        frame = [[1, 1, 2, 2, 3, 3, 0, 0] * 2 for _ in range(16)]
        self.report(self.put("a.png", sheet_png([frame])), "-o", "plain.bin")
        frame[4][3] = 3
        self.report(self.put("a.png", sheet_png([frame])), "--reduce", "-o", "a.bin")
        self.assertIn("changed 1 pixel:\n  3,4: ", self.messages)
        self.assertEqual(self.get("a.bin"), self.get("plain.bin"))
