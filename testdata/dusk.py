"""A landscape in gradual tones, which no machine can show as it is. Each of its three layers wraps."""

import math
from typing import Callable

from drawing import Painting

Tone = tuple[float, ...]
Brush = Callable[[int, int, int], Tone | None]  # takes x, y and the width
HEIGHT = 192


def tone(name: str) -> Tone:
    return tuple(bytes.fromhex(name))


def mix(first: Tone, second: Tone, share: float) -> Tone:
    share = min(max(share, 0), 1)
    return tuple(a + (b - a) * share for a, b in zip(first, second))


def noise(x: float, y: float, period: int) -> float:
    """From 0 to 1, smooth between whole numbers, and repeating along x."""
    def at(column: int, row: int) -> float:
        return ((column % period * 7919 + row * 104729 + 13) ** 3 >> 7) % 1009 / 1008

    left, top = math.floor(x), math.floor(y)
    across, down = ((3 - 2 * part) * part * part for part in (x - left, y - top))
    upper, lower = (at(left, row) + (at(left + 1, row) - at(left, row)) * across for row in (top, top + 1))
    return upper + (lower - upper) * down


def rough(x: float, y: float, width: int, size: int) -> float:
    waves = max(width // size, 1)
    return sum(noise(x * waves * step / width, y * step / size, waves * step) / step for step in (1, 2, 4, 8)) / 1.875


def sky(x: int, y: int, width: int) -> Tone:
    colour = mix(mix(tone("2c4a94"), tone("c8829a"), y / 75), tone("ffd890"), (y - 62) / 50)
    sun = math.hypot((x - 200 + width / 2) % width - width / 2, y - 62)
    colour = mix(colour, tone("fff8d8"), 1 if sun < 15 else 0.7 * math.exp((15 - sun) / 22))
    cloud = rough(x, 4 * y, width, 80)
    lit = mix(tone("5a4c84"), tone("ffe0c0"), 0.5 + 7 * (cloud - rough(x, 4 * y + 12, width, 80)))
    return mix(colour, lit, (cloud - 0.52) * 7 - y / 150)


def mountains(x: int, y: int, width: int) -> Tone | None:
    def ridge(along: float) -> float:
        return 48 + 190 * abs(rough(along, 500, width, 110) - 0.5)

    if y < ridge(x):
        return None
    slanted = x + (y - ridge(x)) * (rough(x, y, width, 30) - 0.6)
    light = 0.45 + (ridge(slanted + 4) - ridge(slanted - 4)) / 9
    has_snow = y < 56 + 40 * rough(x, y + 900, width, 16)
    rock = mix(tone("8080c0"), tone("fff0e8"), light) if has_snow else mix(tone("303060"), tone("b87878"), light)
    return mix(rock, tone("c0a0b8"), (y - 105) / 55)


def wood(x: int, y: int, width: int) -> Tone | None:
    ground = 158 + 22 * rough(x, 1500, width, 90)
    if y >= ground:
        return mix(tone("90b040"), tone("204820"), (y - ground) / 34 + rough(x, 3 * y, width, 14) - 0.45)
    for tree in range(width // 46):
        across = (x - 46 * tree - 30 * noise(tree, 7, 99) + width / 2) % width - width / 2
        top = 88 + 44 * noise(tree, 9, 99)
        if top <= y < top + 44 and abs(across) < (y - top) * 0.22 + (y - top) % 9 * 0.7:
            return mix(tone("0c2818"), tone("58a040"), 0.1 + across / 20 + (y - top) % 9 / 18)
        if y >= top + 44 and abs(across) < 3:
            return mix(tone("381c10"), tone("a86030"), 0.5 + across / 5)
    return None


def paint(width: int, *brushes: Brush) -> Painting:
    """The nearest layer comes first."""
    def pixel(x: int, y: int) -> bytes:
        colour = next(filter(None, (brush(x, y, width) for brush in brushes)), None)
        return bytes([round(level) for level in colour] + [255] if colour else [0] * 4)

    return [[pixel(x, y) for x in range(width)] for y in range(HEIGHT)]
