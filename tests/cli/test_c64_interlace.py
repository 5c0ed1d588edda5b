"""beam-c64 interlace."""

import hashlib
import json

from mode_art import interlaced_frames, shifted, woven
from reference import png_indices, show
from support import ART, ToolTest


class Interlace(ToolTest):
    def make(self, *arguments, columns=6):
        """Returns the two frames."""
        parts = "map", "scr", "col", "bgc"
        self.messages = self.beam("interlace", *arguments, "--effort", "fast",
                                  *(f"--output=a.{kind}" for kind in (*parts, "bin", "json"))).messages
        bitmaps, screens, colours, background = (self.get(f"a.{part}") for part in parts)
        self.assertEqual(self.get("a.bin"), bitmaps + screens + colours + background)
        self.assertIn(b"2 frames match", self.beam("verify", "a.json").stdout)
        cells = len(colours)
        return [show(bitmaps[8 * cells * at:][:8 * cells], screens[cells * at:][:cells], colours, background[0], columns)
                for at in (0, 1)]

    def test_two_frames_or_one_picture(self):
        for seed in range(6):
            frames = interlaced_frames(seed)
            first, second = (self.put(f"{number}.png", frame) for number, frame in enumerate(frames))
            options = "--packer", ("zx0", "lz4", "none")[seed % 3]
            self.assertEqual(self.make(first, second, *options), frames)
            self.assertEqual(self.make(self.put("both.png", woven(frames)), *options), frames)
            self.assertEqual(self.make(self.put("moved.png", shifted(frames[1], 6)), first, *options), frames)

    def test_the_second_frame_is_shifted(self):
        frames = interlaced_frames(1)
        for shift, wanted in ("1", shifted(frames[1], 6)), ("0", frames[1]):
            self.make(self.put("a.png", woven(frames)), "--shift", shift, "--background", "6")
            self.assertEqual(png_indices(self.beam("preview", "a.json", "--frame", "1", "-o", "png:-").stdout), wanted)

    def test_equal_frames_cost_little_more_than_one(self):
        self.convert(ART / "lighthouse.png", "-o", "one.bin.zx0")
        self.beam("interlace", ART / "lighthouse.png", ART / "lighthouse.png", "--effort", "fast", "-o", "two.bin.zx0")
        self.assertLess(len(self.get("two.bin.zx0")), 1.05 * len(self.get("one.bin.zx0")))

    def test_cells_that_cannot_share_colour_ram(self):
        art = woven(interlaced_frames(2))
        for y in range(8):
            art[y][8:16] = [1, 2, 3, 4, 5, 7 if y == 0 else 4, 6, 6]
        self.put("a.png", art)
        self.refuse(r"1 cell cannot be shown interlaced.*cell 1,0 at pixel 8,0: frame 0 has 1 \(white\)", "interlace", "a.png",
                    "-o", "a.bin")
        mended = woven(self.make("a.png", "--reduce"))
        self.assertEqual([(x, y) for y, line in enumerate(art) for x in range(48) if mended[y][x] != line[x]], [(13, 0)])
        self.assertIn("changed 1 pixel that", self.messages)

    def test_refusals(self):
        frames = interlaced_frames(3)
        names = self.put("0.png", frames[0]), self.put("both.png", woven(frames)), self.put("1.png", frames[1][8:])
        self.refuse("frame 1: pixel .* other half of its pair", "interlace", *names[:2], "-o", "a.bin")
        self.refuse("frame 1: it is 48x24", "interlace", *names[::2], "-o", "a.bin")
        self.refuse("3 frames", "interlace", *names, "-o", "a.bin")
        self.refuse("320x200", "interlace", names[0], "-o", "a.prg")
        self.put("big.png", woven(interlaced_frames(3, 20, 10)))
        self.assertIn("beam-c64 interlace can", self.refuse("cannot be shown", "convert", "big.png", "-o", "a.bin"))

    def test_verify_fails_on_damage(self):
        self.make(self.put("a.png", woven(interlaced_frames(4))), "--packer", "none")
        manifest, buffer = json.loads(self.get("a.json")), self.get("a.bin")
        for start in (place for name, place in manifest["layout"].items() if name.endswith("offset")):
            damaged = buffer[:start] + bytes(byte ^ 0x55 for byte in buffer[start:start + 8]) + buffer[start + 8:]
            manifest["files"][0].update(file=self.put("damaged.bin", damaged), sha256=hashlib.sha256(damaged).hexdigest())
            self.refuse("differ", "verify", self.put("b.json", json.dumps(manifest)))
