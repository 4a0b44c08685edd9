"""The situations in fixtures/cases, and the output of real tools in fixtures/corpus."""

import re
import shutil

from support import FIXTURES, CommandTest, main

CORPUS = FIXTURES / "corpus"
LIST_FUNCTIONS = ("merge", "--no-demangle", "--no-header", "--sort", "name")


def text_of(path):
    return path.read_bytes().decode(errors="surrogateescape")


def pattern_in(path):
    return re.compile(text_of(path).strip(), re.IGNORECASE | re.MULTILINE)


class Fixtures(CommandTest):
    def answers(self, suffix):
        found = sorted(CORPUS.glob(f"*/*{suffix}"))
        self.assertTrue(found)
        return [(answer.with_suffix(""), answer) for answer in found]

    def test_each_case_gives_its_expected_output(self):
        cases = sorted((FIXTURES / "cases").iterdir())
        self.assertTrue(cases)
        for case in cases:
            with self.subTest(case.name, why=text_of(case / "why")):
                status = int(text_of(case / "status")) if (case / "status").exists() else 0
                copy = shutil.copytree(case, self.folder / case.name)
                ran = self.run_program("sh", "cmd", cwd=copy, status=status)
                self.assertEqual(ran.stdout, text_of(case / "expected"))
                if (case / "stderr").exists():
                    self.assertRegex(ran.stderr, pattern_in(case / "stderr"))

    def test_each_report_gives_its_functions(self):
        for report, answer in self.answers(".expected"):
            with self.subTest(report.name):
                self.assertEqual(self.covtab(*LIST_FUNCTIONS, report).stdout, text_of(answer))

    def test_a_pipe_gives_what_the_file_gives(self):
        for report, answer in self.answers(".expected"):
            if report.is_file():
                with self.subTest(report.name):
                    ran = self.covtab(*LIST_FUNCTIONS, stdin=report.read_bytes())
                    self.assertEqual(ran.stdout, text_of(answer))

    def test_each_report_gives_its_totals(self):
        for report, answer in self.answers(".totals"):
            with self.subTest(report.name):
                cells = self.covtab("summary", "--no-demangle", report).stdout.split("\n")[-2]
                totals = [cells.split("\t")[column] for column in (1, 2, 4, 5, 7, 8)]
                expected = text_of(answer).split()
                self.assertEqual([a if b != "-" else b for a, b in zip(totals, expected)], expected)

    def test_each_broken_report_is_refused(self):
        for report, answer in self.answers(".refused"):
            with self.subTest(report.name):
                ran = self.covtab(*LIST_FUNCTIONS, report, status=2)
                self.assertEqual(ran.stdout, "")
                self.assertRegex(ran.stderr, pattern_in(answer))

    def test_the_samples_merge_to_their_known_totals(self):
        samples = sorted((FIXTURES / "samples").glob("*.txt"))
        joined = b"".join(sample.read_bytes() for sample in samples)
        for ran in self.covtab("merge", *samples), self.covtab("merge", stdin=joined):
            rows = [line.split("\t") for line in ran.stdout.splitlines()[1:]]
            hits = [int(row[1]) for row in rows]
            self.assertEqual((len(hits), sum(map(bool, hits)), sum(hits)), (297, 250, 6918538930))
            self.assertEqual([row[0] for row in rows if row[0].startswith("_Z")], [])

    def test_a_sample_has_the_totals_of_its_header(self):
        ran = self.covtab("summary", FIXTURES / "samples/llvm-schedule-dag.txt")
        self.assertIn("TOTAL\t70\t97\t72.2\t944\t1150\t82.1\t", ran.stdout)


if __name__ == "__main__":
    main()
