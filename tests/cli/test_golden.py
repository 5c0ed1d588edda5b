"""Each testdata/TOOL/golden/NAME.args is a command line, run in a copy of testdata/TOOL/art. NAME.expected holds its
status, messages and outputs' checksums.

A new case needs no code. BEAMKIT_UPDATE_GOLDEN=1 rewrites the expected files.
"""

import hashlib
import json
import os
import shutil
import subprocess

from support import ROOT, ToolTest, program


class Golden(ToolTest):
    def test_cases(self):
        cases = sorted(ROOT.glob("testdata/*/golden/*.args"))
        self.assertGreater(len(cases), 0)
        for case in cases:
            tool = case.parents[1].name
            with self.subTest(f"{tool}/{case.stem}"):
                folder = shutil.copytree(case.parents[1] / "art", self.folder / tool / case.stem)
                shutil.copy(case, folder)
                inputs = set(folder.iterdir())
                done = subprocess.run([program(tool), f"@{case.name}"], cwd=folder, capture_output=True, text=True)
                outputs = sorted(set(folder.iterdir()) - inputs)
                result = f"status {done.returncode}\n{done.stdout}{done.stderr}" + "".join(
                    f"{hashlib.sha256(path.read_bytes()).hexdigest()[:16]} {path.stat().st_size} {path.name}\n" for path in outputs
                )
                if os.environ.get("BEAMKIT_UPDATE_GOLDEN"):
                    case.with_suffix(".expected").write_text(result)
                self.assertEqual(result, case.with_suffix(".expected").read_text())

    def test_assets_of_every_released_format_still_verify(self):
        for tool in sorted(path.parent.name for path in ROOT.glob("tools/*/main.c")):
            self.tool = tool
            assets = sorted(ROOT.glob(f"testdata/{tool}/assets/v*/*.json"))
            self.assertGreater(len(assets), 0, tool)
            for asset in assets:
                with self.subTest(asset):
                    self.assertGreater(json.loads(self.beam("verify", "--json", asset).stdout)["frames_checked"], 0)

    def test_c64_assets_of_format_version_1_are_whole(self):
        self.assertIn(b"1 frame matches", self.beam("verify", ROOT / "testdata/c64/assets/v1/lighthouse.json").stdout)
        self.assertIn(b"417 frames match", self.beam("verify", ROOT / "testdata/c64/assets/v1/scroll.json").stdout)
