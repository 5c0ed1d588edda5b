"""What beam-amiga reads and writes."""

import json
import random
import re
import struct

from amiga_support import PALETTE, AmigaTest, in_colour, layer_png, noise, rgb_of, scenery
from iff_files import iff
from reference import chunk, write_png
from support import ROOT


class Input(AmigaTest):
    def chip_of(self, art, *options):
        self.make(art, *options)
        return self.get("a.chip.bin"), self.get("a.palette.bin")

    def test_one_picture_in_many_files(self):
        codes = scenery(1, 70, 9) + [[0, 1, 2, 3, 0] * 14]
        old_style = [tuple(value & 0xf0 for value in rgb) for rgb in PALETTE]
        generator = random.Random(1)
        junk = [[code or generator.randrange(4) for code in row] for row in codes]
        files = {
            "two bits": write_png(codes, depth=2, palette=PALETTE),
            "a long palette": layer_png(codes, PALETTE + [(9, 9, 9)] * 252),
            "$F0": layer_png(codes, old_style),
            "sprite registers": layer_png([[code and code + 16 for code in row] for row in codes], PALETTE[:1] * 16 + PALETTE),
            "clear last": write_png([[(code - 1) % 4 for code in row] for row in codes], palette=PALETTE[1:] + PALETTE[:1],
                                    extra=chunk(b"tRNS", b"\xff\xff\xff\0")),
            "ByteRun1": iff(codes, 2, clear=0),
            "plain ILBM": iff(codes, 5, old_style, packed=False),
            "mask": iff(junk, 2, mask=[[min(code, 1) for code in row] for row in codes]),
            "PBM": iff(codes, 8, kind=b"PBM "),
        }
        expected = self.chip_of(codes)
        for name, file in files.items():
            with self.subTest(name):
                self.assertEqual(self.chip_of(file), expected)

    def test_indices_keep_their_order_even_with_equal_or_unused_colours(self):
        self.make(layer_png([[3, 1, 0]], [(0, 0, 0), (255, 255, 255), (255, 0, 0), (255, 255, 255)]))
        self.assertEqual(self.get("a.palette.bin")[34:40].hex(), "0fff0f000fff")
        self.assertEqual(self.get("a.chip.bin")[self.layout()["list_bytes"] + 4:][:4].hex(), "c0008000")

    def test_whatever_lies_under_alpha_is_clear(self):
        rows = [[(0, 0, 0, 255), (255, 255, 255, 0), (1, 2, 3, 0), (255, 255, 255, 255)]]
        self.make(write_png(rows, kind=6), "--colour0", "f0f")
        self.assertEqual(self.preview(), [[(0, 0, 0), (255, 0, 255), (255, 0, 255), (255, 255, 255)]])
        self.refuse("pixel 1,0 is translucent", "convert", self.put("b.png", write_png([[(0, 0, 0, 0), (0, 0, 0, 99)]], kind=6)),
                    "-o", "b.json")

    def test_four_solid_colours_use_the_background(self):
        art = in_colour([[0, 1, 2, 2, 3]])
        self.make(write_png(art, kind=2), "--verbose")
        self.assertIn("$3C6 is shown as COLOR00", self.notes)
        self.assertEqual(self.preview(), art)
        self.refuse("too many colours", "convert", "a.png", "--priority", "overlay", "-o", "b.json")
        self.make(write_png(art, kind=2), "--priority", "overlay", "--transparent", "#ff5500")
        self.assertEqual((self.preview(), self.preview_codes()[0][1]), (art, 0))

    def test_too_many_colours_are_refused_with_their_lines_or_reduced(self):
        art = [[0, 1, 2, 3] * 8 for _ in range(40)]
        for y in 5, 6, 7, 30:
            art[y][9] = 4
        palette = PALETTE + [(0xee, 0x55, 0x00)]
        command = "convert", self.put("b.png", layer_png(art, palette)), "-o", "b.json"
        self.refuse(r"lines 5-7, 30; line 5 has 4: .*\$E50 \(1 px from x 9\)", *command)
        self.refuse("lines 30;", *command, "--crop", "4,20,20,20")
        self.beam(*command, "--explain", "why.png", status=1)
        self.assertEqual([row[1] == palette[1] for row in rgb_of(self.get("why.png"))[3:9]], [0, 0, 1, 1, 1, 0])
        self.beam(*command, "--crop", "10,0,20,40")
        self.make(layer_png(art, palette), "--reduce")
        self.assertIn("4 pixels", self.notes)
        self.assertEqual(self.preview(), in_colour([[0, 1, 2, 3] * 8] * 40))

    def test_reducing_a_painting_keeps_its_main_colours(self):
        generator = random.Random(3)
        codes = noise(3, 64, 32)
        painted = [[tuple(value ^ 16 * (generator.random() < 0.1) for value in rgb) for rgb in row] for row in in_colour(codes)]
        self.make(write_png(painted, kind=2), "--reduce")
        self.assertEqual(self.preview(), in_colour(codes))

    def test_a_tiled_map_scrolls_like_its_picture(self):
        tiles = noise(4, 32, 16)
        self.put("tiles é.png", layer_png(tiles))
        self.put("level.tmx", '<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">'
                 '<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles é.png"/></tileset>'
                 '<layer width="3" height="1"><data encoding="csv">2,0,1</data></layer></map>')
        self.beam("convert", "level.tmx", "--scroll", "-o", "level.json", "-o", "level.tiles", "-o", "level.d")
        self.beam("verify", "level.json")
        self.make([row[16:] + [0] * 16 + row[:16] for row in tiles], "--scroll")
        self.assertEqual(self.get("level.tiles"), self.get("a.tiles.bin"))
        self.assertIn("tiles\\ é.png", self.get("level.d").decode())


