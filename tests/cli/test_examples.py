"""The examples build when their art is replaced. tests/emulator/test_running_examples.py runs them."""

from example_projects import OTHER_ART, PRODUCTS, ExampleTest
from reference import random_art
from support import ROOT, TOOLS


class OtherArt(ExampleTest):
    def test_every_example_is_built_again_in_the_same_folder(self):
        self.assertCountEqual(PRODUCTS, [folder.name for folder in ROOT.glob("examples/*")])
        self.assertLessEqual(set(TOOLS), set(PRODUCTS))
        for name in PRODUCTS:
            self.copy_example(name)
            programs = [self.get(self.make())]
            for number, art in enumerate(OTHER_ART[name]()):
                with self.subTest(f"{name} {number}"):
                    self.replace_art(art)
                    programs.append(self.get(self.make()))
                    self.assertNotIn(programs[-1], programs[:-1])

    def test_a_tape_has_just_the_banks_of_the_last_scene(self):
        self.copy_example("zx")
        counts = []
        for art in OTHER_ART["zx"]():
            self.replace_art(art)
            tape, blocks = self.get(self.make()), []
            while tape:
                size = int.from_bytes(tape[:2], "little")
                blocks.append(tape[3:size + 1])
                tape = tape[size + 2:]
            banks = [self.get("build/" + entry["file"]) for entry in self.asset("viaduct")["files"]]
            self.assertCountEqual(blocks[5::2], banks)  # after BASIC and the program, each with its header
            counts.append(len(banks))
        self.assertEqual(counts, [8, 5])

    def test_a_slide_must_be_a_whole_screen(self):
        self.copy_example("c64")
        self.replace_art([random_art(1, 40, 30), random_art(2, 40, 25)])
        self.make("build/slides.prg", status=2)
        self.assertIn("a slide is 320x200", self.made.messages)

    def test_a_level_must_be_as_high_as_the_screen(self):
        self.copy_example("c64-level")
        self.put("art/meadow.tmx", [[0] * 400] * 192)
        self.make(status=2)
        self.assertIn("a level is 200 high", self.made.messages)
