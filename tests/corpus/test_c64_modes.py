"""png2prg's pictures in the other modes, beside its recorded results."""

import csv
import json

from corpus.test_c64 import DATA
from support import ToolTest

MODES = DATA / "c64/modes"


class Modes(ToolTest):
    def sizes(self, kind, *command):
        """Ours beside png2prg's. verify has compared the pixels."""
        sizes = []
        for row in csv.DictReader((MODES / "png2prg.tsv").read_text().splitlines(), delimiter="\t"):
            if row["kind"] == kind:
                self.beam(*command, *(MODES / name for name in row["files"].split(",")), "-o", "a.json")
                sizes.append((json.loads(self.beam("verify", "--json", "a.json").stdout)["packed_bytes"], int(row["zx0"])))
        return sizes

    def assert_smaller(self, sizes, count, most):
        self.assertEqual([ours < theirs for ours, theirs in sizes], [True] * count)
        self.assertLessEqual(sum(ours for ours, _ in sizes), most)

    def test_characters(self):
        self.assert_smaller(self.sizes("characters", "characters"), 23, 26500)
        self.assertEqual(len(self.sizes("petscii", "characters", "--effort", "fast")), 7)

    def test_an_overlay(self):
        self.assertIn("is in 2 sprites", self.convert(DATA.parent / "cases/c64-nearly/overlay.png", "--overlay", "-o",
                                                      "a.json").messages)

    def test_interlace(self):
        self.assert_smaller(self.sizes("interlace", "interlace"), 6, 65100)

    def test_animations(self):
        self.assert_smaller(self.sizes("bitmap animation", "animate"), 3, 16000)
        # png2prg's size for the second has no characters.
        self.assertEqual([ours < theirs for ours, theirs in self.sizes("character animation", "animate", "--mode",
                                                                       "characters")][0], True)
