"""Planning still and scrolling layers, and what verify makes of them."""

import json
import math
import random
import struct

from amiga_support import AmigaTest, instructions, layer_png, noise, plains, scenery, scrolled, with_changing_colours
from reference import write_png


class Still(AmigaTest):
    def test_the_fixed_layouts_cost_what_is_published(self):
        art = noise(1, 304, 224)
        article = self.make(art, "--layout", "article")
        self.assertEqual((article["copper_cycles_per_line"], article["chip_bytes"]), (85, 38144 + 7232))
        self.assertEqual(self.make(art, "--layout", "article", "--scroll")["chip_bytes"], 167040)
        # One more WAIT passes line 255.
        self.assertEqual(self.make(art, "--layout", "parked")["copper_cycles_per_line"], round(73 + 3 / 224, 2))

    def test_noise_costs_no_more_than_73(self):
        art = noise(2, 304, 224)
        report = self.make(art)
        self.assertLessEqual(report["copper_cycles_per_line"], 73)
        self.assertGreaterEqual(report["least_slack"], 4)
        self.assert_same_picture(self.preview_codes(), art)

    def test_the_report_counts_the_lists_own_instructions(self):
        report = self.make(scenery(3, 304, 224))
        cycles = sum(3 if first & 1 else 2 for _, first, _ in instructions(self.get("a.chip.bin"), self.layout()))
        self.assertEqual(report["copper_cycles_per_line"], round(cycles / 224, 2))
        self.assertLess(cycles / 224, 50)

    def test_what_dma_can_show_alone_costs_nothing(self):
        clouds = [[0] * x + [1, 2, 3] * 40 + [0] * (184 - x) if y % 10 else [0] * 304 for y in range(60) for x in [y // 10 * 31]]
        for art in clouds, [[0] * 304] * 20, [[2]]:
            self.assertEqual(self.make(art)["copper_cycles_per_line"], 0)
            self.assert_same_picture(self.preview_codes(), art)

    def test_any_screen_shows_the_art_and_beats_the_parked_layout(self):
        generator = random.Random(4)
        for seed in range(40):
            planes, margin = generator.choice((1, 4, 4, 5, 6)), generator.choice((0, 4, 7))
            width, height = generator.randint(1, {5: 190, 6: 150}.get(planes, 270)), generator.randint(1, 40)
            left, top = generator.randint(0, 30), generator.randint(0, 240)
            art = scenery(seed, width, height)
            options = ["--planes", str(planes), "--margin", str(margin), "--window", f"{generator.randint(113, 130)},30,320,280",
                       "--position", f"{left},{top}"]
            with self.subTest(seed=seed, options=options):
                parked = self.make(art, *options, "--layout", "parked")
                report = self.make(art, *options, "--effort", "fast")
                self.assertLessEqual(report["copper_cycles_per_line"], parked["copper_cycles_per_line"])
                self.assertGreaterEqual(report["least_slack"] or margin, margin)
                if seed % 8 == 0:
                    self.assert_same_picture([row[left:left + width] for row in self.preview_codes()[top:top + height]], art)

    def test_lines_of_every_length_pass_line_255(self):
        for width in range(130, 330, 6):
            with self.subTest(width):
                self.make(noise(width, width, 3), "--window", "0x71,254,341,3", "--position", f"{341 - width},0", "--fetch", "0x30")
                self.assertEqual(self.layout()["passes_line_255"], 1)

    def test_colours_change_from_line_to_line(self):
        art, shown = with_changing_colours(5, scenery(5, 304, 50))
        for options in (), ("--layout", "parked"), ("--layout", "article"), ("--scroll",):
            self.make(art, *options)
            self.assert_same_picture(self.preview(), [row[:288] for row in shown] if "--scroll" in options else shown)

    def test_more_colours_than_a_gif_holds(self):
        shown = [[(y % 16 * 17, y // 16 * 17, blue) for blue in (17, 34, 51)] for y in range(100)]
        self.make(write_png(shown, kind=2))
        self.assert_same_picture(self.preview(), shown)
        for name in "a.gif", "a.bmp":
            self.refuse("256 colours", "preview", "a.json", "-o", name)

    def test_a_layer_too_wide_is_refused_with_the_widest_that_fits(self):
        for options in (), ("--planes", "5"), ("--planes", "6"), ("--margin", "16"), ("--layout", "article", "--planes", "6"):
            with self.subTest(options):
                command = "convert", self.put("wide.png", layer_png(noise(7, 400, 4))), "-o", "wide.json", *options
                widest = int(self.refuse("the widest that fits is", *command).split("fits is ")[1].split()[0])
                self.make(noise(7, widest, 4), *options)
                self.refuse(f"fits is {widest} px", *command, "--crop", f"0,0,{widest + 32},4")

    def test_impossible_screens(self):
        command = "convert", self.put("a.png", layer_png(noise(8, 64, 8))), "-o", "a.json"
        self.refuse("outside the 64x4 window", *command, "--window", "64,4")
        self.refuse("lines 44 to 51", *command, "--window", "0xe1,44,64,8")
        self.refuse("with DDFSTRT \\$70", *command, "--window", "0x81,120,200,8", "--fetch", "0x70")
        for options in (("--fetch", "0x34"), ("--speed", "1"), ("--stream", "4"), ("--window", "1,2,3"), ("--position", "3"),
                        ("--scroll", "--layout", "search"), ("--scroll", "--position", "1,0")):
            self.refuse(options[-2], *command, *options, status=2)
        self.refuse("lacks", *command, "-o", "a.tiles", status=2)
        self.refuse("400 lines", "convert", self.put("tall.png", layer_png(noise(8, 8, 400))), "-o", "a.json")


class Scrolling(AmigaTest):
    def test_dense_art_is_within_the_budgets(self):
        report = self.make(noise(1, 320, 224), "--scroll")
        self.assertLessEqual(report["cycles_per_line"], 86)
        self.assertLessEqual(report["chip_bytes"], 83000)
        self.assertGreaterEqual(report["least_slack"], 4)
        self.assertEqual((report["frames_checked"], report["tile_bytes"]), (2 * (640 + 8), 20 * 14 * 64))

    def test_it_moves_both_ways_and_wraps_at_any_width(self):
        for width, lap in (48, 48), (200, 400), (9, 144):
            art = scenery(width, width, 20)
            self.make(art, "--scroll", "--speed", "1", "--verbose")
            self.assertEqual("times over" in self.notes, width != lap)
            for frame, position in (0, 0), (17, 17), (lap - 1, lap - 1), (lap + 25, lap - 22):
                self.assert_same_picture(self.preview_codes(frame), scrolled(art, position, 288))

    def test_any_screen(self):
        generator = random.Random(2)
        for seed in range(24):
            planes = generator.choice((2, 4, 4, 5, 6))
            width = generator.randint(130, {5: 170, 6: 140}.get(planes, 300))
            options = ["--planes", str(planes), "--speed", generator.choice(("2", "1", "0.5", "0.25")),
                       "--window", f"{generator.randint(129, 150)},{generator.randint(215, 255)},{width},45",
                       "--position", f"0,{generator.randint(0, 20)}", *["--stream", "2"] * (seed % 2)]
            with self.subTest(seed=seed, options=options):
                self.assertGreaterEqual(self.make(scenery(seed, 64, 25), "--scroll", *options)["least_slack"], 4)

    def test_a_sprite_that_is_moved_before_dma_has_started_it(self):
        """An early fetch brings the first line's first writes ahead of the sprites' DMA slots."""
        art = plains(31, 32, 44)
        self.make(art, "--scroll", "--speed", "2", "--margin", "0", "--window", "126,201,309,44")
        self.assert_same_picture(self.preview_codes(7), scrolled(art, 14, 309))

    def test_plain_lines_are_frozen_on_any_screen(self):
        generator = random.Random(5)
        for seed in range(16):
            planes = generator.choice((4, 4, 4, 5, 6))
            width = generator.randint(130, {5: 170, 6: 140}.get(planes, 300))
            options = ["--planes", str(planes), "--speed", "2", "--margin", generator.choice("0447"),
                       "--window", f"{generator.randint(129, 150)},{generator.randint(205, 255)},{width},50"]
            with self.subTest(seed=seed, options=options):
                self.assertGreater(self.make(plains(seed, 32, 50), "--scroll", *options)["frames_checked"], 0)
        solid = self.make([[1] * 16] * 100, "--scroll")
        self.assertEqual(solid["blitter_cycles_per_line"], 0)
        self.assertLess(solid["copper_cycles_per_line"], 38)

    def test_tiles_are_stored_once_and_empty_lines_cost_nothing(self):
        tiles = noise(3, 32, 16)
        report = self.make([[0] * 640] * 64 + [row * 20 for row in tiles] * 2 + [[0] * 640] * 32, "--scroll")
        self.assertEqual((report["tile_bytes"], self.get("a.map.bin")), (128, struct.pack(">4H", 0, 0, 1, 1) * 20))
        self.assertEqual(report["copper_cycles_per_line"], 73 / 4)

    def test_column_buffers_hold_the_words_as_a_sprite_does(self):
        self.make([[1] * 16 + [2] * 16 + [3] * 8 + [0] * 8] * 2, "--scroll", "--stream", "2")
        self.assertEqual(self.get("a.columns0.bin").hex() + " " + self.get("a.columns1.bin").hex(),
                         "ffff0000ffff00000000ffff0000ffff ff00ff00ff00ff00")


class Ntsc(AmigaTest):
    def test_the_window_keeps_to_the_shorter_frame(self):
        for height, first_line in (200, 44), (224, 37), (240, 21):
            self.make(noise(height, 16, height), "--video", "ntsc")
            self.assertEqual((self.layout()["first_line"], self.layout()["ntsc"]), (first_line, 1))
        self.refuse("on NTSC it must .* to 260", "convert", self.put("b.png", layer_png(noise(1, 16, 241))), "--video", "ntsc",
                    "-o", "b.json")

    def test_lines_of_every_length_pass_a_short_or_a_long_line_255(self):
        for width in range(290, 330, 2):
            with self.subTest(width):
                self.make(noise(width, width, 3), "--video", "ntsc", "--window", "0x71,254,341,3", "--position", f"{341 - width},0")
                self.assertEqual(self.layout()["passes_line_255"], 1)

    def test_a_pal_layer_that_is_called_ntsc_fails(self):
        self.make(noise(1, 16, 224))
        self.put("a.json", self.get("a.json").replace(b'"reduced"', b'"ntsc": 1, "reduced"'))
        self.refuse("window or its fetch is impossible", "verify", "a.json")


class ColourWrites(AmigaTest):
    def test_each_line_has_its_idle_moves_after_a_wait_for_it(self):
        art = [[0] * 288] * 4 + plains(1, 288, 30) + [[0] * 288] * 6
        scroll = "--scroll", "--speed", "2", "--crop", "0,0,32,40"
        for options in (), ("--layout", "article"), scroll, (*scroll, "--layout", "article"):
            for writes, top, lines in (1, 0, 40), (4, 7, 25):
                self.make(art, "--window", "0x91,235,288,40", "--colour-writes", str(writes), "--colour-lines", f"{top},{lines}",
                          *options)
                chip = self.get("a.chip.bin")
                found = [(chip[at - 4], chip[at:at + 4 * writes]) for at, in struct.iter_unpack(">I", self.get("a.slots.bin"))]
                self.assertEqual(found, [((235 + top + y) % 256, b"\x01\xfe\0\0" * writes) for y in range(lines)])

    def test_channels_that_the_copper_feeds_are_still_turned_off_in_time(self):
        art = noise(4, 32, 8)
        self.make(art, "--scroll", "--speed", "2", "--window", "119,227,155,8", "--colour-writes", "7")
        self.assert_same_picture(self.preview_codes(), scrolled(art, 0, 155))

    def test_verify_tries_them(self):
        self.make(noise(2, 100, 8), "--colour-writes", "8")
        slots = self.get("a.slots.bin")
        self.replace_buffer("slots", slots[4:8] + slots[:4] + slots[8:])
        self.refuse("pixel \\d+,0 of the window shows COLOR00", "verify", "a.json")
        for damaged in slots[:-4], b"\xff" * 32, bytes(32):
            self.replace_buffer("slots", damaged)
            self.refuse("slots do not fit", "verify", "a.json")

    def test_lines_that_cannot_have_them(self):
        command = "convert", self.put("a.png", layer_png(noise(3, 64, 8))), "-o", "a.json"
        self.refuse("without --colour-writes", *command, "--colour-lines", "0,4", status=2)
        self.refuse("takes Y,HEIGHT", *command, "--colour-writes", "1", "--colour-lines", "4,0", status=2)
        self.refuse("reaches to line 8", *command, "--colour-writes", "1", "--colour-lines", "4,5")


class Verify(AmigaTest):
    def test_the_players_lines_have_a_budget_and_depend_on_the_call(self):
        report = self.make(noise(5, 32, 224), "--scroll", "--speed", "2")
        worst = math.ceil(report["frame_lines_worst"])
        self.assertLess(report["frame_lines_mean"], worst)
        self.beam("verify", "a.json", "--max-lines", str(worst))
        self.refuse("raster lines in its worst frame", "verify", "a.json", "--max-lines", str(worst - 1))
        early = json.loads(self.beam("verify", "--json", "a.json", "--call-line", "268").stdout)
        self.assertLess(early["frame_lines_worst"], worst * 0.7)
        self.refuse("from 268 to 312", "verify", "a.json", "--call-line", "100", status=2)
        self.assertEqual(self.make([[1]])["frame_lines_worst"], 0)

    def test_a_write_without_its_margin_fails_though_the_picture_is_right(self):
        self.make(noise(1, 304, 4), "--layout", "parked", "--margin", "0")
        self.put("a.json", self.get("a.json").replace(b'"margin": 0', b'"margin": 12'))
        self.refuse("only \\d px of slack", "verify", "a.json")

    def test_budgets(self):
        report = self.make(noise(2, 304, 8), "--layout", "parked")
        self.beam("verify", "a.json", "--max-cycles", "73", "--max-chip", str(report["chip_ram_bytes"]))
        self.refuse("73.00 cycles a line", "verify", "a.json", "--max-cycles", "72")
        self.refuse("bytes of chip RAM", "verify", "a.json", "--max-chip", str(report["chip_ram_bytes"] - 1))
        self.refuse("pixel 0,0", "verify", "a.json", "--source", self.put("b.png", layer_png([[0] * 304] * 8)), "--colour0", "f0f")
        self.refuse("the art has 1x1", "verify", "a.json", "--source", self.put("c.png", layer_png([[0]])))
        self.refuse("not an asset", "verify", "a.png")

    def test_the_cycle_budget_holds_for_the_worst_frame(self):
        """The worst that any movement can ask for is a frame of the period with all its patches due."""
        for options in ("--speed", "0.25"), ("--speed", "2"), ("--layout", "article"):
            report = self.make(scenery(6, 48, 30), "--scroll", *options)
            schedule, at, words = self.get("a.schedule.bin"), 86, []
            for _ in range(self.layout()["period"]):
                words.append(0)
                for size in 26, 12, 12:
                    count, = struct.unpack_from(">H", schedule, at)
                    words[-1] += sum(struct.unpack_from(">H", schedule, at + 8 + size * n)[0] >> 6 for n in range(count))
                    at += 2 + size * count
            worst = report["copper_cycles_per_line"] + 2 * max(words) / 30
            self.assertAlmostEqual(report["cycles_per_line_worst_frame"], worst, delta=0.011)
            self.assertLess(report["cycles_per_line"], math.ceil(worst) - 1)
            self.beam("verify", "a.json", "--max-cycles", str(math.ceil(worst)))
            self.refuse("in its worst frame", "verify", "a.json", "--max-cycles", str(math.ceil(worst) - 1))

    def check_damage(self, names, *options):
        """Flips a bit at a time. Some bits mean nothing, but verify must fail for each that changes the picture."""
        self.make(noise(3, 304, 6), *options)
        generator, caught = random.Random(3), 0
        film = self.beam("preview", "a.json", "-o", "gif:-").stdout
        for name in names:
            good = self.get(f"a.{name}.bin")
            for _ in range(20):
                data = bytearray(good)
                data[generator.randrange(len(data))] ^= 1 << generator.randrange(8)
                self.replace_buffer(name, data)
                if self.status_of("verify", "a.json"):
                    caught += 1
                else:
                    self.assertEqual(self.beam("preview", "a.json", "-o", "gif:-").stdout, film)
            self.replace_buffer(name, good[:-2])
            self.refuse("damaged|differs", "verify", "a.json")
            self.replace_buffer(name, good)
        self.assertGreaterEqual(caught, 10 * len(names))

    def test_damaged_still_layers(self):
        self.check_damage(["chip", "relocations"])

    def test_damaged_scrolling_layers(self):
        self.check_damage(["schedule", "map"], "--scroll", "--speed", "2")

    def test_damaged_layouts(self):
        for options in (), ("--scroll", "--stream", "1"):
            self.make(noise(4, 32, 4), *options)
            good = self.get("a.json").decode()
            for name, value in self.layout().items():
                for wrong in -1, 0x7fffffff:
                    self.put("a.json", good.replace(f'"{name}": {value}', f'"{name}": {wrong}'))
                    self.status_of("verify", "a.json")
                    self.status_of("preview", "a.json", "-o", "b.png")
