"""SpritePad and CharPad projects as art."""

import itertools
import json
import random
import re

from character_art import show_characters
from cli import test_formats
from pad_files import (ECM, HIRES, HIRES_BITMAP, MULTICOLOUR, MULTICOLOUR_BITMAP, PER_CHARACTER, PER_PROJECT, PER_TILE, REGISTERS,
                       SPRITE_COLOURS, charpad, charpad_samples, spritepad, spritepad_samples)
from picture_files import tga
from reference import COLODORE, png_indices, show
from sprite_art import draw_sprite, show_frames

OVERLAID, WIDE, TALL, MULTI = 0x10, 0x20, 0x40, 0x80


def sprites_with(*attributes):
    dice = random.Random(1)
    return [dice.randbytes(63) + bytes([attribute]) for attribute in attributes]


def frame_of(*layers):
    """Each layer is a row of sprites, and the last lies in front."""
    frame = [[None] * 24 * len(layers[0]) for _ in range(21)]
    for layer in layers:
        for at, sprite in enumerate(layer):
            draw_sprite(frame, sprite, sprite[63], SPRITE_COLOURS[1:], 24 * at)
    return frame


def as_rgba(rows):
    return [[test_formats.CLEAR if colour is None else (*COLODORE[colour], 255) for colour in row] for row in rows]


class SpritePad(test_formats.FormatTest):
    def frames(self, file, *options):
        self.said = self.beam("sprites", self.put("a.spd", file), *options, "-o", "a.json", "-o", "a.bin", "-o", "a.inc").messages
        self.layout = json.loads(self.get("a.json"))["layout"]
        return show_frames(self.get("a.bin"), self.layout)

    def tags(self):
        found = re.findall(r"TAG_ANIMATION_(\d+)_FIRST = (\d+)\n.*FRAMES = (\d+)", self.get("a.inc").decode())
        return [tuple(map(int, tag)) for tag in found]

    def test_every_version_with_an_overlay(self):
        a, b, c, d = sprites = sprites_with(MULTI | 2, MULTI | OVERLAID | 5, 1, 7)
        for version in range(6):
            with self.subTest(version):
                self.assertEqual(self.frames(spritepad(version, sprites)), [frame_of([a]), frame_of([b], [c]), frame_of([d])])
                self.assertEqual(self.tags(), [])
                self.beam("verify", "a.json")

    def test_one_sprite(self):
        for version, attribute in itertools.product((0, 1, 5), (3, MULTI | OVERLAID | 3)):
            sprites = sprites_with(attribute)
            self.assertEqual(self.frames(spritepad(version, sprites)), [frame_of(sprites)])

    def test_a_solid_sprite_is_not_taken_as_clear(self):
        sprites = [b"\xff" * 63 + b"\2"]
        self.assertEqual(self.frames(spritepad(1, sprites)), [frame_of(sprites)])

    def test_overlays_at_a_distance(self):
        a, b, c, d = sprites = sprites_with(OVERLAID | 1, OVERLAID | 2, 3, 4)
        self.assertEqual(self.frames(spritepad(5, sprites, distances=(2, 1))), [frame_of([a], [c]), frame_of([b], [d])])
        self.assertEqual(self.frames(spritepad(4, sprites[::-1], distances=(-2, 1))), [frame_of([b], [d]), frame_of([a], [c])])
        self.assertEqual(self.frames(spritepad(5, sprites)), [frame_of([a], [b]), frame_of([b], [c]), frame_of([d])])

    def test_animations_count_frames(self):
        sprites = sprites_with(OVERLAID | 1, 2, OVERLAID | 1, 2, 3, 4)
        animations = [(0, 2, 0x80), (5, 4, 0x90), (1, 1, 0x80), (4, 200, 0x80), (0, 0, 0)]
        for version in range(1, 6):
            self.frames(spritepad(version, sprites, animations))
            self.assertEqual(self.tags(), [(0, 0, 2), (1, 2, 2), (3, 2, 2)] + [(4, 0, 1)] * (version > 3))
        self.assertEqual(self.frames(spritepad(5, sprites, animations), "--frames", "animation_1"),
                         [frame_of([sprite]) for sprite in sprites[4:]])

    def test_tiles(self):
        a, b, c = sprites = sprites_with(MULTI | 2, MULTI | 4, 1)
        tiles = [(0, 1, 0), (OVERLAID, 0, 0), (0, 2, 2)]
        for version in range(2, 6):
            file = spritepad(version, sprites, [(0, 0, 0x80)], tiles, (2, 1), [(1, 2, 0x80)] * (version > 2))
            self.assertEqual(len(self.frames(file)), 3)
            self.assertIn("--layers tiles", self.said)
            rest = [frame_of([a, a], [c, c])] if version > 2 else [frame_of([a, a]), frame_of([c, c])]
            self.assertEqual(self.frames(file, "--layers", "tiles"), [frame_of([b, a]), *rest])
            self.assertEqual(self.tags(), [(0, 1, 1)] * (version > 2))

    def test_expanded_sprites(self):
        sprites = sprites_with(WIDE | 1, TALL | 2, 3)
        wide, tall, plain = stored = [frame_of([sprite]) for sprite in sprites]
        blank = [[None] * 48] * 21
        self.assertEqual(self.frames(spritepad(5, sprites)),
                         [[[pixel for pixel in row for _ in "ab"] for row in wide] + blank,
                          [row + [None] * 24 for row in tall for _ in "ab"], [row + [None] * 24 for row in plain] + blank])
        self.assertIn("--layers unexpanded", self.said)
        self.assertEqual(self.frames(spritepad(5, sprites), "--layers", "unexpanded"), stored)
        self.assertEqual(self.frames(spritepad(0, sprites + sprites[2:] * 2)), stored + [plain] * 2)

    def test_the_registers_can_be_kept(self):
        file = spritepad(5, sprites_with(MULTI | 2))
        self.frames(file, "--verbose")
        self.frames(file, *re.search(r"--colours \S+", self.said)[0].split())
        self.assertEqual(self.get("a.bin")[:63], file[20:83])
        self.assertEqual((self.layout["d025"], self.layout["d026"]), SPRITE_COLOURS[1:])

    def test_another_tool_reads_it(self):
        sprites = sprites_with(0, 1)
        self.assertEqual(self.frame(spritepad(0, sprites), "--frames", "1"), as_rgba(frame_of(sprites[1:])))

    def test_what_only_has_the_old_size_is_not_taken(self):
        self.assert_unread("is not a PNG", b"\x10" + bytes(66))
        self.assert_unread("is not a PNG", bytes(3) + b"\xff" * 128)
        self.assert_unread("is not a PNG", bytes(3))
        picture = [[(7, 7, 7, 255)] * 7] * 7
        file = tga(picture, grey=True, depth=8)
        self.assertEqual(self.decode(file.ljust(131, b"\0")), picture)

    def test_damage(self):
        for file in spritepad_samples()[1:]:
            self.decode(file)
            for size in *range(4, 24), *range(len(file) - 40, len(file)):
                self.assert_unread("SpritePad file is cut short", file[:size])
        self.assert_unread("version 6", spritepad(6, sprites_with(1)))
        self.assert_unread("has no sprites", spritepad(5, []))
        for reason, tiles, size in (("tile 0 has sprite 1", [(0, 1)], (1, 1)), ("no pixels", [(0,)], (0, 0)),
                                    ("3 frames of 6120x5355 are past the limit", [[0] * 65026] * 3, (255, 255))):
            self.put("a.spd", spritepad(5, sprites_with(1), tiles=tiles, tile_size=size))
            self.refuse(reason, "sprites", "a.spd", "--layers", "tiles", "-o", "a.bin")


