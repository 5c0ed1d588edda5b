"""The packers that code pixels. Every conversion also runs the 6502 decoder on the model."""

import json
import random

from pixel_reference import unpack_pixel, unpack_pixel_quick
from reference import pixel_codes, png_indices, random_art, show
from support import ART, ROOT, ToolTest

PACKERS = {"pixel": ("pix", unpack_pixel), "pixel-quick": ("pxq", unpack_pixel_quick)}
SAMPLES = ROOT / "testdata/c64/pixel"


def shown(buffer):
    cells = len(buffer) // (10 if len(buffer) % 2 else 9)
    return show(buffer[:8 * cells], buffer[8 * cells:9 * cells], buffer[9 * cells:-1] or None, buffer[-1])


class Pixel(ToolTest):
    def test_the_stored_samples_still_unpack(self):
        for name, top in ("lighthouse", 96), ("planet", 80):
            for extension, unpack in PACKERS.values():
                with self.subTest(f"{name}.{extension}"):
                    sample = SAMPLES / f"{name}.{extension}"
                    report = json.loads(self.beam("verify", "--json", sample, "--source", ART / f"{name}.png",
                                                  "--crop", f"0,{top},320,24").stdout)
                    self.assertEqual(report["frames_checked"], 1)
                    self.assertGreater(report["cycles"], 200000)
                    self.assert_same_picture(shown(unpack(sample.read_bytes())),
                                             png_indices(self.beam("preview", sample, "-o", "png:-").stdout))

    def test_the_streams_are_as_the_manual_says(self):
        for packer, (extension, unpack) in PACKERS.items():
            for rows, hires in (1, False), (3, False), (2, True):
                with self.subTest(f"{packer}, {rows} rows"):
                    art = random_art(rows, 40, rows, hires, background=6)
                    self.convert(self.put("a.png", art), "--packer", packer, "-o", "a.json", "-o", "a.bin",
                                 "-o", f"a.bin.{extension}")
                    self.assertEqual(self.get(f"a.bin.{extension}"), self.get(f"a.picture.{extension}"))
                    self.assertEqual(unpack(self.get(f"a.bin.{extension}")), self.get("a.bin"))
                    self.assert_same_picture(shown(self.get("a.bin")), art)

    def test_the_worst_picture_of_the_greatest_height(self):
        noise = random.Random(1).randbytes(20000)
        self.put("a.klx", b"\x40\x01\x90\x01" + noise + b"\0")
        for packer in PACKERS:
            self.convert("a.klx", "--packer", packer, "-o", "a.json")
            self.assertRegex(self.beam("verify", "a.json").stdout, rb"decoder: \d+ cycles")

    def test_a_plain_picture_takes_next_to_nothing(self):
        self.put("a.png", [[6] * 320] * 200)
        for packer, (extension, _) in PACKERS.items():
            self.convert("a.png", "--packer", packer, "-o", f"a.bin.{extension}")
            self.assertLess(len(self.get(f"a.bin.{extension}")), 150)

    def test_they_beat_zx0_or_say_so(self):
        for name, winners in ("lighthouse", ["pixel"]), ("planet", list(PACKERS)):
            self.convert(ART / f"{name}.png", "-o", "a.bin.zx0")
            for packer, (extension, _) in PACKERS.items():
                messages = self.convert(ART / f"{name}.png", "--packer", packer, "-o", f"a.bin.{extension}").messages
                self.assertEqual(len(self.get(f"a.bin.{extension}")) < len(self.get("a.bin.zx0")), packer in winners)
                self.assertEqual("zx0, would take" not in messages, packer in winners)

    def test_a_given_background_is_kept(self):
        art = random_art(4, 40, 2, colours=[0, 3, 5])
        for packer in PACKERS:
            for background in 0, 3, 9:
                self.convert(self.put("a.png", art), "--packer", packer, "--background", str(background), "-o", "a.bin")
                buffer = self.get("a.bin")
                self.assertEqual(buffer[-1], background)
                self.assert_same_picture([[code == 0 for _, code in line] for line in pixel_codes(buffer[:640], 40, False)],
                                         [[colour == background for colour in line] for line in art])

    def test_pins_are_kept_or_refused(self):
        art = random_art(5, 40, 3, colours=[2, 7, 14])
        options = self.put("a.png", art), "--background", "0", "--pin", "2=screen-low", "--reserve", "7=colour-ram", "-o", "a.bin"
        self.refuse("cannot keep --pin.*pixel-quick can", "convert", *options, "--packer", "pixel", status=2)
        self.convert(*options, "--packer", "pixel-quick")
        buffer = self.get("a.bin")
        pairs = {(colour, code) for lines in zip(art, pixel_codes(buffer[:960], 40, False)) for colour, (_, code) in zip(*lines)}
        self.assertEqual({pair for pair in pairs if pair[0] in (2, 7)}, {(2, 2), (7, 3)})
        self.assertEqual(set(buffer[1080:1200]), {7})

    def test_a_given_order_is_kept_or_refused(self):
        options = self.put("a.png", random_art(6, 40, 2)), "--order", "6,14,1"
        self.refuse("cannot keep --order", "convert", *options, "--packer", "pixel", "-o", "a.bin", status=2)
        self.convert(*options, "--packer", "pixel-quick", "-o", "a.bin")
        self.convert(*options, "-o", "b.bin")
        self.assertEqual(self.get("a.bin"), self.get("b.bin"))

    def test_what_they_cannot_pack(self):
        self.put("a.png", random_art(7, 40, 25))
        for packer, (extension, _) in PACKERS.items():
            convert = "convert", "a.png", "--effort", "fast", "--packer", packer
            self.refuse("no --layout columns", *convert, "--layout", "columns", "-o", "a.bin", status=2)
            self.refuse("160x96.*320 wide.*--place", *convert, "--crop", "0,0,160,96", "-o", "a.bin")
            self.refuse("320x408.*at most 400", *convert, "--resize", "320x408", "--reduce", "-o", "a.bin")
            self.refuse("only the .bin or .kla", *convert, "-o", f"a.map.{extension}")
            self.refuse(f"with --packer {packer},", *convert[:4], "-o", f"a.bin.{extension}")

    def test_damage_and_other_art_fail(self):
        art = random_art(8, 40, 2)
        other = self.put("b.png", art[:-1] + [art[-2]])
        for packer, (extension, _) in PACKERS.items():
            name = f"a.bin.{extension}"
            self.convert(self.put("a.png", art), "--packer", packer, "-o", name)
            self.assertRegex(self.beam("verify", name).stdout, rb"decoder: \d+ cycles")
            self.refuse("pixels differ", "verify", name, "--source", other)
            stream = self.get(name)
            for damaged in stream[:-1], stream + b"\0", stream[:99] + bytes([stream[99] ^ 4]) + stream[100:], b"":
                self.refuse("damaged", "verify", self.put(name, damaged))

    def test_a_c64_file_is_counted_as_it_stands(self):
        self.beam("convert", ART / "planet.png", "--packer", "none", "-o", "a.art", "-o", "a.dd")
        for packer in PACKERS:
            lines = self.beam("verify", "--json", "--packer", packer, "a.art", "a.dd").stdout.splitlines()
            reports = [json.loads(line) for line in lines]
            self.assertEqual(len({(report["raw_bytes"], report["packed_bytes"], report["cycles"]) for report in reports}), 1)
            self.assertLess(reports[0]["packed_bytes"], 3500)

    def test_split_files_may_have_addresses(self):
        art = random_art(9, 40, 2, colours=[0, 1, 2])
        self.convert(self.put("a.png", art), "--packer", "pixel-quick", "--load-address", "ccr=0x4000", "-o", "a.bin")
        self.assert_same_picture(shown(self.get("a.bin")), art)

    def test_threads_change_nothing(self):
        for jobs in "12":
            self.convert(ART / "lighthouse.png", "--packer", "pixel-quick", "-j", jobs, "-o", f"{jobs}.bin")
        self.assertEqual(self.get("1.bin"), self.get("2.bin"))
