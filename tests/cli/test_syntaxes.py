"""Each tool's .inc, .h and .c, through every assembler and compiler that Debian has for them."""

import json
import re
import shutil
import struct
from collections import namedtuple

from msx_levels import Level
from msx_programs import ProgramTest
from support import ROOT, TOOLS, ToolTest

Assembler = namedtuple("Assembler", "include word binary commands order", defaults=["<"])
M68K_BINARY = "m68k-linux-gnu-objcopy -O binary test.o out"
Z80_BINARY = "objcopy -I ihex -O binary test.ihx out"
MOTOROLA = Assembler(" include a.inc", " dc.l {}", ' incbin "{}"',
                     ["m68k-linux-gnu-as --mri --fatal-warnings -o test.o test.s", M68K_BINARY], ">")
PASMO = Assembler(' include "a.inc"', " dw {}", ' incbin "{}"', ["pasmo --bin test.s out"])
ASSEMBLERS = {
    "acme": Assembler('!source "a.inc"\n* = 0', "!32 {}", '!binary "{}"', ["acme -f plain -o out test.s"]),
    "64tass": Assembler('.include "a.inc"', ".dint {}", '.binary "{}"', ["64tass -Wall -Werror --nostart -o out test.s"]),
    "ca65": Assembler('.include "a.inc"', ".dword {} & $ffffffff", '.incbin "{}"', ["cl65 -t none -C plain.cfg -o out test.s"]),
    "gas": Assembler('.include "a.inc"', ".long {}", '.incbin "{}"',
                     ["m68k-linux-gnu-as --fatal-warnings -o test.o test.s", M68K_BINARY], ">"),
    "pasmo": PASMO,
    "sdasz80": Assembler('.include "a.inc"\n.area CODE (ABS)', ".dw {}", '.incbin "{}"',
                         ["sdasz80 -o test.rel test.s", "sdldz80 -n -i test.ihx test.rel", Z80_BINARY]),
    # These are not packaged, so their files go through another assembler that has the same form of `equ`.
    "vasm": MOTOROLA, "devpac": MOTOROLA, "sjasm": PASMO, "sjasmplus": PASMO,
}
# Nor are these, and no other reads their form: a comment, and then the definitions.
UNPACKAGED = {"kick": ("//", ".label {} = {}"), "z88dk": (";", "defc {} = {}")}

COMPILERS = {
    "cc": ["cc -std=c99 -Wall -Wextra -Wpedantic -Werror -c test.c", "objcopy -O binary -j .rodata test.o out"],
    "cc65": ["cl65 -t none -W error -c test.c", "ld65 -C plain.cfg -o out test.o"],
    "sdcc": ["sdcc -mz80 --Werror --no-std-crt0 --code-loc 0 test.c", Z80_BINARY],
}
LD65_LAYOUT = "MEMORY { RAM: start = 0, size = $10000, file = %O; } SEGMENTS { CODE: load = RAM; RODATA: load = RAM; }"

# The arguments, in a copy of the tool's art, and the machine's own C compiler.
CASES = [
    ("c64", "convert planet.png --crop 96,64,64,32 --effort fast", "cc65"),
    ("c64", "stream planet.png --packer none --layout memento", "cc65"),
    ("amiga", "convert range.png --scroll --crop 0,60,480,40", None),
    ("msx", "convert valley.tmx --path stroll.path --effort fast --packer lz4", "sdcc"),
    ("zx", "convert --back viaduct-back.png --effort fast", "sdcc"),
    ("plus4", "convert fighter.png --cell 16x16 --effort fast", "cc65"),
]


