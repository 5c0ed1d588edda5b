"""Whatever goes wrong, every tool says what, soon, and leaves the old outputs whole."""

import fcntl
import functools
import hashlib
import json
import os
import shlex
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from all_tools import MAP_READERS, TOOLS, art_png, every_job, level_tmx, scribble
from faults import MIB, OUTPUTS, FaultTest, blank, caps, resized
from support import BUILD, ROOT, program

NOBODY = 65534


class BadInput(FaultTest):
    @every_job()
    def test_cut_and_damaged_art(self):
        self.make_outputs()
        for name in {self.picture, self.job.input}:
            whole = self.get(name)
            for size in 0, 5, 20, len(whole) // 2, len(whole) - 3:
                self.put(name, whole[:size])
                self.assertIn(name, self.refuse_convert("empty|damaged|cut short|not a"))
            self.put(name, whole[:-20] + b"\xff" + whole[-19:])
            self.refuse_convert("damaged|UTF-8")
            self.put(name, whole)

    @every_job()
    def test_a_folder_or_nothing_in_place_of_the_art(self):
        self.make_outputs()
        (self.folder / self.picture).unlink()
        self.assertIn(self.picture, self.refuse_convert("No such file"))
        (self.folder / self.picture).mkdir()
        self.assertIn(self.picture, self.refuse_convert("directory|folder|not a"))

    @every_job()
    def test_cut_and_damaged_assets(self):
        for name, whole in self.make_outputs().items():
            if name in ("a.bin", "a.h"):
                continue
            for damaged in b"", whole[:len(whole) // 2], bytes([whole[0] ^ 1]) + whole[1:]:
                self.put(f"out/{name}", damaged)
                self.refuse("damaged", "verify", "out/a.json")
            self.refuse("damaged", "preview", "out/a.json", "-o", "a.png")
            self.put(f"out/{name}", whole)

    @every_job()
    def test_an_asset_of_a_newer_version_or_another_tool_is_refused_by_name(self):
        self.make_outputs()
        self.put("newer.json", json.dumps({"format": "beamkit-asset", "version": 2, "all else": "changed"}))
        self.edit_manifest("out/a.json", lambda manifest: manifest.update(tool="beam-vectrex"))
        for command in ["verify"], ["preview", "-o", "a.png"]:
            self.assertIn("newer.json", self.refuse("format version 2.*newer Beamkit", *command, "newer.json"))
            self.refuse("belongs to beam-vectrex", *command, "out/a.json")

    @every_job(["c64"])
    def test_a_part_that_begins_before_its_buffer(self):
        whole = self.make_outputs()["a.json"]
        for part in "bitmap", "screen", "colour", "background":
            self.put("out/a.json", whole)
            self.edit_manifest("out/a.json", lambda manifest: manifest["layout"].update({f"{part}_offset": -20}))
            self.refuse(f"{part}_offset is missing or out of range", "preview", "out/a.json", "-o", "a.png")

    def test_inputs_kept_from_fuzzing_the_models(self):
        inputs = [path for tool in TOOLS for path in sorted(ROOT.glob(f"testdata/fuzz/{tool}/*"))]
        self.assertGreater(len(inputs), 0)
        for path in inputs:
            with self.subTest(path.name):
                self.tool = path.parent.name
                command = subprocess.check_output([BUILD / "tests/dump_damaged_asset", self.tool, path, self.folder], cwd=ROOT)
                self.assertNotIn("checksum", self.attempt(*command.decode().splitlines()).messages)


class Limits(FaultTest):
    def refuse_sparse(self, reason, name, size, *arguments, status=1):
        with open(self.folder / name, "ab") as file:
            file.truncate(size)
        self.assertRegex(self.beam(*arguments, status=status).messages, f"{name}.*{reason}")
        (self.folder / name).unlink()

    @every_job()
    def test_oversized_files_and_pictures(self):
        old = self.make_outputs()
        whole = self.get(self.picture)
        for width, height in (65536, 1), (8193, 8192), (2 ** 31 - 1, 2 ** 31 - 1):
            self.put(self.picture, resized(whole, width, height))
            self.refuse_convert("limits are 65535 .* 67108864")
        self.refuse_sparse("limit of 256 MiB", self.picture, 256 * MIB + 1, *self.arguments(*OUTPUTS))
        self.refuse_sparse("limit of 16 MiB", "a.json", 16 * MIB + 1, "verify", "a.json")
        self.refuse_sparse("limit of 16 MiB", "args", 16 * MIB + 1, "@args", status=2)
        self.assertEqual(self.outputs(), old)

    @every_job(["c64", "msx"])
    def test_oversized_palettes(self):
        self.refuse_convert("limit of 2097152 lines", "--palette", self.put("a.gpl", "\n" * (2 * MIB + 1)))
        self.refuse_convert("limit of 1000 bytes", "--palette", self.put("a.gpl", "0 0 0 a" + "\u0301\u0316" * 100000))

    @every_job(MAP_READERS)
    def test_oversized_maps(self):
        attributes = "".join(f' a{number}=">"' for number in range(100000))
        for reason, text in [("limit of 256 attributes", level_tmx().replace("<layer", "<layer" + attributes)),
                             ("limit", level_tmx().replace('width="18" height="1"', 'width="9999" height="9999"'))]:
            self.refuse(reason, *self.arguments(*OUTPUTS, input=self.put("level.tmx", text)))
        quotes = "'a' " * 300
        self.put("level.tmx", level_tmx().replace(" <layer", f'<!-- {quotes} --><note a="{quotes}">{quotes}</note><layer'))
        self.result(input="level.tmx")

    @every_job(TOOLS)
    def test_manifests_that_ask_for_too_much(self):
        def buffers(count, size, packer):
            entry = {"buffer": "b", "file": "b", "raw_bytes": size, "packed_bytes": 0, "sha256": hashlib.sha256().hexdigest()}
            return {"files": [entry] * count, "packer": packer}
        whole = self.make_outputs()["a.json"]
        for change in (buffers(1, 16 * MIB + 1, "zx0"), buffers(17, 16 * MIB, "zstd"), buffers(1, 4 * MIB + 1, "sparkle"),
                       buffers(1025, 4096, "sparkle"), {"files": [0] * 65537}):
            self.put("out/a.json", whole)
            self.refuse("past the limits", "verify", self.edit_manifest("out/a.json", lambda manifest: manifest.update(change)))

    def test_art_past_a_machines_limit(self):
        for name, picture, options, reason in [
            ("c64", blank(8 * 363, 8 * 362), [], "131072"),
            ("c64 stream", blank(320, 8), ["wide.png"] * 64, "64 sections"),
            ("amiga", blank(16, 286), [], "lines 26 to 311.* to 310"),
            ("plus4", blank(16 * 241, 16 * 17), [], "4096"),
            ("msx", art_png(scribble(1)), ["--path", "long.path"], "65535"),
            ("zx", art_png(scribble(1)), ["--path", "long.path"], "2048"),
        ]:
            def check():
                self.put(self.picture, picture)
                self.put("long.path", "0 0 " * (3 if self.tool == "zx" else 1) + "\nwait 65535")
                self.refuse_convert(reason, *options)
            self.for_jobs(check, [name])


@functools.cache
def saboteur():
    folder = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(folder.cleanup)
    library = Path(folder.name) / "saboteur.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, Path(__file__).with_name("saboteur.c"), "-ldl"], check=True)
    return library


def sabotage(variable, call):
    asan = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    return {"env": os.environ | {"LD_PRELOAD": str(saboteur()), "ASAN_OPTIONS": asan, variable: str(call)}}


class Writing(FaultTest):
    def change_art(self):
        """Returns the outputs, which are now out of date."""
        old = self.make_outputs()
        for path in (self.folder / "out").iterdir():
            os.utime(path, (1e9, 1e9))
        self.put_art(art_png, seed=2)
        return old

    @every_job()
    def test_a_full_disk(self):
        for call in range(len(self.change_art())):
            self.refuse_convert("cannot write out/a.*No space left", **sabotage("DISK_FULL_AT_WRITE", call + 1))
        self.refuse_convert("cannot write out/a.*too large", **caps(file_size=100))

    @every_job()
    def test_a_pipe_that_nobody_reads(self):
        old = self.change_art()
        reader, writer = os.pipe()
        os.close(reader)
        with open(writer, "wb") as pipe:
            for arguments in self.arguments(*OUTPUTS, "-o", "bin:-"), ["verify", "out/a.json", "--json"]:
                done = subprocess.run([program(self.tool), *arguments], cwd=self.folder, stdout=pipe, stderr=subprocess.PIPE)
                self.assertEqual(done.returncode, 1)
                self.assertRegex(done.stderr, b"cannot write .*standard output")
        self.assertEqual(self.outputs(), old)

    @every_job()
    def test_an_unwritable_folder(self):
        old = self.change_art()
        # Root may write anywhere, and the user that it becomes may not be able to reach the build.
        copy = shutil.copy(program(self.tool), self.folder)
        user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
        (self.folder / "locked").mkdir(0o555)
        for path in self.folder, self.folder / "out", *self.folder.glob("*.*"):
            path.chmod(0o777)
        for name in "locked/a.inc", "locked/deeper/a.inc":
            done = self.run_program(copy, *self.arguments(*OUTPUTS, "-o", name), status=1, **caps(), **user)
            self.assertIn(f"error: cannot write {name}: Permission denied", done.messages)
            self.assertEqual(self.outputs(), old)

    @every_job()
    def test_kills_in_mid_write_spare_the_outputs_and_leave_no_pile(self):
        old = self.change_art()
        for call in *range(1, len(old) + 1), len(old):
            self.beam(*self.arguments(*OUTPUTS), status=-signal.SIGKILL, **sabotage("KILL_AT_WRITE", call))
            left = self.outputs()
            self.assertEqual({name: left[name] for name in old}, old)
            self.assertEqual(len(left), len(old) + call)
        self.assertEqual(self.make_outputs().keys(), old.keys())

    @every_job()
    def test_after_a_kill_between_renames_verify_fails_and_make_rebuilds(self):
        command = shlex.join([str(program(self.tool)), *self.arguments(*OUTPUTS)])
        self.put("Makefile", f"out/a.json: {self.picture}\n\t{command}\n")
        old = self.change_art()
        new = self.make_outputs()
        for call in range(1, len(old) + 1):
            for name, content in old.items():
                os.utime(self.folder / self.put(f"out/{name}", content), (1e9, 1e9))
            self.beam(*self.arguments(*OUTPUTS), status=-signal.SIGKILL, **sabotage("KILL_AT_RENAME", call))
            left = self.outputs()
            self.assertEqual([name for name in old if left[name] not in (old[name], new[name])], [])
            mixed = any(left[name] != old[name] for name in old if name not in ("a.bin", "a.h"))
            self.refuse("from another run" if mixed else "", "verify", "out/a.json")
            self.run_program("make")
            self.assertEqual(self.outputs(), new)
        self.assertTrue(mixed)

    @every_job(TOOLS)
    def test_a_run_leaves_alone_the_temporary_files_of_one_that_is_writing(self):
        old = self.change_art()
        self.beam(*self.arguments(*OUTPUTS), status=-signal.SIGKILL, **sabotage("KILL_AT_WRITE", 1))
        theirs = {name: content for name, content in self.outputs().items() if name not in old}
        lock = os.open(self.folder / "out", os.O_RDONLY)
        self.addCleanup(os.close, lock)
        fcntl.flock(lock, fcntl.LOCK_EX)
        self.assertEqual({name: content for name, content in self.make_outputs().items() if name not in old}, theirs)
        self.beam("verify", "out/a.json")
