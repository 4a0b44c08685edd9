"""What the browser tests share. Each is run as: python3 X_test.py PATH_TO_COVTAB"""

import csv
import io
import itertools
import os
import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from chromium import Chromium

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
COVTAB = Path(sys.argv[1]).resolve()

NAMES = "#table tbody .name a"
TILES = "#tiles a"
TITLE = "#trail h1"
CURRENT_LINE = "#code [aria-current] .number"
IS_IN_VIEW = """(box => it.contains(document.elementFromPoint(box.x + 3, box.y + box.height / 2)))
    (it.getClientRects()[0])"""

PROJECT = ("src/core/parse.c", "src/core/print.c", "src/core/deep/tree.c", "src/io/read.c",
           "src/io/write.c", "src/main.c", "tools/gen.c")


def table(rows):
    """covtab's own TSV, from rows of function, hits and source."""
    return "function\thits\tsource\n" + "".join("{}\t{}\t{}\n".format(*row) for row in rows)


def section(path, hits, *records):
    """A tracefile's section. `hits` has a count or None for each line."""
    lines = [f"DA:{line},{count}" for line, count in enumerate(hits, 1) if count is not None]
    return "\n".join([f"SF:{path}", *records, *lines, "end_of_record\n"])


def random_section(path, length):
    """With functions and branches. Names and counts repeat, so that every order has ties."""
    chance = random.Random(path)
    hits = [chance.choice([None, None, 0, 0, 1, 7, 7, 1500]) for _ in range(length)]
    measured = [line for line, count in enumerate(hits, 1) if count is not None]
    records = []
    for number, line in enumerate(measured[::6]):
        records += [f"FN:{line},step_{number}", f"FNDA:{hits[line - 1]},step_{number}"]
    for line, branch in itertools.product(measured[1::4], range(2)):
        taken = chance.choice([0, 1, 1]) if hits[line - 1] else "-"
        records.append(f"BRDA:{line},0,{branch},{taken}")
    return section(path, hits, *records)


def code(length):
    return "".join(f"    value_{line} = a < b && c;\n" for line in range(1, length + 1))


def plain(text):
    """A figure as programs get it."""
    return text.replace(",", "").removesuffix("%")


class PageCase(unittest.TestCase):
    """Each test works in an empty folder of its own, which is its checkout."""

    browser_type = Chromium
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        if not cls.browser_type.program and not os.environ.get("CI"):
            raise unittest.SkipTest(f"needs {cls.browser_type.__name__}")
        scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.addClassCleanup(scratch.cleanup)
        cls.scratch = Path(scratch.name).resolve()
        cls.browser = cls.browser_type(cls.scratch / "profile")
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=self.scratch))
        self.pages = (self.folder / f"{number}.html" for number in itertools.count())
        self.browser.display()

    def tearDown(self):
        self.assertEqual(self.browser.take_problems(), [])

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", errors="surrogateescape")

    def write_project(self):
        lengths = {path: 40 + 25 * number for number, path in enumerate(PROJECT)}
        for path, length in lengths.items():
            self.write(path, code(length))
        self.write("input", "".join(random_section(*each) for each in lengths.items()))

    def covtab(self, *arguments):
        command = [COVTAB, *arguments, "--source-root", ".", "input"]
        ran = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8")
        self.assertEqual(ran.returncode, 0, ran.stderr)
        return ran.stdout

    def rows(self, *arguments):
        """The command's rows, each by the names of the columns."""
        return list(csv.DictReader(io.StringIO(self.covtab(*arguments, "--format", "csv"))))

    def show(self, report=None, *options, at=""):
        """Opens the page of a report, or of the input that is there, at an address."""
        if report is not None:
            self.write("input", report)
        self.page = next(self.pages)
        self.covtab("merge", "-o", self.page, *options)
        self.browser.open(self.page.as_uri() + at)

    def filter_by(self, text):
        self.browser.each("#filter", "(it.focus(), it.select())")
        self.browser.type(text)

    def cells(self, selector):
        return self.browser.each(f"{selector} tbody tr", "[...it.cells].map(at => at.textContent)")

    def expect(self, selector, texts):
        self.assertEqual(self.browser.each(selector), texts)

    def expect_in_view(self, selector):
        """It is on the screen, and nothing lies over it."""
        self.browser.next_frame()
        self.assertEqual(self.browser.each(selector, IS_IN_VIEW), [True])


def main():
    """Exits with 77, for "skipped", if no test could run."""
    result = unittest.main(argv=[sys.argv[0], *sys.argv[2:]], exit=False).result
    sys.exit(1 if not result.wasSuccessful() else 0 if result.testsRun else 77)
