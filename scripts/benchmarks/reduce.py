"""--reduce: how its pictures look, and its time beside SPOT's."""

import subprocess
from pathlib import Path

from .measure import Cost, Part, ROOT, data, measured, needed, program, run, total

C64 = "--palette", "colodore"
SETUPS = {"C64 multicolour": ("c64", *C64), "C64 hires": ("c64", *C64, "--mode", "hires"), "Amiga": ("amiga",)}


def fit(scratch: Path) -> None:
    pictures = sorted(data("fit").glob("*.png"))
    for title, (tool, *options) in SETUPS.items():
        for effort in "fast", "normal", "max":
            costs: list[Cost] = []
            pairs: list[str | Path] = []
            for picture in pictures:
                source = f"{picture}[304x200+8+0]" if tool == "amiga" else str(picture)
                pairs += source, scratch / picture.name
                costs.append(run(program(tool), "convert", picture, *options, *["--crop", "8,0,304,200"] * (tool == "amiga"),
                                 "--reduce", "--dither", "search", "--effort", effort, "--packer", "none", "-o", pairs[-1]))
            scores = subprocess.check_output([ROOT / "scripts/fit-score", *pairs], text=True)
            print(f"{title:16} --effort {effort:7} score {scores.split()[-2]}; {total(costs).cpu / len(costs):.3f} CPU s a picture")


def speed(scratch: Path) -> None:
    """SPOT cannot fit a picture, so it is given ours, which it only has to convert."""
    pictures = sorted(data("fit").glob("*.png"))
    spot = Cost()
    ours = {"multicolour": Cost(), "hires": Cost()}
    for picture in pictures:
        for mode in "hires", "multicolour":
            ours[mode] += run(program("c64"), "convert", picture, *C64, "--mode", mode, "--reduce", "--dither", "search",
                              "--packer", "none", "-o", scratch / "out.bin")
        run(program("c64"), "convert", picture, *C64, "--reduce", "--dither", "search", "--packer", "none", "-o", scratch / "a.png")
        spot += run(needed("SPOT"), scratch / "a.png", "-o", scratch / "spot/out")
    for mode, cost in ours.items():
        print(f"{mode:12} {cost.cpu / len(pictures):.3f} CPU s a screen, SPOT {spot.cpu / len(pictures):.3f} "
              f"({cost.cpu / spot.cpu:.2f}x)")


def scale(scratch: Path) -> None:
    photograph = data("fit") / "astronaut.png"
    for tool, *options in (["c64", "--resize", "1280x800"], ["amiga", "--resize", "4096x256", "--scroll"],
                           ["zx", "--resize", "1280x192", "--effort", "fast", "--back"], ["plus4", "--cell", "32x20"]):
        cost, megabytes = measured(program(tool), "convert", *options, photograph, "--reduce", "--packer", "none",
                                   "-o", scratch / "out.bin")
        print(f"{tool:6} {' '.join(options):44} {cost.cpu:.2f} CPU s, {megabytes:.0f} MB")


PARTS: dict[str, Part] = {"fit": fit, "speed": speed, "scale": scale}
