"""Writers of TGA, Aseprite and animated GIF files, for the tests of their readers."""

import itertools
import struct
import zlib


def tga(rows, palette=None, depth=32, runs=False, descriptor=0x28, grey=False):
    """Rows hold indices if there is a palette, and otherwise (red, green, blue, alpha)."""
    def stored(pixel):
        if palette:
            return bytes([pixel])
        red, green, blue, alpha = pixel
        if depth == 16:
            return struct.pack("<H", alpha >> 7 << 15 | red >> 3 << 10 | green >> 3 << 5 | blue >> 3)
        return bytes([red] if grey else [blue, green, red, alpha][:depth // 8])

    lines = [row[::-1] if descriptor & 0x10 else row for row in (rows if descriptor & 0x20 else rows[::-1])]
    pixels = [stored(pixel) for line in lines for pixel in line]
    if runs:
        groups = [list(group) for _, group in itertools.groupby(pixels)]
        pixels = [bytes([128 * (len(group) > 1) + len(group[at:at + 128]) - 1]) + group[0]
                  for group in groups for at in range(0, len(group), 128)]
    kind = (1 if palette else 3 if grey else 2) + 8 * runs
    header = struct.pack("<BBBHHB4xHHBB", 2, bool(palette), kind, 0, len(palette or []), 24 * bool(palette), len(rows[0]),
                         len(rows), 8 if palette or grey else depth, descriptor)
    return header + b"id" + b"".join(bytes(rgb[::-1]) for rgb in palette or []) + b"".join(pixels)


def ase_chunk(kind, body):
    return struct.pack("<IH", len(body) + 6, kind) + body


def ase_string(text):
    return struct.pack("<H", len(text.encode())) + text.encode()


def ase_pixels(rows):
    return b"".join(bytes([pixel] if isinstance(pixel, int) else pixel) for row in rows for pixel in row)


def ase_layer(name, flags=1, kind=0, level=0, blend=0, opacity=255):
    return ase_chunk(0x2004, struct.pack("<HHH4xHB3x", flags, kind, level, blend, opacity) + ase_string(name) + bytes(4))


def ase_cel(layer, rows=None, x=0, y=0, opacity=255, z=0, link=None, raw=False, tiles=False):
    kind = 1 if link is not None else 3 if tiles else 0 if raw else 2
    body = struct.pack("<HhhBHh5x", layer, x, y, opacity, kind, z)
    if link is not None:
        return ase_chunk(0x2005, body + struct.pack("<H", link))
    body += struct.pack("<HH", len(rows[0]), len(rows))
    if tiles:
        body += struct.pack("<H4I10x", 32, 2 ** 29 - 1, 2 ** 31, 2 ** 30, 2 ** 29)
        rows = [[struct.pack("<I", tile) for tile in row] for row in rows]
    return ase_chunk(0x2005, body + (ase_pixels(rows) if raw else zlib.compress(ase_pixels(rows))))


def ase_tileset(tiles):
    packed = zlib.compress(ase_pixels(sum(tiles, [])))
    header = struct.pack("<IIIHH16x", 0, 2, len(tiles), len(tiles[0][0]), len(tiles[0]))
    return ase_chunk(0x2023, header + ase_string("") + struct.pack("<I", len(packed)) + packed)


def ase_tags(**tags):
    return ase_chunk(0x2018, struct.pack("<H8x", len(tags)) +
                     b"".join(struct.pack("<HH13x", *ends) + ase_string(name) for name, ends in tags.items()))


def aseprite(width, height, *frames, palette=None, clear=0, depth=32):
    """A frame is a list of chunks."""
    colours = b"".join(b"\0\0" + bytes(rgb) + b"\xff" for rgb in palette or [])
    first = [ase_chunk(0x2019, struct.pack("<III8x", len(palette), 0, len(palette) - 1) + colours)] if palette else []
    body = b""
    for chunks in [first + frames[0], *frames[1:]]:
        body += struct.pack("<IHHH2xI", 16 + sum(map(len, chunks)), 0xf1fa, len(chunks), 100, len(chunks)) + b"".join(chunks)
    header = struct.pack("<IHHHHHI10xB", 128 + len(body), 0xa5e0, len(frames), width, height, 8 if palette else depth, 1, clear)
    return header.ljust(128, b"\0") + body


def animated_gif(width, height, palette, *frames):
    """A frame is rows, x, y, the way it is disposed of, and its transparent index.

    Each lasts 100 ms. The palette has up to 128 colours.
    """
    file = b"GIF89a" + struct.pack("<HHBBB", width, height, 0xf6, 0, 0) + b"".join(map(bytes, palette)).ljust(384, b"\0")
    for rows, x, y, disposal, clear in frames:
        file += struct.pack("<BBBBHBB", 0x21, 0xf9, 4, disposal << 2 | (clear is not None), 10, clear or 0, 0)
        # With a clear code before each line of pixels, every code stays a byte long.
        pixels = sum(rows, [])
        runs = [bytes([128, *pixels[at:at + 100]]) for at in range(0, len(pixels), 100)] + [b"\x81"]
        file += struct.pack("<BHHHHBB", 0x2c, x, y, len(rows[0]), len(rows), 0, 7)
        file += b"".join(bytes([len(run)]) + run for run in runs) + b"\0"
    return file + b";"
