"""The MSX player through the assemblers that Debian lacks. SJASM, SJASMPLUS and Z88DK_Z80ASM are their paths."""

import os
import unittest

from msx_programs import ProgramTest


def needs(variable):
    return unittest.skipUnless(variable in os.environ, f"{variable} names no program")


class Assemblers(ProgramTest):
    def check(self, syntax, command):
        for wanted in self.each_player(syntax):
            done = self.run_program(*command(self.including()))
            self.assertNotIn("warning:", done.messages + done.stdout.decode())
            self.assertEqual(self.get("out"), wanted)
        for misplaced in {"ram": "9000h"}, {"origin": "9000h"}:
            self.run_program(*command(self.including(**misplaced)), status=1)

    @needs("SJASM")
    def test_sjasm(self):
        self.check("sjasm", lambda name: [os.environ["SJASM"], name, "out"])

    @needs("SJASMPLUS")
    def test_sjasmplus(self):
        self.check("sjasmplus", lambda name: [os.environ["SJASMPLUS"], "--raw=out", name])

    @needs("Z88DK_Z80ASM")
    def test_z88dk(self):
        self.put("map.asm", " section code_user\n org 4000h\n section bss_user\n org 0C000h\n")
        for wanted in self.each_player("z88dk"):
            self.run_program(os.environ["Z88DK_Z80ASM"], "-b", "-oout.bin", "map.asm", "a.asm")
            self.assertEqual(self.get("out_code_user.bin"), wanted)
