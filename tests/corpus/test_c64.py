"""Other people's files, which are not in this repository. BEAMKIT_DATA names their folder."""

import csv
import hashlib
import json
import os
from pathlib import Path

from reference import png_indices, read_png, show_koala, unpack_zx0
from support import BUILD, ToolTest

DATA = Path(os.environ["BEAMKIT_DATA"])
INEXACT = {
    "modes/mixedcharset/hein_1988.png": "9b46a5d9721595f8",
    "modes/mixedcharset/ocd.png": "ce89acf8da382618",
    "pictures/the_sarge_lee320x200.png": "84795e5d59c6c71d",
    "scroller/hires-legal.png": "eaf0841d92587a3e",
}


class Corpus(ToolTest):
    def test_pngsuite(self):
        paths = sorted((DATA / "pngsuite").glob("*.png"))
        self.assertEqual(len(paths), 161)
        for path in paths:
            with self.subTest(path.name):
                expected = [" ".join(bytes([alpha, *rgb]).hex() for *rgb, alpha in row) for row in read_png(path.read_bytes())[1]]
                self.assertEqual(self.run_program(BUILD / "tests/dump_picture", path).stdout.decode().splitlines(), expected)

    def sizes(self, table, *options):
        """Converts a table's pictures, checks their pixels, and returns our sizes beside SPOT's."""
        rows = list(csv.DictReader((DATA / "c64" / table).read_text().splitlines(), delimiter="\t"))
        self.beam("convert", *(DATA / "c64" / row["picture"] for row in rows), *options, "-o", "%.kla.zx0")
        sizes = []
        for row in rows:
            packed = self.get(Path(row["picture"]).stem + ".kla.zx0")
            pixels = b"".join(bytes(line[::2]) for line in show_koala(b"\0\0" + unpack_zx0(packed)))
            self.assertEqual(hashlib.sha256(pixels).hexdigest()[:16], row["pixels"], row["picture"])
            sizes.append((len(packed), int(row["spot"] or 10001)))
        return sizes

    def test_benchmark_at_the_default_effort(self):
        sizes = self.sizes("benchmark.tsv")
        self.assertEqual([pair for pair in sizes if pair[0] >= pair[1]], [])
        self.assertLessEqual(sum(ours for ours, _ in sizes), 110000)

    def test_benchmark_at_the_least_effort(self):
        ours, spots = map(sum, zip(*self.sizes("benchmark.tsv", "--effort", "fast")))
        self.assertLessEqual(ours, spots * 0.995)

    def test_benchmark_under_sparkle(self):
        self.beam("convert", *sorted(DATA.glob("c64/pictures/*.png")), "--packer", "sparkle", "-o", "%.json")
        reports = self.beam("verify", "--json", *self.folder.glob("*.json")).stdout.splitlines()
        self.assertEqual(len(reports), 19)
        self.assertLessEqual(sum(json.loads(report)["packed_bytes"] for report in reports), 484 * 256)

    def test_awkward_files(self):
        self.assertEqual([pair for pair in self.sizes("awkward.tsv") if pair[0] >= pair[1]], [])

    def test_hires(self):
        spots = {"deev_desolate": 6225, "lobo_biznisaur": 6850, "the_sarge_steady_eddie_ready": 4411}
        self.beam("convert", *(DATA / f"c64/awkward/{name}_hires.png" for name in spots), "-o", "%.bin.zx0")
        for name, size in spots.items():
            self.assertLess(len(self.get(f"{name}_hires.bin.zx0")), size)

    def test_inexact_palettes_are_no_strays(self):
        """The hashes are of the pictures that Beamkit 0.1.0 made."""
        for name, expected in INEXACT.items():
            with self.subTest(name):
                done = self.beam("convert", DATA / "c64" / name, "--packer", "none", "-o", "png:-")
                self.assertIn("but not exactly", done.messages)
                self.assertEqual(hashlib.sha256(b"".join(map(bytes, png_indices(done.stdout)))).hexdigest()[:16], expected)

    def test_real_clashes(self):
        self.refuse("8 cells cannot be shown", "convert", DATA / "c64/scroller/hires.png", "--crop", "48,0,320,1152", "-o", "x.map")
        self.refuse("24x42 is not a whole number", "convert", DATA / "c64/awkward/sprites_tank_multicolor.png", "-o", "x.map")


class MementoMori(ToolTest):
    SCROLLER = DATA / "c64/scroller"

    def test_model_shows_the_demos_art_from_the_demos_buffers(self):
        sections = self.SCROLLER / "multicolour.png", self.SCROLLER / "hires.png"
        self.beam("stream", sections[0], self.SCROLLER / "hires-legal.png",
                  "--layout", "memento", "--packer", "none", "-o", "ours.json")
        manifest = json.loads(self.get("ours.json"))
        shipped = (self.SCROLLER / "shipped-stream.bin").read_bytes()
        for number, entry in enumerate(manifest["files"]):
            buffer = shipped[3744 * number:3744 * (number + 1)]
            entry.update(file=self.put(f"{number}.bin", buffer), sha256=hashlib.sha256(buffer).hexdigest())
        self.put("shipped.json", json.dumps(manifest))

        # `ours` has been compared with the art on every frame, so it stands for the art here.
        differences = [0, 0]
        for top in [*range(0, 2560, 192), 2560]:
            self.beam("preview", "ours.json", "shipped.json", "--frame", str(2 * top + (top < 2560)), "-o", "%.png")
            ours, theirs = (png_indices(self.get(name)) for name in ("ours.png", "shipped.png"))
            for y in range(128 if top == 2560 else 0, 192):
                differences[top + y >= 1600] += sum(a != b for a, b in zip(ours[y], theirs[y]))
        # The demo blanks 40 pixels to hide its change of mode.
        self.assertEqual(differences, [40, 0])
        self.refuse("8 cells cannot be shown in hires", "stream", sections[1], "-o", "x.bin")

    def test_default_layout(self):
        self.beam("stream", self.SCROLLER / "multicolour.png", "-o", "a.json")
        report = json.loads(self.beam("verify", "--json", "a.json", "--max-blocks", "214").stdout)
        self.assertEqual((report["frames_checked"], report["peak_blocks"], report["keeps_up"]), (2817, 13, "yes"))
