"""What the end-to-end tests share. Each is run as: python3 X_test.py PATH_TO_COVTAB"""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures"
COVTAB = Path(sys.argv[1]).resolve()
ENVIRONMENT = {**os.environ, "PATH": f"{COVTAB.parent}{os.pathsep}{os.environ['PATH']}"}
TIME_LIMIT = 120  # catches a hang; no test measures speed


def needs(*programs):
    """Skips a test where a program is missing, except in CI, which installs them all."""
    missing = [program for program in programs if not shutil.which(program)]
    return unittest.skipIf(missing and not os.environ.get("CI"), f"needs {' '.join(missing)}")


class CommandTest(unittest.TestCase):
    """Each test works in an empty folder of its own."""

    maxDiff = None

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

    def shell(self, script, **options):
        return self.run_program("sh", "-c", script, **options)


def main():
    unittest.main(argv=[sys.argv[0], *sys.argv[2:]])
