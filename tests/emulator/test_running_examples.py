"""Each example in its emulator: with its own art, and then made again in the same folder with other art."""

from xml.etree import ElementTree

from amiga_support import from_ink, rgb_of, scrolled
from emulator import test_amiga, test_c64, test_msx, test_plus4, test_zx
from emulator.shots import ShotTest, as_numbers
from example_projects import OTHER_ART, ExampleTest
from plus4_reference import TED
from reference import COLODORE, png_indices
from zx_reference import compose, viaduct


def paint(picture, part, left, top):
    for y, row in enumerate(part, top):
        for x, colour in enumerate(row, left):
            if colour is not None:
                picture[y][x] = colour


class Example(ExampleTest):
    def each_art(self, name):
        """Yields the other art, or None for the example's own, and the program."""
        self.copy_example(name)
        yield None, self.make()
        for art in OTHER_ART[name]():
            self.replace_art(art)
            yield art, self.make()


class C64(Example, test_c64.ViceTest):
    def test_both_slides_are_shown(self):
        for _, program in self.each_art("c64"):
            for name, frame in ("lighthouse", 150), ("planet", 380):
                art = png_indices(self.get(f"art/{name}.png"))
                self.assert_vice_shows(program, art, self.asset(name)["layout"]["border"], frame)


