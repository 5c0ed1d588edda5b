"""The Amiga's players and examples through vasm and vbcc. VASM is the path of vasmm68k_mot, and VBCC of vbccm68k."""

import os
import unittest

from emulator.test_running_examples import AmigaExample
from m68k_sizes import lay_out
from support import ROOT

PLAYER = ROOT / "tools/amiga/player"


@unittest.skipUnless("VASM" in os.environ, "VASM names no vasmm68k_mot program")
class Vasm(AmigaExample):
    def assemble(self, source, output, *options):
        done = self.run_program(os.environ["VASM"], "-quiet", "-Fbin", *options, "-I", PLAYER, "-I", "build", "-o", output, source)
        self.assertEqual(done.messages, "")
        return self.get(output)

    def test_the_players_assemble_in_every_mode(self):
        for source in "boot.s", "demo.s":
            for options in [], ["-devpac"], ["-no-opt"]:
                with self.subTest(f"{source} {options}"):
                    self.assertTrue(self.assemble(PLAYER / source, "a.bin", *options).startswith(b"\x60\0"))

    def test_the_check_of_short_branches_counts_as_vasm_does(self):
        for source, state_bytes in ("boot.s", 0), ("demo.s", 628):
            size = lay_out((PLAYER / source).read_text().splitlines(), PLAYER, {}, [])
            self.assertEqual(size + state_bytes, len(self.assemble(PLAYER / source, "a.bin", "-no-opt")))

    def test_the_example_runs(self):
        self.copy_example("amiga")
        self.make()
        for option in "-devpac", "-no-opt":
            with self.subTest(option):
                self.assemble(PLAYER / "boot.s", "boot.bin", option)
                self.assemble("swarm.s", "swarm.bin", option, "-DBOBS=12", "-I", "art")
                self.run_program("python3", PLAYER / "make_disk.py", "boot.bin", "swarm.bin", "a.adf")
                self.assert_swarms("a.adf", range(20, 61, 40))

    @unittest.skipUnless("VBCC" in os.environ, "VBCC names no vbccm68k program")
    def test_the_c_example_runs(self):
        self.copy_example("amiga-c")
        self.assert_drifts(self.make("COMPILER=vbcc", *(f"{name}={os.environ[name]}" for name in ("VBCC", "VASM"))))
