"""Landmarks, --reversible and --mapper."""

import hashlib
import struct

from msx_levels import Level, MsxTest, disc
from msx_programs import landmark_level

FEW_PATS = "--upper-pats", "2", "--lower-pats", "2"


class Landmarks(MsxTest):
    def in_one_layer(self, *places, wrap=None):
        """Returns where the discs are on frames 0 and 300, when the layer has moved by 300."""
        level = Level(60, fill=0)
        for x in places:
            level.add(disc(2), x, 40, wrap=wrap)
        path = self.folder / level.save(self.folder)
        head, *others = path.read_text().split('<objectgroup name="far"')
        objects = "".join(other[other.index("<object id"):] for other in others[1:])
        path.write_text(f'{head}<objectgroup name="far"{others[0]}{objects}'.replace("</objectgroup>", "", len(places) - 1))
        self.convert(path, "-o", "a.json")
        rows = [b"\0" + self.frame(number)[48] for number in (0, 300)]
        return [[x for x in range(256) if row[x + 1] and not row[x]] for row in rows]

    def test_a_layer_within_272_pixels_wraps(self):
        self.assertEqual(self.in_one_layer(-6, 100, 250), [[0, 100, 250], [72, 222]])

    def test_a_wider_one_passes_once(self):
        self.assertEqual(self.in_one_layer(-6, 100, 251), [[0, 100, 251], []])
        self.assertEqual(self.in_one_layer(40, 400), [[40], [100]])

    def test_so_does_one_that_lies_beyond_the_first_screen(self):
        self.assertEqual(self.in_one_layer(400), [[], [100]])

    def test_the_property_overrides_either(self):
        self.assertEqual(self.in_one_layer(40, 100, wrap=False), [[40, 100], []])
        self.assertEqual(self.in_one_layer(40, 400, wrap=True), [[40, 128], [12, 100]])
        self.refuse_level("must be true or false", Level().add(disc(2), 0, 0, wrap="often"))

    def test_they_take_entries_only_while_they_are_seen_and_overlap_as_drawn(self):
        level = landmark_level()
        self.make(level, "--advice", "a.txt")
        self.assertLess(self.get("a.streams.bin")[1], 20)
        self.assertIn("Sprites that need most" if self.report()["total_uploads"] else "0 uploads", self.get("a.txt").decode())
        for frame in range(0, 353, 44):
            self.assertEqual(self.frame(frame), level.show(2 * frame))

    def test_a_crowd_is_refused_where_it_gathers(self):
        level = landmark_level()
        for number in range(5):
            level.add(disc(2), 500 + 17 * number, 2)
        self.refuse_level("5 sprites on line 2 of frame", level)


class Reversible(MsxTest):
    def test_the_report(self):
        self.make(Level().add_usual(), "--reversible", *FEW_PATS)
        report = self.report()
        self.assertEqual(self.layout()["reversible"], 1)
        self.assertGreater(report["moves_checked"], 4 * report["frames_checked"])
        self.assertLess(report["tstates_worst_single"], report["tstates_worst"])
        self.assertGreater(report["tstates_jump"], 4 * 48 * 576)

    def test_levels_of_a_few_frames_and_of_no_sprites(self):
        for level in Level(16).add_usual(), Level(17, camera_speed=16).add_usual(), Level(17):
            self.make(level, "--reversible")
            self.assertEqual(self.frame(0), level.show(0))

    def test_too_few_slots_for_double_steps(self):
        options = "--upper-pats", "1", "--lower-pats", "1", "--gameplay-patterns", "54"
        self.make(Level().add_usual(), *options)
        self.refuse_level("two frames either way", Level().add_usual(), *options, "--reversible")

    def test_too_many_colour_tables(self):
        level = Level(300, fill=0, camera_speed=16)
        for number in range(140):
            level.add([[2 + (number >> row & 1)] * 16 for row in range(8)], 300 + 28 * number, 10 + number % 4 * 20, "0.9")
        self.refuse_level("2[5-9]\\d colour tables", level, "--reversible")

    def refuse_damage(self, reason, stream, at):
        manifest, damaged = self.get("a.json").decode(), bytearray(stream)
        damaged[at] ^= 0x20
        self.put("a.streams.bin", bytes(damaged))
        self.put("b.json", manifest.replace(hashlib.sha256(stream).hexdigest(), hashlib.sha256(damaged).hexdigest()))
        self.refuse(reason, "verify", "b.json")

    def test_damage_that_playing_forwards_would_not_show(self):
        self.make(Level(110).add_usual(), "--reversible", *FEW_PATS)
        stream = self.get("a.streams.bin")

        def place(at):
            bank, address = struct.unpack_from("<BH", stream, at)
            return bank * 0x4000 + address - 0x8000

        index, keys = struct.unpack_from("<HH", stream, 2)
        records = (place(4 * (index + frame)) for frame in range(700, 750))
        counts = (record + stream[record] + 1 + 2 * stream[record + stream[record]] for record in records)
        replaced_pattern = next(count for count in counts if stream[count]) + 5
        self.refuse_damage("after a move of -1", stream, replaced_pattern)
        self.assertGreater(stream[4 * (index + 750) + 3], 0)
        for slot in range(0, 48, 12):
            self.refuse_damage("after a|a jump to frame", stream, place(keys - 0x8000 + 3) + 64 + 3 + 2 * slot)


class Mappers(MsxTest):
    def test_only_the_time_differs(self):
        self.make(Level().add_usual())
        streams, report = self.get("a.streams.bin"), self.report()
        self.make(Level().add_usual(), "--mapper", "ascii8")
        self.assertEqual(self.get("a.streams.bin"), streams)
        self.assertEqual(self.report()["tstates_blank"], report["tstates_blank"] + 48)

    def test_a_rom_that_is_too_long_for_the_chip(self):
        path = self.put("a.path", "0 0\nwait 16000\n")
        messages = self.make(Level(fill=0).add_usual(), "--path", path, "--mapper", "konami-scc", "-o", "a.banks")
        self.assertIn("an original Konami SCC cartridge has 32", messages)

    def test_a_misplaced_sat(self):
        for address, reason in ("0x7400", "0x200 past"), ("0x17600", "among the PATs"):
            self.refuse_level(reason, Level(17), "--sat", address, "-o", "a.asm", status=2)
