"""Reports made afresh by g++, lcov, genhtml and text browsers. lcov is the judge of the totals."""

import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

from support import FIXTURES, TIME_LIMIT, CommandTest, main, needs, totals_in

WITH_BRANCHES = "--rc lcov_branch_coverage=1"
PREPARATION = f"""
g++ --coverage -O0 -o shapes "$PWD/src/shapes.cpp"
./shapes
lcov -q {WITH_BRANCHES} --capture -d . -o stack.info
lcov -q --zerocounters -d .
./shapes heap
lcov -q {WITH_BRANCHES} --capture -d . -o heap.info
lcov -q {WITH_BRANCHES} -a stack.info -a heap.info -o both.info
genhtml -q -o plain both.info
genhtml -q -o demangled --demangle-cpp both.info
genhtml -q -o stack stack.info
genhtml -q -o heap heap.info
"""


def records(tracefile, kind):
    """The counts of one kind of record, by the source's name and the record's other fields."""
    counts = Counter()
    for line in tracefile.splitlines():
        key, _, value = line.partition(":")
        if key == "SF":
            source = Path(value).name
        elif key == kind:
            fields = value.split(",", 1 if kind == "FNDA" else -1)
            count = fields.pop(0 if kind == "FNDA" else -1)
            counts[(source, *fields)] += 0 if count == "-" else int(count)
    assert counts, f"no {kind} record in:\n{tracefile}"
    return dict(counts)


def printed_totals(summary):
    """Hit and total by metric, from what lcov and genhtml print."""
    return {metric: (hit, total)
            for hit, total, metric in re.findall(r"\((\d+) of (\d+) (\w+)\)", summary)}


