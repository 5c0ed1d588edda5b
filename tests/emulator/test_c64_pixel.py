"""The pixel packers' programs and decoders in VICE."""

import json
import re

from emulator.shots import as_numbers
from emulator.test_c64 import BASIC_LINE, PLAYER, ViceTest
from reference import COLODORE, png_indices, random_art
from support import ART, ROOT

ROUTINES = {"pixel": ("unpixel", "pix"), "pixel-quick": ("unpixel_quick", "pxq")}
FRAME_CYCLES = 312 * 63


def call(routine, source, bitmap, screen, colours):
    return "".join(f" lda #<{value}\n sta {routine}.{name}\n lda #>{value}\n sta {routine}.{name}+1\n" for name, value in (
        ("source", source), ("bitmap", bitmap), ("screen", screen), ("colours", colours))) + f" jsr {routine}\n"


class Pixel(ViceTest):
    def pack(self, path, packer, name, *options):
        """Returns the model's picture and cycles."""
        self.convert(path, "--packer", packer, "-o", f"{name}.json", *options)
        return (png_indices(self.beam("preview", f"{name}.json", "-o", "png:-").stdout),
                json.loads(self.beam("verify", "--json", f"{name}.json").stdout)["cycles"])

    def test_the_programs_draw_the_picture_from_the_top(self):
        for packer in ROUTINES:
            for name in "lighthouse", "planet":
                with self.subTest(f"{packer}, {name}"):
                    art, cycles = self.pack(ART / f"{name}.png", packer, "a", "-o", "a.prg", "--border", "2")
                    end = cycles * 11 // 10 // FRAME_CYCLES + 40
                    half, whole = ([row[32:352] for row in shot[35:235]] + shot[:1] for shot in as_numbers(
                        self.shoot("c64", "a.prg", range(end // 2, end + 1, end // 2)), COLODORE))
                    self.assert_same_picture(whole[:200], art)
                    self.assertEqual(set(whole[200]), {2})
                    self.assert_same_picture(half[:32], art[:32])
                    self.assertNotEqual(half[168:200], art[168:])

    def test_a_program_calls_a_decoder_again_and_again(self):
        """Three strips of both modes make one screen, and a timer agrees with the model about the last one."""
        top, bottom = random_art(1, 40, 2, background=6), random_art(2, 40, 3, background=6)
        for packer, (routine, extension) in ROUTINES.items():
            with self.subTest(packer):
                self.pack(self.put("hires.png", random_art(3, 40, 1, hires=True)), packer, "hires")
                self.pack(self.put("top.png", top), packer, "top", "--background", "6")
                _, cycles = self.pack(self.put("bottom.png", bottom), packer, "bottom", "--background", "6")
                self.put("a.asm", f'''{BASIC_LINE}
                    UNPIXEL_WORK = $6000
                    UNPIXEL_ZERO_PAGE = $d0
                    UNPIXEL_QUICK_WORK = $6000
                    UNPIXEL_QUICK_ZERO_PAGE = $02
                    sei
                    lda #$0b
                    sta $d011
                    {call(routine, "top", 0x2000, 0x400, 0xd800)}
                    {call(routine, "hires", 0x4008, 0x5003, 0xd800)}
                    sta $c800
                    lda #$ff            ; timer B counts the times that A runs out
                    sta $dd04
                    sta $dd05
                    sta $dd06
                    lda #$51
                    sta $dd0f
                    lda #$11
                    sta $dd0e
                    {call(routine, "bottom", 0x2000 + 22 * 320, 0x400 + 22 * 40, 0xd800 + 22 * 40)}
                    sta $d021
                    lda #0
                    sta $dd0e
                    .for at in 0, 1, 2
                    lda $dd04+at
                    eor #$ff
                    sta $c801+at
                    .endfor
                    lda #$18
                    sta $d016
                    sta $d018
                    lda #$3b
                    sta $d011
                    jmp *
                    * = $0a00           ; branches cross pages where they do on the model
                    .include "{routine}.asm"
                ''' + "".join(f'\n{name} .binary "{name}.picture.{extension}"' for name in ("top", "hires", "bottom")))
                self.run_program("64tass", "-I", PLAYER, "-o", "a.prg", "a.asm")
                shot, = as_numbers([self.shoot("c64", "a.prg", 400, "--ram", "ram")], COLODORE)
                self.assert_same_picture([row[32:352] for row in shot[35:51] + shot[211:235]], top + bottom)
                self.convert("hires.png", "--packer", packer, "-o", "hires.bin")
                ram = self.get("ram")
                self.assertEqual(ram[0x4008:][:320] + ram[0x5003:][:40] + ram[0xc800:][:1], self.get("hires.bin") + b"\x80")
                self.assertAlmostEqual(int.from_bytes(ram[0xc801:0xc804], "little"), cycles, delta=cycles // 500)

    def test_the_manuals_program(self):
        art, _ = self.pack(ART / "lighthouse.png", "pixel-quick", "title", "-o", "title.bin.pxq")
        self.put("main.asm", re.search(r"```asm\n(.*?)```", (ROOT / "docs/c64-pixel.md").read_text(), re.S)[1])
        self.run_program("64tass", "-Wall", "-Werror", "-I", PLAYER, "main.asm", "-o", "main.prg")
        self.assert_vice_shows("main.prg", art, 0, frame=300)
