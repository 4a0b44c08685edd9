"""What a person sees: the command on a pseudo-terminal."""

import errno
import fcntl
import itertools
import os
import re
import select
import struct
import subprocess
import termios
import time
import tty
import unicodedata

from support import COVTAB, ENVIRONMENT, SAMPLES, TIME_LIMIT, CommandTest, main

COLOUR = re.compile(r"\x1b\[[0-9;]*m")
RED = "\x1b[31m"
ERASE_LINE = "\r\x1b[K"
PROGRESS_DELAY = 0.5
# All but tab and line feed, which lay out the reports; and bytes that are not UTF-8.
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\udc80-\udcff]")
NASTY = "a\x1bctitle\x07b\x08c\x7fd\x9b2Je\udc9bf"
COMMON_FORMATS = ("table", "tsv", "csv", "json", "markdown")


def section(source, hits_by_name):
    records = "".join(f"FN:{line},{name}\nFNDA:{hits},{name}\nDA:{line},{hits}\n"
                      f"BRDA:{line},0,0,{hits}\nMCDC:{line},1,t,{min(hits, 1)},0,x\n"
                      for line, (name, hits) in enumerate(hits_by_name.items(), 1))
    return f"SF:{source}\n{records}end_of_record\n".encode(errors="surrogateescape")


def width_of(text):
    return sum(2 if unicodedata.east_asian_width(each) in ("W", "F") else 1
               for each in text if not unicodedata.combining(each))


def table_in(screen):
    """Without the closing sentences, which a terminal may wrap."""
    return COLOUR.sub("", screen).split("\n\n")[0].splitlines()


