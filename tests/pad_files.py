"""Writers of SpritePad and CharPad files, for the tests of their readers."""

import struct

PER_PROJECT, PER_TILE, PER_CHARACTER = range(3)
HIRES, MULTICOLOUR, ECM, HIRES_BITMAP, MULTICOLOUR_BITMAP = range(5)
SPRITE_COLOURS = 6, 9, 13
REGISTERS = 9, 12, 14, 6


def words(numbers):
    return struct.pack(f"<{len(numbers)}H", *numbers)


def animation_tables(animations, pack):
    """An animation is its first frame, its last and its flags."""
    firsts, lasts, flags = zip(*animations) if animations else ((), (), ())
    return pack(firsts) + pack(lasts) + bytes([4] * len(flags)) + bytes(flags)


def spritepad(version, sprites, animations=(), tiles=(), tile_size=(0, 0), tile_animations=(), distances=(1, 1)):
    """Version 0 has no signature. A sprite is 64 bytes, and a tile is its attribute and then its sprites."""
    colours, data = bytes(SPRITE_COLOURS), b"".join(sprites)
    if version == 0:
        return colours + data
    if version == 1:
        animations = animations or [(0, 0, 0)]
        return b"SPD\1" + bytes([len(sprites) - 1, len(animations) - 1]) + colours + data + animation_tables(animations, bytes)
    flags = bool(tiles) | bool(animations) << 1 | bool(tile_animations) << 2
    counts = words([len(animations)]) if version == 2 else bytes(max(len(each) - 1, 0) for each in (animations, tile_animations))
    return b"".join([
        b"SPD", bytes([version, flags]), words([len(sprites), len(tiles)]), counts, bytes(tile_size), colours,
        struct.pack("<hh", *distances) * (version >= 4), data, *(words(tile[1:]) for tile in tiles),
        bytes(tile[0] for tile in tiles) * (version >= 3), (bytes(len(tiles)) + b"name\0" * len(tiles)) * (version >= 5),
        animation_tables(animations, words), animation_tables(tile_animations, words)])


def charpad(version, characters, rows, mode=HIRES, colouring=PER_PROJECT, colours=((1, 2, 3),), tiles=(), tile_size=(1, 1),
            expanded=False, four_colours=False):
    """`rows` are the map. `colours` has colour RAM and the screen's low and high nibbles, for each of what the colouring names."""
    count, cells = len(characters) // 8, [cell for tile in tiles for cell in tile]
    places, map_size = [place for row in rows for place in row], words([len(rows[0]), len(rows)])
    first = colours[0] if colouring == PER_PROJECT else (3, 8, 7)

    def entry(ram, low, high, whole=False):
        if four_colours:
            return bytes([high, 0, 0, low] if mode == HIRES_BITMAP else [0, high, low, ram])
        return bytes([ram, low, high] if whole or mode == MULTICOLOUR_BITMAP else [low, high] if mode == HIRES_BITMAP else [ram])

    def attributes(size, are_coloured):
        return bytes(0x50 | (colours[at][0] if are_coloured else 0) for at in range(size))

    table = b"".join(entry(*each) for each in colours)
    start = b"CTM" + bytes([version])
    old_colours = bytes([*REGISTERS[:4 if version == 7 else 3], first[0], colouring])
    tile_data, tile_colours = words(cells) * (not expanded), table * (colouring == PER_TILE)
    if version == 4:
        return b"".join([start, old_colours, bytes([mode]), words([count - 1]), bytes([len(tiles) - 1, *tile_size]), map_size,
                         bytes([expanded, 0, 0, 0, 0]), characters, attributes(count, False), tile_data,
                         attributes(len(cells), colouring == PER_CHARACTER), tile_colours, bytes(places)])
    if version == 5:
        return b"".join([start, old_colours, bytes([bool(tiles) | expanded << 1 | mode << 2]),
                         words([count - 1, max(len(tiles) - 1, 0)]), bytes(tile_size), map_size, characters,
                         attributes(count, colouring == PER_CHARACTER), tile_data, tile_colours, words(places)])
    blocks = [words([count - 1]) + characters, attributes(count, colouring == PER_CHARACTER and version < 8)]
    blocks += [table] * (colouring == PER_CHARACTER and version >= 8)
    if tiles:
        blocks += [words([len(tiles) - 1]) + bytes(tile_size) + tile_data, *[table] * (colouring == PER_TILE),
                   bytes(len(tiles)), b"name\0" * len(tiles)]
    blocks.append(map_size + words(places))
    if version < 8:
        header = old_colours + bytes([mode | bool(tiles) << 1] if version == 6 else [mode, bool(tiles)])
    else:
        header = bytes([mode, colouring, bool(tiles), *[40, 0, 25, 0, 0] * (version == 9), *REGISTERS]) + entry(*first, True)
    return start + header + b"".join(bytes([0xda, 0xb0 + number]) + block for number, block in enumerate(blocks))


def spritepad_samples():
    """One of each version, with all that it can hold."""
    sprites = [bytes(range(63)) + bytes([attribute]) for attribute in (0x92, 0x01, 0x85)]
    return [spritepad(version, sprites, [(0, 2, 0x80)], [(0x10, 0, 2), (0, 2, 1)], (2, 1), [(0, 1, 0x80)] * (version > 2))
            for version in range(6)]


def charpad_samples():
    return [charpad(version, bytes(range(32)), [[0, 1], [1, 1]], MULTICOLOUR, colouring, [(9, 2, 3)] * (2 * colouring),
                    [(0, 1), (3, 2)], (2, 1))
            for version in range(4, 10) for colouring in (PER_TILE, PER_CHARACTER)]
