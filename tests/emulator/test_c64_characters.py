"""The character modes in VICE."""

import re

from character_art import MODES, random_characters
from emulator.test_c64 import PLAYER, ViceTest
from support import ROOT


class Characters(ViceTest):
    def test_the_viewer_in_each_mode(self):
        for mode in MODES:
            with self.subTest(mode):
                art, _ = random_characters(1, mode, 40, 25, 64 if mode == "ecm" else 256)
                self.beam("characters", self.put("a.png", art), "--mode", mode, "--effort", "fast", "--border", "2", "-o", "a.prg")
                self.assert_vice_shows("a.prg", art, 2)

    def test_the_manuals_program(self):
        art, _ = random_characters(2, "mixed", 40, 25, 200)
        self.beam("characters", self.put("room.png", art), "--effort", "fast",
                  *(f"--output=room.{kind}" for kind in ("chr", "scr", "col", "inc")))
        self.put("main.asm", re.search(r"```asm\n(.*?)```", (ROOT / "docs/c64-characters.md").read_text(), re.S)[1])
        self.run_program("64tass", "-I", PLAYER, "main.asm", "-o", "main.prg")
        self.assert_vice_shows("main.prg", art, 0)
