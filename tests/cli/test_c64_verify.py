"""verify passes what is right and fails what is not."""

import hashlib
import json

from reference import COLODORE, png_indices, random_art, read_png
from support import ToolTest

SCREEN = random_art(1, 40, 25)


class Verify(ToolTest):
    def setUp(self):
        super().setUp()
        self.put("a.png", SCREEN)

    def report(self, *arguments, status=0):
        return [json.loads(line) for line in self.beam("verify", "--json", *arguments, status=status).stdout.splitlines()]

    def edit_manifest(self, change):
        manifest = json.loads(self.get("a.json"))
        change(manifest)
        return self.put("edited.json", json.dumps(manifest))

    def test_reports_the_sizes_on_disk(self):
        for packer, extension in ("zx0", "zx0"), ("lz4", "lz4"), ("zstd", "zst"):
            self.convert("a.png", "--packer", packer, "-o", "a.json", "-o", "a.kla", "-o", f"a.kla.{extension}")
            size = len(self.get(f"a.picture.{extension}"))
            blocks = -(-size // 254)
            expected = dict(ok=True, frames_checked=1, raw_bytes=10001, packed_bytes=size, blocks=blocks, peak_blocks=blocks)
            names = "a.json", "a.kla", f"a.kla.{extension}"
            self.assertEqual(self.report(*names, "--source", "%.png", "--packer", packer),
                             [dict(expected, asset=name) for name in names])
        self.assertRegex(self.beam("verify", "a.json").stdout.decode(), rf"picture +10001 +{size} +{blocks}\n +ok")
        self.beam("verify", "a.json", "--max-blocks", str(blocks))
        self.refuse(f"takes {blocks} blocks", "verify", "a.json", "--max-blocks", str(blocks - 1))

    def test_every_whole_native_file_is_an_asset(self):
        names = [f"a.{kind}" for kind in ("kla", "obm", "klx", "art", "klx.zx0", "obm.zx0", "art.lz4")]
        self.convert("a.png", "-o", "a.map", *(f"--output={name}" for name in names))
        self.assertEqual([line["frames_checked"] for line in self.report(*names, "--source", "a.png")], [1] * len(names))
        self.assertIn(b"no art to compare", self.beam("verify", "a.kla").stdout)
        self.assertEqual(self.report("a.kla")[0]["frames_checked"], 0)
        self.refuse("only a part", "verify", "a.map")

    def test_damage_to_any_part_of_a_native_file_shows(self):
        self.convert("a.png", "-o", "a.kla")
        good = self.get("a.kla")
        cell = next(cell for cell in range(1000)
                    if len({c for row in SCREEN[cell // 40 * 8:][:8] for c in row[cell % 40 * 8:][:8]}) == 4)
        for place in 2 + 8 * cell, 8002 + cell, 9002 + cell, 10002:
            self.put("bad.kla", good[:place] + bytes([good[place] ^ 1]) + good[place + 1:])
            self.refuse("pixels differ from the art", "verify", "bad.kla", "--source", "a.png")
        self.assertEqual([line["ok"] for line in self.report("bad.kla", "a.kla", "--source", "a.png", status=1)], [False, True])

    def test_damaged_asset(self):
        self.beam("convert", "a.png", "--packer", "none", "-o", "a.json")
        self.beam("verify", "a.json")
        bad = bytes(byte ^ 0x55 for byte in self.get("a.picture.bin")[:80]) + self.get("a.picture.bin")[80:]
        self.put("a.picture.bin", bad)
        self.refuse("checksum", "verify", "a.json")
        self.edit_manifest(lambda manifest: manifest["files"][0].update(sha256=hashlib.sha256(bad).hexdigest()))
        self.refuse("pixels differ from the art", "verify", "edited.json")

    def test_damaged_manifest(self):
        self.convert("a.png", "-o", "a.json")
        for reason, change in [
            ("format version 2", lambda manifest: manifest.update(version=2)),
            ("belongs to beam-zx", lambda manifest: manifest.update(tool="beam-zx")),
            ("not a Beamkit manifest", lambda manifest: manifest.pop("format")),
            ("packer is unknown", lambda manifest: manifest.update(packer="zip")),
            ("one buffer", lambda manifest: manifest.update(files=[])),
            ("outside the buffer", lambda manifest: manifest["layout"].update(screen_offset=9500)),
            ("outside the buffer", lambda manifest: manifest["layout"].update(rows=26)),
            ("different backgrounds", lambda manifest: manifest["layout"].update(background=3)),
            ("differ from the art", lambda manifest: manifest["layout"].update(by_columns=1)),
            ("more than 9000 bytes", lambda manifest: manifest["files"][0].update(raw_bytes=9000)),
            ("past the limit", lambda manifest: manifest["files"][0].update(raw_bytes=2 ** 40)),
            ("another folder", lambda manifest: manifest["files"][0].update(file="../a.picture.zx0")),
        ]:
            with self.subTest(reason):
                self.refuse(reason, "verify", self.edit_manifest(change))
        self.refuse("manifest is damaged", "verify", self.put("cut.json", self.get("a.json")[:200]))
        self.beam("verify", self.put("saved.JSON", b"\xef\xbb\xbf" + self.get("a.json").replace(b"\n", b"\r\n")))

    def test_art_that_changed_or_went_missing(self):
        self.convert("a.png", "-o", "a.json")
        self.put("a.png", random_art(2, 40, 25))
        self.refuse("differ from the art", "verify", "a.json")
        self.put("a.png", random_art(2))
        self.refuse("the art has 48x32", "verify", "a.json")
        (self.folder / "a.png").unlink()
        self.refuse("a.png: cannot open", "verify", "a.json")

    def test_art_from_standard_input_must_be_named(self):
        self.convert("-", "-o", "a.json", stdin=self.get("a.png"))
        self.refuse("name it with --source", "verify", "a.json")
        self.beam("verify", "a.json", "--source", "a.png")

    def test_art_is_read_as_it_was_for_convert(self):
        self.convert("a.png", "--crop", "8,16,64,32", "--palette", "indices", "-o", "a.json")
        self.assertEqual(self.report("a.json")[0]["raw_bytes"], 321)

    def test_preview(self):
        self.convert("a.png", "-o", "a.json", "-o", "b.kla")
        self.beam("preview", "a.json", "b.kla", "--frame", "0", "-o", "view/%.png")
        self.assert_same_picture(png_indices(self.get("view/a.png")), SCREEN)
        self.assertEqual(self.get("view/a.png"), self.get("view/b.png"))
        self.assertEqual(read_png(self.get("view/a.png"))[1][0], [(*COLODORE[colour], 255) for colour in SCREEN[0]])
        in_pepto = self.beam("preview", "a.json", "--palette", "pepto", "-o", "png:-").stdout
        self.assertIn(bytes.fromhex("000000ffffff68372b"), in_pepto)
        self.refuse("only frame 0", "preview", "a.json", "--frame", "1", "-o", "x.png")
