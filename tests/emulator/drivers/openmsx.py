"""openMSX with C-BIOS, which is left to guess the mapper. It fails if the program reaches VRAM too fast."""

from typing import Iterator

from session import HERE, Session

MACHINES = {"msx2": "C-BIOS_MSX2", "msx2+": "C-BIOS_MSX2+", "msx2-60hz": "C-BIOS_MSX2_JP", "msx2+-60hz": "C-BIOS_MSX2+_JP"}
PROGRAMS = [".rom"]
OPTIONS = ["keys"]
FIRST_FRAME = 0
KEYS = {"left": "8 0x10", "right": "8 0x80", "space": "8 0x01", "shift": "6 0x01"}  # the row and the column
SETTINGS = """<!DOCTYPE settings SYSTEM 'settings.dtd'>
<settings><settings>
<setting id="renderer">SDL</setting><setting id="sound_driver">null</setting><setting id="scale_factor">1</setting>
</settings></settings>
"""


def key_changes(text: str) -> str:
    """As a dictionary for Tcl, from frames to rows and columns."""
    try:
        changes = [(int(frame), [KEYS[key] for key in keys.split("+") if key])
                   for frame, keys in (change.split(":") for change in text.split(","))]
    except KeyError as error:
        raise ValueError from error
    return " ".join(f"{frame} {{{' '.join(keys)}}}" for frame, keys in changes)


def shoot(session: Session) -> Iterator[bytes]:
    options, folder = session.options, session.folder
    (folder / "settings.xml").write_text(SETTINGS)
    session.environment |= {"SDL_VIDEODRIVER": "dummy", "FRAMES": " ".join(map(str, options.frames)),
                            "KEYS": options.keys or ""}
    session.run("openmsx", "-setting", "settings.xml", "-script", HERE / "openmsx.tcl",
                "-machine", MACHINES[options.machine], session.program)
    if (folder / "error").exists():
        raise RuntimeError((folder / "error").read_text())
    return ((folder / f"{frame}.png").read_bytes() for frame in options.frames)
