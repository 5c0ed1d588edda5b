"""Each emulator shows just what --reduce has painted."""

from amiga_support import rgb_of, scrolled
from emulator import test_amiga, test_c64, test_zx
from reference import png_indices
from support import ART, ROOT
from zx_reference import camera_option, compose, read_layer


class Photograph(test_c64.ViceTest):
    def test_in_both_modes(self):
        for mode in "multicolour", "hires":
            self.convert(ART / "dusk.jpg", "--resize", "fill:320x200", "--reduce", "--mode", mode, "--repainted", "out.png",
                         "-o", "a.prg")
            self.assert_vice_shows("a.prg", png_indices(self.get("out.png")), border=0)


class AmigaLandscape(test_amiga.EmulatorTest):
    def test_it_scrolls(self):
        for width in 288, 320:
            self.make((ROOT / "testdata/amiga/art/dusk.png").read_bytes(), "--scroll", "--window", str(width), "--reduce",
                      "--repainted", "out.png", "-o", "a.adf")
            for frame, shot in zip(range(0, 40, 13), self.shots(range(0, 40, 13)), strict=True):
                self.assert_same_picture(shot, scrolled(rgb_of(self.get("out.png")), frame // 2, width))


class SpectrumLandscape(test_zx.FuseTest):
    def test_it_scrolls(self):
        layers = [word for name in ("back", "middle", "front") for word in (f"--{name}", ROOT / f"testdata/zx/art/dusk-{name}.png")]
        options = *layers, "--wrap", "all:x", "--reduce"
        self.convert(*options, "--repainted", "out.png", "--double-buffer", "-o", "a.z80")
        self.assertNotEqual(self.layer_shown("128k", "a.z80", 50), self.layer_shown("128k", "a.z80", 90))
        camera = [30, 0, 302, 0, 470, 0]
        self.convert(*options, "--repainted", "out.png", camera_option(camera), "-o", "a.z80")
        painted = [read_layer(self.get(name)) for name in ("out.png", "out.middle.png", "out.front.png")]
        self.assert_same_picture(self.layer_shown("128k", "a.z80", 50), compose(painted, camera))
