"""Sheets as people save them, and their colours."""

import json
import random
import re
import shutil
import subprocess

from plus4_reference import ART, PALETTE, Plus4Test, colour_png, join, random_frame, sheet_png, with_margin
from reference import chunk, png_indices, read_png, write_png
from support import program

FRAMES = [with_margin(random_frame(seed)) for seed in range(2)]
MULTICOLOUR = [with_margin(random_frame(seed, colours=4, pixel=2)) for seed in range(2)]


class Sheets(Plus4Test):
    def bank(self, content, *options):
        self.report(self.put("a.png", content), "-o", "a.bin", *options)
        return self.get("a.bin")

    def colours(self):
        return [self.layout.get(name) for name in ("background", "colour1", "colour2", "attribute")]

    def test_every_encoding_gives_the_same_bank(self):
        rows = join(FRAMES)
        clear = chunk(b"tRNS", b"\0")
        hidden = [[(x, y, 7, 0) if value == 0 else (*PALETTE[value], 255) for x, value in enumerate(line)]
                  for y, line in enumerate(rows)]
        forms = {
            "two bits, interlaced": write_png(rows, depth=2, palette=PALETTE[:3], extra=clear, interlaced=True),
            "a long palette in another order": write_png([[(200, 9, 3)[value] for value in line] for line in rows],
                                                         palette=[(255, 255, 255)] * 9 + [(0, 0, 0)] * 247,
                                                         extra=chunk(b"tRNS", b"\xff" * 200 + b"\0")),
            "a short tRNS whose entry is black": write_png(rows, palette=[(0, 0, 0), *PALETTE[1:]], extra=clear),
            "anything under alpha 0": write_png(hidden, kind=6),
            "16 bits and a gamma": write_png([[tuple(257 * sample for sample in pixel) for pixel in line] for line in hidden],
                                             kind=6, depth=16, extra=chunk(b"gAMA", b"\0\1\x86\xa0")),
            "grey and alpha": write_png([[((9, 0), (0, 255), (255, 255))[value] for value in line] for line in rows], kind=4),
            "magenta for alpha": colour_png(FRAMES),
        }
        wanted = self.bank(sheet_png(FRAMES))
        self.assertEqual(self.colours(), [0x00, None, None, 0x71])
        for name, content in forms.items():
            with self.subTest(name):
                self.assertEqual(self.bank(content), wanted)
        self.assertEqual(self.bank(sheet_png(FRAMES, across=1), "--cell", "16x16"), wanted)

    def test_sheets_without_alpha(self):
        wanted = self.bank(sheet_png(FRAMES))
        self.bank(colour_png(FRAMES))
        self.assertIn("magenta", self.messages)
        green = colour_png(FRAMES, [(0, 255, 0), *PALETTE[1:]])
        self.refuse("3 colours.*--transparent", "convert", self.put("b.png", green), "-o", "b.bin")
        self.assertEqual(self.bank(green, "--transparent", "#00FF00", "--colours", "0,0x71"), wanted)
        self.assertEqual(self.bank(write_png(join(FRAMES), palette=[(0, 0, 0), *PALETTE[1:]]), "--transparent", "0"), wanted)
        self.refuse("no palette", "convert", "b.png", "--transparent", "0", "-o", "b.bin")

    def test_an_opaque_sheet_is_solid_and_says_so(self):
        frame = [[1, 2] * 8] * 16
        self.assertEqual(self.report(self.put("a.png", sheet_png([frame])))["characters_mean"], (23 / 8) ** 2)
        self.assertIn("frames are solid; --transparent 000000", self.messages)
        self.put("a.png", sheet_png([[[0, 2] * 8] * 16]))
        report = self.report("a.png", "--transparent", "ignore", "--colours", "ff00ff=0x44,0x71")
        self.assertEqual((report["characters_mean"], self.messages), ((23 / 8) ** 2, ""))

    def test_exact_art_is_converted_in_silence(self):
        for sheet in [ART / "fighter.png"], [ART / "saucer.png", "--cell", "24x16"], [self.put("a.png", sheet_png(MULTICOLOUR))]:
            self.report(*sheet, "-o", "a.prg")
            self.assertEqual(self.messages, "")

    def test_a_magenta_ground_beside_clear_pixels_is_ambiguous(self):
        wanted = self.bank(sheet_png(FRAMES))
        palette = [(*colour, 255) for colour in PALETTE[:3]] + [(0, 0, 0, 0)]
        stray = [[line[:] for line in frame] for frame in FRAMES]
        stray[0][0][0] = 3
        one_keyed = [FRAMES[0], [[value or 3 for value in line] for line in FRAMES[1]]]
        for frames in stray, one_keyed:
            self.refuse("--transparent ff00ff makes it clear too, and --transparent alpha keeps it as paint",
                        "convert", self.put("b.png", colour_png(frames, palette)), "-o", "b.bin")
            self.assertEqual(self.bank(self.get("b.png"), "--transparent", "ff00ff"), wanted)

    def test_magenta_within_a_sprite_is_paint(self):
        frame = [[0] * 16] * 4 + [[0] * 4 + [2, 1, 1, 1, 1, 1, 1, 2] + [0] * 4] * 8 + [[0] * 16] * 4
        sheet = colour_png([frame], [(0, 0, 0, 0), (255, 0, 255, 255), (255, 255, 255, 255)])
        self.assertEqual(self.bank(sheet, "--colours", "ff00ff=0x44,0x71"), self.bank(sheet_png([frame])))

    def test_multicolour(self):
        wanted = self.bank(sheet_png(MULTICOLOUR), "--verbose")
        self.assertEqual(self.colours(), [0x00, 0x4d, 0x48, 0x79])
        self.assertRegex(self.messages, "(?s)taken as multicolour.*pair 11 is each cell's own")
        narrow = [[line[::2] for line in frame] for frame in MULTICOLOUR]
        self.assertEqual(self.bank(sheet_png(narrow), "--scale", "wide", "--cell", "8x16"), wanted)

    def test_pair_11_is_used_last_and_takes_a_low_hue(self):
        self.bank(sheet_png([random_frame(1, colours=3, pixel=2)]), "--verbose")
        self.assertEqual(self.colours()[:3], [0x00, 0x4d, 0x71])
        self.assertNotIn("pair 11", self.messages)
        self.bank(colour_png(MULTICOLOUR, [PALETTE[0], PALETTE[5], (0xf2, 0xa3, 0xd3), *PALETTE[3:]]))
        self.assertEqual(self.colours(), [0x4d, 0x48, 0x6b, 0x3d])
        self.put("b.png", colour_png(MULTICOLOUR, [PALETTE[0], (0x14, 0x3c, 0), (0xf2, 0xa3, 0xd3), *PALETTE[3:]]))
        remedy = self.refuse("needs a hue from 0 to 7", "convert", "b.png", "-o", "b.bin").split()[-2]
        self.report("b.png", "--colours", remedy)

    def test_inexact_colours_take_the_nearest_and_say_so(self):
        self.bank(colour_png(FRAMES, [PALETTE[0], (0x50, 0x10, 0x08), (0xf0, 0xf0, 0x90)]))
        self.assertEqual(self.colours(), [0x02, None, None, 0x7a])
        self.assertIn("f0f090 is shown as f4ff90; --colours 501008=0x02,f0f090=0x7a settles it", self.messages)

    def test_no_colour_is_merged_or_moved_far_unasked(self):
        for colour, reason, options, wanted in [
            ((9, 9, 9), "090909 and 000000 are both nearest to the TED's 0x00", [], 0x01),
            ((9, 9, 9), "090909 and 000000 are both nearest", ["--colours", "0,0x71"], 0x71),
            ((0, 0, 255), "0000ff is far from every TED colour", [], 0x06),
        ]:
            sheet = colour_png(FRAMES, [PALETTE[0], (0, 0, 0), colour])
            message = self.refuse(reason, "convert", self.put("b.png", sheet), "-o", "b.bin", *options)
            self.bank(sheet, "--colours", re.search(r"--colours (\S+) does", message)[1])
            self.assertEqual(self.colours(), [0x00, None, None, wanted])

    def test_exact_colours_keep_their_numbers_among_strays(self):
        self.report(ART / "fighter.png")
        ted = [tuple(bytes.fromhex(rgb)) for rgb in json.loads(self.get("a.json"))["palette"]]
        dice, converted = random.Random(12), 0
        for _ in range(150):
            exact = dice.sample(sorted(set(ted)), dice.randint(1, 4))
            strays = [tuple(min(max(level + dice.randint(-reach, reach), 0), 255) for level in dice.choice(exact))
                      for reach in dice.choices([1, 4, 12, 40, 255], k=dice.randint(0, 4 - len(exact)))]
            colours = list(dict.fromkeys(exact + strays))
            # Any colour may be the commonest. Each has a line that no other has.
            lines = colours + dice.choices(colours, k=8 - len(colours))
            self.put("a.png", write_png([[(*colour, 255)] * 4 + [(0, 0, 0, 0)] * 4 for colour in lines], kind=6))
            done = subprocess.run([program("plus4"), *"convert a.png --cell 8x8 --packer none -o a.json".split()],
                                  cwd=self.folder, capture_output=True, text=True)
            with self.subTest(exact=exact, strays=strays):
                if done.returncode:
                    self.assertRegex(done.stderr, ("both nearest|far from every|" if strays else "") + "needs a hue")
                    continue
                converted += 1
                shown = [ted[number] for number in self.colours_of_lines(len(colours))]
                self.assertEqual(shown[:len(exact)], exact)
                self.assertEqual(len(set(shown)), len(colours))
                self.assertTrue(strays or not done.stderr)
        self.assertGreater(converted, 60)

    def colours_of_lines(self, count):
        """The TED colour of the first pixel in each of frame 0's lines, as docs/plus4-formats.md says to find it."""
        self.layout, bank = json.loads(self.get("a.json"))["layout"], self.get("a.bank0.bin")
        record = bank[14] + 256 * bank[15]
        data = int.from_bytes(bank[record:record + 2], "little") + 7
        colours = [colour for colour in self.colours() if colour is not None]
        colours[-1] &= ~8 if self.layout["multicolour"] else ~0
        return [colours[bank[(data + line) % 65536] >> 7 - self.layout["multicolour"]] for line in range(count)]

    def test_one_colour(self):
        for value, wanted in (2, [0x00, None, None, 0x71]), (1, [0x00, None, None, 0x41]):
            self.bank(sheet_png([[[value, 0] * 8] * 16]))
            self.assertEqual(self.colours(), wanted)

    def test_colours_by_option(self):
        plain = self.bank(sheet_png(FRAMES))
        self.assertEqual(self.bank(sheet_png(FRAMES), "--cell", "16x16", "--colours", "$16, 0x67"), plain)
        self.assertEqual(self.colours(), [0x16, None, None, 0x67])
        inverse = self.bank(sheet_png(FRAMES), "--colours", "0x71,0")
        self.assertEqual(self.bank(sheet_png(FRAMES), "--colours", "0x71,0x61"), inverse)
        self.assertNotEqual(self.bank(sheet_png(FRAMES), "--colours", "ffffff=0x16,0x67"), plain)
        self.bank(sheet_png([random_frame(1, pixel=2)]), "--colours", "6,0,0x71,0x32")
        self.assertEqual(self.colours(), [6, 0, 0x71, 0x3a])
        self.refuse("no code for the art's colour", "convert", "a.png", "--colours", "123456=1,2", "-o", "b.bin")

    def test_too_many_colours_are_refused_with_their_place(self):
        frames = [[[1, 1, 2, 2] * 4 for _ in range(16)] for _ in range(2)]
        frames[1][5][3] = 3
        self.put("a.png", sheet_png(frames))
        place = "3 colours, and hires has 2; the first extra one is at pixel 19,5 in frame 1"
        self.refuse(place, "convert", "a.png", "-o", "a.bin", "--mode", "hires")
        self.refuse(place + ".*double-wide", "convert", "a.png", "-o", "a.bin")
        self.refuse("double-wide.*pixel 18,5 in frame 1", "convert", "a.png", "-o", "a.bin", "--mode", "multicolour")
        self.beam("convert", "a.png", "-o", "a.bin", "--explain", "why.png", status=1)
        marked = read_png(self.get("why.png"))[1]
        self.assertEqual((marked[5][19][:3], marked[5][18][:3]), (PALETTE[3], (255, 0, 0)))
        self.put("a.png", sheet_png([random_frame(1, colours=5, pixel=2)]))
        self.refuse(r"5 colours, and multicolour has 4.*pixel \d+,\d+ in frame 0", "convert", "a.png", "-o", "a.bin")
        self.put("a.png", colour_png(frames, [*PALETTE[:3], (254, 255, 255)]))
        self.refuse("pixel 19,5 in frame 1.*#feffff: 1 pixels, the first at 19,5; nearly the same as #ffffff",
                    "convert", "a.png", "-o", "a.bin")

    def test_bad_sheets(self):
        for content, options, reason in [
            (colour_png(FRAMES, [(0, 0, 0, 0), (0, 0, 0, 255), (9, 9, 9, 128)]), [], "in frame 0 is partly transparent"),
            (sheet_png(FRAMES), ["--cell", "24x16"], "32x16, which is no whole number of 24x16"),
            (sheet_png([[[1] * 3]]), ["--cell", "3x1", "--mode", "multicolour"], "even width"),
            (sheet_png([[[1] * 65] * 65]), ["--cell", "1x1"], "4225 frames, and the limit is 4096"),
            (sheet_png([[[1] * 40]]), ["--cell", "40x1", "--compile", "all"], "up to 32x32"),
            (sheet_png(FRAMES), ["--compile", "0", "--address", "0xd000"], "has room for 2048"),
            (sheet_png(FRAMES)[:80], [], "damaged"),
            (b"", [], ""),
        ]:
            with self.subTest(reason):
                self.refuse(reason, "convert", self.put("a.png", content), "-o", "a.json", *options)

    def test_bad_usage(self):
        self.put("a.png", sheet_png(FRAMES))
        for line, reason in [
            ("--cell 16", "--cell takes"), ("--cell 65x8", "--cell takes"), ("--cell 0x8", "--cell takes"),
            ("--colours 1,2,3", "--colours takes"), ("--colours 1,128", "--colours takes"), ("--colours 1,2,3,9", "only 0 to 7"),
            ("--colours 000000=1,000000=2", "--colours takes"), ("--colours 1,2 --mode multicolour", "rules out"),
            ("--scale wide --mode hires", "rules out"), ("--transparent pink", "--transparent takes"),
            ("--compile 2", "from 0 to 1"), ("--compile 1-", "--compile takes"), ("--compile 0,", "--compile takes"),
            ("--compile all --skip row", "no effect"), ("--address 0x4000", "no effect"),
            ("--compile 0 --address 0x4001", "multiple of 256"), ("--syntax kick", "no effect"),
        ]:
            with self.subTest(line):
                self.refuse(reason, "convert", "a.png", "-o", "a.json", *line.split(), status=2)

    def test_awkward_names_and_pipes(self):
        wanted = self.bank(sheet_png(FRAMES))
        self.report(self.put("mes vaisseaux/1 éclair.PNG", sheet_png(FRAMES)), "-o", "a.inc")
        self.assertIn(b"ART_1_", self.get("a.inc"))
        self.assertEqual(self.beam("convert", "-", "-o", "bin:-", "-o", "b.json", stdin=sheet_png(FRAMES)).stdout, wanted)
        self.refuse("names no art", "verify", "b.json")
        shutil.copy(self.folder / "a.png", self.folder / "b.png")
        self.beam("verify", "b.json", "--source", "%.png")


