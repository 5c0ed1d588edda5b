"""Makes a copy of an example, with its own art or with other art in its place."""

import json
import os
import random
import shutil

from amiga_support import layer_png, noise, scenery
from character_art import random_characters
from msx_levels import Level, disc
from plus4_reference import random_frame, sheet_png
from reference import random_art
from sprite_art import random_frames, sheet_of
from support import BUILD, ROOT, ToolTest, program
from zx_reference import LAYERS, layer_png as zx_layer_png, random_layer

PRODUCTS = {"c64": "slides.prg", "c64-level": "stroll.prg", "amiga": "swarm.adf", "amiga-c": "journey.adf",
            "msx": "backdrop.rom", "zx": "ride.tap", "plus4": "patrol.prg"}


def crowded_layer():
    """Its map rows fill every bank that the tiles leave, and bank 5 too."""
    dice = random.Random(3)
    return [row for _ in range(26) for row in [[code for code in dice.choices([0, 1, 2], k=110) for _ in range(16)]] * 8]


def five_plane_foreground():
    palette = [(17 * (number % 16), 0x88, 0x44 * (number // 16)) for number in range(19)]
    return layer_png([[(x + y) % len(palette) for x in range(64)] for y in range(40)], palette)


def misleading_level():
    """With these options, each frame's record has X 32h, pattern 0 and X 80h, which is the Konami mapper's LD (8000h),A."""
    return Level(fill=0).add(disc(2), 0x32, 10, "0").add(disc(2), 0x80, 10, "0").add(disc(2), 0x32, 40, "0")


MISLEADING_OPTIONS = "--gameplay-patterns", "0"

# Other art, by example: two slides, a level and a walker, a layer, a layer and its foreground, a level, three layers,
# frames. Some come with options.
OTHER_ART = {
    "c64": lambda: [[random_art(1, 40, 25, hires=True), random_art(2, 40, 25, background=6)]],
    "c64-level": lambda: [(random_characters(1, "mixed", 43, 25)[0], random_frames(1, 3, [(0, 0, 0), (1, 0, 0), (130, 0, 0)])),
                          (random_characters(2, "mixed", 256, 25)[0], random_frames(2, 2, [(7, 0, 0)]))],
    "amiga": lambda: [scenery(4, 96, 100)],
    "amiga-c": lambda: [(scenery(1, 100, 30), layer_png(noise(1, 40, 10)), ""),
                        (noise(2, 1008, 250), layer_png(noise(2, 288, 250)), ""),
                        (scenery(3, 320, 60), five_plane_foreground(), "--planes 5 --window 0x81,44,192,100")],
    "msx": lambda: [(Level().add_usual(), 192), (Level(), 192), (Level(rows=14, split_line=96, camera_y=0).add_usual(), 212)],
    "zx": lambda: [[random_layer(1, 256, 192, 3), [[0] * 16] * 192, crowded_layer()],
                   [random_layer(2, 32, 192, 2), [[0, 2]] * 192, [[0, 0, 0, 1]] * 192]],
    "plus4": lambda: [([random_frame(seed, 9, 21) for seed in range(3)], ""),
                      ([random_frame(3, 64, 64, 4, 2)], ""),
                      ([random_frame(seed % 2, 8, 8) for seed in range(300)], "--skip row"),
                      ([random_frame(seed, 16, 16) for seed in range(2)], "--compile all --address 0x3000")],
}


class ExampleTest(ToolTest):
    def copy_example(self, name):
        """A tool's first example has its name, and the others begin with it."""
        self.example, self.tool, self.settings = name, name.partition("-")[0], []
        shutil.rmtree(self.folder)
        shutil.copytree(ROOT / "examples" / name, self.folder, ignore=shutil.ignore_patterns("build"))
        own_art = ROOT / "testdata" / name / "art"
        shutil.copytree(own_art if own_art.exists() else ROOT / "testdata" / self.tool / "art", self.folder / "art")

    def replace_art(self, art):
        for name in self.files():
            os.utime(self.folder / name, (0, (self.folder / name).stat().st_mtime - 10))
        if self.example == "c64-level":
            self.put("art/meadow.tmx", art[0])  # a file is known by its content
            self.put("art/walker.png", sheet_of(art[1]))
        elif self.tool == "c64":
            self.put("art/lighthouse.png", art[0])
            self.put("art/planet.png", art[1])
        elif self.example == "amiga":
            self.put("art/range.png", layer_png(art))
        elif self.tool == "amiga":
            layer, foreground, options = art
            self.put("art/range.png", layer_png(layer))
            self.put("art/bridge.png", foreground)
            self.settings = [f"AMIGA_OPTIONS={options}"]
        elif self.tool == "msx":
            level, lines = art
            level.save(self.folder / "art", "valley")
            self.settings = [f"valley_OPTIONS=--lines {lines}"]
        elif self.tool == "zx":
            for name, layer in zip(LAYERS, art):
                self.put(f"art/viaduct-{name}.png", zx_layer_png(layer))
        else:
            frames, options = art
            self.put("art/saucer.png", sheet_png(frames, min(len(frames), 30)))
            self.settings = [f"saucer_OPTIONS=--cell {len(frames[0][0])}x{len(frames[0])} {options}"]

    def make(self, *targets, status=0):
        """Returns the program's name."""
        tool = self.tool.upper()
        self.made = self.run_program(
            "make", "-I", BUILD, "ART=art", f"BEAM_{tool}='{program(self.tool)}'", *self.settings, *targets,
            f"{tool}_PLAYER='{ROOT}/tools/{self.tool}/player'", env=os.environ | {"MAKEFLAGS": ""}, status=status)
        return "build/" + PRODUCTS[self.example]

    def asset(self, name):
        return json.loads(self.get(f"build/{name}.json"))