def show_cells(mode, characters, cells, columns):
    """A cell is a character and its three colours."""
    codes, colours = zip(*cells)
    ram = [own[0] for own in colours]
    if mode < HIRES_BITMAP:
        return show_characters(("hires", "mixed", "ecm")[mode], characters, codes, ram, REGISTERS[:(1, 3, 4)[mode]], columns)
    bitmap = b"".join(characters[8 * code:][:8] for code in codes)
    screen = [high << 4 | low for _, low, high in colours]
    return show(bitmap, screen, ram if mode == MULTICOLOUR_BITMAP else None, REGISTERS[0], columns)


def random_project(version, mode, colouring, has_tiles, expanded=False, inks=range(16), **more):
    """Returns the file and its map's picture."""
    dice = random.Random(version)
    count = 18 if expanded else 256
    characters = dice.randbytes(8 * count)
    width, height = (3, 2) if has_tiles else (1, 1)
    cells = range(count) if expanded or not has_tiles else dice.choices(range(count), k=18)
    tiles = [cells[at:at + width * height] for at in range(0, len(cells), width * height)]
    rows = [dice.choices(range(len(tiles)), k=4) for _ in range(3)]
    colours = [dice.choices(inks, k=3) for _ in range((1, len(tiles), count)[colouring])]

    def cell(x, y):
        tile = rows[y // height][x // width]
        place = (tile * height + y % height) * width + x % width
        return cells[place], colours[(0, tile, place if version == 4 else cells[place])[colouring]]

    return (charpad(version, characters, rows, mode, colouring, colours, tiles * has_tiles, (width, height), expanded, **more),
            show_cells(mode, characters, [cell(x, y) for y in range(3 * height) for x in range(4 * width)], 4 * width))


class CharPad(test_formats.FormatTest):
    def characters(self, file, *options):
        self.said = self.beam("characters", self.put("a.ctm", file), "--effort", "fast", *options, "-o", "a.json",
                              "-o", "a.chr").messages
        return png_indices(self.beam("preview", "a.json", "-o", "png:-").stdout)

    def assert_read(self, *arguments, **options):
        with self.subTest(f"{arguments} {options}"):
            file, picture = random_project(*arguments, **options)
            self.assert_same_picture(self.decode(file), as_rgba(picture))

    def test_every_version_mode_and_colouring(self):
        for version, modes in (4, 2), (5, 2), (6, 2), (7, 3), (8, 5), (82, 5), (9, 5):
            for mode, colouring in itertools.product(range(modes), range(3)):
                self.assert_read(version, mode, colouring, True)
                if version > 4 and colouring != PER_TILE:
                    self.assert_read(version, mode, colouring, False)
                if version < 6:
                    self.assert_read(version, mode, colouring, True, expanded=True)
                if version == 8:
                    self.assert_read(version, mode, colouring, True, four_colours=True)

    def test_it_converts_with_no_option_and_its_registers_can_be_kept(self):
        for mode, count in (HIRES, 1), (MULTICOLOUR, 3), (ECM, 4):
            file, picture = random_project(9, mode, PER_CHARACTER, True, inks=(1, 2, 10, 13))
            self.assert_same_picture(self.characters(file, "--verbose"), picture)
            self.beam("verify", "a.json")
            self.assert_same_picture(self.characters(file, *re.search(r"--mode \w+ --colours \S+", self.said)[0].split()), picture)
            layout = json.loads(self.get("a.json"))["layout"]
            self.assertEqual(tuple(layout[f"d02{at + 1}"] for at in range(count)), REGISTERS[:count])

    def test_a_bitmap_project_converts(self):
        file, picture = random_project(8, MULTICOLOUR_BITMAP, PER_CHARACTER, True)
        self.assert_converts_to(picture, self.put("a.ctm", file))

    def test_a_font_keeps_its_order(self):
        font = random.Random(1).randbytes(8 * 37)
        file = charpad(7, font, [[0] * 40] * 25)
        self.characters(file)
        self.assertIn("nothing is drawn on its map; --layers characters", self.said)
        self.characters(file, "--layers", "characters", "--order", "cells", "--colours", "9")
        self.assertEqual(self.get("a.chr"), font)
        self.beam("verify", "a.json")

    def test_tiles_and_the_characters_that_they_colour(self):
        characters = random.Random(1).randbytes(8 * 4)
        red, green, unused = (10, 0, 0), (13, 0, 0), (3, 0, 0)
        file = charpad(8, characters, [[1]], MULTICOLOUR, PER_TILE, [red, green], [(2, 0), (1, 2)], (2, 1))
        self.assert_same_picture(self.characters(file, "--layers", "tiles"),
                                 show_cells(MULTICOLOUR, characters, [(2, red), (0, red), (1, green), (2, green)], 2))
        self.assert_same_picture(self.characters(file, "--layers", "characters"),
                                 show_cells(MULTICOLOUR, characters, list(enumerate([red, green, red, unused])), 1))

    def test_one_layer_is_read(self):
        self.put("a.ctm", random_project(9, HIRES, PER_PROJECT, False)[0])
        self.refuse('only "map", "characters"\n', "characters", "a.ctm", "--layers", "tiles", "-o", "a.bin")
        for option in ("--layers", "map,characters"), ("--without-layers", "map"):
            self.refuse("choose one with --layers", "characters", "a.ctm", *option, "-o", "a.bin")

    def test_damage(self):
        for file in charpad_samples():
            self.decode(file)
            for size in range(4, len(file), 3):
                self.assert_unread("CharPad file is cut short", file[:size])
        blank = bytes(8)
        for reason, file in (("version 3", b"CTM\3" + bytes(40)), ("version 10", charpad(10, blank, [[0]])),
                             ("display mode 3", charpad(7, blank, [[0]], mode=3)),
                             ("colouring method 3", charpad(9, blank, [[0]], colouring=3)),
                             ("a block is not where", charpad(9, blank, [[0]]).replace(b"\xda\xb1", b"\xda\xb2")),
                             ("has character 1 at 1,0", charpad(5, blank, [[0, 1]])),
                             ("tile 1 has character 7", charpad(6, blank, [[0]], tiles=[[0], [7]])),
                             ("tiles have no cells", charpad(6, blank, [[0]], tiles=[[]], tile_size=(0, 1))),
                             ("has no map", charpad(9, blank, [[]])),
                             ("20400x20400; the limits", charpad(9, blank, [[0] * 10] * 10, tiles=[[0] * 65025],
                                                                 tile_size=(255, 255)))):
            self.assert_unread(reason, file)
