"""A cycle-exact A500, PAL or NTSC, in FS-UAE 3.1. It needs Xvfb and xdotool, but no Kickstart: FS-UAE holds AROS.

A picture's pixel 0,0 is display-window x 92 on line 26, or 21 on NTSC, and a channel is 17 times its four bits.
The emulator is stepped from its debugger, so the host's load does not change the pictures.
"""

import os
import pty
import re
import select
import shutil
import subprocess
import time
from pathlib import Path
from typing import Iterator

from session import Session, png

FRAME_LINES = {"a500": 313, "a500-ntsc": 263}
MACHINES = list(FRAME_LINES)
PROGRAMS = [".adf"]
OPTIONS = ["ram"]
FIRST_FRAME = 0
WIDTH, HEIGHT = 752, 572  # of the emulator's window, which doubles each pixel
CHIP_RAM = 512 << 10
MARK_ADDRESS, MARK = 0xFC, 0xC0DE


class Emulator:
    def __init__(self, session: Session) -> None:
        self.session = session
        reader, writer = os.pipe()
        server = session.start("Xvfb", "-displayfd", writer, "-screen", 0, f"{WIDTH}x{HEIGHT}x24", "-fbdir", session.folder,
                               "-nolisten", "tcp", "-nocursor", pass_fds=[writer], stderr=subprocess.DEVNULL)
        session.cleanup.callback(server.wait)
        session.cleanup.callback(server.terminate)  # so that it removes its socket
        self.programs = [server]
        while not select.select([reader], [], [], 0.1)[0]:
            self.check()
        session.environment |= {"DISPLAY": ":" + os.read(reader, 16).decode().strip(), "LP_NUM_THREADS": "0"}
        options = dict(
            base_dir=session.folder, floppy_drive_0=session.program, floppy_drive_volume=0,
            window_width=WIDTH, window_height=HEIGHT, window_border=0, zoom="full", texture_filter="nearest",
            scale_x=-1, scale_y=-1,  # or NTSC is squeezed to its pixels' shape
            video_sync="off", automatic_input_grab=0, initial_input_grab=0, notification_duration=1,
            console_debugger=1, keyboard_key_f9="action_enter_debugger", ntsc_mode=int(session.options.machine == "a500-ntsc"))
        self.terminal, its_end = pty.openpty()
        self.programs.append(session.start("fs-uae", *(f"--{name}={value}" for name, value in options.items()),
                                           stdin=its_end, stdout=its_end, stderr=its_end))

    def check(self) -> None:
        if any(program.poll() is not None for program in self.programs):
            raise RuntimeError("the emulator ended")

    def prompt(self, patience: float = 1e9) -> str | None:
        """What the debugger prints before its next prompt, or None if it has not been entered."""
        text, end = b"", time.monotonic() + patience
        while not text.endswith(b"\n>"):
            self.check()
            if select.select([self.terminal], [], [], 0.1)[0]:
                text += os.read(self.terminal, 65536)
            elif time.monotonic() > end and b"Activated debugger" not in text:
                return None
        return text.decode("latin-1")

    def debug(self, command: str) -> str:
        os.write(self.terminal, command.encode() + b"\n")
        return self.prompt() or ""

    def run_to_mark(self) -> None:
        # AROS takes several seconds before it reads the disk.
        while self.prompt(1) is None:
            self.session.start(*"xdotool mousemove 9 9 key F9".split()).wait()
        self.debug(f"w 0 ${MARK_ADDRESS:x} 2 W")
        while not re.search(rf"break at \w+\.\w\s+W\s+\w{{4}}{MARK:04X}", self.debug("g"), re.I):
            pass
        self.debug("w 0")

    def finish_frames(self, count: int) -> None:
        """Runs on to line 20 after so many frames, by when the window has the last."""
        # The debugger takes every line for 227 clocks, so on NTSC it falls behind by half a line a frame.
        for done in range(0, count, 20):
            line = int(re.findall(r"VPOS: (\w+)", self.debug("c"))[0], 16)
            self.debug(f"fs {min(count - done, 20) * FRAME_LINES[self.session.options.machine] - line + 20}")

    def is_idle(self) -> bool:
        """Whether every thread sleeps. On a busy host, one that has a frame to draw may wait long for a core."""
        threads = (path for program in self.programs for path in Path(f"/proc/{program.pid}/task").glob("*/status"))
        try:
            return all("State:\tS" in thread.read_text() for thread in threads)
        except (FileNotFoundError, ProcessLookupError):  # a thread has just ended
            return False

    def screen(self) -> bytes:
        """The X server's pixels, once they have stayed the same with nothing left to draw."""
        last, same = b"", 0
        while same < 5:
            self.check()
            time.sleep(0.05)
            is_idle = self.is_idle()
            now = (self.session.folder / "Xvfb_screen0").read_bytes()[-WIDTH * HEIGHT * 4:]
            last, same = now, same + is_idle if now == last else 0
        return last


def halved(screen: bytes) -> bytearray:
    pixels = bytearray()
    for y in range(0, HEIGHT, 2):
        line, row = screen[y * WIDTH * 4:(y + 1) * WIDTH * 4], bytearray(WIDTH // 2 * 3)
        for channel in range(3):
            row[channel::3] = line[2 - channel::8]
            if line[2 - channel::8] != line[6 - channel::8] or any(value % 17 for value in set(row[channel::3])):
                raise RuntimeError(f"line {y // 2 + 26} is not in low resolution and 12-bit colour")
        pixels += row
    return pixels


def shoot(session: Session) -> Iterator[bytes]:
    emulator = Emulator(session)
    emulator.run_to_mark()
    last = -2  # the mark comes in the frame before frame 0
    for frame in session.options.frames:
        emulator.finish_frames(frame - last)
        last = frame
        if session.options.ram and frame == session.options.frames[-1]:
            emulator.debug(f"S ram 0 {CHIP_RAM:x}")
            shutil.copy(session.folder / "ram", session.options.ram)
        yield png(WIDTH // 2, halved(emulator.screen()))
