"""Readers for the pixel packers' streams, written from docs/c64-formats.md. Each returns the picture's buffer."""

import zlib
from collections import Counter


class Reader:
    def __init__(self, stream):
        self.stream, self.position = stream, 0
        self.background, self.rows = self.bits(8), self.bits(8)
        self.hires = self.background == 0x80
        cells = 40 * self.rows
        self.bitmap, self.screen, self.colours = bytearray(8 * cells), bytearray(cells), bytearray(cells)

    def bits(self, count):
        number = 0
        for self.position in range(self.position + 1, self.position + count + 1):
            number = 2 * number + (self.stream[(self.position - 1) // 8] >> -self.position % 8 & 1)
        return number

    def start(self):
        self.range, self.value = 255, 255 - self.bits(8)

    def decide(self, split):
        hit = self.value <= split
        self.range, self.value = (split, self.value) if hit else (self.range - split - 1, self.value - split - 1)
        while self.range < 128:
            self.range, self.value = 2 * self.range + 1, 2 * self.value + 1 - self.bits(1)
        return hit

    def finish(self):
        end = (self.position + 7) // 8
        assert self.stream[end:] == zlib.crc32(self.stream[:end]).to_bytes(4, "little")[:2]
        return bytes(self.bitmap + self.screen + (b"" if self.hires else self.colours + bytes([self.background])))


def answer(reader, weights, keys, limit):
    total = 0
    for key in keys:
        total = total % 256 + total // 256 + weights[key]
    expected, sureness = total % 256 < 128, min(total % 256, 255 - total % 256)
    log = max(sureness, 2 * sureness - 16) + total // 256 + 31 - reader.range // 8
    width = 4 * (31 - log % 16) >> log // 16
    position = reader.position
    hit = reader.decide(reader.range - width - 1)
    yes = hit == expected
    if reader.position > position:
        step = min(width, 1) if hit else 2 if width < limit else 1
        carry = int(not yes)
        for key in keys:
            carry, weights[key] = divmod(weights[key] + (step if yes else 255 - step) + carry, 256)
    return yes


def candidates(first, recent):
    yield first
    before = recent.copy()
    for colour in before:
        recent[:] = [colour] + [other for other in before if other != colour]
        if colour != first:
            yield colour


def unpack_pixel(stream):
    reader = Reader(stream)
    limit, depth = reader.bits(8), 1 if reader.hires else 2
    reader.start()
    weights, lists, last = Counter(), [list(range(16)) for _ in range(16)], 0
    halves = [Counter(), Counter()]
    for band in range(reader.rows * 2 // depth):
        half, top = (halves[band % 2], band // 2 * 8) if reader.hires else (halves[0], band * 8)
        cells = [{} if reader.hires else {reader.background: 0} for _ in range(20 * depth)]
        for y in range(top, top + 8):
            for x in range(160):
                column, bit = divmod(x * depth, 8)
                codes, cell = cells[column], band * 20 * depth + column
                free, refusals = 2 * depth - len(codes), 0
                near = [half[x + dx, y - dy] for dx, dy in ((-2, 0), (-1, 0), (0, 1), (1, 1), (-2, 1), (-1, 1), (0, 2), (1, 2))]
                for colour in candidates(half[x, y - 2], lists[half[x, y - 1]]):
                    if colour not in codes and not free:
                        continue
                    if answer(reader, weights, [(0, *(other == colour for other in near)), (1, colour in codes, free, refusals),
                                                (2, colour, half[x, y - 2], half[x, y - 1]),
                                                (3, colour, last, half[x + 1, y - 1])], limit):
                        break
                    refusals += 1
                half[x, y] = last = colour
                if colour not in codes:
                    codes[colour] = free % (2 * depth)
                    (reader.colours if free == 3 else reader.screen)[cell] |= colour << 4 * (free == 1)
                reader.bitmap[8 * cell + y % 8] |= codes[colour] << 8 - depth - bit
    return reader.finish()


WIDTHS = (2, 6, 14, 26, 44, 66, 92, 126), (8, 28, 68, 126), (22, 102)
STEPS = (1, 2), (2, 3), (3, 1), (1, 3), (3, 2), (2, 1)


def read_model(reader, contexts):
    """Returns a function that reads a symbol in a context."""
    rankings = []
    for _ in range(contexts):
        if reader.bits(1):
            first, widths = reader.bits(2), [WIDTHS[rank][reader.bits(3 - rank)] for rank in range(3)]
            a, b = STEPS[reader.bits(3)]
        rankings.append(([first, first ^ a, first ^ a ^ b, first ^ b], widths))
    reader.start()

    def symbol(context):
        symbols, widths = rankings[context]
        for guess, width in zip(symbols, widths):
            split = reader.range - width
            if reader.decide(split if split >= 128 else (split + 128) // 2):
                return guess
        return symbols[3]
    return symbol


def unpack_pixel_quick(stream):
    reader = Reader(stream)
    symbol, slots = read_model(reader, 16), Counter()
    for cell in range(40 * reader.rows):
        (y, x), kind = divmod(cell, 40), 3
        for slot in range(2 if reader.hires else 3):
            left, above = slots[x - 1, y, slot], slots[x, y - 1, slot]
            kind = symbol(2 * kind + (left != above))
            slots[x, y, slot] = (left, above)[kind] if kind < 2 else 4 * (high := symbol(8)) + symbol(12 + high)
        reader.screen[cell], reader.colours[cell] = 16 * slots[x, y, 0] + slots[x, y, 1], slots[x, y, 2]
    symbol, codes = read_model(reader, 256), Counter()
    for y in range(8 * reader.rows + 1):
        for x in range(160):
            codes[x, y] = symbol(64 * codes[x - 1, y - 1] + 16 * codes[x, y - 1] + 4 * codes[x + 1, y - 1] + codes[x - 1, y])
            if y < 8 * reader.rows:
                reader.bitmap[y // 8 * 320 + x // 4 * 8 + y % 8] |= codes[x, y] << 6 - x % 4 * 2
    return reader.finish()
