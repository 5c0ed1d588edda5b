"""Animations, interlace, FLI, overlays, and every viewer with a tune, in VICE."""

import json
import re
from itertools import groupby

from mode_art import film, interlaced_frames, random_fli, shifted, with_sprites, woven
from character_art import random_characters
from emulator.shots import as_numbers
from emulator.test_c64 import PLAYER, ViceTest
from reference import COLODORE, busy_tune, png_indices, random_art, sid_file
from support import ART, ROOT, TUNE

COUNTER = 0xf0
COUNT = bytes([0xe6, COUNTER])  # INC


class Viewers(ViceTest):
    def runs(self, program, frames, shots):
        """Which frame shows for how long; None is one that is half drawn. It leaves out the first and the last run."""
        screens = ([row[32:352] for row in shot[35:235]] for shot
                   in as_numbers(self.shoot("c64", program, shots, "--ram", "ram"), COLODORE))
        numbers = [frames.index(screen) if screen in frames else None for screen in screens]
        return [(number, len(list(run))) for number, run in groupby(numbers)][1:-1]

    def periods(self, runs):
        """The same, with a half drawn frame counted as that frame."""
        periods, half_drawn = [], 0
        for number, length in runs[runs[0][0] is not None:]:
            periods += [] if number is None else [(number, half_drawn + length)]
            half_drawn = length if number is None else 0
        return periods

    def assert_loops(self, periods, delays):
        self.assertGreater(len(periods), len(delays))
        self.assertEqual(periods, [(number % len(delays), delays[number % len(delays)])
                                   for number in range(periods[0][0], periods[0][0] + len(periods))])

    def animate(self, frames, *options):
        self.beam("animate", *(self.put(f"{number}.png", frame) for number, frame in enumerate(frames)), "--effort", "fast",
                  *options,
                  "-o", "a.prg", "-o", "a.json")
        return json.loads(self.beam("verify", "--json", "a.json").stdout)

    def test_an_animation_keeps_its_delays(self):
        for mode in "multicolour", "hires", "mixed", "ecm":
            with self.subTest(mode):
                art, other = ([random_characters(1, mode, 40, 25)[0]] * 2 if mode in ("mixed", "ecm") else
                              (random_art(seed, 40, 25, mode == "hires", background=9) for seed in (1, 2)))
                frames = film(art, other, 3)
                self.assertTrue(self.animate(frames, "--mode", mode, "--delay", "7,3,5")["fits_delays"])
                self.assert_loops(self.periods(self.runs("a.prg", frames, range(80, 125))), [7, 3, 5])

    def test_the_least_delay_is_enough_and_a_late_frame_is_seen(self):
        frames = [random_art(seed, 40, 25) for seed in (1, 2)]
        least = self.animate(frames, "--delay", "1")["least_delay"]
        runs = self.runs("a.prg", frames, range(150, 200))
        self.assertLessEqual(max(length for number, length in runs if number is not None), 2)
        self.assertEqual(max(length for _, length in self.periods(runs)), least)

    def test_the_manuals_program(self):
        names = ART / "gull1.png", ART / "gull2.png"
        self.beam("animate", *names, "--effort", "fast", "--delay", "12", "--name", "gull", "-o", "gull.bin", "-o", "gull.inc")
        self.put("main.asm", re.search(r"```asm\n(.*?)```", (ROOT / "docs/c64-animation.md").read_text(), re.S)[1])
        self.run_program("64tass", "-I", PLAYER, "main.asm", "-o", "main.prg")
        self.assert_loops(self.periods(self.runs("main.prg", [png_indices(name.read_bytes()) for name in names],
                                                 range(30, 95))), [12, 12])

    def test_interlace_with_a_tune_that_takes_its_whole_budget(self):
        frames = interlaced_frames(1, 40, 25)
        for shift, second in ("1", shifted(frames[1], 6)), ("0", frames[1]):
            self.beam("interlace", self.put("a.png", woven(frames)), "--effort", "fast", "--shift", shift, "--background", "6",
                      "--music", self.put("a.sid", busy_tune(9990)), "-o", "a.prg")
            self.assert_loops(self.runs("a.prg", [frames[0], second], range(150, 160)), [1, 1])

    def assert_shows_fli(self, program, art):
        wanted = [[0] * 384] * 32 + [[0] * 32 + line + [0] * 32 for line in art] + [[0] * 384] * 40
        for shot in as_numbers(self.shoot("c64", program, range(200, 216)), COLODORE):
            self.assert_same_picture(shot, wanted)

    def test_fli(self):
        art = random_fli(1, (0, 3, 6, 10))
        for options in [], ["--music", self.put("a.sid", busy_tune(5990))], ["--music", TUNE]:
            self.beam("fli", self.put("a.png", art), "--effort", "fast", *options, "-o", "a.prg", "-o", "photo.fli")
            self.assert_shows_fli("a.prg", art)
        self.assert_plays_every_frame("a.prg", 200, 0x1006)
        self.put("main.asm", re.search(r"```asm\n(.*?)```", (ROOT / "docs/c64-fli.md").read_text(), re.S)[1])
        self.run_program("64tass", "-I", PLAYER, "main.asm", "-o", "main.prg")
        self.assert_shows_fli("main.prg", art)

    def test_an_overlay(self):
        art = with_sprites(random_art(1, 40, 25), 1, [(0, 0, 1), (296, 179, 7), (101, 50, 1), (110, 60, 13), (230, 9, 2)])
        self.convert(self.put("a.png", art), "--overlay", "--border", "5", "-o", "a.prg")
        self.assert_vice_shows("a.prg", art, 5)

    def assert_plays_every_frame(self, program, frame, address):
        counts = []
        for last in frame, frame + 20:
            self.shoot("c64", program, last, "--ram", "ram")
            counts.append(self.get("ram")[address])
        self.assertEqual((counts[1] - counts[0]) % 256, 20)

    def test_a_bitmap_lies_around_its_tune(self):
        art = random_art(1, 40, 25, background=3)
        for address, options in (0x1000, []), (0x2000, []), (0xe000, []), (0xa000, ["--packer", "pixel-quick"]):
            with self.subTest(address):
                self.convert(self.put("a.png", art), "--border", "2", *options, "--music",
                             self.put("a.sid", sid_file(COUNT, address)), "-o", "a.prg")
                self.assert_vice_shows("a.prg", art, 2, 400 if options else 150)
                self.assert_plays_every_frame("a.prg", 150, COUNTER)

    def test_a_tune_with_the_other_viewers(self):
        self.beam("convert", ART / "planet.png", "--packer", "pixel", "--music", TUNE, "-o", "planet.prg")
        self.beam("characters", ART / "room.png", "--music", TUNE, "-o", "room.prg")
        self.beam("sprites", ART / "hero.png", "--music", TUNE, "-o", "hero.prg")
        self.beam("animate", ART / "gull1.png", ART / "gull2.png", "--effort", "fast", "--music", TUNE, "-o", "gull.prg")
        for name, frame in ("planet", 1500), ("room", 100):
            self.assert_vice_shows(f"{name}.prg", png_indices((ART / f"{name}.png").read_bytes()), 0, frame)
        for name in "planet", "room", "hero", "gull":
            self.assert_plays_every_frame(f"{name}.prg", 100, 0x1006)
