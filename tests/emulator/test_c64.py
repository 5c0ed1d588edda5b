"""The players in VICE, against the art and against the playback model."""

import os
import struct
import unittest
import zlib

from reference import png_indices, random_art, random_memory, random_section
from support import ART, ROOT, ToolTest

FRAME = "100"


def plain_png_rows(data):
    """Quick, for the hundreds of frames that c64-shot writes: 8 bits a pixel, no filters, one IDAT."""
    width = struct.unpack_from(">I", data, 16)[0]
    pixels = zlib.decompressobj().decompress(data[data.index(b"IDAT") + 4:])
    return [pixels[at + 1:at + 1 + width] for at in range(0, len(pixels), width + 1)]


class Vice(ToolTest):
    def assert_vice_shows(self, program, art, border):
        self.run_program("node", ROOT / "scripts/c64-shot", program, FRAME, "shot.png")
        shot = png_indices(self.get("shot.png"))
        self.assert_same_picture([row[32:352] for row in shot[35:235]], art)
        self.assertEqual({colour for row in shot[:35] + shot[235:] for colour in row}, {border})

    def test_our_art(self):
        for name, options in ("lighthouse", ["--layout", "columns", "--packer", "lz4"]), ("planet", []):
            with self.subTest(name):
                self.convert(ART / f"{name}.png", "--border", "6", "-o", "a.prg", *options)
                self.assert_vice_shows("a.prg", png_indices((ART / f"{name}.png").read_bytes()), 6)

    def test_long_matches_and_long_literals(self):
        noise = [[(x // 2 * 7 + y * y * 13 + x // 2 * y) * 2654435761 >> 20 & 3 for x in range(320)] for y in range(64)]
        art = noise + [[0] * 320] * 72 + noise
        self.convert(self.put("a.png", art), "-o", "a.prg")
        self.assert_vice_shows("a.prg", art, 0)

    def test_random_hires(self):
        art = random_art(1, 40, 25, hires=True)
        self.convert(self.put("a.png", art), "-o", "a.prg")
        self.assert_vice_shows("a.prg", art, 0)

    def test_model_agrees_on_memory_that_no_encoder_made(self):
        bitmap, screen, colours = random_memory(2, 1000)
        self.put("a.kla", b"\0\x60" + bitmap + screen + bytes(colour | 0xa0 for colour in colours) + b"\x5c")
        self.put("a.asm", f'''
            * = $0801
            .byte $0b, $08, 10, 0, $9e, $32, $30, $36, $31, 0, 0, 0
            lda #2
            ldx #1
            jsr show_picture
            jmp *
            PICTURE = $2000
            PICTURE_SCREEN = $0400
            .include "{ROOT}/tools/c64/player/show_picture.asm"
            * = PICTURE
            .binary "a.kla", 2
        ''')
        self.run_program("64tass", "-o", "a.prg", "a.asm")
        self.assert_vice_shows("a.prg", png_indices(self.beam("preview", "a.kla", "-o", "png:-").stdout), 2)


class Scroller(ToolTest):
    def stream(self, *options):
        sections = [random_section(1, 20), random_section(2, 1, width=320, background=3), random_section(3, 11, hires=True),
                    random_section(4, 13, width=408, background=6)]
        names = [self.put(f"{number}.png", section) for number, section in enumerate(sections)]
        self.beam("stream", *names, "--effort", "fast", "--border", "2", "-o", "a.json", *options)
        return [line if len(line) == 320 else line[48:368] for section in sections for line in section]

    def assert_scrolls(self, program, art, first, last):
        """From the first lit frame on, every frame is the art, a line further every second frame, up to its end."""
        self.run_program("node", ROOT / "scripts/c64-shot", "--timeout", "300", program, f"{first}-{last}", "%d.shot.png")
        views = [[list(row[32:352]) for row in plain_png_rows(self.get(f"{frame}.shot.png"))[39:231]]
                 for frame in range(first, last)]
        start = views.index(art[:192])
        self.assertGreater(len(views) - start, 2 * (len(art) - 192) + 10)
        wrong = [frame for frame, view in enumerate(views[start:]) if view != art[min(frame // 2, len(art) - 192):][:192]]
        self.assertEqual(wrong, [])
        model = png_indices(self.beam("preview", "a.json", "--frame", "77", "-o", "png:-").stdout)
        self.assert_same_picture([row[48:368] for row in model], views[start + 77])

    def test_from_memory(self):
        self.assert_scrolls("a.prg", self.stream("-o", "a.prg"), 3, 460)

    @unittest.skipUnless("SPARKLE" in os.environ, "SPARKLE names no Sparkle 3.4 program")
    def test_from_disk(self):
        art = self.stream("-o", "my disk/a b.sls")
        self.run_program(os.environ["SPARKLE"], "my disk/a b.sls")
        self.assert_scrolls("my disk/a b.d64", art, 250, 950)
