"""Builds emulator/amiga_game.s around a scrolling asset, and reads its log. The benchmarks use it too."""

import struct
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple, Sequence

TESTS = Path(__file__).resolve().parent
PLAYER = TESTS.parent / "tools/amiga/player"
LOG_ADDRESS = 0xF8
LINE_CLOCKS = 227


class Call(NamedTuple):
    lines: float  # until its last blit has ended
    position: int


def build_game(folder: Path, speeds: Sequence[int], call_line: int = 0, position: int = 0, sky: Sequence[int] = ()) -> None:
    """Makes game.adf from a.inc and the unpacked buffers of a.json. Frame N follows call N."""
    (folder / "speeds.bin").write_bytes(struct.pack(f">{len(speeds)}h", *speeds))
    (folder / "sky.bin").write_bytes(struct.pack(f">{len(sky)}H", *sky))
    values = {"FRAMES": len(speeds), "CALL_LINE": call_line, "FIRST_POSITION": position, "SKY_LINES": len(sky)}
    (folder / "game.inc").write_text("".join(f"{name} equ {value}\n" for name, value in values.items()))
    for source, binary in (PLAYER / "boot.s", "boot.bin"), (TESTS / "emulator/amiga_game.s", "game.bin"):
        subprocess.run(["m68k-linux-gnu-as", "--mri", "-m68000", "-I", str(PLAYER), source, "-o", "game.o"], cwd=folder, check=True)
        subprocess.run(["m68k-linux-gnu-objcopy", "-O", "binary", "game.o", binary], cwd=folder, check=True)
    subprocess.run([sys.executable, PLAYER / "make_disk.py", "boot.bin", "game.bin", "game.adf"], cwd=folder, check=True)


def read_calls(ram: bytes, count: int, frame_lines: int = 313) -> list[Call]:
    def line(beam: int) -> float:
        return (beam >> 8 & 511) + beam % 256 / LINE_CLOCKS

    log = int.from_bytes(ram[LOG_ADDRESS:LOG_ADDRESS + 4], "big")
    return [Call((line(end) - line(start)) % frame_lines, position)
            for start, end, position in struct.iter_unpack(">IIi", ram[log:log + 12 * count])]
