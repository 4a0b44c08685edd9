"""One gate for a repository in Python, JavaScript, Java and Go, from the real tools' reports."""

import shutil

from support import FIXTURES, CommandTest, main, needs, totals_in

PYTHON = "billing/billing/tax.py"
JAVA = "service/src/main/java/com/acme/Cart.java"
GO = "tool/stock/stock.go"
JAVASCRIPT = "web/src/price.js"
# The first and last line of the function that the change adds to each.
ADDED = {PYTHON: (5, 10), JAVA: (12, 18), GO: (9, 15), JAVASCRIPT: (8, 14)}


@needs("git")
class Languages(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(FIXTURES / "languages", self.folder, dirs_exist_ok=True)
        for path, (first, last) in ADDED.items():
            lines = (self.folder / path).read_text().splitlines(keepends=True)
            self.write(path, "".join(lines[: first - 1] + lines[last:]))
        self.git("init")
        self.git("add", "billing", "service", "tool", "web")
        self.git("commit", "-m", "old")
        for path in ADDED:
            shutil.copy(FIXTURES / "languages" / path, self.folder / path)

    def rows(self, *arguments, **options):
        lines = self.covtab(*arguments, "--no-header", **options).stdout.splitlines()
        return [line.split("\t") for line in lines]

    def totals(self, *arguments):
        return " ".join(totals_in(self.covtab("summary", *arguments).stdout))

    def test_one_gate_holds_the_change_in_all_four(self):
        self.write("change.diff", self.git("diff"))
        for change in ("--since", "HEAD"), ("--patch", "change.diff"):
            with self.subTest(change):
                gate = "check", *change, "artifacts", "--fail-under-lines"
                self.assertEqual(self.rows(*gate, "66")[0][:5], "pass TOTAL lines 10 15".split())
                self.assertEqual(self.rows(*gate, "67", status=1)[0][0], "fail")

    def test_show_finds_each_file_from_any_folder(self):
        rows = self.rows("show", "--since", "HEAD", "../artifacts", cwd=self.folder / "tool")
        self.assertEqual(
            [(row[0], row[1], row[-1]) for row in rows if row[2] == "missed"],
            [
                (PYTHON, "9", "raise ValueError(amount)"),
                (JAVA, "15", "count = items;"),
                (GO, "12", "return 0"),
                (GO, "13", "}"),
                (JAVASCRIPT, "10", "return 0;"),
            ],
        )

    def test_annotations_name_the_files_of_the_checkout(self):
        gate = "check", "--format", "github", "--fail-under-file-lines", "90"
        annotations = self.covtab(*gate, "artifacts", status=1).stdout
        for path, line in (PYTHON, 3), (JAVA, 8), (GO, 5), (JAVASCRIPT, 3):
            self.assertIn(f"file={path},line={line},", annotations)

    def test_a_run_in_several_formats_counts_once(self):
        self.assertEqual(self.totals("artifacts"), "7 7 22 32 6 12")
        self.assertEqual({row[1] for row in self.rows("merge", "artifacts")}, {"1"})
        self.assertEqual({row[3] for row in self.rows("show", "--all", "artifacts")}, {"0", "1"})

    def test_saved_reports_unite_with_those_they_were_made_from(self):
        for saved in "lcov/all.info", "cobertura/all.xml":
            with self.subTest(saved):
                self.covtab("merge", "-o", saved, "artifacts")
                self.assertEqual(self.totals(saved), "7 7 22 32 6 12")
                self.assertEqual(self.totals(saved, "artifacts"), "7 7 22 32 6 12")

    def test_a_class_is_a_scope(self):
        rows = self.rows("summary", "--by", "scope", "artifacts")
        self.assertIn(["com.acme.Cart", "3", "3"], [row[:3] for row in rows])

    def test_a_gate_on_functions_names_the_input_that_has_none(self):
        ran = self.covtab("check", "--fail-under-functions", "100", "artifacts")
        self.assertIn("artifacts/tool/cover.out has no functions", ran.stderr)

    def test_two_modules_keep_their_classes_of_one_name_apart(self):
        report = (self.folder / "artifacts/service/jacoco.xml").read_text()
        self.write("service/target/jacoco.xml", report)
        self.write("admin/target/jacoco.xml", report.replace('ci="8"', 'ci="0"'))
        self.write(JAVA.replace("service", "admin"), (self.folder / JAVA).read_text())
        self.git("add", "admin/src")
        self.assertEqual(self.totals("service", "admin"), "6 6 8 14 4 8")

    def test_go_mod_says_where_a_module_lies(self):
        profile = (self.folder / "artifacts/tool/cover.out").read_text()
        self.write("tool/go.mod", '// The module is renamed.\nmodule "example.com/shop/v2" // x\n')
        self.write("tool/cover.out", profile.replace("shop/tool", "shop/v2"))
        self.write("go.mod", "module example.com/shop\n")
        self.write("stock/stock.go", "package stock\n" * 15)
        self.write("cover.out", profile.replace("shop/tool", "shop").replace(" 0\n", " 1\n"))
        for preparation in "git add .", "rm -rf .git":
            with self.subTest(preparation):
                self.shell(preparation)
                self.assertEqual(self.totals("cover.out", "tool").split(), ["16", "20"])
                self.assertEqual({row[0] for row in self.rows("show", "cover.out", "tool")}, {GO})

    def test_a_go_dependency_is_no_second_checkout_for_sharing_a_file_name(self):
        self.write("go.mod", "module example.com/shop\n")
        self.write("errors.go", "package shop\n" * 9)
        self.git("add", "go.mod", "errors.go")
        self.write("cover.out", "mode: set\nexample.com/shop/errors.go:3.1,6.2 1 0\n"
                                "example.org/errors/errors.go:5.1,9.2 1 1\n")
        self.assertEqual(self.totals("cover.out").split(), ["5", "9"])

    def test_a_report_that_is_cut_short_stops_the_gate_and_names_its_tool(self):
        for name, command in (
            ("billing/coverage.json", "coverage json"),
            ("billing/coverage.xml", "coverage xml"),
            ("service/jacoco.xml", "mvn jacoco:report"),
            ("tool/cover.out", "go test -coverprofile"),
            ("web/clover.xml", "jest --coverage"),
            ("web/coverage-final.json", "nyc report"),
        ):
            with self.subTest(name):
                whole = (self.folder / "artifacts" / name).read_bytes()
                self.write(f"artifacts/{name}", whole[:-20])
                ran = self.covtab("check", "--fail-under-lines", "1", "artifacts", status=2)
                self.assertRegex(ran.stderr, f"{name}:\\d+: error: .*cut short.*{command}")
                self.write(f"artifacts/{name}", whole)


if __name__ == "__main__":
    main()
