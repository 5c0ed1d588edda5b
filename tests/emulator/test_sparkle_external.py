"""The C64's players on disks that Sparkle 3.4 makes. SPARKLE is its path."""

import json
import os
import random
import re
import unittest
from itertools import dropwhile, groupby

from emulator.shots import as_numbers
from emulator.test_c64 import PLAYER, ViceTest
from reference import COLODORE, random_art, random_memory, show_koala
from support import ART, TUNE


@unittest.skipUnless("SPARKLE" in os.environ, "SPARKLE names no Sparkle 3.4 program")
class Sparkle(ViceTest):
    def test_a_stream(self):
        art = self.stream("-o", "my disk/a b.sls")
        self.run_program(os.environ["SPARKLE"], "my disk/a b.sls")
        self.assert_scrolls("my disk/a b.d64", art, 250, 950)

    def test_a_stream_with_open_borders_and_a_tune(self):
        art = self.wide_stream("-o", "a.sls", "--music", TUNE, first_rows=35, last_rows=14)
        self.run_program(os.environ["SPARKLE"], "a.sls")
        self.assert_tune_played(self.assert_scrolls_wide("a.d64", art, 250, 1500))

    @unittest.skipUnless("BEAMKIT_DATA" in os.environ, "BEAMKIT_DATA names no folder with the benchmark's art")
    def test_memento_mori_never_stalls(self):
        sections = (f"{os.environ['BEAMKIT_DATA']}/c64/scroller/{name}.png" for name in ("multicolour", "hires-legal"))
        self.beam("stream", *sections, "--music", TUNE, "-o", "a.json", "-o", "a.sls", "-o", "a.bin")
        self.beam("verify", "a.json")
        self.run_program(os.environ["SPARKLE"], "a.sls")
        self.assert_tune_played(self.assert_scrolls_wide("a.d64", self.model_picture("a.json", 2752), 250, 6000))
        self.assert_sprites_hold(self.get("a.bin"), 344)

    def assert_slides(self, slides, order, frames):
        """From the first blank screen on, each frame is blank or a whole slide, and those come in this order."""
        def view(art, border):
            return [[border] * 384] * 35 + [[border] * 32 + row + [border] * 32 for row in art] + [[border] * 384] * 37
        views, seen = [view(*slide) for slide in slides], []
        shots = as_numbers(self.film("c64", "show.d64", frames), COLODORE)
        for shot in dropwhile(([[0] * 384] * 272).__ne__, shots):
            if shot in views:
                seen.append(views.index(shot))
            else:
                self.assertEqual([y for y, row in enumerate(shot[35:235]) if set(row) != {shot[35][0]}], [])
        self.assertEqual([number for number, _ in groupby(seen)], order)

    def test_a_slideshow(self):
        slides = [(random_art(1, 40, 25, background=6), 0), (random_art(2, 40, 25, hires=True), 0), ([[7] * 320] * 200, 0)]
        names = [self.put(f"{number}.png", art) for number, (art, _) in enumerate(slides)]
        # A screenshot brings a border of its own.
        self.put(names[0], [[4] * 384] * 35 + [[4] * 32 + row + [4] * 32 for row in slides[0][0]] + [[4] * 384] * 37)
        slides[0] = slides[0][0], 4
        for layout in "koala", "columns":
            with self.subTest(layout):
                self.convert(*names, "--packer", "sparkle", "--layout", layout, "-o", "show.sls")
                self.run_program(os.environ["SPARKLE"], "show.sls")
                self.assert_slides(slides, [0, 1, 2, 0], range(100, 1300))

    def test_a_slideshow_of_one_picture_never_blinks(self):
        art = random_art(3, 40, 25)
        self.convert(self.put("a.png", art), "--packer", "sparkle", "--border", "5", "-o", "show.sls")
        self.run_program(os.environ["SPARKLE"], "show.sls")
        self.assert_slides([(art, 5)], [0], range(100, 500, 5))
        self.assertEqual(len({tuple(shot) for shot in self.film("c64", "show.d64", range(500, 900, 4))}), 1)

    def test_verify_predicts_a_pictures_blocks(self):
        """Twenty bundles of one picture, with others between so that they fall differently on the blocks and tracks."""
        filler = "\nFile:\t" + self.put("filler.prg", b"\0\x10" + random.Random(0).randbytes(1100)) + "\n"
        split = "map=0xc000,scr=0x400,col=0xd800"
        for options, files in (([], ["a.kla"]), (["--layout", "columns"], ["a.obm"]),
                               (["--load-address", split], ["a.map*", "a.scr", "a.col"])):
            with self.subTest(options):
                self.convert(ART / "lighthouse.png", "--packer", "sparkle", *options, "-o", "a.json",
                             *(word for name in files for word in ("-o", name.rstrip("*"))))
                bundle = "\n" + "".join(f'File:\t"{name}"\n' for name in files)
                self.put("a.sls", "[Sparkle Loader Script]\n\nPath:\ta.d64\nStart:\t1000\n" + 20 * (filler + bundle))
                counts = re.findall(rb"->\s+(\d+) block", self.run_program(os.environ["SPARKLE"], "a.sls").stdout)
                predicted = json.loads(self.beam("verify", "--json", "a.json").stdout)["packed_bytes"] / 256
                self.assertAlmostEqual(sum(map(int, counts[1::2])) / 20, predicted, delta=0.4)

    def test_a_picture_stays_while_another_is_loaded(self):
        """The second comes only if show_picture has left the loader working, and its bitmap shows as it arrives."""
        first, second = (b"\0\x60" + b"".join(random_memory(seed, 1000)) + b"\6" for seed in (1, 2))
        self.put("first.kla", first)
        self.put("second.bitmap", second[:8002])
        self.put("a.asm", '''
            * = $1000
            lda #2
            ldx #1
            jsr show_picture
            jsr $021c           ; load the next bundle
            jmp *
            .include "show_picture.asm"
        ''')
        self.run_program("64tass", "-I", PLAYER, "-o", "a.prg", "a.asm")
        self.put("a.sls", "[Sparkle Loader Script]\n\nPath:\ta.d64\nStart:\t1000\n\n"
                          "File:\ta.prg\nFile:\tfirst.kla\n\nFile:\tsecond.bitmap\n")
        self.run_program(os.environ["SPARKLE"], "a.sls")
        self.assert_vice_shows("a.d64", show_koala(second[:8002] + first[8002:]), 2, frame=600)
