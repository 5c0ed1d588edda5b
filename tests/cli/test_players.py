"""What the players' sources let a user's program get wrong, and what other programs make of them."""

from example_projects import MISLEADING_OPTIONS, misleading_level
from m68k_sizes import unreachable
from msx_levels import ART, Level, MsxTest
from msx_programs import MAPPERS
from support import ROOT, ToolTest

AMIGA_PLAYER = ROOT / "tools/amiga/player"


class Placement(ToolTest):
    def check(self, command, cases):
        """A case is its source and the error, or None if it is right."""
        for source, reason in cases:
            with self.subTest(source):
                done = self.run_program(*command(self.put("a.asm", source)), status=int(reason is not None))
                self.assertIn(reason or "", done.messages)

    def check_6502(self, tool, player, call, cases):
        def source(settings):
            return settings.replace(", ", "\n") + f'\n jsr {call}\n .include "{player}"\n'
        self.check(lambda name: ["64tass", "-Wall", "-Werror", "-I", ROOT / "tools" / tool / "player", name],
                   [(source("* = $0c00, " + settings), reason) for settings, reason in cases])

    def test_every_place_for_a_picture(self):
        allowed = {0x2000: [*range(0x400, 0xc00, 0x400)], 0x4000: [*range(0x6800, 0x8000, 0x400)],
                   0x6000: [*range(0x4000, 0x6000, 0x400)], 0xa000: [*range(0x8000, 0x9000, 0x400)]}
        self.check_6502("c64", "show_picture.asm", "show_picture", [
            (f"PICTURE = {picture}, PICTURE_SCREEN = {screen}", None if screen in allowed.get(picture, []) else "error: ")
            for picture in range(0, 0x10000, 0x2000) for screen in range(picture & 0xc000, (picture & 0xc000) + 0x4000, 0x400)])

    def test_a_misplaced_picture_says_why(self):
        self.check_6502("c64", "show_picture.asm", "show_picture", [
            ("PICTURE = $2000, PICTURE_SCREEN = $1c00", "character ROM"),
            ("PICTURE = $a000, PICTURE_SCREEN = $9c00", "character ROM"),
            ("PICTURE = $8000, PICTURE_SCREEN = $b000", "character ROM"),
            ("PICTURE = $e000, PICTURE_SCREEN = $cc00", "end below $d000"),
            ("PICTURE = $6100", "multiple of $2000"), ("PICTURE_SCREEN = $5d00", "multiple of $400"),
            ("PICTURE_SCREEN = $0400", "share a 16 kB bank"), ("PICTURE_SCREEN = $7c00", "overwrite the picture"),
            ("* = $5bf0", "screen RAM would overwrite show_picture"), ("* = $8700", "picture would overwrite show_picture"),
            ("* = $8711", None)])

    def test_the_column_layout(self):
        self.check_6502("c64", "show_columns.asm", "show_columns", [
            ("", None), ("COLUMNS = $4711", None), ("COLUMNS = $4710", "overwrite its columns"),
            ("COLUMNS = $ab00", "within $0200"), ("* = $7e0", "screen RAM would overwrite"),
            ("COLUMNS_SCREEN = $1000", "character ROM"), ("COLUMNS_ZERO_PAGE = $fd", "needs 4 bytes"),
            ("* = $4700", "picture would overwrite"), ("* = $8500", "columns would overwrite")])

    def test_the_scroller_and_the_unpacker(self):
        self.check_6502("c64", "scroll.asm", "scroll.init", [
            ("SCROLL_ZERO_PAGE = $f4", None), ("* = $c000", None), ("* = $8000", None),
            *((f"SCROLL_ZERO_PAGE = {place}", "needs 12 bytes") for place in (1, 0xf5)),
            *((f"* = {place}", "overwrite the scroller") for place in (0x8a00, 0x9800, 0xbf00, 0xca00, 0xe000))])
        self.check_6502("c64", "unzx0.asm", "unzx0", [
            ("UNZX0_ZERO_PAGE = $fa", None), ("UNZX0_ZERO_PAGE = $fb", "needs 6 bytes"), ("UNZX0_ZERO_PAGE = 0", "needs 6 bytes")])

    def test_the_pixel_decoders(self):
        self.check_6502("c64", "unpixel.asm", "unpixel", [
            ("UNPIXEL_ZERO_PAGE = $db", None), ("UNPIXEL_WORK = $c000", None), ("UNPIXEL_HIRES = 0", None),
            ("UNPIXEL_ZERO_PAGE = $dc", "needs 37 bytes"), ("UNPIXEL_WORK = $2800", "multiple of $1000"),
            ("UNPIXEL_WORK = $d000", "needs $3c00"), ("* = $5b00", "would overwrite"),
            ("UNPIXEL_HIRES = 0, UNPIXEL_MULTICOLOUR = 0", "needs a mode")])
        self.check_6502("c64", "unpixel_quick.asm", "unpixel_quick", [
            ("UNPIXEL_QUICK_ZERO_PAGE = $ea", None), ("UNPIXEL_QUICK_ZERO_PAGE = $eb", "needs 22 bytes"),
            ("UNPIXEL_QUICK_WORK = $f700", None), ("UNPIXEL_QUICK_WORK = $f800", "needs $900"), ("* = $c800", "would overwrite")])

    def test_the_plus4_routine(self):
        moved = "SPRITES_ZERO_PAGE = $d8", "SPRITES_WORK = $f900", "SPRITES_CACHE = $4000"
        self.check_6502("plus4", "sprites.asm", "sprites.draw", [
            *((setting, None) for setting in moved), ("SPRITES_ZERO_PAGE = $d9", "needs 40 bytes"),
            ("SPRITES_WORK = $fa00", "needs 1 KiB"), ("SPRITES_WORK = $1000", "overwrite the routine")])
        self.check_6502("plus4", "sprites.asm", "sprites.cache", [("", None), *((setting, "their defaults") for setting in moved)])

    def test_the_msx_player(self):
        def source(ram=0xc000, sat=0x7600, origin=0x4000):
            return (f"PARALLAX_RAM equ {ram}\nPARALLAX_SAT equ {sat}\nPARALLAX_BANK_SELECT equ 77FFh\n"
                    f' org {origin}\n include "parallax.asm"\n')
        self.check(lambda name: ["pasmo", "-I", ROOT / "tools/msx/player", name, "a.bin"], [
            (source(), None), (source(0x7fd4, 0x1e00, 0x100), None), (source(origin=0xc100), None),
            (source(sat=0x7400), "200h past"), (source(sat=0x7680), "200h past"),
            *((source(ram=ram), "PARALLAX_RAM must") for ram in (0x7fd5, 0xbfff, 0xffd4)),
            *((source(origin=origin), "player must") for origin in (0x7f00, 0xbf00))])


