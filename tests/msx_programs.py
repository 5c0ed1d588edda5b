"""Programs around the MSX player: in C with SDCC, and in each assembler."""

import random

from msx_levels import Level, MsxTest, disc
from support import ROOT

EXAMPLE = ROOT / "examples/msx"
MAPPERS = {"ascii16": "PARALLAX_BANK_SELECT equ 77FFh\n",
           "ascii8": "PARALLAX_BANK_SELECT equ 7000h\nPARALLAX_BANK_SELECT_HIGH equ 7800h\n",
           "konami-scc": "PARALLAX_BANK_SELECT equ 9000h\nPARALLAX_BANK_SELECT_HIGH equ 0B000h\n"}
JUMP = 1000


def landmark_level(columns=60):
    """More sprites than the SAT has, in layers that overtake each other, under clouds that wrap."""
    level = Level(columns).add(disc(2), 20, 30, "0.25").add(disc(3), 150, 60, "0.25")
    for number in range(34):
        level.add(disc(lambda row: 2 + (number + row // 8) % 6), 30 + 25 * number, 100 + number // 2 % 4 * 22 + number % 2 * 5,
                  ("0.5", "0.625")[number % 2], wrap=False)
    return level


def seeded_walk(seed, frames, count):
    """Returns the moves, which are steps or JUMP plus a frame, and the frames that are shown."""
    dice, moves, shown, frame, steps = random.Random(seed), [], [], 0, -1
    for turn in range(count):
        steps = dice.randint(-2, 2) if dice.random() < 0.3 else steps
        moves.append(JUMP + dice.randrange(frames) if turn % 25 == 12 else steps)
        shown.append(frame)
        frame = moves[-1] - JUMP if moves[-1] >= JUMP else min(max(frame + steps, 0), frames - 1)
    return moves, shown


class ProgramTest(MsxTest):
    def each_player(self, syntax):
        """Writes a.asm for each mapper and kind, and yields what pasmo makes of the player's own source."""
        for number, (mapper, registers) in enumerate(MAPPERS.items()):
            for kind in [], ["--reversible"]:
                sat = 0x7600 - 0x2c00 * number
                self.make(Level(17), "--mapper", mapper, *kind, "--syntax", syntax, "--sat", hex(sat), "-o", "a.asm")
                files = ["parallax_reversible.asm" if kind else "parallax.asm"]
                files += ["parallax_c.asm"] if syntax in ("sdasz80", "z88dk") else []
                self.put("own.asm", f"{registers}PARALLAX_SAT equ {sat}\nPARALLAX_RAM equ 0C000h\n org 4000h\n"
                         + "".join(f' include "{name}"\n' for name in files))
                self.run_program("pasmo", "-I", ROOT / "tools/msx/player", "own.asm", "own.bin")
                yield self.get("own.bin")

    def including(self, ram="0C000h", origin="4000h"):
        return self.put("main.asm", f'PARALLAX_RAM equ {ram}\n org {origin}\n include "a.asm"\n')

    def link_walker(self, moves):
        """Makes a.rom of testdata/msx/walker.c and a.asm, a.h and a.banks."""
        self.put("walk.h", f"#define JUMP {JUMP}\nstatic const int moves[] = {{{', '.join(map(str, moves))}}};\n")
        self.run_program("sdasz80", "-o", "start.rel", EXAMPLE / "start.s")
        self.run_program("sdasz80", "-o", "a.rel", "a.asm")
        self.run_program("sdcc", "-mz80", "-I.", f"-I{EXAMPLE}", "-c", ROOT / "testdata/msx/walker.c")
        self.run_program(*"sdcc -mz80 --no-std-crt0 --code-loc 0x4000 --data-loc 0xc000 -o a.ihx".split(),
                         "start.rel", "walker.rel", "a.rel")
        self.run_program(*"makebin -s 32768 -o 16384 a.ihx a.bank".split())
        self.put("a.rom", self.get("a.bank") + self.get("a.banks"))
