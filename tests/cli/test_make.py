"""beamkit.mk, as the build has configured it. BEAMKIT_MAKE names another make to try it with."""

import os
import re
import shutil

from reference import random_art
from support import BUILD, ROOT, TOOLS, ToolTest, program

PICTURES = "C64_ASSETS = art/a.png art/b.png\nC64_OPTIONS = --packer none\n"
GAME = "game: build/a.klx\n\tcp $< $@\n"


class MakeTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.put("art/a.png", random_art(1))
        self.put("art/b.png", random_art(2))

    def write_makefile(self, settings=PICTURES, rules="all: beamkit\n"):
        self.put("Makefile", f"{settings}\ninclude beamkit.mk\n{rules}")

    def make(self, *arguments, status=0):
        programs = {f"BEAM_{tool.upper()}": f"'{program(tool)}'" for tool in TOOLS}
        return self.run_program(os.environ.get("BEAMKIT_MAKE", "make"), "-I", BUILD, "-j2", *arguments, status=status,
                                env=os.environ | programs | {"MAKEFLAGS": "", "LC_ALL": "C"})

    def let_time_pass(self):
        for name in self.files():
            then = (self.folder / name).stat().st_mtime_ns - 10 ** 10
            os.utime(self.folder / name, ns=(then, then))

    def assert_converts(self, names, *arguments):
        """And after that, nothing is left to do."""
        output = self.make(*arguments).stdout.decode()
        self.assertEqual(sorted(re.findall(r" --name (\S+)", output)), names.split())
        self.let_time_pass()
        self.make("--question", *arguments)
        self.assertRegex(self.make(*arguments).stdout.decode(), r"\A(.*(Nothing to be done|is up to date).*\n)+\Z")


class Rebuilding(MakeTest):
    def test_a_tileset_rebuilds_just_what_uses_it(self):
        shutil.copytree(ROOT / "testdata/msx/art", self.folder / "art", dirs_exist_ok=True)
        level = self.get("art/valley.tmx").decode()
        inside = re.search(r'(?s)<tileset firstgid="4"(.*?</tileset>)', level)
        for name in "east", "west":
            self.put(f"art/{name} tiles.png", self.get("art/tiles.png"))
            self.put(f"art/{name}.tsx", "<tileset" + inside[1].replace("tiles.png", f"{name} tiles.png"))
            self.put(f"art/{name}.tmx", level.replace(inside[0], f'<tileset firstgid="4" source="{name}.tsx"/>'))
        self.put("short.path", "0 0\nby 2 0 for 9\n")
        self.write_makefile(PICTURES + "MSX_ASSETS = art/east.tmx art/west.tmx\nMSX_OPTIONS = --path short.path --effort fast")
        self.assert_converts("a b east west")
        for touched, names in [("art/east.tsx", "east"), ("art/west tiles.png", "west"), ("art/sprites.png", "east west"),
                               ("short.path", "east west"), ("art/b.png", "b"), ("art/tiles.png", ""), ("Makefile", "")]:
            with self.subTest(touched):
                (self.folder / touched).touch()
                self.assert_converts(names)

    def test_new_art_reaches_the_program_in_one_run(self):
        for outputs, runs in ("a_OUTPUTS = klx", "a"), ("", "a a"):
            self.write_makefile(PICTURES + outputs, GAME)
            for seed in 3, 4:
                self.put("art/a.png", random_art(seed))
                self.assert_converts(runs)
                self.assertEqual(self.get("game"), self.beam("convert", "art/a.png", "--packer", "none", "-o", "klx:-").stdout)

    def test_changed_options(self):
        self.write_makefile()
        self.assert_converts("a b")
        self.assert_converts("b", "b_OPTIONS=--border 2")
        self.assertIn(b"B_BORDER = 2", self.get("build/b.inc"))
        self.assert_converts("b")
        self.assertIn(b"B_BORDER = 0", self.get("build/b.inc"))
        self.assert_converts("a b", "C64_OPTIONS=--packer none --layout columns")
        self.assert_converts("", "C64_OPTIONS=--packer  none --layout columns", "C64_BUDGET=--max-blocks 99")

    def test_options_may_hold_what_make_or_the_shell_would_read(self):
        self.write_makefile(PICTURES + r"""a_OPTIONS = --border '$$c' --explain "it's \#1, 50%% (a\b).png" """)
        self.assert_converts("a b")
        self.assertIn(b"A_BORDER = 12", self.get("build/a.inc"))
        self.assertIn(r"it's #1, 50% (a\b).png", self.files())

    def test_other_art_under_the_same_name(self):
        self.put("art/it's old.png", random_art(3))
        self.write_makefile(PICTURES + "C64_ASSETS = a\na_ART = art/a.png")
        self.assert_converts("a")
        (self.folder / "art/a.png").unlink()
        other = 'a_ART="art/it\'s old.png"'
        self.assert_converts("a", other)
        (self.folder / "art/it's old.png").touch()
        self.assert_converts("a", other)

    def test_a_deleted_output(self):
        self.write_makefile(PICTURES + "a_OUTPUTS = klx h\nC64_ASSETS += tall\ntall_COMMAND = stream\ntall_ART = art/b.png\n"
                            "tall_OUTPUTS = sls\ntall_OPTIONS = --packer sparkle --effort fast")
        self.put("art/b.png", [[0] * 320] * 192)
        self.assert_converts("a b tall")
        files = self.files()
        for name in "a.klx", "a.inc", "a.json", "a.picture.bin", ".beamkit/a.d", "tall.buffers.bin":
            with self.subTest(name):
                (self.folder / "build" / name).unlink()
                self.assert_converts(name.removeprefix(".beamkit/").split(".")[0])
                self.assertEqual(self.files(), files)

    def test_a_failed_conversion_is_tried_again(self):
        self.write_makefile(PICTURES + "a_OUTPUTS = klx", GAME)
        self.assert_converts("a")
        old = self.get("build/a.klx")
        self.put("art/a.png", self.get("art/a.png")[:99])
        for _ in range(2):
            self.assertIn("art/a.png: error: ", self.make(status=2).messages)
            self.let_time_pass()
        self.assertEqual(self.get("build/a.klx"), old)
        self.put("art/a.png", random_art(3))
        os.utime(self.folder / "art/a.png", (1e9, 1e9))  # as a copy from a backup would be
        self.assert_converts("a")
        self.assertNotEqual(self.get("game"), old)

    def test_a_conversion_that_is_killed_after_writing_is_tried_again(self):
        self.put("beam", f'"{program("c64")}" "$@"\nif [ -f doomed ] && [ $# -gt 2 ]; then kill -9 $$; fi\n')
        self.write_makefile(PICTURES + "BEAM_C64 = sh beam", "all: build/a.inc\n")
        self.assert_converts("a")
        self.put("doomed", "")
        self.make("a_OPTIONS=--border 2", status=2)
        self.assertIn(b"A_BORDER = 2", self.get("build/a.inc"))
        (self.folder / "doomed").unlink()
        self.assert_converts("a")
        self.assertIn(b"A_BORDER = 0", self.get("build/a.inc"))

    def test_a_dry_run_writes_nothing(self):
        self.write_makefile()
        before = self.files()
        self.assertIn(b"convert art/a.png", self.make("--dry-run").stdout)
        self.assertEqual(self.files(), before)


