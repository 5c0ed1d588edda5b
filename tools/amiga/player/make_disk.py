"""Puts a program on a disk that boot.s starts: make_disk.py BOOT PROGRAM OUT.adf. Licence: 0BSD.

The program begins with a bra.w over a long: the bytes of chip RAM that it needs, with its own.
"""

import struct
import sys
from pathlib import Path

SECTOR, BOOT_BYTES, DISK_BYTES, ROOT_BLOCK = 512, 1024, 901120, 880


def main(boot: str, program: str, output: str) -> None:
    content = Path(program).read_bytes()
    size = -(-len(content) // SECTOR) * SECTOR
    block = bytearray((b"DOS\0" + struct.pack(">2I", 0, ROOT_BLOCK) + Path(boot).read_bytes()).ljust(BOOT_BYTES, b"\0"))
    struct.pack_into(">2I", block, 16, size, max(size, int.from_bytes(content[4:8], "big")))  # boot_load and boot_need
    # With end-around carry, the block's longs must add up to $FFFFFFFF.
    struct.pack_into(">I", block, 4, -sum(struct.unpack(">256I", block)) % 0xFFFFFFFF)
    Path(output).write_bytes((block + content).ljust(DISK_BYTES, b"\0"))


if __name__ == "__main__":
    main(*sys.argv[1:])
