"""beam-c64 fli, and convert --overlay."""

import hashlib
import json

from mode_art import random_fli, show_fli, with_sprites
from reference import random_art, show, show_koala
from support import ToolTest


class Mutating(ToolTest):
    def assert_damage_is_seen(self, buffer, number, places):
        manifest = json.loads(self.get("a.json"))
        for place in places:
            damaged = buffer[:place] + bytes([buffer[place] ^ 0x55]) + buffer[place + 1:]
            manifest["files"][number].update(file=self.put("damaged.bin", damaged), sha256=hashlib.sha256(damaged).hexdigest())
            self.refuse("differ|outside", "verify", self.put("b.json", json.dumps(manifest)))


class Fli(Mutating):
    def make(self, *arguments):
        self.messages = self.beam("fli", *arguments, "--effort", "fast", "-o", "a.bin", "-o", "a.json", "-o", "a.fli").messages
        self.assertIn(b"1 frame matches", self.beam("verify", "a.json").stdout)
        return show_fli(self.get("a.bin"))

    def test_one_background_or_one_for_each_line(self):
        for backgrounds in (6,), (0, 2, 13):
            art = random_fli(1, backgrounds)
            self.assert_same_picture(self.make(self.put("a.png", art)), art)
            self.assertEqual(len(set(self.get("a.bin")[17000:])) > 1, len(backgrounds) > 1)
        self.refuse("cannot be shown in FLI", "fli", "a.png", "--background", "2", "-o", "b.bin")
        self.assertIn("beam-c64 fli can", self.refuse("cannot be shown", "convert", "a.png", "-o", "b.bin"))

    def test_files_of_editors(self):
        art = random_fli(2, (0, 5))
        self.make(self.put("a.png", art), "--packer", "none")
        file, backgrounds = self.get("a.fli"), self.get("a.bin")[17000:]
        self.assertEqual((len(file), file[:2], file[8:208]), (17474, b"\0\x3b", backgrounds))
        self.assert_same_picture(self.make(self.put("graph.bml", file), "--packer", "none"),
                                 [[colour] * 24 + line[24:] for colour, line in zip(backgrounds, art)])
        shown = self.make(self.put("designer.fli", b"\0\x3c" + file[258:]), "--packer", "none")
        self.assertEqual([y for y in range(200) if shown[y][24:] == art[y][24:]], [y for y in range(200) if backgrounds[y] == 0])

    def test_faults_are_listed_or_mended(self):
        art = random_fli(3)
        art[9][2:4] = [7, 7]
        self.put("a.png", art)
        self.refuse("cell 0,1 at pixel 0,8: only the background", "fli", "a.png", "--background", "6", "-o", "a.bin")
        mended = self.make("a.png", "--reduce", "--packer", "none")
        self.assertEqual([(x, y) for y in range(200) for x in range(320) if mended[y][x] != art[y][x]], [(2, 9), (3, 9)])
        art[9][3] = 1
        self.refuse("pixel 3,9 differs", "fli", self.put("a.png", art), "-o", "b.bin")
        self.refuse("FLI is 320x200", "fli", self.put("a.png", art[8:]), "-o", "b.bin")

    def test_verify_fails_on_damage(self):
        self.make(self.put("a.png", random_fli(4)), "--packer", "none")
        self.assert_damage_is_seen(self.get("a.bin"), 0, [100, 8010, 15990, 16010, 17100])


class Overlay(Mutating):
    def make(self, art, *options):
        """Returns how many sprites it took."""
        self.convert(self.put("a.png", art), "--overlay", "--packer", "none", *options, "-o", "a.json", "-o", "a.spr", "-o",
                     "a.map", "-o", "a.scr")
        self.layout = layout = json.loads(self.get("a.json"))["layout"]
        sprites, count = self.get("a.spr"), layout.get("overlay_sprites", 0)
        shown = show_koala(self.get("a.kla")) if layout["multicolour"] else show(self.get("a.map"), self.get("a.scr"))
        for number in range(count):
            x, y = sprites[layout["overlay_d000_offset"] + 2 * number:][:2]
            x += 256 * (sprites[layout["overlay_d010_offset"]] >> number & 1)
            for at in range(24 * 21):
                if sprites[64 * number + at // 8] >> 7 - at % 8 & 1:
                    shown[y - 50 + at // 24][x - 24 + at % 24] = sprites[layout["overlay_d027_offset"] + number]
        self.assert_same_picture(shown, art)
        self.assertEqual(json.loads(self.beam("verify", "--json", "a.json").stdout).get("sprites", 0), count)
        return count

    def test_it_takes_no_more_sprites_than_the_art_was_drawn_with(self):
        places = [(0, 0, 1), (296, 179, 7), (101, 50, 1), (125, 50, 1), (110, 60, 13), (251, 3, 2)]
        for hires, count in (False, 0), (False, 6), (True, 4):
            art = with_sprites(random_art(count, 40, 25, hires), 1, places[:count])
            self.assertEqual(self.make(art, *([] if hires else ["-o", "a.kla"])), count)
        self.assertIn("--overlay can show this art, with 4 sprites",
                      self.refuse("cannot be shown", "convert", "a.png", "-o", "b.bin"))
        self.assert_damage_is_seen(self.get("a.spr"), 1, [30,
                                                          *(place for name, place in self.layout.items() if "overlay_d" in name)])

    def test_refusals(self):
        self.put("a.png", with_sprites(random_art(1, 40, 25), 1, [(32 * at, 20 * at, 1) for at in range(9)]))
        self.refuse("no way with 8 sprites", "convert", "a.png", "--overlay", "-o", "a.prg")
        self.refuse("--overlay", "convert", "a.png", "--overlay", "-o", "a.kla", status=2)
        self.refuse("does not go with --reduce", "convert", "a.png", "--overlay", "--reduce", "-o", "a.prg", status=2)