def discs(width, height, across, down):
    """Each is a little different, and reaches its frame's edges."""
    def disc(number):
        return [[2 * (((2 * x + 1 - width) / width) ** 2 + ((2 * y + 1 - height) / (height - number % 3)) ** 2 < 1)
                 for x in range(width)] for y in range(height)]
    return sheet_png([disc(number) for number in range(across * down)], across)


class Grids(Plus4Test):
    def test_a_grid_that_cuts_sprites_is_refused_and_the_right_one_named(self):
        self.refuse("cut through sprites, as at x = 32; --cell 24x16 fits", "convert", ART / "saucer.png", "-o", "a.bin")
        for width, height, across, down in [(24, 16, 2, 1), (16, 24, 3, 2), (24, 24, 4, 2), (32, 32, 1, 1), (32, 16, 3, 1),
                                            (16, 32, 4, 1), (12, 16, 4, 1), (20, 20, 4, 4), (48, 32, 2, 2), (64, 64, 2, 1)]:
            with self.subTest(f"{width}x{height}"):
                self.put("a.png", discs(width, height, across, down))
                self.refuse(f"cut through sprites.*--cell {width}x{height} fits", "convert", "a.png", "-o", "a.bin")

    def test_a_grid_that_leaves_a_remainder_names_the_right_one(self):
        for width, height, across in (24, 21, 3), (24, 24, 1), (8, 8, 5):
            self.put("a.png", discs(width, height, across, 1))
            self.refuse(f"no whole number of 16x16 frames; --cell {width}x{height} fits", "convert", "a.png", "-o", "a.bin")

    def test_a_ground_that_is_not_yet_clear_shows_the_grid_too(self):
        self.put("a.png", write_png(png_indices((ART / "saucer.png").read_bytes())))
        self.refuse("--cell 24x16 fits", "convert", "a.png", "-o", "a.bin")

    def test_frames_may_touch(self):
        self.assertEqual((self.report(self.put("a.png", discs(16, 16, 4, 3)))["sprite_frames"], self.messages), (12, ""))
        wall = [[1 + (x // 8 + y // 4) % 2 for x in range(16)] for y in range(16)]
        hut = [[2 * (abs(2 * x - 15) <= 4 * y) for x in range(16)] for y in range(16)]
        for frames in [wall, [[0] * 16] * 16, wall, wall], [hut] * 4:
            self.assertEqual(self.report(self.put("a.png", sheet_png(frames)))["sprite_frames"], 4)
            self.assertIn("art runs from one into the next at x = ", self.messages)

    def test_a_finer_grid_that_fits_too_is_named(self):
        frame = [[0] * 8] + [[0, 2, 1, 2, 2, 1, 2, 0]] * 6 + [[0] * 8]
        self.report(self.put("a.png", sheet_png([frame] * 8, across=4)))
        self.assertIn("taken as 2 frames of 16x16, although --cell 8x8 fits too", self.messages)

    def test_a_grid_that_is_given_is_obeyed(self):
        self.assertEqual((self.report(ART / "saucer.png", "--cell", "16x16")["sprite_frames"], self.messages), (12, ""))
        manifest = json.loads(self.get("a.json"))
        self.refuse("convert it again.*--cell 24x16 fits", "verify", self.put("a.json", json.dumps(manifest | {"options": {}})))
        self.beam("preview", "a.json", "-o", "a.png")
