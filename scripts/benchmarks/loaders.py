"""beam-c64 beside SPOT under other people's loaders, by the count of each loader's own packer."""

import json
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from .c64 import BEAM_C64, Bench
from .measure import Cost, Part, ROOT, needed, run, total

SPLIT = "map=0x2000,scr=0x400,col=0xd800"
SPARKLE = "--packer", "sparkle"


@dataclass
class Converted:
    cost: Cost
    choices: list[bytes]  # the picture's buffer; SPOT gives one for each background


class Loaders(Bench):
    def __init__(self, scratch: Path, is_tuned_to: bool) -> None:
        super().__init__(scratch)
        awkward = self.data / "awkward"
        if not is_tuned_to:
            self.pictures = [*sorted(awkward.glob("*_hires.png")), awkward / "bob_jimi.png", awkward / "hend_wild_wood.png",
                             awkward / "the_sarge_obscena_vaselina_palette1.png",
                             ROOT / "testdata/c64/art/lighthouse.png", ROOT / "testdata/c64/art/planet.png"]

    def convert(self, *options: str) -> list[Converted]:
        output = self.scratch / "out.bin"
        return [Converted(run(BEAM_C64, "convert", picture, *options, "-o", output), [output.read_bytes()])
                for picture in self.pictures]

    def convert_with_spot(self, letter: str, like: list[Converted]) -> list[Converted]:
        """Its hires files have colours of 0, which are cut off."""
        folder, results = self.scratch / "spot", []
        for picture, ours in zip(self.pictures, like):
            shutil.rmtree(folder, ignore_errors=True)
            cost = run(needed("SPOT"), picture, "-o", folder / "out", "-f", letter)
            results.append(Converted(cost, [path.read_bytes()[2:][:len(ours.choices[0])] for path in sorted(folder.iterdir())]))
        return results

    def crunched(self, *command: str) -> Callable[[list[Converted]], int]:
        """In the command, IN is a file that loads at $6000, and OUT the result."""
        def size(plain: bytes) -> int:
            (self.scratch / "IN").write_bytes(b"\0\x60" + plain)
            run(*(str(self.scratch / word) if word in ("IN", "OUT") else word for word in command))
            return (self.scratch / "OUT").stat().st_size
        return lambda pictures: sum(min(map(size, picture.choices)) for picture in pictures)

    def predicted(self, buffer: bytes, *options: str) -> float:
        name = self.scratch / {9000: "a.art", 9501: "a.obm", 10001: "a.kla"}[len(buffer)]
        name.write_bytes(b"\0\x60" + buffer)
        report = subprocess.check_output([BEAM_C64, "verify", "--json", *SPARKLE, *options, name], stderr=subprocess.DEVNULL)
        return int(json.loads(report)["packed_bytes"]) / 256

    def blocks(self, pictures: list[Converted], is_split: bool = False) -> int:
        """A bundle for each picture, on one disk."""
        options = ["--load-address", SPLIT] if is_split else []
        best = [min(picture.choices, key=lambda buffer: self.predicted(buffer, *options)) for picture in pictures]
        script = self.first_bundle()
        for number, buffer in enumerate(best):
            (self.scratch / f"{number}.bin").write_bytes(buffer)
            pieces = [(0x2000, 0, 8000), (0x400, 8000, 1000), (0xd800, 9000, 1000)] if is_split else [(0x6000, 0, len(buffer))]
            script += "\n" + "".join(f'File:\t"{number}.bin" {address:x} {start:x} {size:x}\n'
                                     for address, start, size in pieces if start < len(buffer))
        (self.scratch / "plain.sls").write_text(script)
        real = self.sparkle(self.scratch / "plain.sls")
        guesses = [self.predicted(buffer, *options) for buffer in best]
        print(f"    Sparkle {sum(real)}, verify {sum(guesses):.1f}; "
              f"a picture at most {max(abs(guess - count) for guess, count in zip(guesses, real)):.1f} off")
        return sum(real)

    def measure(self) -> None:
        def row(title: str, count: Callable[[list[Converted]], int], ours: list[Converted], spots: list[Converted],
                default: list[Converted] | None = None) -> None:
            own, other = count(ours), count(spots)
            times = total(picture.cost for picture in ours).cpu / total(picture.cost for picture in spots).cpu
            print(f"{title:36} {own:7}, SPOT {other:7} ({100 * (own / other - 1):+.2f}%), in {times:.1f}x its time"
                  + (f"; without the option {count(default)}" if default else ""), flush=True)

        default = self.convert()
        spots = self.convert_with_spot("k", default)
        row("Sparkle", self.blocks, self.convert(*SPARKLE), spots, default)
        columns = self.convert(*SPARKLE, "--layout", "columns")
        row("Sparkle, columns", self.blocks, columns, self.convert_with_spot("o", columns))
        row("Sparkle, split files", lambda pictures: self.blocks(pictures, is_split=True),
            self.convert(*SPARKLE, "--load-address", SPLIT), spots)
        exomizer = needed("EXOMIZER"), "mem", "-q", "-l", "none", "IN", "-o", "OUT"
        row("Exomizer", self.crunched(*exomizer), self.convert("--packer", "exomizer"), spots, default)
        row("Exomizer, forward", self.crunched(*exomizer, "-f"), self.convert("--packer", "exomizer-forward"), spots, default)
        row("TSCrunch", self.crunched(needed("TSCRUNCH"), "-q", "-p", "IN", "OUT"), self.convert("--packer", "tscrunch"),
            spots, default)


PARTS: dict[str, Part] = {
    "pictures": lambda scratch: Loaders(scratch, is_tuned_to=True).measure(),
    "other": lambda scratch: Loaders(scratch, is_tuned_to=False).measure(),
}
