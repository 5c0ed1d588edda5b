"""The disks, and the model, against FS-UAE."""

import itertools
import json
import random
import struct

from amiga_game import build_game, read_calls
from amiga_support import (PALETTE, AmigaTest, from_ink, in_colour, instructions, noise, plains, scenery, scrolled,
                           with_changing_colours)
from emulator.shots import ShotTest, as_tuples
from reference import write_png


class EmulatorTest(AmigaTest, ShotTest):
    def shots(self, frames=range(1), disk="a.adf"):
        """The window in each of these frames. All around it must be border. Chip RAM at the last is in the file `ram`."""
        layout = self.layout()
        start, stop = layout["diwstrt"], layout["diwstop"]
        machine, first_line = ("a500-ntsc", 21) if "ntsc" in layout else ("a500", 26)
        left, right = start % 256 - 92, stop % 256 + 256 - 92
        top, bottom = start // 256 - first_line, stop // 256 + 256 * (stop < 0x8000) - first_line
        for rows in map(as_tuples, self.shoot(machine, disk, frames, "--ram", "ram")):
            if "colour_writes" not in layout:
                self.assertEqual({*rows[top - 1][left:right], *rows[bottom][left:right]}, {rows[top][left - 1]})
            yield [row[left:right] for row in rows[top:bottom]]


