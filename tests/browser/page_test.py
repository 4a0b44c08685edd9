"""Tests the page of `covtab merge --format html` in a real browser.

Usage: python3 page_test.py PATH_TO_COVTAB [UNITTEST_OPTION...]
Exits with 77, for "skipped", if there is no Chromium.
"""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.dont_write_bytecode = True  # leave the source tree as it is
import chromium  # noqa: E402

NAMES = "#functions tbody td:nth-child(1)"
HITS = "#functions tbody td:nth-child(2)"
STATUS = "#functions [role=status]"

AREA, SCALE, DRAW = "geo::Shape::area() const", "geo::scale(int)", "geo::Shape::draw()"
READ, WRITE, MAIN = "io::read(char*)", "io::write(char*)", "main"
PROGRAM = [
    (AREA, 100, "src/geo/shape.cc"),
    (SCALE, 20, "src/geo/scale.cc"),
    (READ, 9, "src/io.cc"),
    (MAIN, 1, "main.cc"),
    (DRAW, 0, "src/geo/shape.cc"),
    (WRITE, 0, "src/io.cc"),
]


def tsv(rows):
    return "function\thits\tsource\n" + "".join("{}\t{}\t{}\n".format(*row) for row in rows)


def tile(label):
    return f'.tile[title^="{label}:"]'