class Output(AmigaTest):
    def test_a_foreground_goes_in_front_of_a_background_layer(self):
        front = [[(0, 0, 0, 0), (255, 255, 0, 255), (0, 0, 0, 255)]]
        self.make([[1, 2, 3, 1]] * 2, "--foreground", self.put("front.png", write_png(front, kind=6)))
        self.assertEqual(self.preview(), [[PALETTE[1], (255, 255, 0), (0, 0, 0), PALETTE[1]], in_colour([[1, 2, 3, 1]])[0]])
        command = "convert", "a.png", "-o", "b.json", "--foreground"
        self.refuse("front.png: .*more than the 1 colours", *command, "front.png", "--planes", "1")
        self.refuse("missing.png: cannot open", *command, "missing.png")

    def test_the_disk_boots_and_holds_the_layer(self):
        self.make(scenery(2, 100, 20), "-o", "a.adf", "-o", "a.chip", "-o", "a.rel", "-o", "a.pal")
        disk = self.get("a.adf")
        self.assertEqual((len(disk), disk[:4], sum(struct.unpack_from(">256I", disk)) % 0xffffffff), (901120, b"DOS\0", 0))
        self.assertIn(self.get("a.chip") + self.get("a.rel"), disk)
        self.assertEqual(self.get("a.pal")[:2] + self.get("a.pal")[-6:], bytes.fromhex("0124 0f50 03c6 089f"))

    def test_registers_are_hexadecimal(self):
        for syntax, line in ("vasm", "A_DIWSTRT equ $2c91\n"), ("gas", ".equ A_DDFSTRT, 0x0038\n"):
            self.make(noise(1, 288, 100), "--syntax", syntax, "-o", "a.inc", "-o", "a.h")
            self.assertIn(line, self.get("a.inc").decode())
        self.assertIn("#define A_BPLCON0 0x4200\n#define A_BPLCON2 0x0000\n#define A_LEFT 0\n", self.get("a.h").decode())

    def test_the_c_header_has_the_players_state(self):
        player = ROOT / "tools/amiga/player"
        size = re.search(r"SCROLL_STATE\s+equ\s+(\d+)", (player / "scroll.s").read_text())[1]
        self.put("a.c", f'#include "sprite_layer.h"\nchar same[sizeof(SpriteScroller) == {size} ? 1 : -1];\n')
        self.assertEqual(self.run_program("m68k-linux-gnu-gcc", "-std=c89", "-pedantic", "-I", player, "-c", "a.c").messages, "")

    def test_a_layer_too_large_for_the_disk_is_refused_only_for_that(self):
        wide = self.put("wide.png", layer_png(noise(3, 6400, 224)))
        self.refuse("an A500 has", "convert", wide, "--scroll", "--packer", "none", "-o", "a.json", "-o", "a.adf")

    def test_every_packer_and_any_threads(self):
        self.make(scenery(5, 304, 30), "--effort", "fast")
        for packer in "zx0", "lz4", "zstd":
            self.beam("convert", "a.png", "--effort", "fast", "--packer", packer, "-j", "1", "-o", "b.json", "-o", "b.chip")
            report = json.loads(self.beam("verify", "--json", "b.json").stdout)
            self.assertLess(report["packed_bytes"], report["raw_bytes"])
            self.assertEqual(self.get("b.chip"), self.get("a.chip.bin"))
