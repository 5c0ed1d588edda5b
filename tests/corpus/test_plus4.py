"""beam-plus4 on the benchmark sheet, and its palette against the measured one."""

import json
import os
from pathlib import Path

from plus4_reference import Plus4Test, characters_at_each_phase
from reference import png_indices

DATA = Path(os.environ["BEAMKIT_DATA"]) / "plus4"


class Shapes(Plus4Test):
    def test_figures(self):
        rows = png_indices((DATA / "shapes.png").read_bytes())
        counts = [count for left in (0, 16, 32) for count in characters_at_each_phase([row[left:left + 16] for row in rows])]
        row, flags, compiled = (self.report(DATA / "shapes.png", *options)
                                for options in (["--skip", "row"], [], ["--compile", "all"]))
        self.assertEqual([report["characters_mean"] for report in (row, flags, compiled)], [8.625] + [sum(counts) / 192] * 2)
        self.assertLessEqual(flags["characters_mean"], 7.07)
        self.assertLessEqual(flags["cycles_mean"], 0.9 * row["cycles_mean"])
        self.assertLessEqual(compiled["cycles_mean"], 0.5 * row["cycles_mean"])

    def test_palette(self):
        self.report(DATA / "shapes.png")
        measured = [rgb for line in (DATA / "palette.tsv").read_text().splitlines()[1:] for rgb in line.split()[1:]]
        self.assertEqual(json.loads(self.get("a.json"))["palette"], measured)