class Rules(MakeTest):
    def test_budgets(self):
        self.write_makefile(PICTURES + "C64_BUDGET = --max-blocks 9\nPLUS4_ASSETS = $(ART)/fighter.png")
        art = f"ART={shutil.copytree(ROOT / 'testdata/plus4/art', self.folder / 'sheets').name}"
        self.assertEqual(self.make("verify", art).stdout.count(b"  ok: "), 3)
        for budget, reason in ("b_BUDGET=--max-blocks 0", "b.json: error: .*allows 0"), (
                "PLUS4_BUDGET=--max-characters 2", "fighter.json: error: .*characters"):
            self.assertRegex(self.make("verify", art, budget, status=2).messages, reason)
            self.make("verify-a", art, budget)

    def test_outputs_and_previews_on_demand(self):
        self.write_makefile(PICTURES + "C64_OPTIONS += --syntax kick\nBEAMKIT_OUT = out/gfx/")
        self.assert_converts("a a a", "out/gfx/a.scr", "out/gfx/a.map.lz4", "out/gfx/a.preview.png")
        self.assertEqual(self.get("out/gfx/a.scr"), self.get("out/gfx/a.picture.bin")[192:216])
        self.assertEqual(self.get("out/gfx/a.preview.png"), self.beam("preview", "out/gfx/a.json", "-o", "png:-").stdout)

    def test_the_users_own_rules_and_files_are_left_alone(self):
        self.put("a.c", "mine")
        self.put("level.json", "")
        self.put("level.bin", "mine")
        self.let_time_pass()
        (self.folder / "level.json").touch()
        rules = "%.o: %.c\n\tcp $< $@\nverify: mine\nmine:\n\ttouch $@\nart/drawn.png:\n\tcp art/b.png $@\n"
        settings = PICTURES + "C64_ASSETS += art/drawn.png\nBEAMKIT_OUT = ."
        self.write_makefile("first: a.o level.bin a.inc drawn.inc\n" + settings, rules)
        self.assert_converts("a drawn")
        self.make("verify")
        self.assertEqual([self.get(name) for name in ("a.o", "level.bin", "mine")], [b"mine", b"mine", b""])

    def test_an_example(self):
        """scripts/test-install makes them all."""
        shutil.copytree(ROOT / "examples/c64", self.folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("build"))
        shutil.copytree(ROOT / "testdata/c64/art", self.folder / "art", dirs_exist_ok=True)
        self.assert_converts("lighthouse planet", "build/slides.prg", "ART=art", f"C64_PLAYER='{ROOT}/tools/c64/player'")
        self.assertTrue(self.get("build/slides.prg").endswith(self.get("build/planet.picture.zx0")))

    def test_mistakes(self):
        self.write_makefile(PICTURES + "PLUS4_ASSETS = sheets/a.png")
        self.assertIn("two assets are called a", self.make(status=2).messages)
        self.write_makefile()
        self.assert_converts("a b")
        self.write_makefile(PICTURES, "all: beamkit\nb_OPTIONS = --border 2\n")
        self.assertIn("outputs of b before `include beamkit.mk`", self.make(status=2).messages)
        self.write_makefile(PICTURES, "all: beamkit\nAMIGA_ASSETS = sky.png\n")
        self.assertIn("AMIGA_ASSETS before `include beamkit.mk`", self.make(status=2).messages)
        self.write_makefile(PICTURES + "BEAM_C64 = ./absent")
        self.assertIn("cannot run ./absent; set BEAM_C64", self.make(status=2).messages)
