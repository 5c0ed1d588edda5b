"""The readers of JPEG, TGA, Aseprite, animated GIFs, the machines' screens and palettes."""

import json
import random
import struct

from picture_files import animated_gif, ase_cel, ase_layer, ase_tags, ase_tileset, aseprite, tga
from reference import COLODORE, random_art, random_memory, read_png, show, write_png
from support import ART, BUILD, ToolTest

CLEAR, RED, GREEN, BLUE, WHITE = (0, 0, 0, 0), (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 255, 255)
PALETTE = [colour[:3] for colour in (CLEAR, RED, GREEN, BLUE, WHITE)]


def visible(rows):
    return [[pixel if pixel[3] else CLEAR for pixel in row] for row in rows]


class FormatTest(ToolTest):
    def decode(self, file):
        """The first frame."""
        lines = self.run_program(BUILD / "tests/dump_picture", self.put("file", file)).stdout.decode().splitlines()
        return visible([[tuple(bytes.fromhex(word[2:] + word[:2])) for word in line.split()] for line in lines])

    def assert_unread(self, reason, file):
        self.assertRegex(self.run_program(BUILD / "tests/dump_picture", self.put("file", file), status=1).messages, reason)

    def frame(self, file, *options):
        """As the Amiga takes it, which keeps up to three colours a line as they are."""
        self.tool = "amiga"
        self.convert(self.put("file", file), "--transparent", "alpha", "--colour0", "123", "--reduce", *options,
                     "--repainted", "out.png", "-o", "a.bin")
        return visible(read_png(self.get("out.png"))[1])

    def assert_any_cut_is_refused(self, file):
        for size in range(14, len(file), 7):
            self.assert_unread(".", file[:size])


class Tga(FormatTest):
    def test_every_kind_and_corner(self):
        dice = random.Random(1)
        indices = [dice.choices(range(5), k=9) for _ in range(4)] + [[2] * 9] * 20
        rows = [[(CLEAR, RED, GREEN, BLUE, WHITE)[index] for index in row] for row in indices]
        opaque = [[(*PALETTE[index], 255) for index in row] for row in indices]
        for runs in False, True:
            for corner in 0, 0x10, 0x20, 0x30:
                self.assertEqual(self.decode(tga(rows, runs=runs, descriptor=corner | 8)), rows)
            self.assertEqual(self.decode(tga(rows, depth=16, runs=runs, descriptor=1)), rows)
            self.assertEqual(self.decode(tga(rows, depth=24, runs=runs, descriptor=0)), opaque)
            self.assertEqual(self.decode(tga(indices, PALETTE, runs=runs)), opaque)
        self.assertEqual(self.decode(tga([[(7, 7, 7, 255)]], grey=True, depth=8)), [[(7, 7, 7, 255)]])
        self.assert_any_cut_is_refused(tga(rows[:5], runs=True))

    def test_an_alpha_of_0_throughout_means_nothing(self):
        self.assertEqual(self.decode(tga([[(255, 0, 0, 0)]], descriptor=0)), [[RED]])


