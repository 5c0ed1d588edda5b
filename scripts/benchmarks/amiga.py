"""beam-amiga beside the article's layout. The parts `player` and `bobs` need FS-UAE."""

import json
import random
import shutil
import struct
import subprocess
import sys
from pathlib import Path
from statistics import mean

from .measure import Part, ROOT, data, program, report_on, run, time_commands

sys.path.append(str(ROOT))
from tests.amiga_game import PLAYER, build_game, read_calls  # noqa: E402

BEAM_AMIGA = program("amiga")
SCENERY = "cave", "cloud", "forest", "mesa", "mountain", "sky"


def noise(folder: Path, width: int, height: int = 224) -> Path:
    """An unpacked ILBM with two planes of random bits."""
    def chunk(name: bytes, body: bytes) -> bytes:
        return name + struct.pack(">I", len(body)) + body

    header = struct.pack(">4H4BH2B2H", width, height, 0, 0, 2, 2, 0, 0, 0, 1, 1, 320, 256)
    body = random.Random(width).randbytes(width // 4 * height)
    colours = bytes.fromhex("000000 ff0000 00ff00 0000ff")
    path = folder / f"noise{width}.iff"
    path.write_bytes(chunk(b"FORM", b"ILBM" + chunk(b"BMHD", header) + chunk(b"CMAP", colours) + chunk(b"BODY", body)))
    return path


def measure(scratch: Path, title: str, pictures: list[Path], *options: str) -> None:
    seconds, reports = [], []
    for picture in pictures:
        seconds.append(run(BEAM_AMIGA, "convert", picture, *options, "-o", scratch / "out.json").cpu)
        reports.append(report_on("amiga", scratch / "out.json"))
    cycles = [report["cycles_per_line"] for report in reports]
    print(f"{title + ' ' + ' '.join(options):44} {mean(cycles):6.2f} cycles a line ({min(cycles):.1f} to {max(cycles):.1f}), "
          f"worst frame {max(report['cycles_per_line_worst_frame'] for report in reports):.1f}; "
          f"{mean(report['chip_bytes'] for report in reports):.0f} chip bytes; {mean(seconds):.2f} CPU s")


def still(scratch: Path) -> None:
    bench = sorted(data("amiga/bench").glob("*.png"))
    for options in "--layout article", "--layout parked", "--effort fast", "", "--effort max":
        measure(scratch, "benchmark", bench, *options.split())
    measure(scratch, "noise", [noise(scratch, 304)])
    measure(scratch, "our peaks", [ROOT / "testdata/amiga/art/peaks.png"])
    paintings = [data("amiga/art") / f"{name}.png" for name in ("cloud-1", "forest-1", "mountain-2", "tileset")]
    measure(scratch, "paintings", paintings, "--crop", "100,140,304,224", "--reduce")


def scrolling(scratch: Path) -> None:
    for options in "--layout article", "", "--speed 1", "--speed 2":
        measure(scratch, "noise", [noise(scratch, 640)], "--scroll", *options.split())
    measure(scratch, "scenery", [data("amiga/bench") / f"{name}.png" for name in SCENERY], "--scroll")
    measure(scratch, "our range", [ROOT / "testdata/amiga/art/range.png"], "--scroll")


def chip_ram_after(disk: Path, frames: int) -> bytes:
    run(ROOT / "tests/emulator/drivers/shot", disk, str(frames), disk.with_suffix(".png"), "--machine", "a500",
        "--ram", disk.with_suffix(".ram"))
    return disk.with_suffix(".ram").read_bytes()


def game_layers(scratch: Path) -> dict[str, Path]:
    return {"forest": data("amiga/forest-scroll.png"), "noise": noise(scratch, 640)}


def player(scratch: Path) -> None:
    """Raster lines of each call over four steps at full speed."""
    asset = scratch / "a.json"
    for title, picture in game_layers(scratch).items():
        for pixels, line in ("0.5", 0), ("2", 0), ("2", 268):
            run(BEAM_AMIGA, "convert", picture, "--scroll", "--speed", pixels, "--packer", "none", "--name", "a",
                "-o", asset, "-o", scratch / "a.inc")
            step = int(16 / float(pixels))
            build_game(scratch, [512] * 5 * step, line)
            lines = [call.lines for call in read_calls(chip_ram_after(scratch / "game.adf", 5 * step), 5 * step)[step:]]
            report = json.loads(subprocess.check_output([BEAM_AMIGA, "verify", "--json", asset, "--call-line", str(line)]))
            print(f"{title}, speed {pixels}, called on line {line}: {mean(lines):.1f} lines, worst {max(lines):.1f}; "
                  f"verify says {report['frame_lines_mean']:.1f} and {report['frame_lines_worst']:.1f}")


def bobs(scratch: Path) -> None:
    """Adds bobs to examples/amiga until it drops a frame."""
    folder = shutil.copytree(ROOT / "examples/amiga", scratch / "example", ignore=shutil.ignore_patterns("build"))
    for title, picture in game_layers(scratch).items():
        count, dropped = 9, 0
        while not dropped:
            count += 1
            run("make", "-C", folder, "-I", BEAM_AMIGA.parents[2], f"ART={ROOT}/testdata/amiga/art", f"BEAM_AMIGA={BEAM_AMIGA}",
                f"AMIGA_PLAYER={PLAYER}", f"range_ART={picture}", f"BOBS={count}")
            dropped = int.from_bytes(chip_ram_after(folder / "build/swarm.adf", 1000)[0xF8:0xFC], "big")
            print(f"{title}, {count} bobs: {dropped} of 1,000 frames dropped")


def speed(scratch: Path) -> None:
    for width, height, options in (304, 24, ""), (304, 224, ""), (640, 224, "--scroll"), (6400, 224, "--scroll"):
        time_commands("amiga", f"noise, {width}x{height} {options}", scratch, noise(scratch, width, height), *options.split())


PARTS: dict[str, Part] = {"still": still, "scrolling": scrolling, "player": player, "bobs": bobs, "speed": speed}