class Terminal:
    def __init__(self, columns):
        self.screen, self.device = os.openpty()
        tty.setraw(self.device)
        fcntl.ioctl(self.device, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        self.shown = b""

    def read_more(self):
        """Returns false once the command has let go of the terminal."""
        assert select.select([self.screen], [], [], TIME_LIMIT)[0], f"stuck after {self.shown}"
        try:
            more = os.read(self.screen, 1 << 16)
        except OSError as error:
            assert error.errno == errno.EIO, error
            more = b""
        self.shown += more
        return bool(more)

    def read_all(self):
        while self.read_more():
            pass
        return self.shown.decode(errors="surrogateescape")


class TerminalTest(CommandTest):
    def start(self, *arguments, on=("stdout", "stderr"), columns=80, **variables):
        """The streams named in `on` are the terminal, and the others are pipes."""
        terminal = Terminal(columns)
        self.addCleanup(os.close, terminal.screen)
        environment = {name: value for name, value in ENVIRONMENT.items()
                       if name not in ("NO_COLOR", "COLUMNS")}
        process = subprocess.Popen(
            [COVTAB, *arguments], cwd=self.folder,
            env={**environment, "TERM": "xterm", **variables},
            **{name: terminal.device if name in on else subprocess.PIPE
               for name in ("stdin", "stdout", "stderr")})
        os.close(terminal.device)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process, terminal

    def screen(self, *arguments, status=0, **options):
        process, terminal = self.start(*arguments, **options)
        shown = terminal.read_all()
        self.assertEqual(process.wait(TIME_LIMIT), status, shown)
        return shown


class Tables(TerminalTest):
    def setUp(self):
        super().setUp()
        self.write("run.info", section("a.c", {"often": 1234567, "rarely": 12, "never": 0})
                   + section("b.c", {"idle": 0}) + section("c.c", {"busy": 1000}))

    def test_a_terminal_gets_a_table_and_a_pipe_gets_tsv(self):
        self.assertEqual(table_in(self.screen("merge", "run.info"))[0].split(),
                         ["hits", "function", "source"])
        process, _ = self.start("merge", "run.info", on=("stdin", "stderr"))
        self.assertEqual(process.stdout.readline(), b"function\thits\tsource\n")

    def test_numbers_come_first_grouped_and_aligned_on_the_right(self):
        self.assertEqual([line[:10] for line in table_in(self.screen("merge", "run.info"))],
                         ["     hits ", "1,234,567 ", "    1,000 ", "       12 ", "        0 ",
                          "        0 "])

    def test_a_line_of_totals_closes_the_table(self):
        self.assertRegex(self.screen("merge", "run.info").splitlines()[-1], r"3 of 5 .*1,235,579")

    def test_no_table_is_wider_than_the_terminal(self):
        for name, hits in ("old.info", 2 ** 63), ("new.info", 0):
            self.write(name, b"".join(
                section(f"{letters * 90}/{n}.c", {f"{letters * 150}{n}": hits, "short": 1})
                for n, letters in enumerate(("ab", "漢字", "e\u0301x", "🙂", "\x01\x02"))))
        commands = [(0, "merge", *SAMPLES), (0, "summary", *SAMPLES), (0, "merge", "old.info"),
                    (0, "summary", "old.info"), (0, "summary", "--by", "scope", *SAMPLES),
                    (0, "summary", "--precision", "6", "new.info"),
                    (0, "summary", "--missing", "new.info"), (0, "diff", "old.info", "new.info"),
                    (0, "diff", "--by", "source", "old.info", "new.info"),
                    (0, "merge", "--uncovered", "new.info"),
                    (1, "check", "--require", "*", "--fail-under-file-lines", "90", "new.info")]
        for columns, (status, *command) in itertools.product((80, 200), commands):
            with self.subTest(command, columns=columns):
                table = table_in(self.screen(*command, "-q", columns=columns, status=status))
                self.assertGreater(len(table), 2)
                self.assertEqual([line for line in table if width_of(line) > columns], [])

    def test_a_name_is_cut_only_where_it_does_not_fit(self):
        name = "start" + "x" * 140 + "end"
        self.write("long.info", section("a.c", {name: 1}))
        self.assertRegex(self.screen("merge", "long.info", columns=80), "startx+…")
        self.assertIn(name, self.screen("merge", "long.info", columns=200))
        self.assertIn(name, self.screen("merge", "long.info", "--width", "0", columns=80))

    def test_wide_and_combining_characters_keep_the_columns_aligned(self):
        names = ("plain", "関数の名前", "cafe\u0301", "🙂🙂", "größe", "漢" * 100, "x" + "漢" * 100)
        self.write("wide.info", section("a.c", dict.fromkeys(names, 1)))
        for columns in 80, 200:
            rows = table_in(self.screen("merge", "--no-header", "wide.info", columns=columns))
            self.assertEqual(len(rows), len(names))
            self.assertEqual(len({width_of(row[:row.rindex("a.c")]) for row in rows}), 1, rows)

    def test_each_percent_has_a_bar_of_its_length(self):
        rows = table_in(self.screen("summary", "run.info", columns=200))[1:]
        self.assertEqual([row.split()[-1] for row in rows], ["a.c", "b.c", "c.c", "TOTAL"])
        for row in rows:
            bars = re.findall(r"([\d.]+)% (█*)(░*)", row)
            self.assertEqual(len(bars), 4, row)
            for percent, full, empty in bars:
                self.assertAlmostEqual(len(full) / len(full + empty), float(percent) / 100,
                                       delta=0 if percent in ("0.0", "100.0") else 0.1)

    def test_only_functions_never_called_are_red(self):
        lines = self.screen("merge", "run.info").splitlines()
        self.assertEqual([COLOUR.sub("", line).split()[1] for line in lines if RED in line],
                         ["idle", "never"])

    def test_colour_heeds_the_option_and_then_no_color(self):
        plain = COLOUR.sub("", self.screen("merge", "run.info"))
        for when, variables, coloured in (("auto", {}, True), ("auto", {"NO_COLOR": "1"}, False),
                                          ("auto", {"NO_COLOR": ""}, True), ("never", {}, False),
                                          ("always", {"NO_COLOR": "1"}, True)):
            with self.subTest(when, **variables):
                shown = self.screen("merge", f"--color={when}", "run.info", **variables)
                self.assertEqual((shown != plain, COLOUR.sub("", shown)), (coloured, plain))

    def test_a_pipe_or_a_file_gets_colour_only_when_asked(self):
        command = ("merge", "--format", "table", "run.info")
        self.assertNotIn("\x1b", self.covtab(*command).stdout)
        self.assertIn(RED, self.covtab(*command, "--color=always").stdout)
        self.assertEqual(self.screen(*command, "-o", "out"), "")
        self.assertNotIn(b"\x1b", (self.folder / "out").read_bytes())


class Code(TerminalTest):
    LINES = [letters * 40 for letters in ("ab\t", "漢字", "e\u0301xy", "🙂✅", "\x01\u202e")]

    def setUp(self):
        super().setUp()
        self.write("a.c", "\n".join(self.LINES))
        self.write("run.info", section("a.c", {"a": 0, "b": 7, "c": 0, "d": 0, "e": 0}))

    def test_no_row_is_wider_than_the_terminal_and_none_is_lost(self):
        for columns in 80, 200:
            rows = table_in(self.screen("show", "run.info", columns=columns))[1:]
            self.assertEqual(max(map(width_of, rows)), columns)
            self.assertEqual({width_of(row.partition("│")[0]) for row in rows}, {10})
            self.assertIn("".join(self.LINES[1:4]), "".join(row[12:] for row in rows))

    def test_the_marks_say_all_that_the_colour_says(self):
        shown = self.screen("show", "run.info")
        self.assertEqual(COLOUR.sub("", shown), self.screen("show", "run.info", NO_COLOR="1"))
        self.assertEqual({(RED in row, COLOUR.sub("", row)[0]) for row in shown.splitlines()
                          if "│" in row}, {(True, "!"), (False, " ")})

    def test_only_the_text_of_the_checkout_is_shown(self):
        self.write("private.c", "sesame\n")
        self.write("app/.git/config", "sesame\n")
        self.write("app/binary.c", "sesame\0\n")
        (self.folder / "app/link.c").symlink_to("../private.c")
        os.mkfifo(self.folder / "app/pipe.c")
        paths = ("../private.c", self.folder / "private.c", ".git/config", "binary.c",
                 "link.c", "pipe.c")
        for path, format in itertools.product(paths, COMMON_FORMATS):
            with self.subTest(path, format=format):
                self.write("app/run.info", section(path, {"f": 0}))
                shown = self.screen("show", "--source-root", "app", "app/run.info",
                                    "--format", format)
                self.assertIn("is left out", shown)
                self.assertNotIn("sesame", shown)


class ControlCharacters(TerminalTest):
    def setUp(self):
        super().setUp()
        self.write(f"{NASTY}.info", section(f"{NASTY}/{NASTY}.c", {f"{NASTY}::{NASTY}()": 0}))
        self.write("old.info", section("a.c", {"f": 1}))
        self.write(f"{NASTY}/{NASTY}.c", os.fsencode(NASTY))

    def assert_defused(self, *arguments, status):
        shown = self.screen(*arguments, status=status, columns=400, NO_COLOR="1")
        self.assertIn("title", shown)
        self.assertNotRegex(shown, CONTROL)

    def test_no_report_shows_them_raw(self):
        for status, command, formats in (
                (0, ["merge"], ("lcov", "cobertura", "html")),
                *((0, ["summary", "--by", by], ()) for by in ("source", "dir", "input", "scope")),
                (1, ["check", "--require", "*", "--fail-under-file-lines", "1"],
                 ("github", "junit")),
                (0, ["show"], ("github",)),
                (0, ["diff", "old.info"], ())):
            for format in COMMON_FORMATS + formats:
                with self.subTest(command, format=format):
                    self.assert_defused(*command, f"{NASTY}.info", "--format", format,
                                        status=status)

    def test_no_diagnostic_shows_them_raw(self):
        self.write("count.info", f"SF:a.c\nDA:1,{NASTY}\n".encode(errors="surrogateescape"))
        self.write(f"{NASTY}.empty", "")
        for status, *command in ((2, NASTY), (2, "merge", f"--{NASTY}"),
                                 (2, "merge", f"{NASTY}.none"),
                                 (2, "merge", "--format", NASTY), (2, "merge", "count.info"),
                                 (2, "merge", "--files-from", NASTY),
                                 (2, "merge", "old.info", "-o", f"old.info/{NASTY}"),
                                 (0, "merge", "old.info", f"{NASTY}.empty"),
                                 (0, "merge", "old.info", "--exclude", NASTY)):
            with self.subTest(command):
                self.assert_defused(*command, status=status)

    def test_a_demangled_symbol_does_not_show_them_raw(self):
        self.assert_defused("demangle", f"_Z{len(os.fsencode(NASTY))}{NASTY}v", status=0)

    def test_a_pipe_gets_the_bytes_of_a_name_unchanged(self):
        self.assertIn(f"{NASTY}::{NASTY}()\t", self.covtab("merge", f"{NASTY}.info").stdout)


class Waiting(TerminalTest):
    RUN = section("a.c", {"f": 1})
    MERGED = b"function\thits\tsource\nf\t1\ta.c\n"

    def test_no_input_on_a_terminal_gives_the_usage(self):
        for command in [], ["merge"], ["summary"], ["check", "--max-uncovered", "0"]:
            with self.subTest(command):
                shown = self.screen(*command, on=("stdin", "stderr"), status=2)
                self.assertIn(" ".join(["Usage: covtab", *command[:1]]), shown)

    def stall(self, *arguments, on):
        """Returns once the command is reading a FIFO, with the end that feeds it."""
        fifo = self.folder / f"fifo{len(os.listdir(self.folder))}"
        os.mkfifo(fifo)
        process, terminal = self.start("merge", "--format", "tsv", fifo, *arguments, on=on)
        feed = fifo.open("wb")
        self.addCleanup(feed.close)
        return process, terminal, feed

    def after_progress(self, data, status):
        """Returns what follows the last progress on a terminal that shows both outputs."""
        started = time.monotonic()
        process, terminal, feed = self.stall(on=("stdout", "stderr"))
        self.assertTrue(terminal.read_more())
        self.assertGreaterEqual(time.monotonic() - started, PROGRESS_DELAY * 0.9)
        with feed:
            feed.write(data)
        progress, _, rest = terminal.read_all().rpartition(ERASE_LINE)
        self.assertEqual(process.wait(TIME_LIMIT), status)
        self.assertRegex(progress, r"\A\rcovtab: [^\n]*0 of 1 file[^\n]*\Z")
        return rest

    def test_progress_appears_late_and_is_erased_before_the_report(self):
        self.assertEqual(self.after_progress(self.RUN, 0), self.MERGED.decode())

    def test_progress_is_erased_before_a_diagnostic(self):
        self.assertRegex(self.after_progress(self.RUN[:12], 2), r"\Acovtab: [^\r]*error: [^\r]*\Z")

    def test_progress_goes_only_to_a_terminals_standard_error_and_not_when_quiet(self):
        unseen = [self.stall(on=("stdout",)), self.stall("--quiet", on=("stdout", "stderr"))]
        seen, terminal, feed = self.stall(on=("stderr",))
        while terminal.shown.count(b"\r") < 3:  # by now the other two would have shown it
            self.assertTrue(terminal.read_more())
        with feed:
            feed.write(self.RUN)
        self.assertTrue(terminal.read_all().endswith(ERASE_LINE))
        self.assertEqual(seen.communicate(timeout=TIME_LIMIT)[0], self.MERGED)
        for process, terminal, feed in unseen:
            with feed:
                feed.write(self.RUN)
            self.assertEqual(terminal.read_all(), self.MERGED.decode())
            self.assertFalse(process.communicate(timeout=TIME_LIMIT)[1])


if __name__ == "__main__":
    main()
