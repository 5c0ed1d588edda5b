"""beam-c64 beside SPOT, salvador and Sparkle."""

import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

from .measure import Cost, Part, ROOT, data, needed, program, report_on, run, time_commands, total

BEAM_C64 = program("c64")


class Bench:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.data = data("c64")
        self.pictures = sorted((self.data / "pictures").glob("*.png"))

    def salvador(self, plain: bytes) -> Cost:
        (self.scratch / "plain").write_bytes(plain)
        cost = run(needed("SALVADOR"), self.scratch / "plain", self.scratch / "packed")
        return Cost(cost.cpu, cost.wall, (self.scratch / "packed").stat().st_size)

    def spot(self, picture: Path, kind: str = "kla") -> Cost:
        """SPOT's own time, and the packed size of its best file. `bin` is a hires bitmap and then its screen."""
        folder = self.scratch / "spot"
        shutil.rmtree(folder, ignore_errors=True)
        cost = run(needed("SPOT"), picture, "-o", folder / "out", "-f", {"obm": "o", "klx": "x"}.get(kind, "k"))
        part = {"klx": slice(None), "bin": slice(2, 9002)}.get(kind, slice(2, None))
        cost.size = min(self.salvador(path.read_bytes()[part]).size for path in folder.iterdir())
        return cost

    def ours(self, picture: Path, *options: str, kind: str = "kla") -> Cost:
        output = self.scratch / f"out.{kind}.zx0"
        cost = run(BEAM_C64, "convert", picture, *options, "-o", output)
        if kind != "bin":
            run(BEAM_C64, "verify", output, "--source", picture)
        cost.size = output.stat().st_size
        return cost

    def compare(self, title: str, pictures: list[Path], *options: str, kind: str = "kla") -> None:
        pairs = [(self.ours(picture, *options, kind=kind), self.spot(picture, kind)) for picture in pictures]
        ours, spot = total(pair[0] for pair in pairs), total(pair[1] for pair in pairs)
        wins = sum(own.size < other.size for own, other in pairs)
        print(f"{title:42} {ours.size:7} bytes, SPOT {spot.size:7} ({100 * (ours.size / spot.size - 1):+.2f}%), "
              f"smaller on {wins} of {len(pairs)}; {ours.cpu / len(pairs):6.2f} CPU s a picture, "
              f"SPOT {spot.cpu / len(pairs):.2f} ({ours.cpu / spot.cpu:.2f}x)")

    def sizes(self) -> None:
        self.compare("--effort fast", self.pictures, "--effort", "fast")
        self.compare("--effort normal", self.pictures)
        self.compare("--layout columns, .obm", self.pictures, "--layout", "columns", kind="obm")

    def most_effort(self) -> None:
        self.compare("--effort max", self.pictures, "--effort", "max")

    def other_art(self) -> None:
        awkward = self.data / "awkward"
        for picture in [*sorted(awkward.glob("*_hires.png")), ROOT / "testdata/c64/art/planet.png"]:
            self.compare(picture.stem, [picture], kind="bin")
        for name in "bob_jimi", "hend_wild_wood", "the_sarge_obscena_vaselina_palette1":
            self.compare(name, [awkward / f"{name}.png"])
        self.compare("lighthouse", [ROOT / "testdata/c64/art/lighthouse.png"])
        self.compare("320x1600, .klx", [self.data / "scroller/multicolour-320.png"], kind="klx")

    def packer(self) -> None:
        """`verify` packs a Koala file as it stands, so its time is an upper bound for the packer's."""
        ours, theirs = Cost(), Cost()
        koala = self.scratch / "spot.kla"
        for picture in self.pictures:
            run(needed("SPOT"), picture, "-o", koala, "-b", "x")
            theirs += self.salvador(koala.read_bytes()[2:])
            ours += run(BEAM_C64, "verify", koala)
            ours.size += report_on("c64", koala)["packed_bytes"]
            if "DZX0" in os.environ:
                self.check_with_dzx0(picture)
        print(f"ZX0 of SPOT's files: {ours.size} bytes, salvador {theirs.size} ({100 * (ours.size / theirs.size - 1):+.3f}%); "
              f"{ours.cpu:.2f} CPU s, salvador {theirs.cpu:.2f} ({theirs.cpu / ours.cpu:.1f}x ours)")

    def check_with_dzx0(self, picture: Path) -> None:
        plain, packed, unpacked = (self.scratch / name for name in ("check.bin", "check.bin.zx0", "unpacked"))
        run(BEAM_C64, "convert", picture, "--effort", "fast", "-o", plain, "-o", packed)
        run(needed("DZX0"), "-f", packed, unpacked)
        if unpacked.read_bytes() != plain.read_bytes():
            sys.exit(f"bench: dzx0 unpacks {picture.name} wrongly")

    def scale(self) -> None:
        tall = self.data / "scroller/multicolour-320.png"
        screens = [self.ours(tall, "--crop", f"0,{top}", kind="bin") for top in range(0, 1600, 200)]
        whole = self.ours(tall, kind="bin")
        print(f"320x1600: {whole.cpu:.2f} CPU s, {8 * whole.cpu / total(screens).cpu:.1f}x the mean of its eight screens")

    def threads(self) -> None:
        def convert(groups: list[list[Path]], jobs: str) -> tuple[float, list[bytes]]:
            folder = self.scratch / jobs
            cost = total(run(BEAM_C64, "convert", *group, "-j", jobs, "-o", folder / "%.kla.zx0") for group in groups)
            return cost.wall, [path.read_bytes() for path in sorted(folder.iterdir())]

        for title, groups in ("a batch", [self.pictures]), ("one picture at a time", [[path] for path in self.pictures]):
            (one, bytes_of_one), (two, bytes_of_two) = convert(groups, "1"), convert(groups, "2")
            if bytes_of_one != bytes_of_two:
                sys.exit("bench: -j 1 and -j 2 gave different bytes")
            print(f"-j 2 against -j 1, {title}: {one / two:.2f}x, with the same bytes")

    def sparkle(self, script: Path) -> list[int]:
        """The blocks that Sparkle itself counts for each bundle after the player's."""
        log = subprocess.check_output([needed("SPARKLE"), script], text=True, stdin=subprocess.DEVNULL)
        return [int(blocks) for blocks in re.findall(r"->\s+(\d+) block", log)][1:]

    def first_bundle(self) -> str:
        """Begins a script with what stands for a player."""
        (self.scratch / "first.bin").write_bytes(random.Random(0).randbytes(1500))
        return '[Sparkle Loader Script]\nPath:\tdisk.d64\nStart:\t1000\n\nFile:\t"first.bin" 1000\n'

    def plain_script(self, buffers: Path, size: int = 3744) -> Path:
        """For buffers that our player cannot show."""
        places = '*" d000', '" 9000'
        bundles = [f'\nFile:\t"{buffers.name}{places[number % 2]} {number * size:x} {size:x}\n'
                   for number in range(buffers.stat().st_size // size)]
        (self.scratch / "plain.sls").write_text(self.first_bundle() + "".join(bundles))
        return self.scratch / "plain.sls"

    def stream(self) -> None:
        asset, buffers, script = (self.scratch / f"stream.{kind}" for kind in ("json", "bin", "sls"))
        shipped = (self.data / "scroller/shipped-stream.bin").read_bytes()
        for name, part in ("multicolour", shipped[:25 * 3744]), ("hires", shipped[25 * 3744:]):
            buffers.write_bytes(part)
            real = self.sparkle(self.plain_script(buffers))
            print(f"{name}, as shipped: Sparkle {sum(real)} ({max(real)})")
        spot = total(self.spot(picture) for picture in self.pictures).cpu / len(self.pictures)
        print(f"SPOT's mean on a benchmark picture: {spot:.2f} CPU s")
        for line in ("multicolour --effort fast", "multicolour", "multicolour --effort max", "multicolour --layout memento",
                     "multicolour --layout search", "multicolour --packer zx0", "hires-legal", "hires-legal --layout memento",
                     "multicolour+hires-legal"):
            names, *options = line.split()
            is_ours = "--layout" not in options
            disk: list[Path | str] = ["--music", ROOT / "testdata/c64/art/tune.sid", "-o", script] if is_ours else ["-o", buffers]
            cost = run(BEAM_C64, "stream", *(self.data / f"scroller/{name}.png" for name in names.split("+")), *options,
                       "-o", asset, *disk)
            check = run(BEAM_C64, "verify", asset)
            report = report_on("c64", asset)
            real = self.sparkle(script if is_ours else self.plain_script(buffers))
            worst = max(abs(a - b) for a, b in zip(real, report["buffer_blocks"]))
            print(f"{line:32} Sparkle {sum(real)} ({max(real)}), verify {report['blocks']} ({report['peak_blocks']}), "
                  f"a buffer at most {worst} off; {report['packed_bytes']} bytes; {report['free_lines']} lines free; "
                  f"{cost.cpu:.1f} CPU s ({cost.cpu / spot:.0f}x SPOT's), verify {check.cpu:.2f}")


def speed(scratch: Path) -> None:
    lighthouse = ROOT / "testdata/c64/art/lighthouse.png"
    time_commands("c64", "lighthouse, 96x64", scratch, lighthouse, "--crop", "160,40,96,64")
    time_commands("c64", "lighthouse", scratch, lighthouse)
    time_commands("c64", "320x1600", scratch, data("c64/scroller/multicolour-320.png"))


PARTS: dict[str, Part] = {
    "sizes": lambda scratch: Bench(scratch).sizes(),
    "other": lambda scratch: Bench(scratch).other_art(),
    "packer": lambda scratch: Bench(scratch).packer(),
    "scale": lambda scratch: Bench(scratch).scale(),
    "speed": speed,
    "threads": lambda scratch: Bench(scratch).threads(),
    "stream": lambda scratch: Bench(scratch).stream(),
    "max": lambda scratch: Bench(scratch).most_effort(),
}
