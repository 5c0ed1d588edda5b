"""The ROM in openMSX, against the art and against the playback model."""

import hashlib
import random

from emulator.shots import ShotTest, crop
from example_projects import MISLEADING_OPTIONS, misleading_level
from msx_levels import ART, COLOURS, Level, MsxTest, disc
from msx_programs import MAPPERS, landmark_level

EDGE = 8
# The V9938 and the V9958 turn a level of 0 to 7 into slightly different values.
TO_LEVELS = bytes((value * 7 + 127) // 255 for value in range(256))


def levels_of(shots, lines=192):
    rows = (row for shot in shots for row in crop(shot, 32 + EDGE, (240 - lines) // 2, 256 - 2 * EDGE, lines))
    return b"".join(rows).translate(TO_LEVELS)


def composite(pictures):
    colours = [bytes(colour).translate(TO_LEVELS) for colour in COLOURS]
    return b"".join(colours[pixel] for picture in pictures for row in picture for pixel in row[EDGE:-EDGE])


class OpenMsx(MsxTest, ShotTest):
    def shots(self, frames, lines=192, machine="msx2"):
        return levels_of(self.shoot(machine, "a.rom", range(frames)), lines)

    def preview(self, lines=192):
        """ImageMagick decodes hundreds of pictures in the time that Python takes for a few."""
        self.beam("preview", "a.json", "-o", "a.gif")
        return self.run_program("convert", "a.gif", "-coalesce", "-crop", f"{256 - 2 * EDGE}x{lines}+{EDGE}+0",
                                "-depth", "8", "rgb:-").stdout.translate(TO_LEVELS)

    def assert_same_frames(self, shown, wanted, frames):
        size = len(wanted) // frames
        self.assertEqual(len(shown), len(wanted))
        self.assertEqual([frame for frame in range(frames) if shown[frame * size:][:size] != wanted[frame * size:][:size]], [])

    def assert_rom_shows(self, level, cameras, *options, lines=192, machine="msx2"):
        path = self.put("a.path", "".join(f"{x} {y}\n" for x, y in cameras))
        self.make(level, "--path", path, "--lines", str(lines), "-o", "a.rom", *options)
        wanted = composite(level.show(*camera, lines) for camera in cameras)
        self.assert_same_frames(self.shots(len(cameras), lines, machine), wanted, len(cameras))

    def test_a_level_that_reduce_has_repainted(self):
        dice = random.Random(1)
        tile, sprite = ([[pixel and dice.randrange(1, 9) for pixel in row] for row in disc(1)] for _ in range(2))
        self.make(Level(17, tiles=[tile]).add(sprite, 40, 40), "--reduce", "--dither", "search", "-o", "a.rom")
        frames = self.report()["frames_checked"]
        self.assert_same_frames(self.shots(frames), self.preview(), frames)

    def test_every_frame_of_our_level(self):
        self.beam("convert", ART / "valley.tmx", "--gameplay", ART / "gameplay.png", "-o", "a.json", "-o", "a.rom")
        frames, wanted = self.report()["frames_checked"], self.preview()
        for machine in "msx2", "msx2+-60hz":
            with self.subTest(machine):
                self.assert_same_frames(self.shots(frames, machine=machine), wanted, frames)

    def test_streamed_characters_at_60_hz(self):
        generator = random.Random(1)
        tiles = [[[generator.randrange(2) for _ in range(8)] for _ in range(8)] for _ in range(900)]
        level = Level(columns=100, rows=24, size=8, tiles=tiles, fill=0.7).add_usual()
        self.assert_rom_shows(level, [(7 * frame, 0) for frame in range(70)], "--upper-pats", "2", machine="msx2-60hz")

    def test_vertical_movement_on_both_heights(self):
        level = Level(rows=20, split_line=96).add_usual().add(disc(3), 100, 30, "0.75", "0.5").add(disc(4), 200, 215, "0.5", "0.25")
        cameras = [(frame, frame * 3 // 2) for frame in range(50)] + [(49 - 2 * frame, 73 - frame) for frame in range(20)]
        for lines, machine in (192, "msx2+"), (212, "msx2-60hz"):
            with self.subTest(lines):
                self.assert_rom_shows(level, cameras, lines=lines, machine=machine)

    def test_sprites_that_touch_the_split(self):
        square = [[2] * 16] * 16
        level = Level(columns=40, split_line=20).add(square, 60, 4).add(square, 150, 20, "0.25")
        for number in range(12):  # enough uploads to be under way at the split
            level.add(disc(3), 20 * number, 40 + 8 * number)
        self.assert_rom_shows(level, [(3 * frame, 0) for frame in range(100)], "--upper-pats", "1", "--lower-pats", "1",
                              "--pat-choice", "rotate", "--gameplay-patterns", "36", lines=212, machine="msx2-60hz")

    def test_the_mapper_is_guessed_for_the_smallest_rom(self):
        self.assert_rom_shows(Level(), [(frame, 0) for frame in range(4)])

    def test_the_mapper_is_guessed_in_spite_of_data_that_looks_like_code(self):
        level = misleading_level()
        self.make(level, *MISLEADING_OPTIONS, "--path", self.put("a.path", "0 0\nwait 7000\n"), "-o", "a.rom")
        self.assert_same_frames(self.shots(2), composite([level.show(0)] * 2), 2)

    def test_each_mapper_with_each_player_and_landmarks(self):
        for mapper in MAPPERS:
            for kind in [], ["--reversible"]:
                with self.subTest(f"{mapper} {kind}"):
                    self.assert_rom_shows(landmark_level(), [(7 * frame, 0) for frame in range(50)], "--mapper", mapper, *kind,
                                          "--upper-pats", "2", "--lower-pats", "2")

    def test_a_reversible_level_with_vertical_movement(self):
        level = Level(rows=20, split_line=96).add_usual().add(disc(3), 100, 30, "0.75", "0.5")
        self.assert_rom_shows(level, [(frame, frame * 3 // 2) for frame in range(40)], "--reversible", lines=212)

    def test_levels_follow_each_other(self):
        names = [Level(seed=seed, camera_speed=16).add_usual().save(self.folder, f"level{seed}") for seed in (1, 2)]
        for kind in [], ["--reversible"]:
            self.convert(*names, *kind, "-o", "a.json", "-o", "a.rom")
            wanted, shown = self.preview(), self.shots(60)
            size = len(wanted) // 18
            self.assertEqual(shown.find(wanted[:9 * size]), 0)
            self.assertGreater(shown.find(wanted[9 * size:]), 0)

    def test_the_model_agrees_on_rules_that_the_converter_never_needs(self):
        """Colours that combine, and colour 0."""
        level = Level(fill=0.2, camera_speed=16)
        for number in range(8):
            level.add(disc(2 + number % 4), 150 + 5 * number, 20 + number)
        self.make(level, "--line-sprites", "8", "-o", "a.rom")
        old = self.get("a.streams.bin")
        new = bytearray(old)
        for sprite in range(8):
            for row in range(16):
                at = 45 + 1 + 2 * 8 + 1 + 18 * sprite + 2 + row
                new[at] = 0 if sprite == 7 and row % 2 else new[at] | 0x40 * ((sprite + row // 3) % 3 != 0)
        before = self.preview()
        self.put("a.streams.bin", bytes(new))
        self.put("a.json", self.get("a.json").decode().replace(hashlib.sha256(old).hexdigest(), hashlib.sha256(new).hexdigest()))
        self.put("a.rom", self.get("a.rom").replace(old, new))
        self.assertNotEqual(self.preview(), before)
        self.assert_same_frames(self.shots(9), self.preview(), 9)
