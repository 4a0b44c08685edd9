"""Extreme inputs end with a result or a clear refusal, in bounded memory. Needs a plain build."""

import contextlib
import itertools
import os
import resource
import subprocess
import threading

from support import COVTAB, TIME_LIMIT, TSV_HEADER, CommandTest, main, needs

MEGABYTE = 1 << 20
MEMORY_LIMIT = 512 * MEGABYTE
JOBS = "-j2"  # each thread takes address space of its own
PAGE_START = ('<html><head><title>LCOV - run.info</title></head><body>'
              '<table><tr><td class="tableHead">Function Name</td>'
              '<td class="tableHead">Hit count</td></tr>\n')
PAGE_ROW = '<tr><td class="coverFn">f</td><td class="coverFnHi">3</td></tr>\n'
OPEN_CELL = PAGE_START + '<tr><td class="coverFn">'
PAGE_END = "</table></body></html>\n"


def set_limits():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT, MEMORY_LIMIT))
    resource.setrlimit(resource.RLIMIT_CPU, (TIME_LIMIT // 4, TIME_LIMIT // 4))


def gigabyte_after(start, filler="x"):
    block = (filler * (MEGABYTE // len(filler))).encode()
    return itertools.chain([start.encode()], itertools.repeat(block, 1024))


def base_36(number):
    return (base_36(number // 36) if number >= 36 else "") + (
        "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[number % 36])


def doubling_symbol(parameters):
    """f(A<int, int>, A<A<int, int>, A<int, int> >, ...): each holds the one before it twice."""
    earlier = (f"S{base_36(n)}_" for n in range(parameters - 1))
    return "_Z1f1AIiiE" + "".join(f"S_I{each}{each}E" for each in earlier)


class Limits(CommandTest):
    def limited(self, command, *arguments, **options):
        return self.covtab(command, JOBS, *arguments, preexec_fn=set_limits, **options)

    def fed(self, pieces, *arguments, stdout=subprocess.PIPE):
        """Pipes in more than the test could hold, for as long as the program reads."""
        def feed():
            with contextlib.suppress(BrokenPipeError), open(writing, "wb") as pipe:
                pipe.writelines(pieces)

        reading, writing = os.pipe()
        with subprocess.Popen(arguments, cwd=self.folder, stdin=reading, stdout=stdout,
                              stderr=subprocess.PIPE, text=True, preexec_fn=set_limits) as process:
            os.close(reading)
            feeder = threading.Thread(target=feed)
            feeder.start()
            try:
                outputs = process.communicate(timeout=TIME_LIMIT)
            finally:
                process.kill()
                feeder.join()
        return subprocess.CompletedProcess(arguments, process.returncode, *outputs)

    def assert_clear_refusal(self, ran):
        self.assertEqual((ran.returncode, ran.stdout[:200]), (2, ""), ran.stderr)
        self.assertRegex(ran.stderr, r"(?m)^covtab: \(standard input\)(:\d+)?: error: .+; .+")
        self.assertNotIn("memory", ran.stderr)
        self.assertLess(len(ran.stderr), 2000)

    def test_a_line_of_a_gigabyte_is_refused_in_each_format(self):
        for name, *line in (
                ("no format", ""),
                ("blanks", "", " "),
                ("tracefile", "SF:a.c\nFN:1,"),
                ("tracefile's path", "TN:\nSF:"),
                ("TSV", TSV_HEADER + "f\t1\ta.c\n"),
                ("CSV", "function,hits\nf,1\n"),
                ("CSV's quoted cell", 'function,hits\nf,1\n"', "x\n"),
                ("scrape with bars", "|\nFunction Name  |\nHit count  |\n| f |\n1 |\n| "),
                ("scrape with tabs", "Function Name\tHit count\nf\t1\n"),
                ("browser's dump", "   Function Name   Hit count\n   f   1\n   "),
                ("Markdown", "| Function Name | Hit count |\n|---|---|\n| f | 1 |\n| "),
                ("page's cell", OPEN_CELL),
                ("page's cell with tags", OPEN_CELL, "x" * 999 + "<b>"),
                ("page's attribute", PAGE_START + '<tr><td class="'),
                ("page's comment", PAGE_START + "<!--")):
            with self.subTest(name):
                self.assert_clear_refusal(self.fed(gigabyte_after(*line), COVTAB, "merge", JOBS))

    def test_a_line_of_a_gigabyte_passes_through_the_demangling_filter(self):
        with subprocess.Popen(["wc", "-c"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as count:
            ran = self.fed(gigabyte_after("_Z"), COVTAB, "demangle", JOBS, stdout=count.stdin)
            self.assertEqual((ran.returncode, ran.stderr), (0, ""))
            self.assertEqual(int(count.communicate()[0]), 2 + 1024 * MEGABYTE)

    def test_a_symbol_that_explodes_stays_as_written(self):
        self.assertEqual(self.limited("demangle", doubling_symbol(2)).stdout,
                         "f(A<int, int>, A<A<int, int>, A<int, int> >)\n")
        for name, symbol in (("doubling", doubling_symbol(100)),
                             ("deep C++", "_Z1f" + "P" * 1000000 + "i"),
                             ("deep Rust", "_RINvC1a1f" + "R" * 1000000 + "lE")):
            with self.subTest(name):
                self.assertTrue(self.limited("demangle", stdin=symbol).stdout == symbol)
                table = f"{TSV_HEADER}{symbol}\t1\ta.c\n"
                self.assertTrue(self.limited("merge", stdin=table).stdout == table)

    def test_a_million_nested_tags_are_read_through(self):
        for tag in "div", "table", "span":
            with self.subTest(tag):
                nest = f"<{tag}>" * 1000000 + f"</{tag}>" * 1000000
                page = PAGE_START + PAGE_ROW + PAGE_END.replace("</body>", nest + "</body>")
                self.assertEqual(self.limited("merge", stdin=page).stdout, f"{TSV_HEADER}f\t3\t\n")

    def test_a_million_nested_brackets_can_be_folded_and_scoped(self):
        for opening, closing in "<>", "()", "[]", "{}":
            table = f"{TSV_HEADER}a{opening * 1000000}{closing * 1000000}::f()\t1\ta.c\n"
            with self.subTest(opening):
                ran = self.limited("summary", "--fold", "--by", "scope", stdin=table)
                self.assertIn("\nTOTAL\t1\t1\t", ran.stdout[-100:])

    def test_a_glob_of_many_stars_matches_what_it_should(self):
        rows = [f"{name}\t1\t{name}\n" for name in ("a" * 5000, "a" * 5000 + "b")]
        for option, glob in itertools.product(("--include", "--include-function"),
                                              ("*a" * 200 + "*b", "*" * 5000 + "b",
                                               "*?" * 200 + "[b]")):
            with self.subTest(option, glob=glob[-6:]):
                ran = self.limited("merge", option, glob, stdin=TSV_HEADER + "".join(rows))
                self.assertTrue(ran.stdout == TSV_HEADER + rows[1])

    def test_long_names_that_differ_only_at_the_end_are_kept_apart_and_sorted(self):
        for count, length in (100000, 200), (200, 100000):
            for column, row in ("name", "{}\t1\ta.c\n"), ("source", "f\t1\t{}\n"):
                with self.subTest(column, count=count):
                    rows = [row.format(f"{'x' * length}{n:06}") for n in range(count)]
                    shuffled = rows[::-2] + rows[-2::-2]
                    ran = self.limited("merge", stdin=TSV_HEADER + "".join(shuffled))
                    self.assertTrue(ran.stdout == TSV_HEADER + "".join(rows))

    def test_a_line_number_of_four_billion_is_kept(self):
        records = ["FN:4000000000,f", "DA:4000000000,2", "BRDA:4000000000,0,0,2"]
        section = "\n".join(["FNDA:2,f", "DA:1,0", *records, "end_of_record\n"])
        tracefile = "".join(f"SF:{n}.c\n{section}" for n in range(1000))
        merged = self.limited("merge", "--format", "lcov", stdin=tracefile).stdout.splitlines()
        self.assertEqual([merged.count(record) for record in records], [1000] * 3)
        for format in "cobertura", "html", "json":
            ran = self.limited("merge", "--format", format, stdin=tracefile)
            self.assertIn("999.c", ran.stdout)

    def test_a_million_branches_on_one_line_are_united(self):
        def run(numbers, taken):
            branches = "".join(f"BRDA:1,0,{n},{int(n % 4 == taken)}\n" for n in numbers)
            return f"SF:a.c\nDA:1,1\n{branches}end_of_record\n"

        self.write("runs.info", run(range(1000000), 0) + run(reversed(range(1000000)), 1))
        self.limited("merge", "runs.info", "-o", "merged.info")
        self.assertIn("\t500000\t1000000\t50.0\t", self.limited("summary", "merged.info").stdout)
        self.assertIn("(500000/1000000)",
                      self.limited("merge", "--format", "cobertura", "runs.info").stdout)

    def peak_memory(self, *arguments, pieces=()):
        """In kilobytes. A child of the test itself would inherit the test's own peak."""
        ran = self.fed(pieces, "time", "-f", "%M", COVTAB, "merge", JOBS, "--top", "1", *arguments)
        self.assertEqual(ran.returncode, 0, ran.stderr)
        return int(ran.stderr.splitlines()[-1]), int(ran.stdout.splitlines()[1].split("\t")[1])

    @needs("time")
    def test_memory_does_not_grow_when_a_shard_is_repeated(self):
        names = [f"_ZN5space12function{n:04}Ev" for n in range(10000)]
        shards = {
            "tracefile": "".join(f"SF:{n // 50}.c\nFN:{n + 1},{name}\nFNDA:1,{name}\nDA:{n + 1},1\n"
                                 f"BRDA:{n + 1},0,0,1\nend_of_record\n"
                                 for n, name in enumerate(names)),
            "table": TSV_HEADER + "".join(f"{name}\t1\ta.c\n" for name in names),
            "page": PAGE_START + "".join(PAGE_ROW.replace(">f<", f">{name}<").replace(">3<", ">1<")
                                         for name in names) + PAGE_END,
        }
        for (kind, shard), way in itertools.product(shards.items(), ("pipe", "files", "staged")):
            path = self.write(kind, shard)
            with self.subTest(kind, way=way):
                peaks = []
                for times in 10, 100:
                    peak, hits = (
                        self.peak_memory(pieces=[shard.encode()] * times) if way == "pipe" else
                        self.peak_memory(*[path] * times, *["--keep-going"] * (way == "staged")))
                    self.assertEqual(hits, times)
                    peaks.append(peak)
                # The allowance is for a thread that joins in, or a huge page, in only one run.
                self.assertLess(peaks[1], peaks[0] + 12 * 1024)


if __name__ == "__main__":
    main()