class C64Level(Example, ShotTest):
    def own_art(self):
        """Index 0 is clear, and the colours follow it."""
        tiles, walker = ([[index - 1 if index else None for index in row] for row in png_indices(self.get(f"art/{name}.png"))]
                         for name in ("tiles", "walker"))
        level = [[14] * 1280 for _ in range(200)]
        for layer in ElementTree.fromstring(self.get("art/meadow.tmx")).iter("data"):
            for cell, tile in enumerate(map(int, layer.text.split(","))):
                if tile:
                    top, left = (8 * part for part in divmod(tile - 1, 16))
                    paint(level, [row[left:left + 8] for row in tiles[top:top + 8]], cell % 160 * 8, cell // 160 * 8)
        return level, [[row[left:left + 24] for row in walker] for left in range(0, 96, 24)]

    def screen(self, level, strides, time):
        """The whole shot, so many frames after the first."""
        last = len(level[0]) - 24
        turns, walked = divmod(time, last)
        place = last - walked if turns % 2 else walked
        camera = min(max(place - 140, 0), len(level[0]) - 304)
        view = [row[camera:camera + 304] for row in level]
        stride = time // 4 % len(strides)
        paint(view, [row[::-1 if turns % 2 else 1] for row in strides[stride]], place - camera, 147)
        return [[0] * 384] * 35 + [[0] * 39 + row + [0] * 41 for row in view] + [[0] * 384] * 37

    def assert_strolls(self, program, art, *spans):
        opening = as_numbers(self.shoot("c64", program, range(1, 30)), COLODORE)
        first = self.screen(*art, 0)
        self.assertTrue(first in opening)
        start = 1 + opening.index(first)
        self.assert_same_picture(opening[start - 2], [[0] * 384] * 272)
        for span in spans:
            shots = self.film("c64", program, range(start + span.start, start + span.stop))
            wrong = [time for time, shot in zip(span, shots, strict=True)
                     if as_numbers([shot], COLODORE) != [self.screen(*art, time)]]
            self.assertEqual(wrong, [])

    def test_every_frame_is_the_art(self):
        """The spans cover where the view starts and stops, and the turns. A short level goes there and back, and on."""
        spans = {1280: [range(135, 175), range(1095, 1125), range(1250, 1262), range(1390, 1420)],
                 344: [range(130, 510), range(635, 645), range(775, 800)], 2048: [range(1865, 1890)]}
        for art, program in self.each_art("c64-level"):
            art = art or self.own_art()
            self.assert_strolls(program, art, *spans[len(art[0][0])])


class AmigaExample(Example, test_amiga.EmulatorTest):
    def layout(self):
        return self.asset("range")["layout"]

    def art(self, name):
        """RGB, with None where it is clear."""
        file = self.get(f"art/{name}.png")
        return [[rgb if index else None for rgb, index in zip(*rows)] for rows in zip(rgb_of(file), png_indices(file))]

    def backdrop(self, position, colours):
        """The layer in a window whose lines have these colours."""
        width = self.layout()["diwstop"] % 256 + 256 - self.layout()["diwstrt"] % 256
        picture = [[colour] * width for colour in colours]
        paint(picture, scrolled(self.art("range"), position, width), 0, 0)
        return picture

    def swarm(self, frame, bobs):
        """What examples/amiga shows, by the rules that its source states."""
        def to_and_fro(place, speed, last, steps):
            for _ in range(steps):
                place, speed = (place + speed, speed) if 0 <= place + speed <= last else (place, -speed)
            return place, speed

        sheet, level = self.art("sheet"), self.get("art/level.txt").split()
        halves = sum(to_and_fro(0, 1, 960, step)[1] for step in range(frame - 3))
        picture = self.backdrop(halves // 2, [self.colour0()] * 240)
        tiles = [[sheet[y % 16][level[y // 16][x // 16] % 16 * 16 + x % 16] for x in range(1280)] for y in range(224)]
        paint(picture, scrolled(tiles, to_and_fro(0, 1, 960, frame)[0] + 1, 288), 0, 0)
        for bob in range(bobs):
            x, _ = to_and_fro(37 * bob % 256, 1 + bob % 4, 256, frame)
            y, _ = to_and_fro(53 * bob % 192, 1 + bob // 4 % 2, 192, frame)
            paint(picture, [row[bob % 4 * 32:][:32] for row in sheet[16:48]], x, y)
        paint(picture, sheet[48:], 0, 224)
        return picture

    def colour0(self):
        return from_ink(int.from_bytes(self.get("build/range.palette.bin")[:2], "big"))

    def assert_swarms(self, disk, frames, bobs=12):
        for frame, shot in zip(frames, self.shots(frames, disk), strict=True):
            with self.subTest(frame=frame):
                self.assert_same_picture(shot, self.swarm(frame, bobs))
        self.assertEqual(self.get("ram")[0xf8:0xfc], bytes(4), "frames were dropped")

    def assert_drifts(self, disk):
        """examples/amiga-c gains a 256th of a pixel a frame in speed, and the screen is two frames behind."""
        last_line, frames = self.layout()["lines"] - 1, range(40, 121, 80)
        shades = [0x127, 0x138, 0x249, 0x35a, 0x46b, 0x57c, 0x78c, 0x99c, 0xbab, 0xdba, 0xeca, 0xfda]
        for frame, shot in zip(frames, self.shots(frames, disk), strict=True):
            sky = [from_ink(shades[min(y, last_line, 95) // 8]) for y in range(len(shot))]
            picture = self.backdrop(sum(range(frame - 1)) // 256, sky)
            paint(picture, self.art("bridge"), 0, 0)
            self.assert_same_picture(shot, picture)


class Amiga(AmigaExample):
    def test_the_swarm_is_exact_and_drops_no_frame(self):
        """The camera turns in frame 961."""
        for art, program in self.each_art("amiga"):
            self.assert_swarms(program, range(20, 61, 20) if art else range(30, 1100, 97))

    def test_the_layer_drifts_behind_the_bridge_in_c(self):
        for _, program in self.each_art("amiga-c"):
            self.assert_drifts(program)


class Msx(Example, ShotTest):
    def test_the_sprites_play_with_the_foreground_cut_out(self):
        for art, program in self.each_art("msx"):
            level, lines = art or (None, 192)
            shots = self.shoot("msx2", program, range(5, 46, 20))
            moves = not level or level.sprites
            self.assertEqual(len({test_msx.levels_of([shot]) for shot in shots}), 3 if moves else 1)
            if level:
                views = (level.show(2 * frame, 0, lines) for frame in (5, 25, 45))
                wanted = [[[pixel * (pixel != 1) for pixel in row] for row in view] for view in views]
                self.assertTrue(test_msx.levels_of(shots, lines) == test_msx.composite(wanted))


class Zx(Example, test_zx.FuseTest):
    def test_the_layers_scroll_at_three_speeds(self):
        for layers, program in self.each_art("zx"):
            layers, layout = layers or viaduct(), self.asset("viaduct")["layout"]
            tops = [layout[f"{name}_max_y"] for name in ("back", "middle", "front")]
            shown = self.layer_shown("128k", program, 1500)
            cameras = ([2 * step, tops[0], 4 * step, tops[1], 8 * step, tops[2]] for step in range(1, 700))
            self.assertTrue(any(compose(layers, camera) == shown for camera in cameras))


class Plus4(Example, test_plus4.ViceTest):
    def test_every_frame_flies_over_the_grid(self):
        for art, program in self.each_art("plus4"):
            shots = self.shots(20, 36, 1, program, "build/saucer.json")
            self.assertGreater(len(set(map(tuple, shots))), 4)
            for frame in art[0][:3] if art else []:
                self.assertTrue(any(self.holds(shot, frame) for shot in shots))

    def holds(self, shot, frame):
        """Whether the frame is whole at the height of the first saucer."""
        pixels = [(x, y, TED[value]) for y, line in enumerate(frame, 120) for x, value in enumerate(line) if value]
        return any(all(shot[y][left + x] == colour for x, y, colour in pixels) for left in range(20, 70))
