"""The commands that the README and the manual show work, and their links lead somewhere."""

import glob
import re
import shlex
import shutil

from pad_files import charpad, charpad_samples, spritepad_samples
from support import ROOT, ToolTest

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# For the reader's own files. A tool's art in testdata is there under its own names too.
STAND_INS = {
    "c64": {"title.png": "lighthouse.png", "photo.jpg": "dusk.jpg"},
    "msx": {"levels/one.tmx": "valley.tmx", "levels/two.tmx": "valley.tmx", "levels/tiles.png": "tiles.png",
            "levels/sprites.png": "sprites.png"},
    "plus4": {"ships.png": "fighter.png"},
    "zx": {"sky.png": "viaduct-back.png", "town.png": "viaduct-middle.png", "road.png": "viaduct-front.png",
           "level.tmx": "viaduct.tmx"},
}
PROJECTS = {"hero.spd": spritepad_samples()[-1], "level.ctm": charpad_samples()[-1],
            "font.ctm": charpad(9, bytes(range(16)), [[0]])}


def commands(page):
    """Lines of code that begin with a tool, but for synopses and make's recipes."""
    code = "\n".join(re.findall(r"^    .*|^```(?s:.*?)^```", page.read_text().replace("\\\n", ""), re.M))
    lines = re.findall(r"^\s*(beam-\w+ .*)", code, re.M)
    return [shlex.split(line, comments=True) for line in lines if not re.search(r"\.\.\.|\$[<@(]", line)]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", re.sub(r"(?ms)^```.*?^```", "", page.read_text()), re.M)
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-").lower() for heading in headings]


class Docs(ToolTest):
    def enter_folder(self, path):
        """Each page has one for each tool, so that a command finds what those before it wrote."""
        self.folder = path
        if path.exists():
            return
        shutil.copytree(ROOT / "testdata" / self.tool / "art", path)
        shutil.copytree(ROOT / "testdata", path / "testdata")
        for name, ours in STAND_INS.get(self.tool, {}).items():
            self.put(name, self.get(ours))
        for name, file in PROJECTS.items():
            self.put(name, file)

    def test_commands(self):
        top, count = self.folder, 0
        for page in PAGES:
            for program, *words in commands(page):
                with self.subTest(f"{page.name}: {program} {shlex.join(words)}"):
                    self.tool = program.removeprefix("beam-")
                    self.enter_folder(top / page.stem / self.tool)
                    if self.tool == "c64" and words[0] not in ("verify", "preview", "palettes", "sprites") and "none" not in words:
                        words += "--effort", "fast"  # the same search, but shorter
                    self.beam(*(name for word in words for name in sorted(glob.glob(word, root_dir=self.folder)) or [word]))
                    count += 1
        self.assertGreater(count, 15)

    def test_links(self):
        links = [(page, link) for page in PAGES for link in re.findall(r'(?:\]\(|src=")([^)":\s]+)[)"]', page.read_text())]
        self.assertGreater(len(links), 30)
        for page, link in links:
            with self.subTest(f"{page.name}: {link}"):
                path, _, anchor = link.partition("#")
                target = page.parent / (path or page.name)
                self.assertTrue(target.exists())
                if page.parent.name == "docs":  # which is all that is installed
                    self.assertIn(page.parent, target.resolve().parents)
                if anchor:
                    self.assertIn(anchor, anchors(target))
