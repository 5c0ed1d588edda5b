"""Levels for beam-msx's tests, and a second opinion on what they show."""

import json
import math
import random
import struct
import zlib
from fractions import Fraction

from reference import read_png, write_png
from support import ROOT, ToolTest

ART = ROOT / "testdata/msx/art"
# Colours are numbers here. 0 is clear, and the first colour stands for the sky too.
LEVELS = [(0, 0, 1), (7, 7, 7), (7, 0, 0), (0, 6, 0), (2, 2, 7), (7, 7, 0), (0, 5, 5), (4, 2, 0), (3, 3, 3)]
COLOURS = [tuple(level * 255 // 7 for level in colour) for colour in LEVELS]


def picture(rows):
    return write_png(rows, palette=COLOURS, extra=b"\0\0\0\1tRNS\0" + struct.pack(">I", zlib.crc32(b"tRNS\0")))


def disc(colour, size=16):
    """`colour` is a number, or gives one for each row."""
    middle = (size - 1) / 2
    return [[(colour(y) if callable(colour) else colour) * (math.hypot(x - middle, y - middle) < size / 2) for x in range(size)]
            for y in range(size)]


def rough_tiles(seed, count, size):
    generator = random.Random(seed)
    return [[[int(x < edge if number % 2 else x > edge) for x in range(size)]
             for edge in [generator.randrange(size) for _ in range(size)]] for number in range(count)]


class Level:
    """A foreground of random tiles. Sprites are added back to front."""

    def __init__(self, columns=24, rows=12, size=16, tiles=None, seed=1, fill=0.4, **properties):
        generator = random.Random(seed)
        self.size, self.tiles = size, tiles or rough_tiles(seed, 4, size)
        self.cells = [[generator.randrange(len(self.tiles)) + 1 if generator.random() < fill else 0 for _ in range(columns)]
                      for _ in range(rows)]
        self.properties = {"camera_speed": 2, **properties}
        self.sprites, self.more = [], ""

    def add(self, art, x, y, factor="0.5", factor_y="1", attributes="", wrap=None):
        """Each has a layer of its own, which `wrap` is a property of."""
        self.sprites.append((art, x, y, factor, factor_y, attributes, wrap))
        return self

    def add_usual(self):
        for number in range(10):
            y = (2, 10, 36, 44, 76, 100, 108, 134, 142, 180)[number]
            art = disc(lambda row: 2 + (row // 4 + number) % 5)
            self.add(art, number // 2 * 59 + number % 2 * 7, y, ("0.5", "0.25", "0.3")[number % 3], "0")
        return self

    def save(self, folder, name="a"):
        def image(suffix, rows):
            (folder / f"{name}-{suffix}.png").write_bytes(picture(rows))
            return f'<image source="{name}-{suffix}.png" width="{len(rows[0])}" height="{len(rows)}"/>'

        sheet = [[pixel for tile in self.tiles for pixel in tile[y]] for y in range(self.size)]
        size, tile = f'width="{len(self.cells[0])}" height="{len(self.cells)}"', f'tilewidth="{self.size}" tileheight="{self.size}"'
        sky = bytes(COLOURS[0]).hex()
        text = f'<map version="1.8" orientation="orthogonal" {size} {tile} backgroundcolor="#{sky}">\n<properties>'
        text += "".join(f'<property name="{key}" value="{value}"/>' for key, value in self.properties.items())
        text += f'</properties>\n<tileset firstgid="1" name="rocks" {tile}>{image("tiles", sheet)}</tileset>\n'
        layers = ""
        for number, (art, x, y, factor, factor_y, attributes, wrap) in enumerate(self.sprites, 1):
            text += (f'<tileset firstgid="{1000 + number}" name="s{number}" tilewidth="{len(art[0])}" tileheight="{len(art)}">'
                     f"{image(number, art)}</tileset>\n")
            box = "" if "width" in attributes else f'width="{len(art[0])}" height="{len(art)}"'
            more = "" if wrap is None else f'<properties><property name="wrap" value="{str(wrap).lower()}"/></properties>'
            layers += (f'<objectgroup name="far" parallaxx="{factor}" parallaxy="{factor_y}">{more}<object id="{number}" '
                       f'gid="{1000 + number}" x="{x}" y="{y + len(art)}" {box} {attributes}/></objectgroup>\n')
        cells = ",\n".join(",".join(map(str, row)) for row in self.cells)
        text += f'{layers}<layer name="ground" {size}><data encoding="csv">{cells}</data></layer>\n{self.more}</map>\n'
        (folder / f"{name}.tmx").write_text(text, encoding="utf-8")
        return f"{name}.tmx"

    def show(self, left, top=0, lines=192):
        """The plain composite, as a row of bytes for each line."""
        screen = [bytearray(256) for _ in range(lines)]
        for art, x, y, factor, factor_y, _, wrap in self.sprites:
            wraps = -len(art[0]) < x < 272 and len(art[0]) <= 272 if wrap is None else wrap
            for row, pixels in enumerate(art, y - math.floor(top * Fraction(factor_y))):
                for column, pixel in enumerate(pixels, x - math.floor(left * Fraction(factor))):
                    if pixel and 0 <= row < lines and column % 272 < 256 and (wraps or 0 <= column < 256):
                        screen[row][column % 272] = pixel
        for y, line in enumerate(screen, top):
            cells = self.cells[y // self.size] if y // self.size < len(self.cells) else []
            for column in range(left // self.size, min((left + 255) // self.size + 1, len(cells))):
                pixels = self.tiles[cells[column] - 1][y % self.size] if cells[column] else []
                for x, pixel in enumerate(pixels, column * self.size):
                    if pixel and 0 <= x - left < 256:
                        line[x - left] = pixel
        return screen


def numbered(png):
    """A preview in this file's colour numbers; 255 for any other colour."""
    width = struct.unpack_from(">I", png, 16)[0]
    at = png.index(b"PLTE")
    palette = list(zip(*[iter(png[at + 4:at + 4 + struct.unpack_from(">I", png, at - 4)[0]])] * 3))
    numbers = [COLOURS.index(colour) if colour in COLOURS else 255 for colour in palette]
    return [bytearray(numbers[pixel[0]] for pixel in row[:width]) for row in read_png(png)[0]]


class MsxTest(ToolTest):
    tool = "msx"

    def make(self, level, *options):
        """Converts to a.json, and returns the messages."""
        return self.convert(level.save(self.folder), "-o", "a.json", *options).messages

    def edit(self, name, old, new):
        text = self.get(name).decode()
        self.assertIn(old, text)
        self.put(name, text.replace(old, new, 1))

    def report(self, *arguments, asset="a.json"):
        return json.loads(self.beam("verify", "--json", asset, *arguments).stdout)

    def layout(self, asset="a.json"):
        return json.loads(self.get(asset))["layout"]

    def frame(self, number, asset="a.json"):
        return numbered(self.beam("preview", asset, "--frame", str(number), "-o", "png:-").stdout)

    def refuse_level(self, reason, level, *options, status=1):
        return self.refuse(reason, "convert", level.save(self.folder), "-o", "a.json", *options, status=status)
