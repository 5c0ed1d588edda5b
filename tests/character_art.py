"""Character pictures that are legal by construction, and what the VIC-II shows of characters."""

import random

MODES = {"hires": 1, "multicolour": 3, "mixed": 3, "ecm": 4}  # with their registers


def show_characters(mode, characters, screen, colours, registers, columns):
    def pixel(x, y):
        cell = y // 8 * columns + x // 8
        bank, code = divmod(screen[cell], 64 if mode == "ecm" else 256)
        byte, colour = characters[8 * code + y % 8], colours[cell] % 16
        if MODES[mode] == 3 and colour >= 8:
            return (*registers, colour - 8)[byte >> 6 - x % 8 // 2 * 2 & 3]
        return colour if byte >> 7 - x % 8 & 1 else registers[bank]

    return [[pixel(x, y) for x in range(8 * columns)] for y in range(8 * len(screen) // columns)]


def random_characters(seed, mode, columns=10, rows=6, count=20):
    """Returns the art, and the set that it was made with. It needs its mode."""
    dice = random.Random(seed)
    characters = bytes(8) + dice.randbytes(8 * count - 8)
    cells = range(columns * rows)
    screen = [cell % count + (64 * dice.randrange(4) if mode == "ecm" else 0) for cell in cells]
    dice.shuffle(screen)
    colours = [dice.choice({"multicolour": range(8, 16), "ecm": [1, 8, 13]}.get(mode, range(16))) for _ in cells]
    return show_characters(mode, characters, screen, colours, [9, 12, 14, 6][:MODES[mode]], columns), characters
