"""The page's totals, tables and map say what the commands say."""

import shutil

from page_case import FIXTURES, NAMES, PROJECT, TILES, TITLE, PageCase, main, plain, section, table

METRICS = ("lines", "functions", "branches")


def figures_of(row, metrics=METRICS):
    """The cells that the page should have for a row of `summary`."""
    cells = []
    for metric in metrics:
        percent, hit, total = (row[f"{metric}_{part}"] for part in ("percent", "hit", "total"))
        cells += [percent, hit, total, str(int(total) - int(hit))]
    return cells


class Figures(PageCase):
    def total_of(self, glob):
        return self.rows("summary", "--include", glob)[-1]

    def listed(self):
        return {name: list(map(plain, cells)) for name, *cells in self.cells("#table")}

    def expect_totals(self, row, metrics=METRICS):
        cards = self.browser.each("#totals .card", "[...it.children].map(at => at.textContent)")
        shown = [[plain(percent), *plain(part).split(" of "), plain(missed).split()[0]]
                 for _, percent, _, part, missed in cards]
        self.assertEqual(sum(shown, []), figures_of(row, metrics))

    def test_each_folder_has_the_figures_of_summary_and_nothing_is_fetched(self):
        self.write_project()
        self.browser.requests.clear()
        self.show()
        folder = ""
        for step, names in [("src/", {"src/", "tools/"}), ("core/", {"core/", "io/", "main.c"}),
                            ("parse.c", {"deep/", "parse.c", "print.c"})]:
            self.expect_totals(self.total_of(f"{folder}*"))
            expected = {name: figures_of(self.total_of(f"{folder}{name}*")) for name in names}
            self.assertEqual(self.listed(), expected)
            self.browser.click(NAMES, step)
            folder += step
        self.expect_totals(self.total_of("src/core/parse.c"))
        self.expect("#trail > *", ["All sources", "src/", "core/", "parse.c"])
        fetched = [url for url in self.browser.requests if not url.startswith("data:")]
        self.assertEqual(fetched, [self.page.as_uri()])

    def test_files_are_in_the_orders_of_summary(self):
        def expect_order(*options):
            self.expect(NAMES, [row["source"] for row in self.rows("summary", *options)[:-1]])

        self.write_project()
        self.show(at="#filter=*")
        self.assertEqual(self.browser.each("[aria-sort] a", "it.id"), ["sort-lines-missed"])
        expect_order("--sort", "missed")
        self.browser.click("#sort-lines-missed")
        expect_order("--sort", "missed", "--reverse")
        self.browser.click("#sort-branches-percent")
        expect_order("--sort", "percent", "--metric", "branches")
        self.browser.click("#sort-functions-missed")
        expect_order("--sort", "missed", "--metric", "functions")
        self.browser.click("#sort-name")
        self.expect(NAMES, sorted(PROJECT))

    def test_functions_are_in_the_orders_of_merge(self):
        def expect_order(direction, *options):
            rows = [list(row.values()) for row in self.rows("merge", *options)]
            self.assertEqual(self.cells("#table"), rows)
            self.assertEqual(self.browser.each("[aria-sort]", "it.ariaSort"), [direction])

        names = ["b", "a", "B", "𝔸", "ﬁ", "é", "a_"]  # UTF-16 would put 𝔸 before ﬁ
        self.show(table((name, (row + column) % 3, source) for row, name in enumerate(names)
                        for column, source in enumerate(["z.c", "a/b.c", "a.c"])))
        expect_order("descending")
        self.browser.click("#sort-hits")
        expect_order("ascending", "--reverse")
        for key in "name", "source":
            self.browser.click(f"#sort-{key}")
            expect_order("ascending", "--sort", key)
            self.browser.click(f"#sort-{key}")
            expect_order("descending", "--sort", key, "--reverse")
        self.show(None, "--sort", "name", "--reverse")
        expect_order("descending", "--sort", "name", "--reverse")

    def test_a_source_without_functions_is_listed_and_counted(self):
        self.show(section("lib/dark.c", [0] * 200) + section("main.c", [1] * 50)
                  + section("lib/lit.c", [1] * 100, "FN:1,f", "FNDA:1,f"))
        self.browser.click(NAMES, "lib/")
        self.expect(NAMES, ["dark.c", "lit.c"])
        self.expect("#totals strong", ["33.3%", "100.0%"])
        self.expect(TILES, ["dark.c0.0%", "lit.c100.0%"])

    def test_the_map_follows_the_chosen_metric_in_proportion(self):
        def shares():
            areas = self.browser.each(TILES, "it.offsetWidth * it.offsetHeight")
            return [round(area / sum(areas), 2) for area in areas]

        functions = (f"FN:{n},g{n}\nFNDA:{n % 2},g{n}" for n in (1, 2, 3))
        self.show(section("a.c", [1] * 40 + [0] * 160, "FN:1,f", "FNDA:1,f")
                  + section("b.c", [1] * 50, *functions))
        self.assertEqual(self.browser.each(TILES, "it.ariaLabel"),
                         ["a.c: 20.0%, 40 of 200 lines", "b.c: 100.0%, 50 of 50 lines"])
        self.assertEqual(shares(), [0.8, 0.2])
        self.browser.click("#total-functions")
        self.expect(TILES, ["b.c66.7%", "a.c100.0%"])
        self.assertEqual(shares(), [0.75, 0.25])
        self.expect(NAMES, ["b.c", "a.c"])

    def test_the_samples_have_a_true_heading_and_the_hits_of_merge(self):
        shutil.copytree(FIXTURES / "samples", self.folder / "input")
        self.show()
        hits = self.covtab("merge", "--format", "markdown").strip().rpartition(", ")[2]
        self.expect("#facts", [f"1 source · 297 functions, 200 without a source · {hits}"])
        self.expect_totals(self.rows("summary")[-1], ["functions"])

        for query, glob in ("unknown", "*unknown*"), ("*nonzero*", "*nonzero*"):
            self.filter_by(query)
            rows = self.rows("merge", "--include-function", glob)
            self.assertTrue(rows)
            self.expect(NAMES, [row["function"] for row in rows])
        self.browser.go("#by=source&list=files&filter=unknown")
        self.expect("#status", ["Nothing matches."])

    def test_the_filter_takes_words_or_a_glob(self):
        read, write, add, many = "io::read(char*)", "io::write(char*, int)", "add [2]", "a" * 100
        self.show(table([(read, 4, "x.c"), (write, 3, "x.c"), (add, 2, "x.c"), (many, 1, "x.c")]))
        for query, names in [
            ("INT io::", [write]), ("(char*", [read, write]), ("*(char*, int)", [write]),
            ("io::[q-s]e?d*", [read]), ("[!ia]*", []), ("*\\*)", [read]), ("add [2]", [add]),
            ("[z-a]*", []), (".*", []), ("x.c", []), ("*a" * 30 + "*b", []),
        ]:
            with self.subTest(query):
                self.filter_by(query)
                self.expect(NAMES, names)

    def test_scopes_have_the_figures_of_summary(self):
        self.show(table((f"geo::{scope}::f{number}()", number % 2, "")
                        for scope, count in [("Box", 5), ("Line", 2)] for number in range(count)))
        self.expect(TITLE, ["geo::"])
        self.browser.click("#lists-files")
        self.assertEqual(self.listed(), {
            row["scope"].removeprefix("geo::"): figures_of(row, ["functions"])
            for row in self.rows("summary", "--by", "scope")[:-1]})
        self.browser.click(NAMES, "Line")
        self.expect(NAMES, ["geo::Line::f1()", "geo::Line::f0()"])
        self.browser.click(NAMES)
        self.expect(TITLE, ["(unknown)"])
        self.expect(NAMES, ["geo::Line::f1()"])

    def test_a_total_that_summary_withholds_is_unknown(self):
        self.show(section("lib/a.c", [1, 0], "FN:1,f", "FNDA:1,f")
                  + section("b.c", [], "FN:1,g", "FNDA:0,g"))
        self.assertEqual(self.rows("summary")[-1]["lines_percent"], "")
        self.expect("#totals strong", ["unknown", "50.0%"])
        self.expect("#totals [aria-current=true] b", ["Functions"])
        self.assertEqual([cells[:2] for cells in self.cells("#table")],
                         [["b.c", "unknown"], ["lib/", "50.0%"]])

    def test_the_total_by_scope_counts_functions_without_a_name(self):
        self.show(section("a.c", [1], "FN:1,geo::f()", "FNDA:1,geo::f()")
                  + section("b.c", [1], "FNF:3", "FNH:0"), at="#by=scope")
        self.expect("#totals strong", ["25.0%"])
        self.expect("#facts", ["1 source · 1 named function · 1 hit in all"])

    def test_percents_are_rounded_as_in_summary(self):
        shares = [(1, 3000), (2999, 3000), (0, 1), (1, 1), (1, 16), (1, 8), (29, 200)]
        self.write("input", "".join(section(f"{number}.c", [1] * hit + [0] * (total - hit))
                                    for number, (hit, total) in enumerate(shares)))
        for options in [], ["--precision", "0"], ["--precision", "3"]:
            self.show(None, *options)
            self.assertEqual(self.listed(), {row["source"]: figures_of(row, ["lines"])
                                             for row in self.rows("summary", *options)[:-1]})

    def test_counts_of_64_bits_are_exact(self):
        self.show(table([("a", 2**64 - 2, ""), ("b", 2**64 - 1, ""), ("c", 2**53 - 1, "")]))
        self.expect("#table tbody .count", [f"{n:,}" for n in (2**64 - 1, 2**64 - 2, 2**53 - 1)])
        self.expect("#facts", [f"3 functions, 3 without a source · {2**64 - 1:,} hits in all"])

    def test_an_empty_report_says_so(self):
        self.show(table([]))
        self.expect("#facts", ["The report is empty."])
        self.expect("main", [])


if __name__ == "__main__":
    main()
