"""beam-msx on the benchmark's levels, and on levels made from them."""

import random
import re
import shutil
from pathlib import Path

from .measure import Part, ROOT, data, program, report_on, run, time_commands

BEAM_MSX = program("msx")
LEVELS = "blocky", "organic", "castle", "kenney"
TSTATES_A_SECOND = 3579545


def convert(title: str, level: Path, scratch: Path, *options: str) -> None:
    cost = run(BEAM_MSX, "convert", level, *options, "-o", scratch / "out.json")
    report = report_on("msx", scratch / "out.json")
    print(f"{title:34} peak {report['peak_uploads']:2} (bound {report['peak_lower_bound']}) {report['total_uploads']:6} uploads"
          f" {report['patterns']:6} patterns {report['rom_bytes']:7} bytes {report['banks']:3} banks"
          f" {report['tstates_mean']:5} / {report['tstates_worst']:5} T-states {cost.cpu:5.2f} s CPU")


def figures(scratch: Path) -> None:
    for name in LEVELS:
        for options in "", "--pat-choice rotate", "--effort fast", "--effort max":
            convert(f"{name} {options}", data("msx/bench") / f"{name}.tmx", scratch, *options.split())


def reversible(scratch: Path) -> None:
    for name in LEVELS:
        level = data("msx/bench") / f"{name}.tmx"
        run(BEAM_MSX, "convert", level, "-o", scratch / "out.json")
        forwards = report_on("msx", scratch / "out.json")["rom_bytes"]
        for options in "", "--mapper ascii8", "--upper-pats 9 --lower-pats 9":
            convert(f"{name} {options}", level, scratch, "--reversible", *options.split())
            report = report_on("msx", scratch / "out.json")
            print(f"{'':34} {report['rom_bytes'] / forwards:.3f} times the bytes; worst with single steps"
                  f" {report['tstates_worst_single']}, in the blank {report['tstates_blank']};"
                  f" a jump {report['tstates_jump'] / TSTATES_A_SECOND:.3f} s")


def other_speeds(scratch: Path) -> None:
    for name in LEVELS:
        for speed in "1", "1.5", "3":
            for choice in "free", "rotate":
                convert(f"{name} at {speed}, {choice}", data("msx/bench") / f"{name}.tmx", scratch, "--speed", speed,
                        "--pat-choice", choice)


def lengthened(name: str, times: int, scratch: Path) -> Path:
    """Its screens, drawn at random, so that the longer level is no mere repeat."""
    for picture in data("msx/bench").glob("*.png"):
        shutil.copyfile(picture, scratch / picture.name)
    head, rest = (data("msx/bench") / f"{name}.tmx").read_text().split('"csv">')
    cells, tail = rest.split("</data>")
    rows = [re.findall(r"\d+", row) for row in cells.split()]
    width = len(rows[0])
    generator = random.Random(times)
    starts = [generator.randrange(width - 16) for _ in range(times * width // 16)]
    cells = ",\n".join(",".join(cell for start in starts for cell in row[start:start + 16]) for row in rows)
    level = scratch / f"{name}{times}.tmx"
    level.write_text(head.replace(f'width="{width}" height="12"', f'width="{16 * len(starts)}" height="12"')
                     + f'"csv">{cells}</data>{tail}')
    return level


def speed(scratch: Path) -> None:
    for level in (ROOT / "testdata/msx/art/valley.tmx", *(data("msx/bench") / f"{name}.tmx" for name in LEVELS),
                  lengthened("organic", 10, scratch), lengthened("kenney", 10, scratch)):
        time_commands("msx", level.stem, scratch, level)


PARTS: dict[str, Part] = {"figures": figures, "reversible": reversible, "other-speeds": other_speeds, "speed": speed}
