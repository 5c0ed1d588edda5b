"""Pictures for other people's loaders: aiming at their packers, split files with load addresses, and slideshows."""

import json
import random

from reference import random_art, show, show_koala, unpack_zx0
from support import ART, ToolTest

SPARKLE = "--packer", "sparkle"
PARTS = "map", "scr", "col", "ccr", "bgc"
ALL_PARTS = [word for part in PARTS for word in ("-o", f"a.{part}")]


def noise(seed):
    return b"\0\x60" + random.Random(seed).randbytes(10000) + b"\6"


class LoaderTest(ToolTest):
    def report(self, *arguments):
        return json.loads(self.beam("verify", "--json", *arguments).stdout)

    def disk_bytes(self, name, *options):
        return self.report(name, *SPARKLE, *options)["packed_bytes"]


class Packers(LoaderTest):
    def test_every_layout_mode_and_order_shows_the_art(self):
        dice = random.Random(0)
        packers = "sparkle", "exomizer", "exomizer-forward", "tscrunch"
        for seed in range(16):
            hires = seed % 2 == 0
            art = random_art(seed, dice.randint(1, 15), dice.randint(1, 9), hires, range(dice.randint(2, 16)), seed % 16)
            options = ["--packer", packers[seed // 2 % 4], "--layout", dice.choice(["koala", "columns"]),
                       "--order", dice.choice(["free", "free", "fixed", "numeric"]),
                       "--mode", "hires" if hires else "multicolour"]
            with self.subTest(seed=seed, options=options):
                self.assert_converts_to(art, self.put("a.png", art), "--palette", "colodore", *options, hires=hires)

    def test_aiming_at_sparkle_takes_less_of_its_disk(self):
        self.convert(ART / "lighthouse.png", "-o", "zx0.kla")
        self.convert(ART / "lighthouse.png", *SPARKLE, "-o", "a.kla", "-o", "a.json")
        self.assertLess(self.disk_bytes("a.kla"), self.disk_bytes("zx0.kla") * 0.99)
        self.assertEqual(self.report("a.json")["packed_bytes"], self.disk_bytes("a.kla"))
        self.beam("spot", ART / "lighthouse.png", "-s", *SPARKLE, "-b", "x", "-o", "spot")
        self.assertEqual(show_koala(self.get("spot.kla")), show_koala(self.get("a.kla")))
        self.assertLess(self.disk_bytes("spot.kla"), self.disk_bytes("zx0.kla"))

    def test_a_koala_file_never_takes_more_of_the_disk(self):
        self.beam("convert", ART / "lighthouse.png", *SPARKLE, "-o", "good.kla")
        self.convert("good.kla", *SPARKLE, "-o", "again.kla")
        self.assertLessEqual(self.disk_bytes("again.kla"), self.disk_bytes("good.kla"))

    def test_a_large_picture_is_one_buffer(self):
        self.convert(self.put("a.png", random_art(1, 40, 180)), *SPARKLE, "--order", "numeric", "-o", "a.json")
        report = self.report("a.json")
        self.assertEqual((report["raw_bytes"], report["frames_checked"]), (72001, 1))

    def test_a_size_that_is_not_known_is_not_reported(self):
        for packer in "exomizer", "tscrunch":
            self.convert(self.put("a.png", random_art(1)), "--packer", packer, "-o", "a.json", "-o", "a.inc", "-o", "a.bin")
            self.assertEqual(self.get("a.picture.bin"), self.get("a.bin"))
            self.assertNotIn(b"PACKED", self.get("a.inc"))
            report = self.report("a.json")
            self.assertEqual([report[key] for key in ("ok", "raw_bytes", "packed_bytes", "blocks")], [True, 241, None, None])
            self.assertEqual(self.beam("verify", "a.json").stdout.count(b"241"), 1)
            self.assertIn("cannot be checked", self.beam("verify", "a.json", "--max-blocks", "9", status=2).messages)


class SplitFiles(LoaderTest):
    def test_a_file_begins_with_its_address_and_is_otherwise_the_same(self):
        self.convert(self.put("a.png", random_art(1)), *ALL_PARTS)
        plain = {part: self.get(f"a.{part}") for part in PARTS}
        self.convert("a.png", "--load-address", "map=0x2000,scr=$400", "--load-address", "col=0xd800", *ALL_PARTS,
                     "-o", "a.map.zx0", "-o", "a.inc")
        heads = {"map": b"\0\x20", "scr": b"\0\4", "col": b"\0\xd8"}
        self.assertEqual({part: self.get(f"a.{part}") for part in PARTS},
                         {part: heads.get(part, b"") + plain[part] for part in PARTS})
        self.assertEqual(unpack_zx0(self.get("a.map.zx0")), plain["map"])
        self.assertRegex(self.get("a.inc").decode(), r"A_SCREEN_ADDRESS *= *1024")

    def test_any_order_in_memory_shows_the_art(self):
        art = random_art(2, 7, 5, background=9)
        self.put("a.png", art)
        for packer in "sparkle", "zx0":
            for addresses in ("map=0x2000,scr=0x400,ccr=0x2118,bgc=0x1fff", "col=0xd800,map=0xd800,scr=0xe000,bgc=0xd021",
                              "scr=0x400"):
                with self.subTest(addresses):
                    self.convert("a.png", "--packer", packer, "--load-address", addresses, *ALL_PARTS, "-o", "a.json")
                    bitmap, screen, colours, pairs, background = (self.get(f"a.{part}")[2 * (part in addresses):] for part in PARTS)
                    self.assert_same_picture(show(bitmap, screen, colours, background[0], columns=7), art)
                    self.assertEqual(bytes(nibble for pair in pairs for nibble in divmod(pair, 16))[:35], colours)
                    self.assertEqual(self.report("a.json")["frames_checked"], 1)

    def test_hires_has_no_use_for_the_other_addresses(self):
        self.convert(ART / "planet.png", *SPARKLE, "--order", "numeric", "--load-address", "map=0x2000,col=0x2000", "-o", "a.json")
        self.assertEqual([name for name in json.loads(self.get("a.json"))["layout"] if "address" in name], ["bitmap_address"])

    def test_spot_gives_an_address_even_to_the_colours_that_hires_lacks(self):
        self.beam("spot", self.put("a.png", random_art(1, hires=True)), "-h", "-s", "-b", "0", "-f", "mc", "-o", "out",
                  "--load-address", "map=0x2000,col=0xd800")
        self.assertEqual((self.get("out.map")[:2], self.get("out.col")), (b"\0\x20", b"\0\xd8" + bytes(24)))

    def test_verify_counts_the_files_as_sparkle_will(self):
        def count(addresses):
            return self.disk_bytes("a.kla", "--load-address", addresses)
        self.put("a.kla", noise(1))
        self.assertEqual(count("map=0x2000,scr=0x3f40,col=0x4328,bgc=0x4710"), self.disk_bytes("a.kla"))
        apart = count("map=0x2000,scr=0x400,col=0xd800")
        self.assertEqual(count("map=0x2000,scr=0x400,col=0x8000"), apart)
        self.assertGreater(count("map=0xc000,scr=0x400,col=0xe000"), apart + 10)  # a byte for each block under I/O
        self.assertLess(count("map=0x2000,scr=0x400,ccr=0x8000"), apart - 300)

    def test_the_search_aims_at_the_files(self):
        split = "--load-address", "map=0x2000,scr=0x400,ccr=0x8000"
        self.convert(ART / "lighthouse.png", *SPARKLE, "-o", "whole.kla")
        self.convert(ART / "lighthouse.png", *SPARKLE, *split, "-o", "a.kla", "-o", "a.json")
        self.assertEqual(self.report("a.json")["packed_bytes"], self.disk_bytes("a.kla", *split))
        self.assertLess(self.disk_bytes("a.kla", *split), self.disk_bytes("whole.kla", *split))

    def test_refusals(self):
        self.put("a.kla", noise(1))
        for addresses, reason, status in [
            ("map=0x2000,scr=0x3f3f", r"\.map at \$2000-\$3f3f overlaps the \.scr at \$3f3f-\$4326", 1),
            ("map=0xc000,ccr=0xd800", "overlaps", 1), ("map=0xe0c1", r"past \$ffff", 1), ("col=0xd819", "past colour RAM", 1),
            ("scr=0x300", "overwrite Sparkle", 1), ("col=0x400,ccr=0x800", "not both", 2),
            ("map=0x2000,map=0x4000", "two addresses", 2),
            *((wrong, "takes map, scr", 2)
              for wrong in ("", "map", "map=2000", "map=0x0", "map=0x10000", "kla=0x2000", "map=0x2000,")),
        ]:
            with self.subTest(addresses):
                self.refuse(reason, "convert", "a.kla", *SPARKLE, "--load-address", addresses, "-o", "a.map", status=status)
                self.refuse(reason, "verify", "a.kla", *SPARKLE, "--load-address", addresses, status=status)
        address = "--load-address", "map=0x2000"
        self.refuse("--layout columns", "convert", "a.kla", *address, "--layout", "columns", "-o", "a.map", status=2)
        self.refuse("without --packer sparkle", "verify", "a.kla", *address, status=2)
        self.convert("a.kla", *SPARKLE, "--order", "numeric", "-o", "a.json")
        self.refuse("converted without", "verify", "a.json", *address, status=2)


class Slideshow(LoaderTest):
    QUICK = *SPARKLE, "--order", "numeric"

    def test_the_script_holds_each_picture_in_turn(self):
        pictures = ART / "planet.png", ART / "lighthouse.png"
        self.convert(*pictures, *self.QUICK, "--border", "6", "-o", "disk/show.sls", "-o", "%.bin", "-o", "show.d")
        self.assertEqual(self.get("disk/show.pictures.bin"),
                         self.get("planet.bin") + b"\x06" + self.get("lighthouse.bin") + b"\x96")
        self.assertEqual(self.get("disk/show.sls").decode().split("\n\n")[3:], [
            'File:\t"show.pictures.bin" 6000 0 2328\nFile:\t"show.pictures.bin" 100 2328 1',
            'File:\t"show.pictures.bin" 6000 2329 2711\nFile:\t"show.pictures.bin" 100 4a3a 1\n'])
        self.assertRegex(self.get("show.d").decode(), r"(?s)^disk/show\.sls :.*planet\.png.*lighthouse\.png")
        self.convert(*pictures, *self.QUICK, "--border", "6", "-j1", "-o", "show.sls")
        self.assertEqual(self.get("show.pictures.bin"), self.get("disk/show.pictures.bin"))

    def test_a_name_with_a_stem_makes_a_disk_for_each(self):
        for _ in range(2):
            self.convert(ART / "planet.png", ART / "lighthouse.png", *self.QUICK, "-o", "%.sls")
        self.assertEqual([len(self.get(f"{name}.pictures.bin")) for name in ("planet", "lighthouse")], [9001, 10002])

    def test_one_bad_picture_leaves_the_old_slideshow(self):
        self.convert(ART / "planet.png", *self.QUICK, "-o", "show.sls")
        self.refuse("a slideshow shows 320x200.*show.sls is not written, as 1 of its 2", "convert", ART / "planet.png",
                    self.put("small.png", random_art(1)), *self.QUICK, "-o", "show.sls")

    def test_refusals(self):
        names = [self.put(f"{number}.kla", noise(number)) for number in range(18)]
        self.refuse("the first 1. of its 18 pictures fit", "convert", *names, *self.QUICK, "-o", "show.sls")
        self.refuse("cannot spell", "convert", *names[:2], "-o", "a;b.sls")
        self.refuse("standard output", "convert", *names[:2], "-o", "sls:-", status=2)
        self.refuse("is an input", "convert", names[0], self.put("a.pictures.bin", noise(1)), *self.QUICK, "-o", "a.sls", status=2)
