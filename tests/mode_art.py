"""C64 animations, interlace, FLI and overlays that are legal by construction, and what their buffers show."""

import random

from character_art import MODES, show_characters
from reference import random_memory, show


def changed(frames, seed, source, patches=3):
    """The last frame with some areas of cells taken from another picture."""
    dice, frame = random.Random(seed), [list(line) for line in frames[-1]]
    for _ in range(patches):
        width, height = 8 * dice.choice([1, 2, 7, 40]), 8 * dice.randint(1, 2)
        left, top, source_top = dice.randrange(0, 321 - width, 8), *(dice.randrange(0, 201 - height, 8) for _ in "ab")
        for y in range(height):
            frame[top + y][left:left + width] = source[source_top + y][left:left + width]
    return frame


def film(first, source, count, seed=0):
    frames = [first]
    while len(frames) < count:
        frames.append(changed(frames, seed + len(frames), source))
    return frames


def play(buffer, layout, characters=None):
    """Yields each step's picture and delay, and the cells that it drew, up to the end of the steps."""
    names = [name for name in ("bitmap", "screen", "colour") if f"{name}_offset" in layout]
    planes = {name: bytearray(8000 if name == "bitmap" else 1000) for name in names}
    steps, unused = iter(buffer[layout["steps_offset"]:]), 0
    while delay := next(steps):
        cell, drawn = 0, []
        while command := next(steps):
            count = command if command < 128 else command % 32 + 1
            if command >= 128:
                source = unused if command < 0xa0 else cell if command < 0xc0 else next(steps) + 256 * next(steps)
                unused += count * (command < 0xa0)
                drawn += range(cell, cell + count)
                for name, plane in planes.items():
                    size = len(plane) // 1000
                    plane[size * cell:size * (cell + count)] = buffer[layout[f"{name}_offset"] + size * source:][:size * count]
            cell += count
        if "bitmap" in planes:
            yield show(planes["bitmap"], planes["screen"], planes.get("colour"), layout.get("background")), delay, drawn
        else:
            mode = list(MODES)[layout["mode"]]
            registers = buffer[layout["registers_offset"]:][:MODES[mode]]
            yield show_characters(mode, characters or buffer, planes["screen"], planes["colour"], registers, 40), delay, drawn


def interlaced_frames(seed, columns=6, rows=4, background=6):
    bitmap, screen, colours = random_memory(seed, columns * rows)
    second_bitmap, second_screen, _ = random_memory(seed + 1000, columns * rows)
    # In the first rows the frames share the screen too.
    second_screen = screen[:len(screen) // 2] + second_screen[len(screen) // 2:]
    return [show(*parts, colours, background, columns) for parts in ((bitmap, screen), (second_bitmap, second_screen))]


def woven(frames):
    return [[pair[x % 2][x] for x in range(len(pair[0]))] for pair in zip(*frames)]


def shifted(frame, background):
    return [[background] + line[:-1] for line in frame]


def show_fli(buffer):
    """The first three columns have light grey for screen RAM, and black for colour RAM."""
    def pixel(x, y):
        cell = y // 8 * 40 + x // 8
        screen, colour = (buffer[8000 + y % 8 * 1000 + cell], buffer[16000 + cell]) if x >= 24 else (0xff, 0)
        return (buffer[17000 + y], screen >> 4, screen, colour)[buffer[8 * cell + y % 8] >> 6 - x % 8 // 2 * 2 & 3] % 16

    return [[pixel(x, y) for x in range(320)] for y in range(200)]


def random_fli(seed, backgrounds=(6,)):
    dice = random.Random(seed)
    return show_fli(dice.randbytes(17000) + bytes(dice.choices(backgrounds, k=200)))


def with_sprites(art, seed, places):
    """Each place is x, y and a colour."""
    dice, art = random.Random(seed), [list(line) for line in art]
    for left, top, colour in places:
        for _ in range(120):
            art[top + dice.randrange(21)][left + dice.randrange(24)] = colour
    return art
