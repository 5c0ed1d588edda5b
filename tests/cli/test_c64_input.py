"""Art as people really save it."""

import struct

from c64_art import as_rgb, framed
from reference import COLODORE, chunk, pack_bits, random_art, random_memory, read_png, show, write_png
from support import ToolTest

SMALL = random_art(1)
SCREEN = random_art(2, 40, 25)


def bmp(art, depth, pixels, header=40, compression=0, masks=b"", top_down=False):
    width, height = len(art[0]), len(art)
    palette = b"".join(bytes(rgb[::-1]) + b"\0" * (header > 12) for rgb in COLODORE) * (depth <= 8)
    info = struct.pack("<IHHHH", 12, width, height, 1, depth) if header == 12 else (
        struct.pack("<IiiHHI12xI4x", header, width, -height if top_down else height, 1, depth, compression, 16) + masks
    ).ljust(header, b"\0")
    start = 14 + len(info) + len(palette)
    return struct.pack("<2sI4xI", b"BM", start + len(pixels), start) + info + palette + pixels


def padded_rows(lines):
    return b"".join(line + bytes(-len(line) % 4) for line in lines)


def gif(art, interlaced=False, control=b"", frames=1):
    """Clears the code table so often that codes stay eight bits wide."""
    rows = art[::8] + art[4::8] + art[2::4] + art[1::2] if interlaced else art
    codes = b"".join(b"\x80" + bytes(row) for row in rows) + b"\x81"
    blocks = b"".join(bytes([len(codes[at:at + 255])]) + codes[at:at + 255] for at in range(0, len(codes), 255))
    size = struct.pack("<HH", len(art[0]), len(art))
    frame = control + b",\0\0\0\0" + size + bytes([64 * interlaced, 7]) + blocks + b"\0"
    return b"GIF89a" + size + b"\xf3\0\0" + b"".join(map(bytes, COLODORE)) + frame * frames + b";"


