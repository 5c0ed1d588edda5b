"""beam-c64 sprites."""

import hashlib
import json

from reference import png_indices
from sprite_art import random_frames, sheet_of, show_frames
from support import ART, ToolTest

MULTICOLOUR = 128


class Sprites(ToolTest):
    def make(self, frames, *options, clear=16):
        """Returns the layout, once the frames are known to show."""
        self.put("a.png", sheet_of(frames, clear))
        cell = f"{len(frames[0][0])}x{len(frames[0])}"
        self.messages = self.beam("sprites", "a.png", "--cell", cell, "--palette", "colodore", *options,
                                  "-o", "a.json", "-o", "a.bin", "-o", "a.spr").messages
        layout = json.loads(self.get("a.json"))["layout"]
        self.assertTrue(show_frames(self.get("a.bin"), layout)[:len(frames)] == frames)
        self.assertEqual(self.get("a.spr"), self.get("a.bin")[:64 * layout["sprites"]])
        report = json.loads(self.beam("verify", "--json", "a.json").stdout)
        self.assertEqual([report[key] for key in ("frames_checked", "sprites", "sprites_a_frame")],
                         [layout[key] for key in ("frames", "sprites", "pieces")])
        return layout

    def test_frames_take_no_more_sprites_than_they_were_drawn_with(self):
        for pieces, size, kind in (([(7, 0, 0)], (24, 21), "hires"), ([(MULTICOLOUR + 2, 0, 0)], (24, 21), "multicolour"),
                                   ([(0, 0, 0), (MULTICOLOUR + 10, 0, 0)], (24, 21), "hires and multicolour"),
                                   ([(MULTICOLOUR + 1, 0, 0), (MULTICOLOUR + 4, 0, 0)], (24, 21), "multicolour"),
                                   ([(1, 24, 21), (3, 0, 0), (MULTICOLOUR + 5, 24, 21), (MULTICOLOUR + 6, 48, 0)], (72, 42),
                                    "hires and multicolour")):
            with self.subTest(pieces):
                self.assertEqual(self.make(random_frames(len(pieces), 3, pieces, *size))["pieces"], len(pieces))
                self.assertIn(f"taken as {kind} sprites, {len(pieces)} to a frame", self.messages)

    def test_the_shared_colours_are_found_and_equal_sprites_stored_once(self):
        frames = [random_frames(1, 1, [(MULTICOLOUR + own, 0, 0)])[0] for own in (0, 1, 15)]
        layout = self.make(frames + [[[None] * 24] * 21] + frames)
        self.assertEqual([layout[key] for key in ("d025", "d026", "pieces", "sprites")], [9, 13, 1, 2])

    def test_given_colours_keep_their_bit_pairs(self):
        frames = random_frames(2, 2, [(MULTICOLOUR + 2, 0, 0)])
        for colours, wanted in ("13,9,2", [13, 2, 9]), ("2,any,9", [2, 9, 13]), ("any,13", [2, 9, 13]):
            layout = self.make(frames, "--colours", colours)
            self.assertEqual([layout["d025"], layout["d026"], self.get("a.bin")[layout["colours_offset"]] - MULTICOLOUR], wanted)

    def test_a_given_mode(self):
        frames = random_frames(3, 2, [(MULTICOLOUR + 2, 0, 0)])
        self.assertEqual(self.make(frames, "--mode", "hires", "--background", "0")["pieces"], 3)
        self.refuse("frame 0 needs 3 sprites, and may have 2", "sprites", "a.png", "--mode", "hires", "--most-sprites", "2",
                    "--cell", "24x21", "-o", "b.bin")
        self.put("a.png", sheet_of(random_frames(3, 2, [(2, 0, 0)])))
        self.refuse("not 2 wide", "sprites", "a.png", "--mode", "multicolour", "--cell", "24x21", "-o", "b.bin")

    def test_an_opaque_sheet_has_a_colour_for_clear(self):
        frames = random_frames(4, 2, [(7, 0, 0)])
        self.make(frames, clear=6)
        self.assertIn("6 (blue), is taken as clear", self.messages)
        negative = [[[6 if colour is None else None for colour in line] for line in frame] for frame in frames]
        self.make(negative, "--background", "yellow", clear=7)
        self.assertNotIn("clear", self.messages)
        self.assertEqual(png_indices(self.beam("preview", "a.json", "--frame", "1", "-o", "png:-").stdout)[0],
                         [colour or 7 for colour in negative[1][0]])

    def test_small_frames_and_their_mirror_images(self):
        frames = [[line[:11] for line in frame[:9]] for frame in random_frames(5, 2, [(MULTICOLOUR + 2, 0, 0)])]
        layout = self.make(frames, "--mirror")
        self.assertEqual(layout["mirrored"], 2)
        self.assertEqual(show_frames(self.get("a.bin"), layout)[3], [line[::-1] for line in frames[1]])

    def test_reduce_keeps_the_outline(self):
        self.beam("sprites", ART / "dusk.jpg", "--resize", "48x21", "--cell", "24x21", "--reduce", "--background", "0",
                  "-o", "a.json")
        self.assertEqual(json.loads(self.beam("verify", "--json", "a.json").stdout)["sprites_a_frame"], 1)
        self.make(random_frames(6, 2, [(1, 0, 0), (MULTICOLOUR + 2, 0, 0)]), "--reduce")

    def test_convert_names_the_command(self):
        self.assertIn("beam-c64 sprites", self.refuse("8x8 cells", "convert", ART / "hero.png", "-o", "a.bin"))

    def test_limits(self):
        frames = random_frames(7, 257, [(1, 0, 0)])
        self.put("a.png", sheet_of(frames))
        self.refuse("need 257 different sprites", "sprites", "a.png", "--cell", "24x21", "-o", "a.bin")
        self.refuse("no room", "sprites", "a.png", "--cell", "24x21", "--frames", "0-249", "--packer", "none", "-o", "a.prg")
        self.put("a.png", sheet_of([[[*range(12)] * 2] * 20 + [[None] * 24]]))
        self.refuse("more than 10 colours", "sprites", "a.png", "-o", "a.bin")

    def test_verify_fails_on_damage_and_on_other_art(self):
        frames = random_frames(8, 2, [(1, 0, 0), (MULTICOLOUR + 2, 24, 0)], 48)
        layout = self.make(frames, "--packer", "none")
        manifest, buffer = json.loads(self.get("a.json")), self.get("a.bin")
        for place, change in (70, 4), *((layout[key] + 1, 1) for key in layout if key.endswith("offset")), (256, 64):
            damaged = buffer[:place] + bytes([buffer[place] ^ change]) + buffer[place + 1:]
            manifest["files"][0].update(file=self.put("damaged.bin", damaged), sha256=hashlib.sha256(damaged).hexdigest())
            self.refuse("differ|outside|only", "verify", self.put("b.json", json.dumps(manifest)))
        frames[1][20][0] = None if frames[1][20][0] else 1
        self.put("a.png", sheet_of(frames))
        self.refuse("frame 1: 1 pixels differ", "verify", "a.json")
        self.put("a.png", sheet_of(frames[:1]))
        self.refuse("has 2 frames, and the art has 1", "verify", "a.json")
