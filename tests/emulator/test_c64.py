"""The players in VICE, against the art and against the playback model."""

import hashlib
import json
import random
from itertools import dropwhile

from emulator.shots import ShotTest, as_numbers, crop
from reference import COLODORE, busy_tune, joined, png_indices, random_art, random_memory, random_section, with_own_colours
from support import ART, BUILD, ROOT, TUNE

PLAYER = ROOT / "tools/c64/player"
BASIC_LINE = "* = $0801\n .byte $0b, $08, 10, 0, $9e, $32, $30, $36, $31, 0, 0, 0\n"


class ViceTest(ShotTest):
    def assert_vice_shows(self, program, art, border, frame=100):
        shot, = as_numbers([self.shoot("c64", program, frame)], COLODORE)
        self.assert_same_picture([row[32:352] for row in shot[35:235]], art)
        self.assertEqual({colour for row in shot[:35] + shot[235:] for colour in row}, {border})

    def stream(self, *options):
        sections = [random_section(1, 20), random_section(2, 1, width=320, background=3), random_section(3, 11, hires=True),
                    random_section(4, 13, width=408, background=6)]
        names = [self.put(f"{number}.png", section) for number, section in enumerate(sections)]
        self.beam("stream", *names, "--effort", "fast", "--borders", "closed", "--border", "2", "--music", TUNE,
                  "-o", "a.json", *options)
        return [line if len(line) == 320 else line[48:368] for section in sections for line in section]

    def assert_scrolls(self, program, art, first, last):
        """From the first lit frame on, every frame is the art, a line further every second frame, up to its end."""
        views = as_numbers([crop(shot, 32, 39, 320, 192) for shot in self.shoot("c64", program, range(first, last))], COLODORE)
        start = views.index(art[:192])
        self.assertGreater(len(views) - start, 2 * (len(art) - 192) + 10)
        wrong = [frame for frame, view in enumerate(views[start:]) if view != art[min(frame // 2, len(art) - 192):][:192]]
        self.assertEqual(wrong, [])
        model = png_indices(self.beam("preview", "a.json", "--frame", "77", "-o", "png:-").stdout)
        self.assert_same_picture([row[48:368] for row in model], views[start + 77])

    def wide_stream(self, *options, first_rows, last_rows):
        """Has each kind of change between sections, on even and odd rows, and three of them in view at once."""
        sections = joined(with_own_colours(random_section(1, first_rows), 11, (11, 2, 5, 7)),
                          random_section(2, 1, width=408, background=6, border=(0, 3, 1)),
                          with_own_colours(random_section(3, 12, hires=True, border=(4, 6)), 4, (4, 1, 13, 8)),
                          random_section(4, 11, hires=True, width=408, border=(14, 6)),
                          random_section(5, last_rows, width=408, background=0, border=(9, 6, 10)), colours=(0, 6, 6, 6))
        names = [self.put(f"{number}.png", section) for number, section in enumerate(sections)]
        self.beam("stream", *names, "--effort", "fast", "-o", "a.json", *options)
        return [line for section in sections for line in section]

    def assert_scrolls_wide(self, program, art, first, last, unused=frozenset(), waits_at=None):
        """The whole of every shot from the first lit one on. They lack 16 px on the left and 8 on the right.

        Returns how many frames it moved for. It must wait for a while with line `waits_at` on top, and nowhere else.
        """
        dark = [bytes(3 * 384)] * 272
        shots = self.film("c64", program, range(first, last), "--ram", "ram")
        shots = dropwhile(dark.__eq__, dropwhile(dark.__ne__, shots))
        lines = [bytes(part for colour in line[16:400] for part in COLODORE[colour]) for line in art]
        frame, waited, before = -1, 0, None
        for shot in shots:
            if waits_at is not None and frame == 2 * waits_at + 1 and shot == before:
                waited += 1
                continue
            frame, before = frame + 1, shot
            top = min(frame // 2, len(art) - 193)
            wanted = dark[:39] + [bytes(3 * 32) + lines[top][3 * 32:]] + lines[top + 1:top + 193] + dark[:40]
            wrong = {(at // 3 + 16, y + 16) for y in range(272) if shot[y] != wanted[y]
                     for at in range(3 * 384) if shot[y][at] != wanted[y][at]}
            self.assertEqual(sorted(wrong - unused)[:20], [], f"pixels and raster lines of frame {frame}")
        self.assertGreater(frame, 2 * (len(art) - 193) + 10)
        self.assertEqual(waited > 16, waits_at is not None)
        return frame

    def assert_tune_played(self, frames):
        self.assertAlmostEqual(int.from_bytes(self.get("ram")[0x1006:0x1008], "little"), frames, delta=2)

    def model_picture(self, asset, lines):
        tops = [*range(0, lines - 192, 192), lines - 192]
        picture = [None] * lines
        for top in tops:
            picture[top:top + 192] = png_indices(self.beam("preview", asset, "--frame", str(2 * top), "-o", "png:-").stdout)
        return picture

    def assert_sprites_hold(self, buffers, rows):
        """Covers what the shots lack. The last row has a line hidden, and border_scroll.asm gives the places."""
        ram = self.get("ram")
        for line in range(8 * (rows - 25), 8 * (rows - 1)):
            row = line // 8
            start = (0xd000, 0x5000)[row % 2] + row % 28 // 2 * 256 + line % 21 * 3
            self.assertEqual([ram[start + column // 3 * 64 + column % 3] for column in range(11)],
                             [buffers[row // 8 * 3744 + 3040 + 64 * column + line % 64] for column in range(11)])


class OpenBorders(ViceTest):
    def test_scrolling_from_memory_with_a_tune(self):
        art = self.wide_stream("-o", "a.prg", "-o", "a.bin", "--music", TUNE, first_rows=6, last_rows=14)
        self.assert_tune_played(self.assert_scrolls_wide("a.prg", art, 60, 500))
        self.assert_sprites_hold(self.get("a.bin"), len(art) // 8)

    def test_a_tune_that_takes_its_whole_budget(self):
        art = self.wide_stream("-o", "a.prg", "--music", self.put("a.sid", busy_tune(1000)), first_rows=2, last_rows=5)
        self.assert_scrolls_wide("a.prg", art, 60, 300)

    def test_model_agrees_on_memory_that_no_encoder_made(self):
        """In a program of the user's kind, whose last buffer is late.

        Random bytes show the very pixel at which each register changes. The mode does not change on the last raster line,
        which no converted picture can reveal.
        """
        self.wide_stream("-o", "a.par", "--packer", "none", first_rows=16, last_rows=3)
        manifest = json.loads(self.get("a.json"))
        self.assertEqual((manifest["layout"]["rows"], len(manifest["files"])), (43, 6))
        for number, entry in enumerate(manifest["files"]):
            noise = random.Random(number % 4).randbytes(3744)
            entry.update(file=self.put(f"{number}.bin", noise), sha256=hashlib.sha256(noise).hexdigest())
        self.put("noise.json", json.dumps(manifest))
        self.put("a.asm", BASIC_LINE + """
                lda #<parameters
                ldx #>parameters
                jsr scroll.init
        wait    jsr scroll.wanted
                bcc wait
                sta store+2
                ldx count
                lda pages,x
                sta load+2
                cpx #5
                bne +
        -       bit $d011       ; 200 frames
                bmi -
        -       bit $d011
                bpl -
                dec delay
                bne --
        +       inc count
                ldx #15
                ldy #0
        load    lda buffers,y
        store   sta $ff00,y
                iny
                bne load
                inc load+2
                inc store+2
                dex
                bne load
                jsr scroll.filled
                jmp wait
        count   .byte 0
        delay   .byte 200
        pages   .byte >(buffers + range(6) % 4 * $f00)
        parameters .binary "a.par"
        buffers .for number in range(4)
                .binary format("%d.bin", number)
                .fill $f00 - 3744, 0
                .endfor
                .include "border_scroll.asm"
        """)
        self.run_program("64tass", "-I", PLAYER, "-I", BUILD / "tools/c64/player", "-o", "a.prg", "a.asm")
        self.assert_scrolls_wide("a.prg", self.model_picture("noise.json", 344), 1, 480, {(x, 247) for x in range(396, 400)},
                                 waits_at=120)


class Players(ViceTest):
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
        self.show_koala(0x2000, 0x0400)

    def test_a_picture_in_each_bank_however_the_last_was_chosen(self):
        self.put("a.kla", b"\0\x60" + b"".join(random_memory(3, 1000)) + b"\6")
        for picture, screen, port, direction in ((0x2000, 0x400, 0x94, 0x3f), (0x4000, 0x7c00, 0x00, 0x3e),
                                                 (0x6000, 0x4000, 0x97, 0x3f), (0xa000, 0x8c00, 0x02, 0x3e)):
            with self.subTest(picture):
                self.show_koala(picture, screen, f" lda #{port}\n sta $dd00\n lda #{direction}\n sta $dd02")

    def show_koala(self, picture, screen, before=""):
        self.put("a.asm", f'''{BASIC_LINE}{before}
            lda #$36
            sta $01
            lda #2
            ldx #1
            jsr show_picture
            jmp *
            PICTURE = {picture}
            PICTURE_SCREEN = {screen}
            .include "show_picture.asm"
            * = PICTURE
            .binary "a.kla", 2
        ''')
        self.run_program("64tass", "-I", PLAYER, "-o", "a.prg", "a.asm")
        self.assert_vice_shows("a.prg", png_indices(self.beam("preview", "a.kla", "-o", "png:-").stdout), 2)

    def show_columns(self, multicolour, settings):
        """Returns the cycles of the whole routine and of its first half, counted by a CIA with the display off."""
        def timed(routine, place):
            return f"""
                lda #$ff
                .for register in $dd04, $dd05, $dd06, $dd07
                sta register
                .endfor
                lda #$51
                sta $dd0f
                lda #$11
                sta $dd0e
                lda #2
                ldx #{multicolour}
                jsr {routine}
                lda #0
                sta $dd0e
                .for register in range(4)
                lda $dd04 + register
                eor #$ff
                sta {place} + register
                .endfor
            """
        self.put("a.asm", f'''{BASIC_LINE}{settings}
            sei
            lda #$0b
            sta $d011
            {timed("show_columns.arrange", 0x14)}
            {timed("show_columns", 0x10)}
            jmp *
            .include "show_columns.asm"
            * = COLUMNS
            .binary "a.bin"
        ''')
        self.run_program("64tass", "-I", PLAYER, "-o", "a.prg", "a.asm")
        self.shoot("c64", "a.prg", 100, "--ram", "ram")
        return [int.from_bytes(self.get("ram")[place:place + 4], "little") for place in (0x10, 0x14)]

    def test_the_column_layout(self):
        moved = "COLUMNS = $1bff\nCOLUMNS_SHOWN = $6000\nCOLUMNS_SCREEN = $5c00\nCOLUMNS_ZERO_PAGE = $02"
        for hires, settings in (False, ""), (True, ""), (False, moved):
            with self.subTest(hires=hires, settings=settings):
                art = random_art(4, 40, 25, hires=hires, background=11)
                self.convert(self.put("a.png", art), "--layout", "columns", "-o", "a.bin")
                whole, first_half = self.show_columns(int(not hires), settings)
                self.assertTrue(100000 < first_half <= 157000 and first_half < whole <= 176000, (whole, first_half))
                self.assert_vice_shows("a.prg", art, 2)

    def test_scrolling_from_memory(self):
        self.assert_scrolls("a.prg", self.stream("-o", "a.prg"), 3, 460)
