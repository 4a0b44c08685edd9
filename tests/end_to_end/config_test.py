"""covtab.conf: where it is found, what may stand in it, and how the command line meets it."""

import re

from support import CommandTest, main, totals_in

RUN = ("SF:src/core/a.c\nDA:1,1\nDA:2,1\nDA:3,1\nDA:4,0\nend_of_record\n"
       "SF:src/core/b.c\nDA:1,1\nend_of_record\n"
       "SF:src/ui/c.c\nDA:1,1\nDA:2,0\nDA:3,0\nDA:4,0\nDA:5,0\nend_of_record\n")
SETTINGS = "# What we measure.\nexclude = src/ui/*\n\nfold\nfail-under-lines = 90\ntolerance = 20\n"
MISTAKES = [
    ("\nfail-under-line = 90", ":2: error: .*did you mean 'fail-under-lines'"),
    ("\r\n\r\n--exclude = a", ":3: error: .*did you mean 'exclude'"),
    ("exclude a", ":1: error: expected 'option = value'"),
    ("exclude", ":1: error: .*needs a value"),
    ("exclude =", ":1: error: .*empty"),
    ("exclude = a  # old", ":1: error: a comment needs a line of its own"),
    ("substitute = /ci", ":1: error: .*takes OLD=NEW"),
    ("fold = no", ":1: error: .*takes no value"),
    ("fail-under-lines = 90,5", ":1: error: .*from 0 to 100"),
    ("fold\n".encode("utf-16"), ": error: .*save it as UTF-8"),
    ("#" * (2 << 20), ": error: .*at most 1 MB"),
]


class Config(CommandTest):
    def setUp(self):
        super().setUp()
        self.run_info = self.write("run.info", RUN)
        self.write("covtab.conf", SETTINGS)

    def total(self, *arguments, **options):
        """Of lines."""
        return totals_in(self.covtab("summary", self.run_info, *arguments, **options).stdout)[2:4]

    def gate(self, *arguments, status):
        return self.covtab("check", "--no-header", "run.info", *arguments, status=status).stdout

    def test_it_lies_at_the_top_of_the_checkout(self):
        below = self.write("build/covtab.conf", "exclude = */b.c\n").parent
        (self.folder / ".git").mkdir()
        self.assertEqual(self.total(cwd=below), ["4", "5"])
        self.assertEqual(self.total("--source-root", "build"), ["4", "9"])
        self.assertEqual(self.total("--config", "build/covtab.conf"), ["4", "9"])
        self.assertEqual(self.total("--no-config"), ["5", "10"])

    def test_the_command_line_adds_to_a_list_and_overrides_a_value(self):
        self.assertEqual(self.gate(status=1), "fail\tTOTAL\tlines\t4\t5\t80.0\t90.0\n")
        self.assertEqual(self.gate("--fail-under-lines", "70", "--exclude", "*/b.c", status=0),
                         "pass\tTOTAL\tlines\t3\t4\t75.0\t70.0\n")

    def test_its_tolerance_waits_for_a_baseline(self):
        self.write("main.info", RUN.replace(",0", ",1"))
        self.gate("--baseline", "main.info", "--fail-under-lines", "0", status=0)
        self.gate("--tolerance", "1", status=2)

    def test_it_may_be_saved_in_any_usual_way(self):
        for text in ("\ufeff" + SETTINGS.replace("\n", "\r\n"), SETTINGS.replace("\n", "\r"),
                     "\texclude='src/ui/*' ", 'exclude = "src/ui/*"\nexclude = "a #1"'):
            with self.subTest(text):
                self.write("covtab.conf", text)
                self.assertEqual(self.total(), ["4", "5"])

    def test_a_mistake_is_named_with_its_line(self):
        for text, pattern in MISTAKES:
            with self.subTest(pattern):
                self.write("covtab.conf", text)
                ran = self.covtab("check", "run.info", status=2)
                self.assertRegex(ran.stderr, r"covtab\.conf" + pattern)

    def test_it_can_neither_read_nor_write_nor_run(self):
        for name in ("output", "files-from", "baseline", "patch", "since", "source-root", "config"):
            with self.subTest(name):
                self.write("covtab.conf", f"{name} = made")
                self.assertIn("may not stand here",
                              self.covtab("summary", "run.info", status=2).stderr)
        self.assertFalse((self.folder / "made").exists())

    def test_a_file_that_it_links_to_is_not_quoted(self):
        (self.folder / "covtab.conf").unlink()
        (self.folder / "covtab.conf").symlink_to("private")
        for text in "sesame", "key = sesame", "me:sesame":
            self.write("private", text)
            self.assertNotIn("sesame", self.covtab("summary", "run.info", status=2).stderr)

    def test_a_file_that_cannot_be_read_is_an_error(self):
        for arguments in (("--config", "none"), ("--config", "."), ("--source-root", "none"),
                          ("--config", "covtab.conf", "--no-config")):
            with self.subTest(arguments):
                ran = self.covtab("summary", "run.info", *arguments, status=2)
                self.assertEqual((ran.stdout, ran.stderr.count("error: ")), ("", 1))

    def test_the_help_and_the_man_page_list_what_may_stand_there(self):
        for arguments in ("check", "-h"), ("--generate", "man"):
            text = " ".join(self.covtab(*arguments).stdout.replace("\\-", "-").split())
            names = re.search(r"covtab\.conf [^:]*: ([^.]*)\.", text)[1].split(", ")
            self.assertLessEqual({"exclude", "fold", "fail-under-lines"}, set(names))
            self.assertNotIn("since", names)


if __name__ == "__main__":
    main()
