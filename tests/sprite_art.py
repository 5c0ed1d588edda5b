"""Sprite sheets that are legal by construction, and what the VIC-II shows of sprites. None is a clear pixel."""

import random

from reference import COLODORE, chunk, write_png


def draw_sprite(frame, data, colour, shared, left=0, top=0):
    """Bit 7 of the colour makes it multicolour."""
    for y in range(21):
        for x in range(24):
            byte = data[3 * y + x // 8]
            code = byte >> 6 - x % 8 // 2 * 2 & 3 if colour > 127 else byte << x % 8 >> 6 & 2
            shown = (None, shared[0], colour % 16, shared[1])[code]
            if shown is not None:
                frame[top + y][left + x] = shown


def random_frames(seed, count, pieces, width=24, height=21, shared=(9, 13)):
    """A piece is a colour and a place, and the first lies in front. Hires ones are sparse."""
    dice, frames = random.Random(seed), []
    for _ in range(count):
        frames.append([[None] * width for _ in range(height)])
        for colour, left, top in reversed(pieces):
            data = bytes(dice.getrandbits(8) & (255 if colour > 127 else dice.getrandbits(8)) for _ in range(63))
            draw_sprite(frames[-1], data, colour, shared, left, top)
    return frames


def sheet_of(frames, clear=16):
    """Side by side, as a PNG."""
    rows = [[clear if colour is None else colour for frame in frames for colour in frame[y]] for y in range(len(frames[0]))]
    return write_png(rows, palette=[*COLODORE, (1, 2, 3)], extra=chunk(b"tRNS", b"\xff" * 16 + b"\0"))


def show_frames(buffer, layout):
    frames = []
    for number in range(layout["frames"]):
        frames.append([[None] * layout["width"] for _ in range(layout["height"])])
        for piece in reversed(range(number * layout["pieces"], (number + 1) * layout["pieces"])):
            pointer, colour, left, top = (buffer[layout[table] + piece] if table in layout else 0
                                          for table in ("numbers_offset", "colours_offset", "x_offset", "y_offset"))
            draw_sprite(frames[-1], buffer[64 * pointer:], colour, buffer[-2:], left, top)
    return frames
