"""The tiles, bobs, panel and level of examples/amiga."""

import math

from drawing import Picture

PALETTE = bytes.fromhex("000000 111122 333355 667788 ffeecc ffbb33 dd5533 55aa44"
                        "226633 99dd55 553322 885533 bb8844 aa3377 ee77aa 44ccdd")
CLEAR, INK, SLATE, STEEL, CREAM, GOLD, RED, GREEN, PINE, LIME, SOIL, WOOD, SAND, PLUM, PINK, CYAN = range(16)
COLUMNS, ROWS = 80, 14
LETTERS = {"S": "### #.. ### ..# ###", "W": "#.# #.# ### ### #.#", "A": "### #.# ### #.# #.#", "R": "##. #.# ##. #.# #.#",
           "M": "#.# ### ### #.# #.#"}


def earth(x: int, y: int) -> int:
    return (SAND, SOIL, SOIL, *[WOOD] * 14)[(x * x * 3 + y * 7 + x * y) % 17]


def grass(x: int, y: int) -> int:
    depth = y - (x * 5 % 3)
    return CLEAR if depth < 0 else (LIME, LIME, GREEN, GREEN, PINE, SOIL)[depth] if depth < 6 else earth(x, y)


def stone(x: int, y: int) -> int:
    across = (x + y // 8 * 8) % 16
    return INK if y % 8 == 7 or across == 15 else SLATE if y % 8 == 6 or across == 14 else STEEL


def crown(x: int, y: int) -> int:
    """Of a tree, three tiles wide and two high."""
    edge = math.hypot((x - 23.5) / 23, (y - 16) / 15.5) + 0.05 * math.sin(x * 1.1) * math.sin(y * 0.9)
    light = (x + 2 * y) / 28 + math.sin(x * 0.8 + y) * math.sin(y * 0.7) / 2
    return CLEAR if edge > 0.97 else (LIME, GREEN, PINE)[min(max(int(light), 0), 2)]


def tile(letter: str, x: int, y: int) -> int:
    if letter in "GHIJKL":
        down, across = divmod("GHIJKL".index(letter), 3)
        return crown(16 * across + x, 16 * down + y)
    coin = math.hypot((x - 7.5) * 1.3, y - 7.5)
    return {"A": grass(x, y), "B": earth(x, y), "C": stone(x, y),
            "D": CLEAR if y > 5 else SOIL if y == 5 or x == 15 else SAND if y == 0 else WOOD,
            "E": (SAND, WOOD, WOOD, WOOD, SOIL, SOIL)[x - 5] if 5 <= x < 11 else CLEAR,
            "F": CLEAR if coin > 6 else RED if coin > 4.8 else CREAM if x == 6 else GOLD}.get(letter, CLEAR)


def beetle(kind: int, x: int, y: int) -> int:
    """It reaches all four sides of its 32x32."""
    shell, shade = ((GOLD, RED), (PINK, PLUM), (CYAN, SLATE), (LIME, PINE))[kind]
    side = abs(x - 15.5)
    eye, body, wing = math.hypot(side - 4.5, y - 16), math.hypot(side, y - 19.5), math.hypot((side - 10) * 1.2, y - 6.5)
    if eye < 3.5:
        return INK if eye < 1.7 else CREAM
    if body < 12.2:
        return INK if body > 11 else shade if y > 22 and y // 2 % 2 or x + y > 45 else shell
    return CLEAR if wing > 7 else STEEL if wing > 5.8 else CREAM


def panel(x: int, y: int) -> int:
    """In the first eight colours, as it has three planes."""
    if y in (0, 15) or x in (0, 287):
        return STEEL
    letter, across = divmod((x - 8) // 2, 4)
    if 0 <= letter < 5 and across < 3 and 3 <= y < 13:
        return GOLD if LETTERS["SWARM"[letter]].split()[(y - 3) // 2][across] == "#" else INK
    if 160 <= x < 280 and 5 <= y < 11 and x % 6 < 5:
        return RED if x < 186 else GREEN if x < 252 else SLATE
    return INK


def sheet() -> Picture:
    tiles = [[tile(chr(ord("@") + x // 16), x % 16, y) for x in range(288)] for y in range(16)]
    bobs = [[beetle(x // 32, x % 32, y) if x < 128 else CLEAR for x in range(288)] for y in range(32)]
    return tiles + bobs + [[panel(x, y) for x in range(288)] for y in range(16)]


def level() -> str:
    cells = [["0"] * COLUMNS for _ in range(ROWS)]

    def put(left: int, top: int, *rows: str) -> None:
        for y, row in enumerate(rows, top):
            cells[y][left:left + len(row)] = row

    ground = [12 - (x // 7 % 3 == 1) - (x // 11 % 4 == 2) for x in range(COLUMNS)]
    for x, top in enumerate(ground):
        put(x, top, "A", *"B" * (ROWS - 1 - top))
    for x in 2, 19, 37, 52, 72:
        put(x - 1, ground[x] - 4, "GHI", "JKL")
        put(x, ground[x] - 2, "E", "E")
    for x, y in (7, 6), (13, 3), (25, 5), (41, 4), (46, 7), (58, 5), (65, 2):
        put(x, y, "0FF0", "DDDD")
    for x in 31, 63, 77:
        put(x, ground[x] - 5, *"C" * 5)
    return "".join("".join(row) + "\n" for row in cells)
