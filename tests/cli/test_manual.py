"""The man pages and completions hold what --help does, and their own programs take them."""

import os
import pty
import re
import select
import subprocess

from support import ROOT, ToolTest


def read_until(terminal, pattern):
    shown = b""
    while not re.search(pattern, shown) and select.select([terminal], [], [], 30)[0]:
        shown += os.read(terminal, 4096)
    return shown


class Manual(ToolTest):
    def commands(self):
        """Each tool's commands, with the options that --help lists."""
        for self.tool in sorted(path.parent.name for path in ROOT.glob("tools/*/main.c")):
            for command in re.findall(r"^  (\w+) ", self.beam("--help").stdout.decode(), re.M):
                text = self.beam(command, "--help").stdout.decode()
                options = re.findall(r"^  (?:-\w, )?(--[\w-]+)", text, re.M)
                self.assertIn("--jobs", options)
                yield command, options

    def complete_in_bash(self, *words):
        script = self.beam("--bash-completion").stdout.decode() + f"""
            COMP_WORDS=(beam-{self.tool} "$@"); COMP_CWORD=$#
            _beam_{self.tool} beam-{self.tool} "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo "${{COMPREPLY[@]}}" """
        return self.run_program("bash", "-c", script, "bash", *words).stdout.decode().split()

    def test_man_pages(self):
        for command, options in self.commands():
            done = self.run_program("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n", stdin=self.beam("--man").stdout)
            self.assertEqual(done.messages, "")
            section = done.stdout.decode().split(f"\n   {command}\n")[1]
            self.assertEqual(re.findall(r"^ {7}(?:-\w, )?(--[\w-]+)", section, re.M)[:len(options)], options)

    def test_bash(self):
        for command, options in self.commands():
            self.assertIn(command, self.complete_in_bash(command[:2]))
            self.assertEqual(self.complete_in_bash(command, "a.png", "-"), options)
            self.assertEqual(self.complete_in_bash(command, "a."), [])
        self.assertEqual(self.complete_in_bash("convert", "--packer", "z"), ["zx0", "zstd"])

    def test_zsh(self):
        for tool in sorted(path.parent.name for path in ROOT.glob("tools/*/main.c")):
            self.tool = tool
            self.put(f"_beam-{tool}", self.beam("--zsh-completion").stdout)
            self.put(".zshrc", f'fpath=($PWD $fpath); autoload compinit; compinit -u -D; PS1=ready\n'
                               f'beam-{tool}() {{ echo "<$*>"; }}')
            ours, its = pty.openpty()
            self.addCleanup(os.close, ours)
            environment = {"PATH": os.environ["PATH"], "ZDOTDIR": str(self.folder), "TERM": "xterm"}
            with subprocess.Popen(["zsh", "-di"], cwd=self.folder, stdin=its, stdout=its, stderr=its, env=environment,
                                  start_new_session=True) as shell:
                os.close(its)
                read_until(ours, b"ready")
                os.write(ours, f"beam-{tool} conv\t--pack\tlz\t\n".encode())
                shown = read_until(ours, b"<conv.*>")
                shell.kill()
            self.assertIn(b"<convert --packer lz4>", shown)
