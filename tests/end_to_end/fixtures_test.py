"""The situations in fixtures/cases, and the tables in fixtures/samples."""

import shutil

from support import FIXTURES, SAMPLES, CommandTest, main, pattern_in, text_of


class Fixtures(CommandTest):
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

    def test_the_samples_merge_to_their_known_totals(self):
        joined = b"".join(sample.read_bytes() for sample in SAMPLES)
        for ran in self.covtab("merge", *SAMPLES), self.covtab("merge", stdin=joined):
            rows = [line.split("\t") for line in ran.stdout.splitlines()[1:]]
            hits = [int(row[1]) for row in rows]
            self.assertEqual((len(hits), sum(map(bool, hits)), sum(hits)), (297, 250, 6918538930))
            self.assertEqual([row[0] for row in rows if row[0].startswith("_Z")], [])

    def test_a_sample_has_the_totals_of_its_header(self):
        ran = self.covtab("summary", FIXTURES / "samples/llvm-schedule-dag.txt")
        self.assertIn("TOTAL\t70\t97\t72.2\t944\t1150\t82.1\t", ran.stdout)


if __name__ == "__main__":
    main()
