"""beam-c64 animate, and the delays of sprites."""

import functools
import hashlib
import json

from mode_art import film, play
from c64_art import framed
from character_art import random_characters
from picture_files import animated_gif, ase_cel, ase_layer, ase_tags, aseprite
from reference import COLODORE, png_indices, random_art
from support import ART, ToolTest


@functools.cache
def bitmap_film(count, hires=False):
    return film(*(random_art(seed, 40, 25, hires, background=9) for seed in (1, 2)), count)


def dot(left, colour=1):
    """A small frame."""
    return [[colour if left <= x < left + 2 else 0 for x in range(16)] for _ in range(8)]


def changed_cells(before, after):
    return sorted({y // 8 * 40 + x // 8 for y in range(200) if before[y] != after[y] for x
                   in range(320) if before[y][x] != after[y][x]})


class Animation(ToolTest):
    def put_frames(self, frames):
        return [self.put(f"{number}.png", frame) for number, frame in enumerate(frames)]

    def make(self, *arguments, characters=None):
        """Returns the steps."""
        self.messages = self.beam("animate", *arguments, "--effort", "fast", "-o", "a.json", "-o", "a.bin").messages
        self.layout = json.loads(self.get("a.json"))["layout"]
        self.report = json.loads(self.beam("verify", "--json", "a.json").stdout)
        return list(play(self.get("a.bin"), self.layout, characters))

    def assert_plays(self, steps, frames):
        """It draws the cells that change and no others, and ends as it began."""
        self.assertEqual(len(steps), len(frames) + 1)
        for number, (shown, _, drawn) in enumerate(steps):
            frame = frames[number % len(frames)]
            self.assert_same_picture(shown, frame)
            self.assertEqual(drawn, changed_cells(frames[number - 1], frame) if number else list(range(1000)))

    def test_bitmaps_and_frames_that_come_back(self):
        for hires in False, True:
            frames = bitmap_film(3, hires)
            self.assert_plays(self.make(*self.put_frames(frames), "--frames", "0-2,1,2"), frames + frames[1:])
            self.assertEqual(self.layout["multicolour"], not hires)
            brought = sum(len(changed_cells(*frames[at:at + 2])) for at in (0, 1))
            self.assertLessEqual(self.layout["cells"], 1000 + brought * 1.1)

    def test_characters(self):
        for mode, option in ("mixed", "characters"), ("ecm", "ecm"), ("hires", "hires-characters"):
            art, characters = random_characters(1, mode, 40, 25)
            frames = film(art, art, 3)
            given = ["--set", self.put("a.chr", characters)] if mode == "hires" else []
            self.assert_plays(self.make(*self.put_frames(frames), "--mode", option, *given, characters=given and characters),
                              frames)
            self.assertLessEqual(self.report["characters"], 20)

    def test_delays(self):
        def delays(*arguments):
            return [delay for _, delay, _ in self.make(*arguments, "--place", "0,0", "--packer", "none")[:-1]]

        gif = animated_gif(16, 8, COLODORE, *((dot(left), 0, 0, 1, None) for left in (0, 2, 4)))
        self.assertEqual(delays(self.put("a.gif", gif), "--video", "ntsc"), [6, 6, 6])
        self.assertEqual(delays("a.gif", "--delay", "50,4"), [50, 4, 4])
        self.assertEqual(delays(self.put("a.gif", gif.replace(b"\4\4\x0a\0", b"\4\4\3\0")), self.put("b.png", dot(6))),
                         [2, 1, 2, 8])
        self.assertEqual(delays(self.put("a.gif", gif.replace(b"\4\4\x0a\0", b"\4\4\x58\2")), "--frames", "1"), [255, 45])
        self.put("a.ase", aseprite(16, 8, [ase_layer("a", 11), ase_tags(end=(1, 2)), ase_cel(0, dot(0))], [ase_cel(0, dot(2))],
                                   [ase_cel(0, dot(4))],
                                   palette=COLODORE))
        self.assertEqual(delays("a.ase", "--frames", "end"), [5, 5])
        for frame, left in (4, 2), (5, 4):
            self.assertEqual(png_indices(self.beam("preview", "a.json", "--frame", str(frame), "-o", "png:-").stdout)[0][:16],
                             dot(left)[0])
        self.refuse("last video frame is 9", "preview", "a.json", "--frame", "10", "-o", "a.png")
        self.refuse("gives 4 delays", "animate", "a.ase", "--place", "0,0", "--delay", "1,2,3,4", "-o", "b.bin")

    def test_sprites_keep_their_delays(self):
        self.put("a.gif", animated_gif(16, 8, COLODORE, *((dot(left), 0, 0, 1, None) for left in (0, 2))))
        for options, wanted in ([], [5, 5, 5, 5]), (["--delay", "9,3"], [9, 3, 9, 3]):
            self.beam("sprites", "a.gif", "--mirror", *options, "-o", "a.json", "-o", "a.bin")
            self.assertEqual(list(self.get("a.bin")[json.loads(self.get("a.json"))["layout"]["delays_offset"]:][:4]), wanted)
            self.beam("verify", "a.json")

    def test_a_frame_that_outlasts_its_delay_is_reported(self):
        names = self.put_frames([bitmap_film(1)[0], random_art(3, 40, 25, background=9)])
        self.make(*names, "--packer", "none", "--delay", "2")
        self.assertFalse(self.report["fits_delays"])
        self.assertIn(self.report["cycles"], range(130000, 170000))
        least = self.report["least_delay"]
        self.assertIn(f"--delay of {least} is enough", self.messages)
        for delay in least - 1, least:
            self.beam("animate", *names, "--packer", "none", "--delay", str(delay), "-o", "a.json")
            self.assertIn(b"fits its delay: " + (b"yes" if delay == least else b"no"), self.beam("verify", "a.json").stdout)

    def test_screenshots_are_all_cut_at_one_line(self):
        frames = [[[0] * 320] * 200, [[0] * 320] * 199 + [[1] * 320]]
        frames[0] = frames[0][:50] + [[1] * 320] + frames[0][51:]
        self.assert_plays(self.make(*self.put_frames(framed(frame, 272, 36, 0) for frame in frames), "--packer", "none"), frames)

    def test_c64_files_are_frames(self):
        frames = bitmap_film(3)[:2]
        self.convert(*self.put_frames(frames), "--packer", "none", "-o", "%.kla")
        self.assert_plays(self.make("0.kla", "1.kla", "--packer", "none"), frames)

    def test_refusals_name_the_frame(self):
        first = bitmap_film(1)[0]
        wrong = [[*range(1, 5)] * 2 + first[0][8:]] + first[1:]
        names = self.put_frames([first, wrong, random_art(3, 40, 25, background=2), dot(0)])
        self.assertIn("1.png", self.refuse(r"frame 1: 1 cell cannot.*cell 0,0 at pixel 0,0", "animate", *names[:2], "-o", "a.bin"))
        self.refuse("must share their colours", "animate", names[0], names[2], "-o", "a.bin")
        self.refuse("frame 1: it is 16x8", "animate", names[0], names[3], "-o", "a.bin")
        self.refuse("--place", "animate", names[3], "-o", "a.bin")
        self.refuse("257 frames", "animate", names[3], "--frames", ",".join("0" * 257), "-o", "a.bin")
        self.refuse("--colours has no effect on a bitmap", "animate", names[0], "--colours", "0", "-o", "a.bin", status=2)
        self.refuse("--pin has no effect on characters", "animate", names[0], "--mode", "ecm", "--pin", "1=11", "-o", "a.bin",
                    status=2)
        steps = self.make(*names[:2], "--reduce", "--packer", "none")
        self.assertEqual((steps[0][0], steps[1][2]), (first, [0]))

    def test_reduce_keeps_still_places_still(self):
        steps = self.make(ART / "dusk.jpg", ART / "dusk.jpg", "--resize", "fill:320x200", "--reduce", "--packer", "none")
        self.assertEqual(steps[1][2], [])

    def test_verify_fails_on_damage_and_on_other_art(self):
        names = self.put_frames(bitmap_film(3))
        self.make(*names, "--packer", "none")
        manifest, buffer, steps = json.loads(self.get("a.json")), self.get("a.bin"), self.layout["steps_offset"]
        for place in 8003, steps, steps + 1, steps + 34, steps + 35, len(buffer) - 2, len(buffer) - 1:
            damaged = buffer[:place] + bytes([buffer[place] ^ 3]) + buffer[place + 1:]
            manifest["files"][0].update(file=self.put("damaged.bin", damaged), sha256=hashlib.sha256(damaged).hexdigest())
            with self.subTest(place - steps):
                self.refuse("differ|damaged|stays for", "verify", self.put("b.json", json.dumps(manifest)))
        self.refuse("frame 1: .*differ", "verify", "a.json", *(f"--source={number}.png" for number in (0, 2, 1)))
        self.refuse("has 3 frames, and the art has 1", "verify", "a.json", "--source", "0.png")
