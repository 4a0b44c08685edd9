"""Mistakes on the command line, and what the command says about itself."""

from support import CommandTest, main

MISTAKES = [
    ("marge", "unknown command 'marge'; did you mean 'merge'?"),
    ("run", "start with merge, summary, show, check, diff or demangle"),
    ("merge --fromat csv", "did you mean '--format'?"),
    ("merge --strip x", "did you mean '--strip-prefix'?"),
    ("merge --xyzzy", "see 'covtab merge --help'"),
    ("merge -x", "unknown option '-x'"),
    ("merge -output out run", "unknown option '-output'; did you mean '--output'?"),
    ("merge -format=csv", "did you mean '--format'?"),
    ("check --exclude --fail-under-lines=99 --max-uncovered 9 run", "needs a value before"),
    ("merge -o --quiet run", "--output needs a value before --quiet"),
    ("merge --format jsno", "did you mean 'json'?"),
    ("summary --format lcov", "one of table, tsv, csv, json, markdown, badge here"),
    ("merge --sort missed", "for missed, use summary"),
    ("summary -o page.html", "use merge, choose another name"),
    ("merge --by dir", "merge does not take --by; drop it, or use summary or diff"),
    ("merge --top", "needs a value"),
    ("merge --top 0", "from 1 up"),
    ("merge --precision 16", "from 0 to 15"),
    ("merge --fold=yes", "takes no value"),
    ("merge --exclude=", "empty text"),
    ("merge --substitute a", "OLD=NEW"),
    ("merge --covered --uncovered", "give one"),
    ("merge -o badge.svg", "merge cannot write badge"),
    ("merge --files-from missing", "cannot read the list"),
    ("merge --files-from empty", "list of inputs is empty"),
    ("merge --files-from nulls", "add --null"),
    ("check --fail-under-lines 101", "from 0 to 100"),
    ("check --tolerance 1", "needs a --baseline"),
    ("check --fail-under-lines src/*=most", "or 'src/*=79.5'"),
    ("check --fail-under-file-lines src/*=5", "from 0 to 100"),
    ("merge --top 1 -o top.info", "--top leaves out rows"),
    ("merge --covered -o out.tsv -o out.xml", "totals of cobertura"),
    ("merge --uncovered --format html", "totals of html"),
    ("merge --patch a --since b", "give one"),
    ("check --since main --baseline run", "cannot go with --since"),
    ("diff --patch a run run", "use merge, summary, show or check"),
    ("--missing summary run", "comes after a command: summary"),
    ("merge --generate man", "goes with no command"),
    ("summary --patch -", "cannot hold both"),
    ("summary --patch - --files-from - run", "cannot hold both"),
    ("check --max-uncovered 0 --files-from - -", "both the list of inputs and an input"),
    ("demangle -o a -o b", "one --output"),
    ("diff run", "two inputs"),
]


class Usage(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("run", "function,hits,source\nf,1,a.c\n")

    def test_a_mistake_is_named_with_its_remedy(self):
        self.write("empty", "\n")
        self.write("nulls", "run\0")
        for command_line, message in MISTAKES:
            with self.subTest(command_line):
                ran = self.covtab(*command_line.split(), status=2)
                self.assertEqual(ran.stdout, "")
                self.assertIn(message, ran.stderr)

    def test_options_may_be_written_in_any_usual_way(self):
        self.write("-run", "function,hits,source\nf,2,a.c\n")
        for command_line in ("merge -qj1 -o- --format=csv run -- -run",
                             "merge ./-run --jobs 2 --files-from - --format csv"):
            ran = self.covtab(*command_line.split(), stdin="run\r\n")
            self.assertEqual(ran.stdout, "function,hits,source\nf,3,a.c\n")

    def test_a_value_that_looks_like_an_option_follows_an_equals_sign(self):
        self.covtab("merge", "--output=--top", "run")
        self.assertTrue((self.folder / "--top").exists())

    def test_an_option_that_does_nothing_alone_names_the_one_it_needs(self):
        for option, needed in ("--metric=lines", "--sort=missed"), ("--null", "--files-from=-"):
            self.assertIn(needed.split("=")[0], self.covtab("summary", option, "run").stderr)
            self.assertEqual(self.covtab("summary", option, "-q", "run").stderr, "")
            self.assertNotIn("does nothing", self.covtab("summary", option, needed, "run").stderr)

    def test_the_extension_gives_the_format_of_its_command(self):
        self.covtab("check", "--max-uncovered", "0", "-o", "gates.XML", "run")
        self.assertIn("<testsuites>", (self.folder / "gates.XML").read_text())

    def test_several_outputs_share_one_reading_and_one_set_of_notes(self):
        ran = self.covtab("show", "--format", "github", "-o", "-", "-o", "a.md", "-o", "a.csv",
                          stdin="SF:a.c\nDA:1,0\nend_of_record\n")
        self.assertTrue(ran.stdout.startswith("::warning file=a.c,line=1,"))
        self.assertIn("```diff\n", (self.folder / "a.md").read_text())
        self.assertIn("\na.c,1,missed,0,,,\n", (self.folder / "a.csv").read_text())
        self.assertEqual(ran.stderr.count("the code of a.c is left out"), 1)

    def test_a_change_without_lines_is_no_reason_to_ask_for_other_inputs(self):
        self.write("change", "")
        ran = self.covtab("merge", "--patch", "change", "--format", "cobertura",
                          stdin="SF:a.c\nDA:1,0\nend_of_record\n")
        self.assertIn('lines-valid="0"', ran.stdout)
        self.assertEqual(ran.stderr, "")

    def test_help_and_version_go_to_standard_output(self):
        self.assertRegex(self.covtab("--version").stdout, r"^covtab \d+\.\d+\.\d+\n$")
        self.assertIn("\nCommands:\n", self.covtab("--help").stdout)
        self.assertEqual(self.covtab("help", "diff").stdout, self.covtab("diff", "-h").stdout)
        self.assertIn("Usage:", self.covtab(status=2).stderr)
        self.assertIn("cannot write", self.shell("covtab --help >/dev/full", status=2).stderr)


if __name__ == "__main__":
    main()