class ShortBranches(ToolTest):
    def test_they_reach_when_nothing_is_optimised(self):
        programs = [AMIGA_PLAYER / name for name in ("boot.s", "demo.s", "sprite_layer.s")]
        for path in *programs, *ROOT.glob("examples/amiga*/*.s"):
            self.assertEqual(unreachable(path.read_text(), AMIGA_PLAYER), [], path)

    def test_one_that_only_an_optimiser_brings_within_reach_is_found(self):
        source = "ZERO equ 0\nback:\n" + " move.l ZERO(a5),a4\n" * 31 + " rts\n"
        self.assertEqual(unreachable(source + " bsr.s back\n", None), [])
        self.assertEqual(unreachable(source + " rts\n bsr.s back\n", None), ["back"])


class Mapper(MsxTest):
    def assert_guessed(self, rom, mapper="ascii16"):
        """As guessRomType() in openMSX's RomFactory.cc counts. A tie is not good enough."""
        def writes(*addresses):
            return sum(rom.count(b"\x32" + address.to_bytes(2, "little")) for address in addresses)
        votes = {"konami-scc": writes(0x5000, 0x7000, 0x9000, 0xb000), "konami": writes(0x4000, 0x6000, 0x8000, 0xa000),
                 "ascii8": writes(0x6000, 0x6800, 0x7000, 0x7800) - 1, "ascii16": writes(0x6000, 0x7000, 0x77ff)}
        self.assertGreaterEqual(len(rom), 0x10000)
        self.assertGreater(votes.pop(mapper), max(votes.values()))
        return max(votes.values())

    def test_each_mapper_with_our_code_and_with_a_games(self):
        games_code = (b"\x32\x00\x80" * 100).ljust(0x4000)
        for mapper in MAPPERS:
            with self.subTest(mapper):
                self.make(Level(17), "--mapper", mapper, "-o", "a.rom", "-o", "a.banks", "-o", "a.bin")
                self.assert_guessed(self.get("a.rom"), mapper)
                self.assert_guessed(games_code + self.get("a.banks"), mapper)
                self.assertTrue(self.get("a.banks").startswith(self.get("a.bin")))

    def test_our_level(self):
        self.convert(ART / "valley.tmx", "-o", "a.rom")
        self.assert_guessed(self.get("a.rom"))

    def test_a_rom_with_no_patterns(self):
        self.make(Level(), "-o", "a.rom")
        self.assert_guessed(self.get("a.rom"))

    def test_data_that_looks_like_another_mappers_code_in_every_frame(self):
        self.make(misleading_level(), *MISLEADING_OPTIONS, "--path", self.put("a.path", "0 0\nwait 7000\n"), "-o", "a.rom")
        self.assertGreater(self.assert_guessed(self.get("a.rom")), 7000)