class Jpeg(FormatTest):
    FILE = (ART / "dusk.jpg").read_bytes()

    def turned(self, orientation, order):
        tiff = (b"II" if order == "<" else b"MM") + struct.pack(order + "HIHHHIHH", 42, 8, 1, 0x112, 3, 1, orientation, 0)
        return self.FILE[:2] + b"\xff\xe1" + struct.pack(">H", len(tiff) + 8) + b"Exif\0\0" + tiff + self.FILE[2:]

    def test_a_camera_s_orientation_is_applied(self):
        rows = self.decode(self.FILE)
        columns = [list(column) for column in zip(*rows)]
        self.assertEqual((len(columns), len(rows)), (336, 192))
        for orientation, lines, down, across in ((2, rows, 1, -1), (3, rows, -1, -1), (4, rows, -1, 1), (5, columns, 1, 1),
                                                 (6, columns, 1, -1), (7, columns, -1, -1), (8, columns, -1, 1)):
            self.assert_same_picture(self.decode(self.turned(orientation, "<>"[orientation % 2])),
                                     [line[::across] for line in lines[::down]])

    def test_a_file_that_is_cut_short_is_not_filled_in(self):
        self.assert_unread("Premature end", self.FILE[:len(self.FILE) // 2])


class Aseprite(FormatTest):
    LAYERS = [ase_layer("sky"), ase_layer("near", kind=1), ase_layer("tree", level=1), ase_layer("sketch", flags=0, level=1),
              ase_layer("photo", flags=65), ase_layer("off", flags=0, kind=1), ase_layer("in", level=1)]
    CELS = [ase_cel(0, [[BLUE] * 5], x=-1), ase_cel(2, [[GREEN, CLEAR]], x=1, raw=True), ase_cel(3, [[RED]]),
            ase_cel(4, [[WHITE] * 3]), ase_cel(6, [[WHITE]], x=2)]
    FILE = aseprite(3, 1, LAYERS + CELS + [ase_tags(still=(0, 0), last=(2, 2))], [ase_cel(2, link=0)],
                    [ase_cel(0, [[RED] * 2], z=5), ase_cel(2, link=0)])
    TILED = aseprite(10, 2, [ase_tileset([[[CLEAR] * 2] * 2, [[RED, GREEN], [BLUE, WHITE]]]), ase_layer("map", kind=2),
                             ase_cel(0, [[1, 0, 1 | 2 ** 31, 1 | 2 ** 30, 1 | 2 ** 29]], tiles=True)])

    def test_visible_layers_and_those_that_are_named(self):
        self.assertEqual(self.decode(self.FILE), [[BLUE, GREEN, BLUE]])
        for options, row in ((["--layers", "near"], [CLEAR, GREEN, CLEAR]), (["--layers", "sketch, off"], [RED, CLEAR, WHITE]),
                             (["--without-layers", "near/tree"], [BLUE] * 3)):
            self.assertEqual(self.frame(self.FILE, "--frames", "0", *options), [row])
        self.refuse('--layers names "tre", and the file has only "sky", "near", "near/tree"', "convert", "file", "--layers", "tre",
                    "-o", "a.bin")

    def test_links_tags_and_cels_that_are_moved_up(self):
        self.assertEqual(self.frame(self.FILE, "--frames", "1"), [[CLEAR, GREEN, CLEAR]])
        self.assertEqual(self.frame(self.FILE, "--frames", "last"), [[RED, RED, CLEAR]])
        self.refuse("3 frames.*--frames N", "convert", "file", "-o", "a.bin")
        self.refuse("0 to 2 .* the tags still, last, not 'run'", "convert", "file", "--frames", "run", "-o", "a.bin", status=2)

    def test_indices_greys_and_opacity(self):
        for flags, first in (1, CLEAR), (9, BLUE):
            self.assertEqual(self.decode(aseprite(2, 1, [ase_layer("a", flags), ase_cel(0, [[3, 1]])], palette=PALETTE, clear=3)),
                             [[first, RED]])
        self.assertEqual(self.decode(aseprite(1, 1, [ase_layer("a"), ase_cel(0, [[(9, 200)]])], depth=16)), [[(9, 9, 9, 200)]])
        half = aseprite(1, 1, [ase_layer("a"), ase_layer("b", opacity=128), ase_cel(0, [[1]]), ase_cel(1, [[3]])], palette=PALETTE)
        self.assertEqual(self.decode(half), [[(127, 0, 128, 255)]])

    def test_tiles_and_their_flips(self):
        self.assertEqual(self.decode(self.TILED),
                         [[RED, GREEN, CLEAR, CLEAR, GREEN, RED, BLUE, WHITE, RED, BLUE],
                          [BLUE, WHITE, CLEAR, CLEAR, WHITE, BLUE, RED, GREEN, GREEN, WHITE]])

    def test_what_cannot_be_drawn_is_refused(self):
        self.assert_unread('"glow" has a blend mode', aseprite(1, 1, [ase_layer("glow", blend=2), ase_cel(0, [[RED]])]))
        self.assert_unread("link to nothing", aseprite(1, 1, [ase_layer("a"), ase_cel(0, link=0)]))
        self.assert_unread("past the limit", aseprite(8000, 8000, [], [], []))
        self.assert_any_cut_is_refused(self.FILE)

    def test_a_sheet_s_json_as_a_hash_or_an_array_and_trimmed(self):
        self.put("sheet é.png", write_png([[RED, GREEN, BLUE]], kind=6))
        frames = [{"frame": {"x": 0, "y": 0, "w": 2, "h": 1}},
                  {"frame": {"x": 2, "y": 0, "w": 1, "h": 1}, "spriteSourceSize": {"x": 1, "y": 0}, "sourceSize": {"w": 2, "h": 1}}]
        meta = {"image": "C:\\art\\sheet é.png", "frameTags": [{"name": "end", "from": 1, "to": 1}]}
        for listed in frames, dict(zip("ba", frames)), {"a2 1.ase": frames[1], "a2 0.ase": frames[0]}:
            file = json.dumps({"frames": listed, "meta": meta})
            self.assertEqual(self.frame(file, "--frames", "0"), [[RED, GREEN]])
            self.assertEqual(self.frame(file, "--frames", "end"), [[CLEAR, BLUE]])
        frames[1]["frame"]["x"] = 3
        self.refuse("frame 1: it reaches to 4,1", "convert", self.put("b.json", json.dumps({"frames": frames, "meta": meta})),
                    "-o", "a.bin")


class Gif(FormatTest):
    def test_each_way_of_disposing_of_a_frame(self):
        file = animated_gif(3, 1, PALETTE, ([[1, 1, 1]], 0, 0, 1, None), ([[0, 2]], 0, 0, 3, 0), ([[3]], 2, 0, 2, 0),
                            ([[2, 4]], 0, 0, 0, 4))
        self.assertEqual([self.frame(file, "--frames", str(number))[0] for number in range(4)],
                         [[RED] * 3, [RED, GREEN, RED], [RED, RED, BLUE], [GREEN, RED, CLEAR]])


class Screens(FormatTest):
    def test_a_spectrum_screen(self):
        screen = bytearray(6144) + bytes([0x40 | 1 << 3 | 2]) * 768
        screen[0x0921] = 0x40  # the second third, pixel line 1 of character row 1, column 1
        rows = self.decode(bytes(screen))
        self.assertEqual([(x, y) for y, row in enumerate(rows) for x, pixel in enumerate(row) if pixel != BLUE], [(9, 73)])
        self.assertEqual(rows[73][9], RED)

    def test_a_hires_file_of_9003_bytes(self):
        bitmap, screen, _ = random_memory(1, 1000)
        file = b"\0\x20" + bitmap + screen + b"\5"
        self.assert_converts_to(show(bitmap, screen), self.put("a.prg", file), "-o", "a.art", "--packer", "none", hires=True)
        self.assertEqual(self.get("a.art")[9002], 5)
        self.assert_same_picture(self.decode(file), [[(*COLODORE[pixel], 255) for pixel in row] for row in show(bitmap, screen)])

    def test_formats_that_are_not_read_are_named(self):
        for start, name in (b"8BPS\0\1", "Photoshop"), (b"gimp xcf v011", "GIMP"), (b"RIFF\0\0\0\0WEBPVP8 ", "WebP"):
            self.refuse(f"{name}.*export it as PNG", "convert", self.put("a.png", start + bytes(99)), "-o", "a.kla")


class Palettes(ToolTest):
    def test_every_kind_names_the_same_colours(self):
        colours = [tuple(level // 4 * 4 + level // 64 for level in rgb) for rgb in COLODORE[::-1]]
        raw, extra = b"".join(map(bytes, colours)), [(255, 0, 255), (1, 2, 3)]
        art = random_art(1)
        self.put("a.png", write_png([[colours[pixel] for pixel in row] for row in art], kind=2))
        files = {
            "raw.pal": raw, "long.pal": raw.ljust(768, b"\x77"), "count.act": raw.ljust(768, b"\0") + b"\0\x10\xff\xff",
            "vga.pal": bytes(level // 4 for level in raw).ljust(768, b"\0"),
            "riff.pal": b"RIFF\0\0\0\0PAL data\0\0\0\0\0\3\x10\0" + b"".join(bytes([*rgb, 0]) for rgb in colours),
            "jasc.pal": "JASC-PAL\r\n0100\r\n18\r\n" + "".join("%d %d %d\r\n" % rgb for rgb in colours + extra),
            "plain.hex": "\n".join(bytes(rgb).hex() for rgb in colours),
            "marked.hex": "# a comment\n" + "\n".join("#" + bytes(rgb).hex() for rgb in colours),
            "paint.txt": ";paint.net\n" + "\n".join("FF" + bytes(rgb).hex() for rgb in colours),
            "indexed.png": write_png([[0]], palette=colours + extra),
            "strip.png": write_png([[rgb for rgb in colours for _ in range(3)]] * 2, kind=2),
        }
        for name, file in files.items():
            with self.subTest(name):
                self.assert_converts_to(art, "a.png", "--palette", self.put(name, file), "--packer", "none")
        self.refuse("3 bytes for each", "convert", "a.png", "--palette", self.put("cut.pal", raw[:-1]), "-o", "a.bin")
