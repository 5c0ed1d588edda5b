"""Sheets as people save them, and their colours."""

import shutil

from plus4_reference import PALETTE, Plus4Test, join, random_frame, sheet_png
from reference import chunk, read_png, write_png

FRAMES = [random_frame(seed) for seed in range(2)]
MULTICOLOUR = [random_frame(seed, colours=4, pixel=2) for seed in range(2)]


def true_colour(frames, palette=PALETTE):
    return write_png([[palette[value] for value in line] for line in join(frames)], kind=6 if len(palette[0]) == 4 else 2)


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
            "magenta for alpha": true_colour(FRAMES),
            "a column of frames": sheet_png(FRAMES, across=1),
        }
        wanted = self.bank(sheet_png(FRAMES))
        self.assertEqual(self.colours(), [0x00, None, None, 0x71])
        for name, content in forms.items():
            with self.subTest(name):
                self.assertEqual(self.bank(content), wanted)

    def test_sheets_without_alpha(self):
        wanted = self.bank(sheet_png(FRAMES))
        self.bank(true_colour(FRAMES))
        self.assertIn("magenta", self.messages)
        green = true_colour(FRAMES, [(0, 255, 0), *PALETTE[1:]])
        self.refuse("3 colours.*--transparent", "convert", self.put("b.png", green), "-o", "b.bin")
        self.assertEqual(self.bank(green, "--transparent", "#00FF00", "--colours", "0,0x71"), wanted)
        self.assertEqual(self.bank(write_png(join(FRAMES), palette=[(0, 0, 0), *PALETTE[1:]]), "--transparent", "0"), wanted)
        self.refuse("no palette", "convert", "b.png", "--transparent", "0", "-o", "b.bin")

    def test_an_opaque_sheet_is_solid_and_says_so(self):
        frame = [[1, 2] * 8] * 16
        self.assertEqual(self.report(self.put("a.png", sheet_png([frame])))["characters_mean"], (23 / 8) ** 2)
        self.assertIn("frames are solid; --transparent 000000", self.messages)
        self.put("a.png", sheet_png([[[0, 2] * 8] * 16]))
        self.assertEqual(self.report("a.png", "--transparent", "ignore")["characters_mean"], (23 / 8) ** 2)

    def test_multicolour(self):
        wanted = self.bank(sheet_png(MULTICOLOUR))
        self.assertEqual(self.colours(), [0x00, 0x4d, 0x48, 0x79])
        self.assertRegex(self.messages, "(?s)taken as multicolour.*pair 11 is each cell's own")
        narrow = [[line[::2] for line in frame] for frame in MULTICOLOUR]
        self.assertEqual(self.bank(sheet_png(narrow), "--scale", "wide", "--cell", "8x16"), wanted)

    def test_pair_11_is_used_last_and_takes_a_low_hue(self):
        self.bank(sheet_png([random_frame(1, colours=3, pixel=2)]))
        self.assertEqual(self.colours()[:3], [0x00, 0x4d, 0x71])
        self.assertNotIn("pair 11", self.messages)
        self.bank(true_colour(MULTICOLOUR, [PALETTE[0], PALETTE[5], (0xf2, 0xa3, 0xd3), *PALETTE[3:]]))
        self.assertEqual(self.colours(), [0x4d, 0x48, 0x6b, 0x3d])
        self.put("b.png", true_colour(MULTICOLOUR, [PALETTE[0], (0x14, 0x3c, 0), (0xf2, 0xa3, 0xd3), *PALETTE[3:]]))
        remedy = self.refuse("needs a hue from 0 to 7", "convert", "b.png", "-o", "b.bin").split()[-2]
        self.report("b.png", "--colours", remedy)

    def test_nearest_colours_stay_apart(self):
        self.bank(true_colour(FRAMES, [PALETTE[0], (0x50, 0x10, 0x08), (0xf0, 0xf0, 0x90)]))
        self.assertEqual(self.colours(), [0x02, None, None, 0x7a])
        self.bank(true_colour(FRAMES, [PALETTE[0], (0, 0, 0), (9, 9, 9)]))
        self.assertEqual(self.colours(), [0x00, None, None, 0x01])

    def test_one_colour(self):
        for value, wanted in (2, [0x00, None, None, 0x71]), (1, [0x00, None, None, 0x41]):
            self.bank(sheet_png([[[value, 0] * 8] * 16]))
            self.assertEqual(self.colours(), wanted)

    def test_colours_by_option(self):
        plain = self.bank(sheet_png(FRAMES))
        self.assertEqual(self.bank(sheet_png(FRAMES), "--cell", "16x16", "--colours", "$16, 0x67"), plain)
        self.assertEqual((self.colours(), self.messages), ([0x16, None, None, 0x67], ""))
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
        self.put("a.png", true_colour(frames, [*PALETTE[:3], (254, 255, 255)]))
        self.refuse("pixel 19,5 in frame 1.*#feffff: 1 pixels, the first at 19,5; nearly the same as #ffffff",
                    "convert", "a.png", "-o", "a.bin")

    def test_bad_sheets(self):
        for content, options, reason in [
            (true_colour(FRAMES, [(0, 0, 0, 0), (0, 0, 0, 255), (9, 9, 9, 128)]), [], "in frame 0 is partly transparent"),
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
            ("--compile 2", "from 0 to 1"), ("--compile 1-0", "--compile takes"), ("--compile 0,", "--compile takes"),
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