class PageTest(unittest.TestCase):
    covtab = None

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.browser = chromium.Chromium(cls.folder / "profile")
        cls.addClassCleanup(cls.browser.close)

    def show(self, report, **display):
        (self.folder / "input").write_text(report, encoding="utf-8")
        command = [self.covtab, "merge", "-o", "out.html", "input"]
        subprocess.run(command, cwd=self.folder, check=True)
        self.browser.open(self.folder / "out.html", **display)

    def tearDown(self):
        self.assertEqual(self.browser.evaluate("document.readyState"), "complete")
        self.assertEqual(self.browser.problems, [])

    def expect(self, selector, texts):
        self.assertEqual(self.browser.each(selector), texts)

    def visible_headings(self):
        return self.browser.each("section:not([hidden], [hidden] *) h2")

    def sort_by(self, column, section="#functions"):
        self.browser.click(f"{section} th:nth-child({column}) button")

    def tab_to(self, selector):
        for _ in range(40):
            self.browser.press("Tab")
            if self.browser.each(f"{selector}:focus"):
                return
        self.fail(f"the tab key does not reach {selector}")

    def test_the_page_shows_the_report_and_fetches_nothing(self):
        self.show(tsv(PROGRAM))
        self.expect("#overview", ["6 functions in 4 sources"])
        self.expect("#totals strong", ["66.7%"])
        self.expect(NAMES, [AREA, SCALE, READ, MAIN, DRAW, WRITE])
        self.expect("#hottest code", [AREA, SCALE, READ, MAIN])
        self.expect("#missed code", [DRAW, WRITE])
        fetched = [url for url in self.browser.requests if not url.startswith("data:")]
        self.assertEqual(fetched, [(self.folder / "out.html").as_uri()])

    def test_a_column_sorts_both_ways(self):
        self.show(tsv(PROGRAM))
        self.sort_by(1)
        self.expect(NAMES, [AREA, DRAW, SCALE, READ, WRITE, MAIN])
        self.sort_by(2)
        self.expect(HITS, ["100", "20", "9", "1", "0", "0"])
        self.sort_by(2)
        self.expect(HITS, ["0", "0", "1", "9", "20", "100"])
        self.assertEqual(self.browser.each("#functions th", "ariaSort"), [None, "ascending", None])

    def test_the_filter_takes_plain_words_of_name_or_source(self):
        self.show(tsv(PROGRAM))
        for query, names in [
            ("SHAPE", [AREA, DRAW]),
            ("io.cc write", [WRITE]),
            ("(char*", [READ, WRITE]),
            (".*", []),
        ]:
            with self.subTest(query):
                self.browser.search("#functions", query)
                self.expect(NAMES, names)
        self.expect(STATUS, ["Nothing matches."])

    def test_the_table_can_show_only_called_or_missed_functions(self):
        self.show(tsv(PROGRAM))
        self.browser.click("#calls [value=called]")
        self.expect(NAMES, [AREA, SCALE, READ, MAIN])
        self.browser.click("#calls [value=missed]")
        self.expect(NAMES, [DRAW, WRITE])

    def test_the_rest_of_the_never_called_list_is_in_the_table(self):
        self.show(tsv((f"f{i}", i % 2, "a.c") for i in range(40)))
        self.expect("#show-missed:not([hidden])", ["Show all 20"])
        self.browser.search("#functions", "f1")
        self.browser.click("#show-missed")
        self.expect(HITS, ["0"] * 20)

    def test_a_tile_narrows_the_lists_until_it_is_dismissed(self):
        self.show(tsv(PROGRAM))
        self.browser.click(tile("geo"))
        self.expect("#trail button", ["All sources", "src", "geo"])
        self.expect(NAMES, [AREA, SCALE, DRAW])
        self.expect("#missed code", [DRAW])
        self.expect("#sources tbody code", ["src/geo/scale.cc", "src/geo/shape.cc"])
        self.browser.click("#functions .selection")
        self.expect(STATUS, ["1–6 of 6"])
        self.browser.click("#grouping [value=scope]")
        self.browser.click(tile("Shape"))
        self.expect(NAMES, [AREA, DRAW])

    def test_tiles_fill_the_map_in_proportion(self):
        self.show(tsv((f"f{i}_{j}", 1, f"{i}.c") for i in range(1, 5) for j in range(i)))
        area = "offsetWidth * element.offsetHeight"
        (whole,) = self.browser.each("#tiles", area)
        shares = [round(part / whole, 2) for part in self.browser.each(".tile", area)]
        self.assertEqual(shares, [0.4, 0.3, 0.2, 0.1])

    def test_the_keyboard_is_enough(self):
        self.show(tsv(PROGRAM))
        self.tab_to(".tile")
        for key in ("End", "ArrowLeft", "Enter"):
            self.browser.press(key)
        self.expect(".tile:focus b", ["io.cc"])
        self.expect(NAMES, [READ, WRITE])
        self.browser.press("Tab")
        self.expect(".tile:focus", [])

        self.tab_to("#functions th:first-child button")
        self.browser.press("Enter")
        self.browser.press("Enter")
        self.expect(NAMES, [WRITE, READ])

    def test_markup_in_a_name_or_path_is_text(self):
        name = "</script><img src=x onerror=document.title=1><!--&amp;/*SCRIPT*/"
        source = "<img src=y onerror=document.title=2>.c"
        self.show(tsv([(name, 1, source)]))
        self.expect("#functions tbody td", [name, "1", source])
        self.expect("img", [])
        self.expect("title", ["Coverage report"])

    def test_the_scope_is_found_in_a_name_beyond_ascii(self):
        self.show(tsv([("größe::𝔸::maß()", 1, "")]))
        self.expect(f"{NAMES} .quiet", ["größe::𝔸"])

    def test_counts_of_64_bits_are_exact(self):
        self.show(tsv([("a", 2**64 - 1, ""), ("b", 2**64 - 2, "")]))
        self.sort_by(2)
        self.sort_by(2)
        self.expect(HITS, ["18,446,744,073,709,551,614", "18,446,744,073,709,551,615"])

    def test_a_percent_is_0_or_100_only_when_exact(self):
        rows = [(f"a{i}", int(i == 0), "a.c") for i in range(3000)]
        rows += [(f"b{i}", int(i != 0), "b.c") for i in range(3000)]
        self.show(tsv([*rows, ("c", 0, "c.c"), ("d", 1, "d.c")]))
        self.expect("#sources .share", ["0.1%", "99.9%", "0.0%", "100.0%"])

    def test_a_long_name_is_outlined_and_fits_a_phone(self):
        name = f"geo::Box<{'Wide' * 100}>::operator<(int)"
        self.show(tsv([*PROGRAM, (name, 2**64 - 1, "deep/" * 30 + "box.h")]), width=360)
        self.expect(f"{NAMES} summary", ["geo::Box<…>::operator<(int)"])
        self.expect(f"{NAMES} details > code", [name])
        self.browser.click(f"{NAMES} summary")
        self.assertLessEqual(self.browser.each("html", "scrollWidth")[0], 360)

    def test_the_colours_follow_the_system(self):
        def brightness(scheme):
            self.show(tsv(PROGRAM), scheme=scheme)
            colour = self.browser.evaluate("getComputedStyle(document.body).backgroundColor")
            return sum(map(int, colour.strip("rgb()").split(","))) / 3

        self.assertGreater(brightness("light"), 200)
        self.assertLess(brightness("dark"), 55)

    def test_without_sources_the_map_shows_scopes(self):
        self.show(tsv((name, hits, "") for name, hits, _ in PROGRAM))
        self.expect("#trail button", ["All scopes"])
        self.expect("#functions th", ["Function", "Hits"])
        self.assertEqual(self.visible_headings(), ["Map", "Hottest", "Never called", "Functions"])

    def test_without_functions_the_page_shows_lines(self):
        self.show("SF:a.c\nDA:1,1\nend_of_record\nSF:b.c\nDA:1,0\nDA:2,5\nend_of_record\n")
        self.assertEqual(self.visible_headings(), ["Map", "Sources"])
        self.expect("#totals dt", ["Lines"])
        self.assertEqual(
            self.browser.each(".tile", "ariaLabel"),
            ["b.c: 50.0%, 1 of 2 lines", "a.c: 100.0%, 1 of 1 lines"],
        )
        self.sort_by(2, "#sources")
        self.expect("#sources tbody code", ["b.c", "a.c"])

    def test_an_empty_report_says_so(self):
        self.show(tsv([]))
        self.expect("#overview", ["The report is empty."])
        self.assertEqual(self.visible_headings(), [])

    def test_100000_functions_make_a_small_document(self):
        self.show(tsv((f"C{i // 20}::f{i}()", i, f"src/{i // 20}.cc") for i in range(100_000)))
        self.expect(STATUS, ["1–30 of 100,000"])
        self.assertLessEqual(len(self.browser.each("tbody tr")), 100)
        self.assertLess(len(self.browser.each("*", "tagName")), 5000)
        self.browser.click("#functions .next")
        self.assertEqual(self.browser.each(HITS)[0], "99,969")
        self.browser.search("#functions", "f54321(")
        self.expect(NAMES, ["C2716::f54321()"])

    def test_thousands_of_sources_in_one_folder_are_a_few_clicks_away(self):
        self.show(tsv((f"f{i}", 1, f"{i:04}.c") for i in range(5000)))
        for _ in range(3):
            self.assertLessEqual(len(self.browser.each(".tile")), 300)
            self.browser.click(".tile")
        self.expect(NAMES, ["f0"])


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    if not chromium.find_program():
        print("skipped: no chromium on PATH")
        sys.exit(77)
    PageTest.covtab = Path(sys.argv.pop(1)).resolve()
    unittest.main()
