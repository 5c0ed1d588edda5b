"""The command line that all tools share."""

import os
import re
import resource

from reference import random_art
from support import ROOT, TOOLS, ToolTest

SHARED_PAGES = "command-line.md", "input.md", "reduce.md"


class Frame(ToolTest):
    def setUp(self):
        super().setUp()
        self.put("a.png", random_art(1))

    def test_bad_usage(self):
        self.put("b.png", random_art(2))
        for line, reason in [
            ("", "first argument"), ("convert -o x.bin", "no input"), ("convert a.png", "nothing to write"),
            ("convert a.png -o x.bin --nonsense", "unknown option"), ("convert a.png -o", "missing argument"),
            ("convert a.png -o x.doc", "cannot tell what to write"), ("convert a.png -o x.json.zx0", "cannot be packed"),
            ("convert a.png -o json:-", "standard output"), ("convert a.png -o bin:- -o map:-", "two outputs"),
            ("convert a.png -o x.bin -o ./x.bin", "two outputs"), ("convert a.png b.png -o x.bin", "% stands for"),
            ("convert a.png -o a.png", "is an input"), ("convert a.png b.png -o %.bin --explain b.png", "is an input"),
            ("convert a.png -o x.json -o bin:x.picture.zx0 --effort fast", "two outputs"),
            ("convert - - -o %.bin", "only once"), ("convert a.png -o x.bin --effort most", "takes fast"),
            ("convert a.png -o x.bin -j 0", "from 1 to"), ("convert a.png -o x.bin --syntax kick", "no effect"),
            ("convert a.png -o x.bin --mode hires --background 0", "no effect"),
            ("convert a.png -o x.bin --pin 1=screen-low --background 1", "cannot be the background"),
            ("convert a.png -o x.bin --pin 16=01", "--pin takes"), ("convert a.png -o x.bin --order 1,1", "--order takes"),
            ("convert a.png -o x.bin --palette nobody", "--palette takes"), ("convert @absent", "absent: cannot open"),
            ("preview a.kla -o x.kla", "cannot tell what to write"),
        ]:
            with self.subTest(line):
                self.refuse(reason, *line.split(), status=2)

    def test_an_input_is_safe_under_another_name(self):
        (self.folder / "here").symlink_to(".")
        self.refuse("is an input", "convert", "a.png", "-o", "here/a.png", status=2)

    def test_batch_goes_on_past_a_bad_input(self):
        self.put("bad.png", b"\x89PNG")
        self.put("sub dir/çà.v2.png", random_art(2))
        done = self.convert("a.png", "bad.png", "sub dir/çà.v2.png", "-o", "out/%.bin", "-o", "out/100%%-%.map", status=1,
                            env=os.environ | {"LC_ALL": "C"})
        self.assertEqual(sorted(os.listdir(self.folder / "out")), ["100%-a.map", "100%-çà.v2.map", "a.bin", "çà.v2.bin"])
        speakers = [line.split(":")[0] for line in done.messages.splitlines()]
        self.assertEqual(speakers, sorted(speakers))
        self.assertIn("bad.png: error: the PNG is damaged", done.messages)

    def test_pipes(self):
        self.convert("a.png", "-o", "a.bin", "-o", "map:/dev/null")
        self.assertEqual(self.convert("-", "-o", "bin:-", stdin=self.get("a.png")).stdout, self.get("a.bin"))

    def test_argument_files(self):
        self.put("it's a\\b.png", random_art(1))
        self.put("inner", "--effort fast -o 'one two.bin'")
        self.put("args", '\ufeff# a comment\r\n"it\'s a\\b.png"  @inner\r\n--output="3 #4.bin" -o it\'s.bin # more\r\n')
        self.beam("convert", "@args")
        self.assertEqual([name for name in self.files() if name.endswith(".bin")], ["3 #4.bin", "it's.bin", "one two.bin"])
        self.refuse("name itself", "convert", "@" + self.put("loop", "@loop"), status=2)
        self.refuse("quote is not closed", "convert", "@" + self.put("open", '"a.png'), status=2)

    def test_a_failed_write_leaves_the_old_outputs(self):
        self.put("x.bgc", "old")
        self.put("x.bin", "old")
        (self.folder / "folder.scr").mkdir()
        command = "convert", "a.png", "--effort", "fast", "-o", "x.bgc", "-o", "x.bin"
        self.refuse("it is a folder", *command, "-o", "folder.scr")
        self.refuse("cannot write a.png/x.scr", *command, "-o", "a.png/x.scr")
        self.refuse("cannot write", *command, "-o", "n" * 300 + ".scr")
        self.refuse("cannot write x.bin", *command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))

    def test_an_output_that_is_a_link_stays_one(self):
        (self.folder / "link.bgc").symlink_to(self.put("real", "old"))
        self.convert("a.png", "-o", "link.bgc")
        self.assertEqual((self.get("real"), (self.folder / "link.bgc").is_symlink()), (b"\0", True))

    def test_manual_covers_every_option_and_output(self):
        for tool in TOOLS:
            self.tool = tool
            pages = [*ROOT.glob(f"docs/*{tool}*.md"), *(ROOT / "docs" / name for name in SHARED_PAGES)]
            manual = "".join(page.read_text() for page in pages)
            self.assertRegex(self.beam("--version").stdout.decode(), rf"beam-{tool} \(Beamkit\) \d")
            commands = re.findall(r"^  (convert|stream|verify|preview) ", self.beam("--help").stdout.decode(), re.M)
            self.assertGreater(len(commands), 2)
            for command in commands:
                help_text = self.beam(command, "--help").stdout.decode()
                names = re.findall(r"^  (?:-\w, | *)(--[\w-]+|\.\w+)", help_text, re.M)
                self.assertGreater(len(names), 5)
                self.assertEqual([name for name in names if "`" + name not in manual], [], f"{tool} {command}")
