"""What the tests of beam-amiga share. A picture here is rows of codes from 0 to 3, or of RGB."""

import hashlib
import json
import random
import struct
import subprocess

from reference import chunk, png_indices, read_png, write_png
from support import BUILD, ToolTest, program

PALETTE = [(0x11, 0x22, 0x44), (0xff, 0x55, 0x00), (0x33, 0xcc, 0x66), (0x88, 0x99, 0xff)]


def noise(seed, width, height):
    generator = random.Random(seed)
    return [generator.choices(range(4), k=width) for _ in range(height)]


def scenery(seed, width, height):
    """Lines of runs that drift, with plain, sparse, repeating and noisy stretches."""
    generator = random.Random(seed)
    rows = []
    while len(rows) < height:
        row, codes, run = [], generator.sample(range(4), generator.randint(1, 4)), generator.choice((1, 4, 30, 90))
        while len(row) < width:
            row += [generator.choice(codes)] * generator.randint(1, run) + [0] * generator.choice((0, 0, 0, run))
        row = (row[:generator.choice((32, 48, width, width))] * width)[:width]
        drift = generator.randint(-2, 2)
        rows += [row[step * drift:] + row[:step * drift] for step in range(generator.randint(1, 6))]
    return rows[:height]


def plains(seed, width, height):
    """Scenery between runs of lines that are one colour, or a dither of two."""
    generator = random.Random(seed)
    rows = []
    while len(rows) < height:
        rows += [(generator.choices(range(4), k=2) * width)[:width] for _ in range(generator.choice((2, 15, 40)))]
        rows += scenery(generator.random(), width, generator.randint(1, 20))
    return rows[:height]


def layer_png(codes, palette=PALETTE):
    return write_png(codes, palette=palette, extra=chunk(b"tRNS", b"\0"))


def from_ink(ink):
    return tuple(17 * (ink >> shift & 15) for shift in (8, 4, 0))


def in_colour(codes, palette=PALETTE):
    return [[palette[code] for code in row] for row in codes]


def with_changing_colours(seed, codes):
    """Returns RGBA for the file, and RGB as it should show."""
    generator, palette, shown = random.Random(seed), [(0, 0, 0), *PALETTE[1:]], []
    for row in codes:
        for code in generator.sample((1, 2, 3), generator.choice((0, 0, 1, 3))):
            palette[code] = tuple(17 * generator.randrange(1, 16) for _ in range(3))
        shown.append([palette[code] for code in row])
    return write_png([[(*rgb, 255 * any(rgb)) for rgb in row] for row in shown], kind=6), shown


def scrolled(rows, position, width):
    return [[row[(position + x) % len(row)] for x in range(width)] for row in rows]


def rgb_of(png):
    return [[pixel[:3] for pixel in row] for row in read_png(png)[1]]


def instructions(chip, layout):
    """The offsets and words of the lines' part of a list."""
    return [(at, *struct.unpack_from(">HH", chip, at)) for at in range(124, layout["list_bytes"] - 12, 4)]


class AmigaTest(ToolTest):
    tool = "amiga"

    def make(self, art, *options):
        """Converts codes or a file's bytes to a.json, and returns what verify reports."""
        self.put("a.png", layer_png(art) if isinstance(art, list) else art)
        self.notes = self.beam("convert", "a.png", "-o", "a.json", "--packer", "none", *options).messages
        return json.loads(self.beam("verify", "--json", "a.json").stdout)

    def layout(self):
        return json.loads(self.get("a.json"))["layout"]

    def preview(self, frame=0):
        return rgb_of(self.beam("preview", "a.json", "--frame", str(frame), "-o", "png:-").stdout)

    def preview_codes(self, frame=0):
        return png_indices(self.beam("preview", "a.json", "--frame", str(frame), "-o", "png:-").stdout)

    def decode(self, file):
        """The RGB that the readers find in a picture."""
        lines = self.run_program(BUILD / "tests/dump_picture", stdin=file).stdout.decode().splitlines()
        return [[tuple(bytes.fromhex(word[2:])) for word in line.split()] for line in lines]

    def replace_buffer(self, name, data):
        """Edits a.json as someone would who also mends its checksums."""
        manifest = json.loads(self.get("a.json"))
        entry = next(entry for entry in manifest["files"] if entry["buffer"] == name)
        entry.update(raw_bytes=len(data), packed_bytes=len(data), sha256=hashlib.sha256(data).hexdigest())
        self.put(entry["file"], bytes(data))
        self.put("a.json", json.dumps(manifest))

    def status_of(self, *arguments):
        """It may fail, but not crash."""
        status = subprocess.run([program(self.tool), *arguments], cwd=self.folder, capture_output=True, timeout=60).returncode
        self.assertIn(status, (0, 1))
        return status
