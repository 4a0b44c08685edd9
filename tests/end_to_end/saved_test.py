"""What one merge has saved must not give the next a total that the inputs would not."""

from support import CommandTest, main, totals_in

# As Bun writes it: eight functions, of which one was called, and none named.
COUNTED = "SF:api/user.ts\nFNF:8\nFNH:1\nDA:1,4\nDA:2,0\nend_of_record\n"
NAMED = "SF:{}\nFN:1,show\nFNDA:2,show\nDA:1,2\nDA:2,1\nend_of_record\n"


class Saved(CommandTest):
    def totals(self, *arguments):
        totals = totals_in(self.covtab("summary", *arguments).stdout)
        return " ".join(cell or "-" for cell in totals)

    def assert_no_gate_on_functions(self, pattern, *inputs):
        ran = self.covtab("check", "--fail-under-functions", "0", *inputs, status=2)
        self.assertRegex(ran.stderr, pattern)

    def test_cobertura_gives_branches_back_to_a_line_without_a_count(self):
        branches = "".join(f"BRDA:{line},0,{number},{taken}\n" for line, number, taken in (
            (1, 0, 0), (2, 0, 1), (2, 1, 1), (5, 0, 0), (5, 1, 3), (9, 0, 0)))
        self.write("run.info", f"SF:a.js\nFN:2,f\nFNDA:1,f\nDA:2,1\nDA:7,1\n{branches}"
                   "end_of_record\n")
        self.covtab("merge", "-o", "run.xml", "run.info")
        saved = (self.folder / "run.xml").read_text()
        self.assertIn('"1:0 2:11 5:10" branch="true" condition-coverage="60% (3/5)"', saved)
        for inputs in ["run.xml"], ["run.xml", "run.info"]:
            self.assertEqual(self.totals(*inputs), "1 1 2 2 3 6")
        self.assertEqual(self.covtab("merge", "--format", "cobertura", "run.xml").stdout, saved)
        self.write("run.xml", saved.replace("5:10", "five"))
        self.assertIn("'five'", self.covtab("summary", "run.xml", status=2).stderr)

    def test_branches_that_cobertura_only_counts_stay_unknown(self):
        self.write("old.xml", '<coverage branches-valid="4"><packages><class filename="a.js">'
                   '<lines><line number="1" hits="1"/></lines></class></packages></coverage>')
        self.write("b.info", "SF:b.js\nDA:1,1\nBRDA:1,0,0,1\nend_of_record\n")
        self.covtab("merge", "-o", "all.info", "old.xml", "b.info")
        self.assertEqual(self.totals("all.info"), "- - 2 2 - -")

    def test_a_table_says_which_sources_have_functions_that_it_cannot_list(self):
        self.write("api.info", COUNTED)
        self.write("web.info", NAMED.format("web/nav.js"))
        for saved in "all.tsv", "all.csv":
            with self.subTest(saved):
                self.covtab("merge", "-o", saved, "api.info", "web.info")
                self.assert_no_gate_on_functions("functions of api/user.ts are not known", saved)
                self.assertEqual(self.totals(saved, "--exclude", "api/*"), "1 1 - - - -")
                self.assertEqual(self.covtab("merge", saved).stdout.splitlines()[1:],
                                 ["show\t2\tweb/nav.js", "(unnamed functions)\t\tapi/user.ts"])
        for option in "--no-header", "--covered":
            self.assertNotIn("unnamed", self.covtab("merge", option, "api.info").stdout)

    def test_functions_that_are_named_only_in_part_stay_unknown(self):
        self.write("both.info", COUNTED + NAMED.format("api/user.ts"))
        for saved in "all.info", "all.tsv":
            self.covtab("merge", "-o", saved, "both.info")
            self.assert_no_gate_on_functions("functions of api/user.ts are not known", saved)

    def test_the_guessed_lines_of_an_untested_file_give_way_to_measured_ones(self):
        for name in "ab":
            self.write(f"src/{name}.py", "def show():\n    pass\n# a comment\n# and another\n")
            self.write(f"{name}.info", NAMED.format(f"src/{name}.py"))
        for extension in "info", "xml":
            with self.subTest(extension):
                shards = [f"shards/{name}.{extension}" for name in "ab"]
                for name, shard in zip("ab", shards):
                    self.covtab("merge", "--untested", "src/*", "-o", shard, f"{name}.info")
                self.assertEqual(self.totals(shards[0]), "1 1 2 6 - -")
                self.assert_no_gate_on_functions("no test loaded src/b.py", shards[0])
                self.assertEqual(self.totals(*shards), "2 2 4 4 - -")
                self.assertEqual(self.totals(*shards, "--source-root", "shards"), "2 2 4 4 - -")
                self.covtab("check", "--fail-under-functions", "100", *shards)


if __name__ == "__main__":
    main()