class Still(EmulatorTest):
    def test_early_fetch_odd_x_changing_colours_and_a_band(self):
        art, shown = with_changing_colours(1, scenery(1, 263, 100))
        self.make(art, "--window", "0x71,40,336,250", "--position", "9,140", "-o", "a.adf")
        black = [(0, 0, 0)]
        expected = [black * 336] * 140 + [black * 9 + row + black * 64 for row in shown] + [black * 336] * 10
        for shot in self.shots(range(2)):
            self.assert_same_picture(shot, expected)

    def test_overlay_on_a_half_brite_foreground(self):
        generator = random.Random(2)
        colours = [tuple(17 * generator.randrange(16) for _ in range(3)) for _ in range(32)]
        colours += [tuple(value // 34 * 17 for value in rgb) for rgb in colours]
        values = [generator.choices([*range(17), 20, 33, 47, 60], k=160) for _ in range(100)]
        codes = scenery(2, 160, 100)
        self.make(codes, "--planes", "6", "--priority", "overlay", "-o", "a.adf",
                  "--foreground", self.put("front.png", write_png(values, palette=colours)))
        expected = [[PALETTE[code] if code or not value else colours[value] for code, value in zip(*rows)]
                    for rows in zip(codes, values)]
        self.assert_same_picture(self.preview(), expected)
        self.assert_same_picture(next(self.shots()), expected)

    def test_ntsc_with_lines_of_every_length_round_line_255(self):
        codes = scenery(7, 304, 200) + noise(7, 304, 30)
        self.make(codes, "--video", "ntsc", "-o", "a.adf")
        for shot in self.shots(range(2)):
            self.assert_same_picture(shot, in_colour(codes))

    def check_mistimed_writes(self, planes, width):
        """Moves each line's WAITs, most of them too far, so that writes fall on every side of the sprites."""
        codes = noise(planes, width, 100) + scenery(planes, width, 100)
        self.make(codes, "--planes", str(planes), "-o", "a.adf")
        good = self.get("a.chip.bin")
        chip, generator = bytearray(good), random.Random(planes)
        for at, first, _ in instructions(good, self.layout()):
            if first & 1 and first % 256 < 0xb0:
                struct.pack_into(">H", chip, at, first + generator.randrange(-8, 14, 2))
        self.replace_buffer("chip", chip)
        self.put("a.adf", self.get("a.adf").replace(good, chip))
        self.refuse("differs from the art", "verify", "a.json")
        modelled = self.preview()
        self.assertGreater(sum(row != right for row, right in zip(modelled, in_colour(codes))), 50)
        self.assert_same_picture(next(self.shots()), modelled)

    def test_mistimed_writes_with_four_planes(self):
        self.check_mistimed_writes(4, 304)

    def test_mistimed_writes_with_five_planes(self):
        self.check_mistimed_writes(5, 224)

    def test_mistimed_writes_with_six_planes(self):
        self.check_mistimed_writes(6, 176)


class Scrolling(EmulatorTest):
    def check_positions(self, shown, width, positions):
        first, second, *_, last = positions
        for (frame, position), shot in zip(positions.items(), self.shots(range(first, last + 1, second - first)), strict=True):
            with self.subTest(frame=frame):
                self.assert_same_picture(shot, scrolled(shown, position, width))

    def test_80_frames_each_way_and_the_rest_between(self):
        art, shown = with_changing_colours(3, scenery(3, 112, 64) + noise(3, 112, 160))
        self.make(art, "--scroll", "-o", "a.adf")
        right = {frame: frame // 2 for frame in range(144, 224)}
        rest = {frame: 111 for frame in range(224, 234)}
        left = {frame: 110 - (frame - 234) // 2 for frame in range(234, 314)}
        self.check_positions(shown, 288, right | rest | left)
        for frame in 223, 230, 235:
            self.assert_same_picture(self.preview(frame), scrolled(shown, (right | rest | left)[frame], 288))

    def test_320_px_from_column_buffers_at_full_speed_from_another_start(self):
        codes = noise(4, 400, 37)
        self.make(codes, "--scroll", "--speed", "2", "--window", "0x82,230,319,37", "--stream", "3", "-o", "a.adf")
        disk = bytearray(self.get("a.adf"))
        struct.pack_into(">I", disk, 1024 + 36, 91)  # demo_position
        self.put("a.adf", bytes(disk))
        self.check_positions(in_colour(codes), 319, {frame: 91 + 2 * frame for frame in range(10)})

    def test_the_articles_layout(self):
        codes = noise(5, 336, 224)
        self.make(codes, "--scroll", "--layout", "article", "--speed", "1", "-o", "a.adf")
        self.check_positions(in_colour(codes), 288, {frame: frame for frame in range(0, 50, 3)})


class Steering(EmulatorTest):
    """A game runs at full speed for three steps, and then picks a speed on each frame."""

    def check(self, codes, *options, call_line=0, sky=()):
        self.make(codes, "--scroll", "--name", "a", "-o", "a.inc", *options)
        period, dice = self.layout()["period"], random.Random(len(codes))
        top, steady = 512 // period, 24 * period
        speeds = [top] * steady
        while len(speeds) < steady + 200:  # bursts, with turns on every side of a step's edge
            speeds += [dice.choice((top, -top, 0, 999, -999, dice.randint(-top, top)))] * dice.choice((1, 2, 3, 5 * period))
        sums = itertools.accumulate([0] * period + [min(max(speed, -top), top) for speed in speeds])
        positions = [5 + total // 256 for total in sums][:len(speeds)]
        build_game(self.folder, speeds, call_line, 5, sky)

        shown = in_colour(codes)
        for y, row in enumerate(codes if sky else []):
            shown[y] = [PALETTE[code] if code else from_ink(sky[min(y, len(sky) - 1)]) for code in row]
        frames = range(steady, len(speeds), 13)
        for frame, shot in zip(frames, self.shots(frames, "game.adf"), strict=True):
            with self.subTest(frame=frame):
                self.assert_same_picture(shot, scrolled(shown, positions[frame], 288))
        calls = read_calls(self.get("ram"), frames[-1], 263 if "ntsc" in options else 313)
        self.assertEqual([call.position for call in calls], positions[:frames[-1]])

        report = json.loads(self.beam("verify", "--json", "a.json", "--call-line", str(call_line)).stdout)
        lines = [call.lines for call in calls]
        self.assertAlmostEqual(report["frame_lines_worst"] / max(lines), 1, delta=0.15)
        self.assertAlmostEqual(report["frame_lines_mean"] * 16 * period / sum(lines[8 * period:steady]), 1, delta=0.15)

    def test_noise_with_no_spare_buffer_and_the_latest_call(self):
        self.check(noise(1, 112, 224), call_line=15)

    def test_frozen_lines_and_a_sky_at_full_speed(self):
        self.check(plains(2, 112, 224), "--speed", "2", "--colour-writes", "2", "--colour-lines", "0,100",
                   call_line=268, sky=range(0x100, 0x164))

    def test_the_articles_layout_on_ntsc(self):
        self.check(noise(3, 112, 230), "--layout", "article", "--speed", "1", "--video", "ntsc")
