"""Sprites in VICE."""

import re
from itertools import groupby

from emulator.shots import as_numbers
from emulator.test_c64 import ViceTest
from reference import COLODORE
from sprite_art import random_frames, sheet_of
from support import ROOT


def on_ground(frame, left, top):
    screen = [[6] * 320 for _ in range(200)]
    for y, line in enumerate(frame):
        screen[top + y][left:left + len(line)] = [6 if colour is None else colour for colour in line]
    return screen


class Sprites(ViceTest):
    def screens(self, program, frames):
        return [[row[32:352] for row in shot[35:235]] for shot in as_numbers(self.shoot("c64", program, frames), COLODORE)]

    def test_the_viewer_shows_each_frame_in_turn(self):
        pieces = [(0, 0, 0), (130, 0, 0), (1, 168, 21), (3, 168, 21), (132, 168, 21), (133, 48, 21), (135, 48, 21), (10, 72, 0)]
        frames = random_frames(1, 3, pieces, 192, 42)
        self.beam("sprites", self.put("a.png", sheet_of(frames)), "--cell", "192x42", "--background", "6", "-o", "a.prg")
        wanted = [on_ground(frame, 64, 79) for frame in frames]
        runs = [(number, len(list(run))) for number, run in groupby(map(wanted.index, self.screens("a.prg", range(40, 90))))]
        self.assertEqual(runs[1:5], [((runs[0][0] + step) % 3, 8) for step in range(1, 5)])

    def test_the_manuals_program(self):
        frames = random_frames(2, 3, [(0, 0, 0), (130, 0, 0)])
        self.beam("sprites", self.put("hero.png", sheet_of(frames)), "--cell", "24x21", "-o", "hero.bin", "-o", "hero.inc")
        self.put("main.asm", re.search(r"```asm\n(.*?)```", (ROOT / "docs/c64-sprites.md").read_text(), re.S)[1])
        self.run_program("64tass", "main.asm", "-o", "main.prg")
        self.assert_same_picture(self.screens("main.prg", range(50, 51))[0][100:], on_ground(frames[2], 136, 150)[100:])
