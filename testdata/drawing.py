"""What the scripts that draw our art share."""

import struct
import zlib

Picture = list[list[int]]  # rows of palette indices


def png(picture: Picture, palette: bytes, first_is_clear: bool = False) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = struct.pack(">IIBBBBB", len(picture[0]), len(picture), 8, 3, 0, 0, 0)
    pixels = zlib.compress(b"".join(bytes([0, *row]) for row in picture), 9)
    chunks = [b"IHDR" + header, b"PLTE" + palette, *[b"tRNS\0"] * first_is_clear, b"IDAT" + pixels, b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))
