"""The C64's pixel packers beside SPOT and beside Beamkit's own ZX0."""

from pathlib import Path

from .c64 import BEAM_C64, Bench
from .measure import Cost, Part, ROOT, report_on, run, total


def compare(scratch: Path, title: str, pictures: list[Path], kind: str = "kla", effort: str = "normal") -> None:
    bench = Bench(scratch)
    spot = total(bench.spot(picture, kind) for picture in pictures)
    print(f"{title}: SPOT {spot.size} bytes, {spot.cpu / len(pictures):.2f} CPU s a picture")
    usual: list[int] = []
    for packer in "zx0", "pixel", "pixel-quick":
        cost, cycles, programs = Cost(), [], []
        for picture in pictures:
            asset, viewer = scratch / "a.json", scratch / "a.prg"
            cost += run(BEAM_C64, "convert", picture, "--packer", packer, "--effort", effort, "-o", asset, "-o", viewer)
            report = report_on("c64", asset)
            cost.size += report["packed_bytes"]
            cycles.append(report.get("cycles", 0))
            programs.append(viewer.stat().st_size)
        usual = usual or programs
        line = (f"  {packer:12} {cost.size:7} bytes ({100 * (cost.size / spot.size - 1):+.1f}%), "
                f"{cost.cpu / len(pictures):.2f} CPU s ({cost.cpu / spot.cpu:.1f}x); .prg {sum(programs)}")
        if packer != "zx0":
            line += (f" ({100 * (sum(programs) / sum(usual) - 1):+.1f}%, smaller on "
                     f"{sum(ours < other for ours, other in zip(programs, usual))} of {len(pictures)}); "
                     f"{sum(cycles) / len(cycles) / 1e6:.2f}M cycles, at worst {max(cycles) / 1e6:.2f}M")
        print(line)


def sizes(scratch: Path) -> None:
    compare(scratch, "The benchmark", Bench(scratch).pictures)
    for name in "unpixel", "unpixel_quick":
        print(f"{name}.asm: {(BEAM_C64.parent / f'player/{name}.prg').stat().st_size - 2} bytes")


def other_art(scratch: Path) -> None:
    awkward = Bench(scratch).data / "awkward"
    compare(scratch, "Other multicolour art",
            [awkward / f"{name}.png" for name in ("bob_jimi", "hend_wild_wood", "the_sarge_obscena_vaselina_palette1")])
    compare(scratch, "Hires", sorted(awkward.glob("*_hires.png")), "bin")
    compare(scratch, "lighthouse", [ROOT / "testdata/c64/art/lighthouse.png"])


PARTS: dict[str, Part] = {"sizes": sizes, "other": other_art}
