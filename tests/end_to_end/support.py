"""What the end-to-end tests share. Each is run as: python3 X_test.py PATH_TO_COVTAB"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures"
SAMPLES = sorted(FIXTURES.glob("samples/*.txt"))
COVTAB = Path(sys.argv[1]).resolve()
COMMANDS = ["merge", "summary", "show", "check", "diff", "demangle"]
TSV_HEADER = "function\thits\tsource\n"
ENVIRONMENT = {
    **os.environ,
    "PATH": f"{COVTAB.parent}{os.pathsep}{os.environ['PATH']}",
    # The user's settings, such as signed commits, must not reach the tests' repositories.
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{f"GIT_{who}_{what}": value for who in ("AUTHOR", "COMMITTER")
       for what, value in (("NAME", "test"), ("EMAIL", "test@example.invalid"))},
}
TIME_LIMIT = 120  # catches a hang; no test measures speed


def needs(*programs):
    """Skips a test where a program is missing, except in CI, which installs them all."""
    missing = [program for program in programs if not shutil.which(program)]
    return unittest.skipIf(missing and not os.environ.get("CI"), f"needs {' '.join(missing)}")


def text_of(path):
    """With its line ends, and its bytes that are not UTF-8, as they are."""
    return path.read_bytes().decode(errors="surrogateescape")


def pattern_in(path):
    return re.compile(text_of(path).strip(), re.IGNORECASE | re.MULTILINE)


def figures_in(row):
    """Hit and total of functions, lines and branches in a row of `summary`, as written."""
    cells = row.split("\t")
    return [cells[column] for column in (1, 2, 4, 5, 7, 8)]


def totals_in(summary):
    return figures_in(summary.splitlines()[-1])


class CommandTest(unittest.TestCase):
    """Each test works in an empty folder of its own."""

    maxDiff = None

    @classmethod
    def make_class_folder(cls):
        """For what is too slow to make for each test."""
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        return Path(scratch.name).resolve()

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def run_program(self, *arguments, status=0, stdin=b"", **options):
        """Asserts the exit status, unless that is None. The outputs come as text."""
        options = {"cwd": self.folder, "env": ENVIRONMENT, "timeout": TIME_LIMIT, **options}
        stdin = stdin if isinstance(stdin, bytes) else stdin.encode()
        ran = subprocess.run(list(map(str, arguments)), input=stdin, capture_output=True, **options)
        ran.stdout = ran.stdout.decode(errors="surrogateescape")
        ran.stderr = ran.stderr.decode(errors="surrogateescape")
        if status is not None:
            self.assertEqual(ran.returncode, status, f"{arguments}\n{ran.stderr[-2000:]}")
        return ran

    def covtab(self, *arguments, **options):
        return self.run_program(COVTAB, *arguments, **options)

    def git(self, *arguments):
        return self.run_program("git", *arguments).stdout

    def shell(self, script, **options):
        return self.run_program("sh", "-c", script, **options)


def main():
    unittest.main(argv=[sys.argv[0], *sys.argv[2:]])
