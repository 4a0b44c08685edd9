"""Real tools' output in fixtures/corpus and fixtures/reports, against the answers beside it."""

import re

from support import FIXTURES, CommandTest, main, pattern_in, text_of, totals_in

CORPUS, REPORTS = FIXTURES / "corpus", FIXTURES / "reports"
LIST_FUNCTIONS = ("merge", "--no-demangle", "--no-header", "--sort", "name")
TO_LCOV = ("merge", "--exact-paths", "--format", "lcov")


def agrees(expected, actual):
    """`-` is anything, `+` any count but 0, and `LOW..HIGH` a merge that cannot be exact."""
    if expected == "-" or not actual.isdigit():
        return expected == "-"
    low, is_range, high = expected.partition("..")
    if is_range:
        return int(low) <= int(actual) <= int(high)
    return actual != "0" if expected == "+" else actual == expected


def lines_of(tracefile, sources):
    """The DA records, each under the longest of the sources that its path ends with."""
    for kind, fields in re.findall(r"(?m)^(SF|DA):(.*)$", tracefile):
        if kind == "SF":
            endings = [source for source in sources if f"/{fields}".endswith(f"/{source}")]
            source = max(endings, key=len, default=fields)
        else:
            line, hits = fields.split(",")[:2]
            yield source, int(line), hits


class Reports(CommandTest):
    def answers(self, suffix, folders=(CORPUS, REPORTS)):
        """Yields the inputs and the file of each answer. A `.list` names several inputs."""
        found = sorted(answer for folder in folders for answer in folder.glob(f"*/*{suffix}"))
        self.assertTrue(found)
        for answer in found:
            report = answer.with_suffix("")
            names = report.read_text().split() if report.suffix == ".list" else [report.name]
            yield [report.parent / name for name in names], answer

    def totals(self, *inputs):
        return totals_in(self.covtab("summary", "--no-demangle", *inputs).stdout)

    def test_each_report_gives_its_functions_also_through_a_pipe(self):
        for (report,), answer in self.answers(".expected"):
            with self.subTest(report.name):
                self.assertEqual(self.covtab(*LIST_FUNCTIONS, report).stdout, text_of(answer))
                if report.is_file():
                    ran = self.covtab(*LIST_FUNCTIONS, stdin=report.read_bytes())
                    self.assertEqual(ran.stdout, text_of(answer))

    def test_each_report_gives_its_totals(self):
        for inputs, answer in self.answers(".totals"):
            with self.subTest(inputs):
                expected, totals = text_of(answer).split(), self.totals(*inputs)
                self.assertEqual(len(expected), len(totals))
                self.assertTrue(all(map(agrees, expected, totals)), f"{totals} for {expected}")

    def test_each_report_gives_its_lines(self):
        for inputs, answer in self.answers(".lines"):
            with self.subTest(inputs):
                rows = (row.split("\t") for row in text_of(answer).splitlines())
                expected = sorted((source, int(line), hits) for source, line, hits in rows)
                tracefile = self.covtab(*TO_LCOV, *inputs).stdout
                actual = sorted(lines_of(tracefile, {row[0] for row in expected}))
                self.assertEqual([row[:2] for row in actual], [row[:2] for row in expected])
                wrong = [(a, b) for a, b in zip(expected, actual) if not agrees(a[2], b[2])]
                self.assertEqual(wrong, [])

    def test_each_broken_report_is_refused(self):
        for inputs, answer in self.answers(".refused"):
            with self.subTest(inputs):
                ran = self.covtab(*TO_LCOV, *inputs, status=2)
                self.assertEqual(ran.stdout, "")
                message = ran.stderr.replace(str(inputs[0]), "")
                self.assertRegex(message, pattern_in(answer))

    def test_the_order_of_inputs_changes_nothing(self):
        for inputs, _ in self.answers(".totals"):
            if len(inputs) > 1:
                with self.subTest(inputs):
                    forward = self.covtab(*TO_LCOV, *inputs).stdout
                    self.assertEqual(self.covtab(*TO_LCOV, *inputs[::-1]).stdout, forward)

    def test_a_method_is_one_function_wherever_each_format_starts_it(self):
        both = REPORTS / "cobertura/phpunit-a.xml", REPORTS / "clover/phpunit-a.xml"
        self.assertEqual(self.totals(*both), self.totals(both[0]))

    def test_covtabs_own_lcov_and_cobertura_keep_the_totals(self):
        for inputs, _ in self.answers(".totals", [REPORTS]):
            totals = self.totals(*inputs)
            for kind in "lcov", "cobertura":
                with self.subTest(inputs, kind=kind):
                    self.covtab("merge", "--format", kind, "-o", "saved", *inputs)
                    self.assertEqual(self.totals("saved"), totals)


if __name__ == "__main__":
    main()