class Syntaxes(ToolTest):
    def write(self, arguments, *more):
        """Returns the constants and the buffers' files, as the manifest has them."""
        self.beam(*arguments.split(), "--name", "1 títle", "-o", "a.json", *more)
        manifest = json.loads(self.get("a.json"))
        constants, files = dict(manifest["layout"]), {}
        for entry in manifest["files"]:
            prefix = entry["buffer"] + "_" if len(manifest["files"]) > 1 else ""
            constants |= {prefix + "raw_size": entry["raw_bytes"], prefix + "packed_size": entry["packed_bytes"]}
            files[f"art_1_t_tle_{prefix}data"] = entry["file"]
        return {f"ART_1_T_TLE_{name.upper()}": value for name, value in constants.items()}, files

    def translate(self, commands):
        self.put("out", "")
        self.put("plain.cfg", LD65_LAYOUT)
        for command in commands:
            self.run_program(*command.split())
        return self.get("out")

    def check_assembler(self, arguments, syntax):
        constants, files = self.write(arguments, "--syntax", syntax, "-o", "a.inc")
        if syntax in UNPACKAGED:
            comment, definition = UNPACKAGED[syntax]
            head, *lines = self.get("a.inc").decode().splitlines()
            self.assertTrue(head.startswith(comment), head)
            self.assertEqual(lines, [definition.format(*constant) for constant in constants.items()])
            return
        assembler = ASSEMBLERS[syntax]
        self.put("test.s", "\n".join([assembler.include, *map(assembler.word.format, constants),
                                      *map(assembler.binary.format, files.values()), ""]))
        word, mask = ("H", 0xffff) if "dw " in assembler.word else ("I", 0xffffffff)
        numbers = b"".join(struct.pack(assembler.order + word, value & mask) for value in constants.values())
        self.assertEqual(self.translate(assembler.commands), numbers + b"".join(map(self.get, files.values())))

    def check_c(self, arguments, compilers):
        constants, files = self.write(arguments, "-o", "a.h", "-o", "a.c")
        sizes = [f"sizeof {array}" for array in files]
        self.put("test.c", '#include <stdint.h>\n#include "a.h"\n#include "a.h"\n'
                 f'const int32_t numbers[] = {{{", ".join([*constants, *sizes])}}};\n#include "a.c"\n')
        buffers = [self.get(name) for name in files.values()]
        numbers = struct.pack(f"<{len(constants) + len(files)}i", *constants.values(), *map(len, buffers))
        for compiler in compilers:
            with self.subTest(compiler):
                memory = self.translate(COMPILERS[compiler])
                self.assertEqual([part in memory for part in (numbers, *buffers)], [True] * (1 + len(buffers)))

    def test_every_syntax_gives_the_numbers_and_the_bytes(self):
        self.assertEqual(sorted({case[0] for case in CASES}), TOOLS)
        for self.tool, arguments, compiler in CASES:
            shutil.copytree(ROOT / "testdata" / self.tool / "art", self.folder, dirs_exist_ok=True)
            help_text = self.beam(arguments.split()[0], "--help").stdout.decode()
            for syntax in re.search(r"--syntax (\S+)", help_text)[1].split("|"):
                with self.subTest(f"{self.tool} {arguments} --syntax {syntax}"):
                    self.check_assembler(arguments, syntax)
            with self.subTest(f"{self.tool} {arguments}"):
                self.check_c(arguments, filter(None, ["cc", compiler]))


class MsxPlayer(ProgramTest):
    """tests/emulator/test_msx_assemblers_external.py has the assemblers that Debian lacks."""

    def test_pasmo(self):
        for wanted in self.each_player("pasmo"):
            self.run_program("pasmo", self.including(), "out")
            self.assertEqual(self.get("out"), wanted)
        self.assertIn("PARALLAX_RAM must", self.run_program("pasmo", self.including(ram="9000h"), "out", status=1).messages)

    def test_sdasz80(self):
        for wanted in self.each_player("sdasz80"):
            for command in "sdasz80 -o a.rel a.asm", "sdldz80 -n -i -b _CODE=0x4000 -b _DATA=0xc000 test.ihx a.rel", Z80_BINARY:
                self.run_program(*command.split())
            self.assertEqual(self.get("out"), wanted)

    def test_arrays_that_a_z80_cannot_reach_do_not_compile_for_one(self):
        self.make(Level(17), "-o", "a.c")
        self.assertIn("NAME.banks", self.run_program("sdcc", "-mz80", "-E", "a.c", status=1).messages)
        self.run_program("cc", "-Werror", "-c", "a.c")
