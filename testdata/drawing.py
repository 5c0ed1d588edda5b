"""What the scripts that draw our art share."""

import struct
import zlib

Picture = list[list[int]]  # rows of palette indices
Painting = list[list[bytes]]  # rows of red, green, blue and alpha

COLODORE = bytes.fromhex("000000 ffffff 813338 75cec8 8e3c97 56ac4d 2e2c9b edf171"
                         "8e5029 553800 c46c71 4a4a4a 7b7b7b a9ff9f 706deb b2b2b2")


def png_of(width: int, kind: int, lines: list[bytes], *more: bytes) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = struct.pack(">IIBBBBB", width, len(lines), 8, kind, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + line for line in lines), 9)
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, [b"IHDR" + header, *more, b"IDAT" + pixels, b"IEND"]))


def png(picture: Picture, palette: bytes, first_is_clear: bool = False) -> bytes:
    return png_of(len(picture[0]), 3, list(map(bytes, picture)), b"PLTE" + palette, *[b"tRNS\0"] * first_is_clear)


def painting_png(painting: Painting) -> bytes:
    return png_of(len(painting[0]), 6, list(map(b"".join, painting)))
