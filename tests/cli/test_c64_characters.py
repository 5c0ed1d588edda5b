"""beam-c64 characters."""

import hashlib
import json
import random

from character_art import MODES, random_characters, show_characters
from reference import png_indices, unpack_zx0
from support import ART, ToolTest


class Characters(ToolTest):
    def make(self, *arguments):
        """Returns the layout, and leaves the messages in self.messages."""
        self.messages = self.beam("characters", "--effort", "fast", *arguments,
                                  *(f"--output=a.{kind}" for kind in ("json", "bin", "chr", "scr", "col"))).messages
        return json.loads(self.get("a.json"))["layout"]

    def assert_shows(self, layout, art, prefix=""):
        mode = list(MODES)[layout["mode"]]
        buffer, cells = self.get("a.bin"), len(art) * len(art[0]) // 64
        screen, colours = (buffer[layout[f"{prefix}{part}_offset"]:][:cells] for part in ("screen", "colour"))
        shown = show_characters(mode, self.get("a.chr"), screen, colours, buffer[-MODES[mode]:], len(art[0]) // 8)
        self.assert_same_picture(shown, art)

    def report(self):
        return json.loads(self.beam("verify", "--json", "a.json").stdout)

    def test_an_ecm_cell_in_two_of_the_given_registers_colours(self):
        art = [[9, 12] * 4 + [14, 1] * 4] * 8
        self.assert_shows(self.make(self.put("a.png", art), "--palette", "colodore", "--mode", "ecm", "--colours",
                                    "9,12,14,6"), art)

    def test_each_mode_is_found_and_said(self):
        for mode in MODES:
            for packer in "zx0", "lz4", "none":
                with self.subTest(f"{mode}, {packer}"):
                    art, _ = random_characters(len(packer), mode)
                    layout = self.make(self.put("a.png", art), "--packer", packer)
                    self.assertIn(f"taken as {mode} characters", self.messages)
                    self.assert_shows(layout, art)
                    self.assertEqual(self.get("a.bin")[:-MODES[mode]], self.get("a.chr") + self.get("a.scr") + self.get("a.col"))
                    self.assertEqual(self.report()["characters"], len(self.get("a.chr")) // 8)
                    self.assert_same_picture(png_indices(self.beam("preview", "a.json", "-o", "png:-").stdout), art)

    def test_the_fewest_are_no_more_than_the_art_was_made_with(self):
        for mode in MODES:
            art, _ = random_characters(1, mode, 16, 16, 64)
            self.assert_shows(self.make(self.put("a.png", art), "--fewest", "--mode", mode), art)
            self.assertEqual(self.messages, "")
            self.assertLessEqual(self.report()["characters"], 64)

    def test_the_order_of_the_set_packs_smaller_than_that_of_first_use(self):
        _, noise = random_characters(2, "hires", count=40)
        twins = b"".join(noise[at:at + 7] + bytes([end]) for end in (1, 2, 3, 4) for at in range(8, 320, 8))
        self.put("a.png", show_characters("hires", twins, random.Random(1).sample(range(156), 156), [1] * 156, [0], 12))
        sizes = []
        for order in "free", "first-use":
            self.make("a.png", "--order", order, "-o", "a.bin.zx0")
            self.assertEqual(unpack_zx0(self.get("a.bin.zx0")), self.get("a.bin"))
            sizes.append(len(self.get("a.bin.zx0")))
        self.assertEqual(self.get("a.scr"), bytes(range(156)))
        self.assertLess(sizes[0], sizes[1] - 20)

    def test_a_font_keeps_every_cell_around_the_reserved_codes(self):
        _, noise = random_characters(3, "hires", count=4)
        font = noise + noise[8:24] + bytes(16)
        self.put("a.png", show_characters("hires", font, range(8), [1] * 8, [6], 4))
        self.make("a.png", "--order", "cells", "--colours", "blue,white")
        self.assertEqual((self.get("a.chr"), self.get("a.scr"), self.get("a.col")), (font, bytes(range(8)), b"\1" * 8))
        for ink, paper in (1, 6), (6, 1):
            self.make(self.put("b.png", show_characters("hires", font, range(8), [ink] * 8, [paper], 4)), "--order", "cells")
            self.assertEqual(self.get("a.chr"), font)
        self.make("a.png", "--order", "cells", "--colours", "6,1", "--reserve-codes", "0-1,4,200")
        self.assertEqual(self.get("a.chr"), bytes(16) + font[:16] + bytes(8) + font[16:])

    def test_reserved_codes_are_left_blank(self):
        for mode in "mixed", "ecm":
            art, _ = random_characters(4, mode)
            self.assert_shows(self.make(self.put("a.png", art), "--reserve-codes", "0,3-9", "--reserve-codes", "$3f"), art)
            self.assertEqual({code % 64 for code in self.get("a.scr")} & {0, *range(3, 10), 63}, set())
            self.assertEqual(self.get("a.chr")[:8] + self.get("a.chr")[24:80], bytes(64))

    def test_given_colours_keep_their_bit_pairs(self):
        _, noise = random_characters(5, "multicolour")
        art = show_characters("multicolour", noise, [*range(20)] * 2, [9] * 40, [0, 2, 6], 8)
        layout = self.make(self.put("a.png", art), "--mode", "multicolour", "--colours", "6,any,1,2")
        self.assert_shows(layout, art)
        self.assertEqual((self.get("a.bin")[-3:], set(self.get("a.col"))), (bytes([6, 0, 1]), {10}))
        self.assertEqual([layout[f"d02{number}"] for number in "123"], [6, 0, 1])
        self.refuse("does not suit", "characters", "a.png", "--mode", "multicolour", "--colours", "0,1,2,12",
                    "-o", "b.bin", status=2)

    def test_an_existing_set(self):
        for mode in MODES:
            art, characters = random_characters(6, mode)
            layout = self.make(self.put("a.png", art), "--set", self.put("font", b"\0\x20" + characters))
            self.assert_shows(layout, art)
            self.assertEqual((self.get("a.chr"), len(self.get("a.bin"))), (characters, 120 + MODES[mode]))
            self.report()
        self.put("font", characters[:-1] + bytes([characters[-1] ^ 1]))
        self.refuse("not the set", "verify", "a.json")
        self.refuse("3 cells cannot be shown from the set", "characters", "a.png", "--set", "font", "-o", "b.bin")
        for damaged in b"", bytes(9), bytes(4096):
            self.refuse("--set takes up to 256", "characters", "a.png", "--set", self.put("font", damaged), "-o", "b.bin")

    def test_several_pictures_share_a_set(self):
        first, second = random_characters(7, "multicolour")[0], random_characters(7, "multicolour", 5, 30)[0]
        layout = self.make(self.put("1.png", first), self.put("2.png", second), "--join", "--fewest")
        self.assert_shows(layout, first)
        self.assert_shows(layout, second, "map_1_")
        self.assertEqual([self.report()[key] for key in ("frames_checked", "characters")], [2, layout["characters"]])
        self.assertLessEqual(layout["characters"], 20)
        self.assert_same_picture(png_indices(self.beam("preview", "a.json", "--frame", "1", "-o", "png:-").stdout), second)
        self.put("2.png", second[1:] + second[:1])
        self.refuse("pixels differ", "verify", "a.json")

    def test_too_many_characters_are_counted(self):
        characters = b"".join(hashlib.sha256(bytes(number)).digest()[:8] for number in range(300))
        art = [[(characters[8 * (y // 8 * 20 + x // 8) + y % 8] >> x % 8 & 1) for x in range(160)] for y in range(120)]
        self.refuse("needs 300 characters in hires, which has 256;", "characters", self.put("a.png", art), "-o", "a.bin")
        self.refuse("needs 40 .* has 26 beside the reserved", "characters", "a.png", "--crop", "0,0,160,16",
                    "--reserve-codes", "0-229", "-o", "a.bin")

    def test_a_wrong_cell_is_named(self):
        art, _ = random_characters(8, "hires")
        art[17][24:27] = 1, 2, 3
        self.refuse(r"1 cell cannot be shown as hires characters with \$D021 9.*cell 3,2 at pixel 24,16", "characters",
                    self.put("a.png", art), "-o", "a.bin")

    def test_reduce_merges_the_least_different(self):
        _, noise = random_characters(11, "hires", count=11)
        near = noise[8:15] + bytes([noise[15] ^ 1])
        art = show_characters("hires", noise + near, [*range(1, 11)] * 2 + [1, 1, 1, 11], [1] * 24, [0], 6)
        layout = self.make(self.put("a.png", art), "--reduce", "--mode", "hires", "--reserve-codes", "10-255",
                           "--repainted", "b.png")
        self.assertIn("changed 1 pixel in 1 of the cells", self.messages)
        art[-1][-1] ^= 1
        self.assert_shows(layout, art)
        self.assert_same_picture(png_indices(self.get("b.png")), art)
        self.assertEqual(self.report()["characters"], 10)
        self.put("a.png", art[1:] + art[:1])
        self.refuse("has changed", "verify", "a.json")

    def test_reduce_mends_a_slip_in_each_mode_and_leaves_legal_art(self):
        for mode in MODES:
            art, characters = random_characters(12, mode)
            slipped = [line.copy() for line in art]
            slipped[9][9] = 10
            for options in [], ["--set", self.put("set", characters)]:
                with self.subTest(f"{mode} {options}"):
                    self.assert_shows(self.make(self.put("a.png", art), "--reduce", "--mode", mode, *options), art)
                    self.assertEqual(self.messages, "")
                    self.make(self.put("a.png", slipped), "--reduce", "--mode", mode, *options)
                    self.assertRegex(self.messages, "changed [12] pixels? in 1 of the cells")
                    self.report()

    def test_reduce_fits_joined_photographs_to_one_set(self):
        self.put("1.jpg", (ART / "dusk.jpg").read_bytes())
        self.make("1.jpg", self.put("2.png", random_characters(13, "ecm")[0]), "--join", "--resize", "fill:64x48", "--reduce",
                  "--reserve-codes", "16-255")
        self.assertEqual(self.report()["frames_checked"], 2)
        self.assertLessEqual(self.report()["characters"], 16)

    def test_verify_fails_on_any_part_that_is_damaged(self):
        art, _ = random_characters(9, "hires")
        layout = self.make(self.put("a.png", art), "--packer", "none", "--fewest")
        manifest, buffer = json.loads(self.get("a.json")), self.get("a.bin")
        drawn = next(cell for cell in range(60) if len(set(art[cell // 10 * 8][cell % 10 * 8:][:8])) > 1)
        for place, change in ((8 * buffer[layout["screen_offset"] + drawn], 16), (layout["screen_offset"] + drawn, 128),
                              (layout["colour_offset"] + drawn, 1), (layout["registers_offset"], 1)):
            damaged = buffer[:place] + bytes([buffer[place] ^ change]) + buffer[place + 1:]
            manifest["files"][0].update(file=self.put("damaged.bin", damaged), sha256=hashlib.sha256(damaged).hexdigest())
            self.refuse("differ|has only", "verify", self.put("b.json", json.dumps(manifest)))
        for name in "screen_offset", "characters", "rows", "multicolour", "mode", "maps":
            manifest = {**json.loads(self.get("a.json")), "layout": {**layout, name: 250}}
            self.refuse("damaged", "verify", self.put("b.json", json.dumps(manifest)))

    def test_one_plain_cell(self):
        for mode in MODES:
            for colour in 2, 12:
                art = [[colour] * 8] * 8
                self.assert_shows(self.make(self.put("a.png", art), "--mode", mode), art)
                self.assertEqual(len(self.get("a.chr")), 8)

    def test_convert_names_the_command(self):
        art, _ = random_characters(14, "mixed")
        messages = self.refuse("cannot be shown", "convert", self.put("a.png", art), "-o", "a.bin")
        self.assertIn("beam-c64 characters can show", messages)
        art[0][:5] = range(5)
        self.assertNotIn("characters", self.refuse("cannot be shown", "convert", self.put("a.png", art), "-o", "a.bin"))

    def test_threads_change_nothing(self):
        self.put("a.png", random_characters(10, "mixed", 20, 10, 100)[0])
        for jobs in "12":
            self.beam("characters", "a.png", "--effort", "fast", "-j", jobs, "-o", f"{jobs}.bin")
        self.assertEqual(self.get("1.bin"), self.get("2.bin"))