@needs("g++", "gcov", "c++filt", "lcov", "genhtml")
class RealTools(CommandTest):
    @classmethod
    def setUpClass(cls):
        cls.made = cls.make_class_folder()
        shutil.copytree(FIXTURES / "programs", cls.made / "src")
        ran = subprocess.run(["sh", "-ec", PREPARATION], cwd=cls.made, timeout=TIME_LIMIT,
                             capture_output=True, text=True)
        assert ran.returncode == 0, ran.stderr
        cls.runs = [cls.made / "stack.info", cls.made / "heap.info"]
        cls.both = cls.made / "both.info"

    def lcov_totals(self):
        ran = self.run_program("lcov", *WITH_BRANCHES.split(), "--summary", self.both)
        totals = printed_totals(ran.stdout + ran.stderr)
        self.assertEqual(sorted(totals), ["branches", "functions", "lines"])
        return totals

    def totals(self, *inputs):
        cells = totals_in(self.covtab("summary", *inputs).stdout)
        return dict(zip(("functions", "lines", "branches"), zip(cells[::2], cells[1::2])))

    def functions(self, *inputs, **options):
        """Names and hits. The sources are left out, since genhtml cuts them short."""
        rows = self.covtab("merge", "--no-header", *inputs, **options).stdout.splitlines()
        self.assertTrue(rows)
        return sorted(tuple(row.split("\t")[:2]) for row in rows)

    def assert_counts_of_lcov(self, inputs, kinds):
        merged = self.covtab("merge", "--format", "lcov", *inputs).stdout
        for kind in kinds:
            self.assertEqual(records(merged, kind), records(self.both.read_text(), kind))

    def test_two_runs_have_the_totals_that_lcov_gives_them(self):
        expected = self.lcov_totals()
        self.assertEqual(self.totals(*self.runs), expected)
        for run in self.runs:
            self.assertNotEqual(self.totals(run), expected, "each run must add something")

    def test_two_runs_have_every_count_that_lcov_gives_them(self):
        self.assert_counts_of_lcov(self.runs, ("FNDA", "DA", "BRDA"))

    def test_functions_have_readable_names_and_the_calls_of_both_runs(self):
        functions = dict(self.functions(*self.runs))
        expected = {
            "main": "2",
            "never_called(int)": "0",
            "geo::Square::area() const": "4",
            "geo::Square::~Square() [deleting]": "1",
            "int geo::larger<int>(int, int)": "1",
            "double geo::larger<double>(double, double)": "1",
            "on_the_stack(int)::{lambda(int)#1}::operator()(int) const": "3",
        }
        self.assertEqual({name: functions.get(name) for name in expected}, expected)

    def test_genhtml_renders_the_merge_without_a_warning(self):
        self.covtab("merge", "-o", "merged.info", *self.runs)
        ran = self.run_program("genhtml", "--branch-coverage", "-o", "site", "merged.info")
        self.assertEqual(ran.stderr, "")
        self.assertEqual(printed_totals(ran.stdout), self.lcov_totals())

    def test_a_site_gives_the_function_hits_of_its_tracefile(self):
        self.assert_counts_of_lcov([self.made / "plain"], ["FNDA"])

    def test_a_site_gives_the_line_counts_of_its_tracefile(self):
        for site in "plain", "demangled":
            with self.subTest(site):
                self.assert_counts_of_lcov([self.made / site], ["DA"])

    def test_a_demangled_site_gives_the_function_hits_of_its_tracefile(self):
        def untagged(report):
            hits = Counter()
            for name, count in self.functions(report):
                hits[re.sub(r"( \[\w+\]|\.\d+)$", "", name)] += int(count)
            return dict(hits)

        self.assertEqual(untagged(self.made / "demangled"), untagged(self.both))

    def test_a_site_joins_the_functions_of_another_runs_tracefile(self):
        expected = self.covtab("merge", self.both, self.runs[0]).stdout
        for site in "plain", "demangled":
            with self.subTest(site):
                ran = self.covtab("merge", self.made / site, self.runs[0])
                self.assertEqual(ran.stdout, expected)

    def test_two_sites_merge_into_a_tracefile(self):
        self.assert_counts_of_lcov([self.made / "stack", self.made / "heap"], ("FNDA", "DA"))

    def test_a_site_beside_its_own_tracefile_counts_once(self):
        shutil.copytree(self.made / "plain", self.folder / "site")
        shutil.copy(self.both, self.folder)
        ran = self.covtab("merge", ".")
        self.assertEqual(ran.stdout, self.covtab("merge", self.both).stdout)
        self.assertRegex(ran.stderr, r"note: .*both\.info")

    def test_pages_of_an_earlier_run_do_not_count(self):
        shutil.copytree(self.made / "plain", self.folder / "site")
        self.run_program("lcov", "-q", "--extract", self.both, "*.cpp", "-o", "part.info")
        self.run_program("genhtml", "-q", "--no-prefix", "-o", "site", "part.info")
        self.assertEqual(self.functions("site"), self.functions("part.info"))
        self.assertNotEqual(self.functions("site"), self.functions(self.both))

    def assert_dumps_equal_their_pages(self, *browser):
        pages = [page for site in ("plain", "demangled")
                 for page in sorted((self.made / site).rglob("*.func.html"))]
        self.assertEqual(len(pages), 4)
        for page in pages:
            with self.subTest(str(page.relative_to(self.made))):
                dump = self.run_program("env", f"HOME={self.folder}", *browser, page).stdout
                ran = self.covtab("merge", stdin=dump.encode(errors="surrogateescape"))
                self.assertEqual(ran.stdout, self.covtab("merge", page).stdout)
                self.assertGreater(ran.stdout.count("\n"), 4)

    @needs("w3m")
    def test_a_wide_w3m_dump_equals_the_page(self):
        self.assert_dumps_equal_their_pages("w3m", "-dump", "-cols", "1000")

    @needs("lynx")
    def test_a_wide_lynx_dump_equals_the_page(self):
        self.assert_dumps_equal_their_pages("lynx", "-dump", "-width=1000")
        self.assert_dumps_equal_their_pages("lynx", "-dump", "-width=1000", "-nolist")

    @needs("html2markdown")
    def test_the_markdown_of_html2text_equals_the_page(self):
        self.assert_dumps_equal_their_pages("html2markdown")
        self.assert_dumps_equal_their_pages("html2markdown", "--ignore-links", "--ignore-images")


if __name__ == "__main__":
    main()
