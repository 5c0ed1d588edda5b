"""The player as C calls it, in openMSX: a seeded walk on each mapper, the split, and the example's game."""

import itertools

from emulator.shots import ShotTest, crop
from emulator.test_msx import TO_LEVELS
from example_projects import ExampleTest
from msx_levels import COLOURS, Level, disc
from msx_programs import MAPPERS, ProgramTest, landmark_level, seeded_walk

INKS = [bytes(colour).translate(TO_LEVELS) for colour in COLOURS]


def screen_of(shot, left=0):
    return b"".join(crop(shot, 32 + left, 24, 256 - left, 192)).translate(TO_LEVELS)


def steps_of(frames):
    """Each step, and how often in a row it is taken."""
    return [(step, len(list(run))) for step, run in itertools.groupby(b - a for a, b in itertools.pairwise(frames))]


class Walker(ProgramTest, ShotTest):
    def assert_walks(self, level, moves, frames, *options, machine="msx2-60hz"):
        """The walker draws no foreground, and the screen is empty while it jumps."""
        self.make(level, *options, "--syntax", "sdasz80", "-o", "a.asm", "-o", "a.h", "-o", "a.banks")
        self.link_walker(moves)
        length = len(moves) + 35 * sum(move > 2 for move in moves) + 3
        shown = [screen for screen in map(screen_of, self.film(machine, "a.rom", range(length))) if screen != INKS[0] * 256 * 192]
        wanted = [b"".join(INKS[pixel * (pixel != 1)] for row in level.show(2 * frame) for pixel in row) for frame in frames]
        self.assertEqual([turn for turn, pair in enumerate(itertools.zip_longest(shown, wanted)) if pair[0] != pair[1]], [])

    def test_a_seeded_walk_on_each_mapper(self):
        for seed, mapper in enumerate(MAPPERS):
            with self.subTest(mapper):
                self.assert_walks(landmark_level(), *seeded_walk(seed, 353, 125), "--reversible", "--mapper", mapper,
                                  "--upper-pats", "3", "--lower-pats", "3", machine=("msx2-60hz", "msx2+")[seed % 2])
                self.assertGreater(self.report()["total_uploads"], 353)

    def test_sprites_that_touch_the_split(self):
        square = [[2] * 16] * 16
        level = Level(columns=28).add(square, 60, 80).add(square, 150, 96, "0.25").add(disc(3), 200, 80).add(disc(4), 20, 96)
        for machine, mapper in ("msx2", "ascii8"), ("msx2+-60hz", "ascii16"):  # and on past the level's end
            with self.subTest(machine):
                self.assert_walks(level, [1] * 100, range(97), "--pat-choice", "rotate", "--mapper", mapper,
                                  machine=machine)


class Game(ExampleTest, ShotTest):
    # He walks, stops, turns, runs and falls; then jumps two pits, raises the flag, and falls again.
    KEYS = ("5:right,25:,30:left,40:left+shift,50:right+shift,115:,170:right+shift,212:right+shift+space,217:right+shift,"
            "305:right+shift+space,310:right+shift,410:,460:left")
    FRAMES = 475
    HERO_INKS = b"\7\7\5", b"\7\6\4", b"\6\5\3"  # which the level has none of

    def places(self, machine):
        """For each frame, the level's frame that it shows, or None if the display is off."""
        size = 248 * 192 * 3
        self.beam("preview", "build/ridge.json", "-o", "a.gif")
        film = self.run_program("convert", "a.gif", "-coalesce", "-crop", "248x192+8+0", "-depth", "8", "rgb:-").stdout
        film = [film[at:at + size].translate(TO_LEVELS) for at in range(0, len(film), size)]
        by_top = {}
        for frame, picture in enumerate(film):
            by_top.setdefault(picture[:size // 2], []).append(frame)
        for number, shot in enumerate(self.film(machine, "build/game.rom", range(self.FRAMES), "--keys", self.KEYS)):
            screen = screen_of(shot, 8)
            if screen == screen[:3] * 248 * 192:
                yield None
                continue
            matches = [frame for frame in by_top.get(screen[:size // 2], []) if self.differs_by_the_hero(screen, film[frame])]
            self.assertEqual(len(matches), 1, f"frame {number}")
            yield matches[0]

    def differs_by_the_hero(self, screen, picture):
        step = 248 * 3
        rows = [at for at in range(0, len(screen), step) if screen[at:at + step] != picture[at:at + step]]
        pixels = [screen[at:at + 3] for row in rows for at in range(row, row + step, 3) if screen[at:at + 3] != picture[at:at + 3]]
        self.hero_pixels.append(len(pixels))
        return len(pixels) < 150 and all(pixel in self.HERO_INKS for pixel in pixels)

    def test_every_frame_is_exact_and_none_is_dropped(self):
        self.copy_example("msx")
        for machine, mapper in ("msx2+-60hz", "konami-scc"), ("msx2+", "ascii16"):
            with self.subTest(machine):
                self.hero_pixels = []
                self.make("build/game.rom", f"MAPPER={mapper}")
                lives = [list(life) for is_dark, life in itertools.groupby(self.places(machine), lambda place: place is None)
                         if not is_dark]
                self.assertEqual([life[0] for life in lives], [0, 0, 833 // 2])
                self.assertEqual(steps_of(lives[0])[1:6], [(1, 20), (0, 5), (-1, 10), (-2, 5), (0, 5)])
                self.assertGreater(max(length for step, length in steps_of(lives[1]) if step == 2), 200)
                self.assertLess(lives[2][-1], 833 // 2)
                self.assertGreater(min(self.hero_pixels[:100]), 60)