class Encodings(ToolTest):
    def test_every_encoding_gives_the_same_bytes(self):
        up = SMALL[::-1]
        bgr = [[bytes(COLODORE[colour][::-1]) for colour in row] for row in up]
        bgra = padded_rows(b"".join(pixel + b"\xff" for pixel in row) for row in bgr)
        bgrx = padded_rows(b"".join(pixel + b"\0" for pixel in row) for row in bgr)
        masks = struct.pack("<4I", 0xff0000, 0xff00, 0xff, 0xff000000)
        encodings = {
            "four.png": write_png(SMALL, depth=4),
            "interlaced.png": write_png(SMALL, depth=4, interlaced=True),
            "reordered.png": write_png([[40 - c for c in row] for row in SMALL], palette=[(9, 9, 9)] * 25 + COLODORE[::-1]),
            "twice.png": write_png([[c + 16 * (y % 2) for c in row] for y, row in enumerate(SMALL)], palette=COLODORE * 2),
            "rgb.png": write_png(as_rgb(SMALL), kind=2, extra=chunk(b"gAMA", struct.pack(">I", 100000))),
            "deep.png": write_png(as_rgb(SMALL, (255,), 257), kind=6, depth=16, interlaced=True),
            "odd chunks.png": write_png(SMALL, extra=chunk(b"iCCP", b"junk") + chunk(b"bKGD", b"\xff\xff")),
            "short alpha.png": write_png(SMALL, extra=chunk(b"tRNS", b"\xff")),
            "misnamed.kla": write_png(SMALL),
            "PLAIN.GIF": gif(SMALL),
            "interlaced.gif": gif(SMALL, interlaced=True),
            "four.bmp": bmp(SMALL, 4, padded_rows(pack_bits(row, 4) for row in up)),
            "os2.bmp": bmp(SMALL, 4, padded_rows(pack_bits(row, 4) for row in up), header=12),
            "top down.bmp": bmp(SMALL, 8, padded_rows(map(bytes, SMALL)), top_down=True),
            "rle8.bmp": bmp(SMALL, 8, b"".join(
                b"\0\3" + bytes(row[:3]) + b"\0" + b"".join(bytes([1, c]) for c in row[3:]) + b"\0\0" for row in up
            ) + b"\0\1", compression=1),
            "rle4.bmp": bmp(SMALL, 4, b"".join(
                b"\0\6" + pack_bits(row[:6], 4) + b"\0" + b"".join(bytes([2, 17 * c]) for c in row[6::2]) + b"\0\0"
                for row in up
            ) + b"\0\1", compression=2),
            "24.bmp": bmp(SMALL, 24, padded_rows(map(b"".join, bgr))),
            "32.bmp": bmp(SMALL, 32, bgrx),
            "fields.bmp": bmp(SMALL, 32, bgrx, compression=3, masks=masks[:12]),
            "v5.bmp": bmp(SMALL, 32, bgra, header=124, compression=3, masks=masks),
            "empty alpha.bmp": bmp(SMALL, 32, bgrx, header=108, compression=3, masks=masks),
        }
        self.assert_converts_to(SMALL, self.put("clean.png", SMALL), "-o", "clean.bin")
        for name, content in encodings.items():
            with self.subTest(name):
                done = self.convert(self.put(name, content), "-o", "bin:-")
                self.assertEqual(done.stdout, self.get("clean.bin"))
                self.assertEqual(done.messages, "")
                self.refuse("damaged", "convert", self.put(name, content[:len(content) * 3 // 4]), "-o", "x.bin")

    def test_sixteen_bit_bmp(self):
        def pixel(colour):
            red, green, blue = COLODORE[colour]
            return struct.pack("<H", red >> 3 << 11 | green >> 2 << 5 | blue >> 3)
        pixels = padded_rows(b"".join(map(pixel, row)) for row in SMALL[::-1])
        self.put("a.bmp", bmp(SMALL, 16, pixels, compression=3, masks=struct.pack("<3I", 0xf800, 0x7e0, 0x1f)))
        self.assertIn("but not exactly", self.assert_converts_to(SMALL, "a.bmp"))

    def test_files_that_are_not_one_picture(self):
        huge = write_png(SMALL)
        huge = huge[:8] + chunk(b"IHDR", struct.pack(">IIBBBBB", 60000, 60000, 8, 3, 0, 0, 0)) + huge[33:]
        for name, content, reason in [
            ("a.gif", gif(SMALL, frames=2), "2 frames.*--frames N"), ("a.png", b"", "empty"), ("a.png", b"JFIF" * 9, "not a PNG"),
            ("a.png", huge, "limits are"), ("a.kla", bytes(9000), "9000 bytes, but Koala has 10003"),
            ("a.kla", b"\0\x60" + bytes(9999), "too short to have one"),
            ("a.dat", bytes(500), "fit no C64 format"), ("a.klx", bytes(10005), "KoalaX file is damaged"),
            ("a.png", write_png(SMALL, palette=COLODORE[:2]), "palette"),
        ]:
            with self.subTest(reason):
                self.refuse(reason, "convert", self.put(name, content), "-o", "x.bin")
        self.refuse("cannot open", "convert", "absent.png", "-o", "x.bin")

    def test_c64_files(self):
        bitmap, screen, colours = random_memory(3, 1000)
        koala = bitmap + screen + bytes(colour | 0xf0 for colour in colours) + b"\x26"
        multicolour = {
            "a.kla": b"\0\x60" + koala, "b.KOA": b"\0\x44" + koala + bytes(3), "bare.kla": koala, "a.prg": b"\0\x20" + koala,
            "a.art": b"\0\x20" + bitmap + screen + b"\2\6" + bytes(14) + colours,
            "a.klx": struct.pack("<HH", 320, 200) + koala, "double.klx": struct.pack("<HH", 160, 200) + koala,
        }
        hires = {
            "b.art": b"\0\x20" + bitmap + screen + bytes(7), "b.aas": b"\0\x20" + bitmap + screen,
            "b.dd": b"\0\x5c" + screen + bytes(24) + bitmap + bytes(192),
        }
        for name, content in (multicolour | hires).items():
            with self.subTest(name):
                art = show(bitmap, screen, None if name in hires else colours, 6)
                self.assert_converts_to(art, self.put(name, content), hires=name in hires)
        messages = self.assert_converts_to(show(bitmap, screen, colours, 0), self.put("c.kla", b"\0\x60" + koala[:-1]))
        self.assertIn("taken as black", messages)
        self.convert("a.kla", "--transparent", "red", "--scale", "1", "-o", "x.bin")  # as a batch's options may have them
        self.refuse("--scale has no effect", "convert", "a.kla", "--scale", "2", "-o", "y.bin")


class Geometry(ToolTest):
    def test_wide_pixels(self):
        self.put("a.png", [row[::2] for row in SCREEN])
        self.assertRegex(self.assert_converts_to(SCREEN, "a.png"), r"\A.*note: 160x200 is taken as one screen.*--scale 1.*\n\Z")
        narrow = random_art(4, 20, 25)
        self.assert_converts_to(narrow, self.put("b.png", narrow), "--scale", "1")
        self.assert_converts_to(SMALL, self.put("c.png", [row[::2] for row in SMALL]), "--scale", "wide")

    def test_enlargement(self):
        large = [[colour for colour in row for _ in range(2)] for row in SCREEN for _ in range(2)]
        self.assertRegex(self.assert_converts_to(SCREEN, self.put("a.png", large)), r"\A.*enlarged 2 times; --scale 1.*\n\Z")
        large[5][9] ^= 1
        self.refuse("pixel 9,5 differs", "convert", self.put("a.png", large), "--scale", "2", "-o", "x.bin")

    def test_large_picture_is_not_mistaken_for_an_enlargement(self):
        art = random_art(5, 80, 50)
        self.assert_converts_to(art, self.put("a.png", art))

    def test_screenshots(self):
        for height, top in (272, 35), (272, 36), (247, 23):
            with self.subTest(top):
                self.put("a.png", framed(SCREEN, height, top, border=14))
                self.assertIn(f"picture at 32,{top}", self.assert_converts_to(SCREEN, "a.png", "-o", "a.art", "--verbose"))
                self.assertEqual(self.get("a.art")[9002], 14)

    def test_screenshot_whose_edges_have_the_border_colour(self):
        art = [[0] * 320] * 8 + SCREEN[8:192] + [[0] * 320] * 8
        self.assert_converts_to(art, self.put("a.png", framed(art, 272, 36, border=0)))

    def test_art_of_a_screenshots_size_is_kept_whole(self):
        art = random_art(6, 48, 34)
        self.assertIn("taken whole", self.assert_converts_to(art, self.put("a.png", art)))

    def test_a_clash_does_not_make_art_a_screenshot(self):
        art = random_art(6, 48, 34)
        for y in range(8):
            art[8 + y][8:16] = [1, 1, 2, 2, 3, 3, 4, 4] if y else [5] * 8
        self.refuse("1 cell cannot.*--crop 32,3.*cell 1,1 at pixel 8,8", "convert", self.put("a.png", art), "-o", "x.bin")

    def test_nothing_drawn_in_a_screenshots_border_is_cut_off_unasked(self):
        for name, height, top, y, width in ("a dot", 272, 35, 3, 2), ("a raster bar", 272, 35, 260, 384), ("NTSC", 247, 23, 2, 8):
            with self.subTest(name):
                rows = framed(SCREEN, height, top, border=14)
                rows[y][:width] = [1] * width
                self.assertIn(f"--crop 32,{top}", self.refuse("", "convert", self.put("a.png", rows), "-o", "x.kla"))
                self.assertEqual(self.assert_converts_to(SCREEN, "a.png", "--crop", f"32,{top}"), "")

    def test_crop_comes_before_analysis(self):
        rows = [[(x, y, 7, 0) for x in range(3)] + row for y, row in enumerate(as_rgb(SMALL, (255,)))]
        self.put("a.png", write_png(rows, kind=6))
        self.refuse("51x32 is not a whole number", "convert", "a.png", "-o", "x.bin")
        self.refuse("outside", "convert", "a.png", "--crop", "3,0", "-o", "x.bin")
        self.assert_converts_to(SMALL, "a.png", "--crop", "3,0,48,32")

    def test_art_legal_in_both_modes(self):
        art = random_art(7, colours=[0, 1])
        self.assertIn("legal in both modes", self.assert_converts_to(art, self.put("a.png", art), "--verbose"))
        self.assertEqual(self.assert_converts_to(art, "a.png"), "")
        self.assert_converts_to(art, "a.png", "--mode", "hires", hires=True)

    def test_smallest_and_blank_pictures(self):
        for art in random_art(8, 1, 1), random_art(8, 3, 1), [[6] * 320] * 200:
            self.assert_converts_to(art, self.put("a.png", art))
            self.assert_converts_to(art, "a.png", "--layout", "columns")


class Transparency(ToolTest):
    def test_transparency(self):
        art = random_art(9, colours=range(1, 6), background=7)
        self.put("a.png", write_png(art, extra=chunk(b"tRNS", b"\xff" * 7 + b"\0")))
        self.put("a.gif", gif(art, control=b"\x21\xf9\4\1\0\0\7\0"))
        rows = [[(x, y, 0, 0) if colour == 7 else (*COLODORE[colour], 255) for x, colour in enumerate(row)]
                for y, row in enumerate(art)]
        self.put("b.png", write_png(rows, kind=6))
        for name in "a.png", "a.gif", "b.png":
            self.refuse("is transparent", "convert", name, "-o", "x.bin")
            self.assert_converts_to(art, name, "--transparent", "ignore" if name[0] == "a" else "yellow")
        rows[0][0] = (0, 0, 0, 128)
        self.put("b.png", write_png(rows, kind=6))
        self.refuse("0,0 is half transparent", "convert", "b.png", "--transparent", "7", "-o", "x.bin")


class Clashes(ToolTest):
    def test_each_cell_is_listed_and_marked(self):
        art = [list(row) for row in SCREEN]
        for left, top in (16, 8), (200, 160):
            for y in range(8):
                art[top + y][left:left + 8] = [1, 1, 2, 2, 3, 3, 4, 4] if y else [5] * 8
        self.put("a.png", framed(art, 272, 35, border=0))
        messages = self.refuse("2 cells cannot be shown in multicolour", "convert", "a.png", "-o", "x.kla")
        self.assertIn("cell 2,1 at pixel 48,43: 1 (white) 14 px, 2 (red) 14 px, 3 (cyan) 14 px, 4 (purple) 14 px, 5 (green) 8 px\n",
                      messages)
        self.assertIn("cell 25,20 at pixel 232,195", messages)
        self.convert("a.png", "-o", "x.kla", "--explain", "why.png", status=1)
        self.assertEqual(self.files(), ["a.png", "why.png"])
        marked = read_png(self.get("why.png"))[1]
        red = {(x, y) for y, row in enumerate(marked) for x, pixel in enumerate(row) if pixel == (255, 0, 0, 255)}
        # The rarest colour lies on the top line of each cell, and one of the four equal ones is too many as well.
        self.assertEqual((min(red), max(red)), ((47, 42), (240, 196)))
        self.assertEqual([marked[y][54][:3] == COLODORE[colour] for y, colour in ((43, 5), (47, 4))], [True, False])

    def test_a_stray_hires_pixel(self):
        art = [list(row) for row in SMALL]
        art[9][17] ^= 1
        self.refuse("1 cell cannot.*pixel 17,9 differs", "convert", self.put("a.png", art), "-o", "x.bin")

    def test_three_colours_in_hires(self):
        art = random_art(10, hires=True)
        art[0][:3] = [1, 2, 3]
        self.refuse("1 cell cannot be shown in hires.*cell 0,0", "convert", self.put("a.png", art), "-o", "x.bin")

    def test_no_background_serves_every_cell(self):
        art = [[colour for colour in range(8) for _ in range(2)]] * 8
        self.refuse("1 cell cannot.*at best 0, black.*cell 1,0", "convert", self.put("a.png", art), "-o", "x.bin")
