"""A file's view has the lines of `covtab show`, and users' text stays text."""

from page_case import CURRENT_LINE, NAMES, TITLE, PageCase, code, main, plain, section, table

FILE = "src/io/write.c"
PATCH = "--- a/a.c\n+++ b/a.c\n@@ -19,0 +20,2 @@\n+x\n+y\n@@ -57,0 +60 @@\n+z\n"


class Code(PageCase):
    def expect_lines_of_show(self, *options):
        expected = [
            [row["line"], row["status"], row["hits"],
             row["branches_total"] and f"{row['branches_hit']}/{row['branches_total']}",
             row["text"]]
            for row in self.rows("show", "--all", *options)]
        shown = [[line, status, plain(hits), branches, text.strip()]
                 for line, status, hits, branches, text in self.cells("#code") if status]
        self.assertEqual(shown, expected)

    def test_a_file_has_its_code_and_the_lines_of_show(self):
        self.write_project()
        self.show(at=f"#path={FILE}")
        self.expect("#code code", (self.folder / FILE).read_text().splitlines())
        self.expect_lines_of_show("--include", FILE)

    def test_a_link_to_a_line_shows_whose_line_it_is(self):
        self.write_project()
        for width in 390, 1280:
            self.browser.display(width=width)
            self.show(at=f"#path={FILE}&line=100")
            self.expect("#code thead bdi", [FILE])
            self.expect_in_view("#code thead bdi")

    def test_what_wraps_starts_right_of_its_line(self):
        self.write("a.c", "".join(f"{indent}{'word ' * 60}\n" for indent in (" " * 12, "\t" * 3)))
        self.show(section("a.c", [1, 1]), at="#path=a.c")
        spaced, tabbed = self.browser.each("#code code", """(range => {
            range.selectNodeContents(it);
            range.setStart(it.firstChild, it.textContent.indexOf("word"));
            const boxes = [...range.getClientRects()];
            return [boxes[0], boxes.find(box => box.top > boxes[0].top)].map(box => box.left);
        })(new Range())""")
        self.assertLess(spaced[0], spaced[1])
        self.assertAlmostEqual(tabbed[0], spaced[0], delta=1)
        self.assertAlmostEqual(tabbed[1], spaced[1], delta=1)

    def test_the_outline_tells_instances_apart(self):
        names = ["Box<char>::size()", "Box<int>::size()"]
        self.show(section("a.c", [1], *(f"FN:1,{name}" for name in names)), at="#path=a.c")
        self.expect("#outline a", names)

    def test_a_status_has_a_shape_as_well_as_a_colour(self):
        self.show(section("a.c", [0, 1, 1], "BRDA:2,0,0,1", "BRDA:2,0,1,0"), at="#path=a.c")
        shapes = self.browser.each("#code tbody .mark", """(style =>
            style.content + style.clipPath + style.borderRadius)(getComputedStyle(it, "::before"))
        """)
        self.assertEqual(len(set(shapes)), 3)

    def test_keys_and_buttons_go_from_miss_to_miss(self):
        hits = [1] * 3000
        hits[9:12], hits[2499] = [0, None, 0], 0
        self.write("a.c", code(3000))
        self.show(section("a.c", hits, "BRDA:700,0,0,0"), at="#path=a.c")
        self.expect("#status", ["3 misses"])
        for key, line in zip("nnnnpp", [10, 700, 2500, 10, 2500, 700]):
            self.browser.press(key)
            self.expect(CURRENT_LINE, [str(line)])
            self.expect_in_view("#code [aria-current] a:focus")
        self.browser.click("#next")
        self.expect("#status", ["Miss 3 of 3"])
        for line in 10, 700:
            self.browser.press("Enter")
            self.expect(CURRENT_LINE, [str(line)])
            self.expect_in_view("#next:focus")
            self.expect_in_view(CURRENT_LINE)

    def test_branches_and_conditions_are_listed_one_by_one(self):
        self.show(section("a.c", [5], "BRDA:1,0,0,5", "BRDA:1,e0,1,0", "BRDA:1,U0,2,0",
                          "MCDC:1,1,t,1,0,a < b", "MCDC:1,1,f,0,0,a < b"), at="#path=a.c")
        self.expect("#code .outcomes button", ["1/2", "1/2"])
        self.browser.each("#code .outcomes button", "it.click()")
        self.expect("#code li", [
            "Branch 1: taken 5 times", "Branch 2 (exception): never taken",
            "Condition a < b as true: covered", "Condition a < b as false: not covered"])

    def test_a_function_leads_to_its_line(self):
        self.write("a.c", code(300))
        functions = "FN:250,late", "FNDA:9,late", "FN:3,early", "FNDA:0,early"
        self.show(section("a.c", [1] * 300, *functions), at="#list=functions")
        self.browser.click(NAMES, "late")
        self.expect(CURRENT_LINE, ["250"])
        self.expect_in_view(CURRENT_LINE)
        self.assertEqual(self.cells("#outline"), [["early", "0"], ["late", "9"]])
        self.browser.click("#outline a", "early")
        self.expect(CURRENT_LINE, ["3"])
        self.expect_in_view(CURRENT_LINE)

    def test_without_the_code_it_lists_the_ranges_of_summary(self):
        self.write_project()
        self.show(None, "--no-source", at=f"#path={FILE}")
        self.assertNotIn("value_1", self.page.read_text(encoding="utf-8"))
        ranges = self.rows("summary", "--missing", "--include", FILE)[0]["missing"].split(",")
        self.expect("#ranges .missed a", ranges)
        self.browser.click("#ranges .missed a", ranges[-1])
        self.expect(CURRENT_LINE, [ranges[-1].partition("-")[0]])
        (self.folder / FILE).unlink()
        self.expect_lines_of_show("--include", FILE)

    def test_a_change_has_the_other_lines_as_context(self):
        self.write("a.c", code(100))
        self.write("change.diff", PATCH)
        report = section("a.c", [3, 0] * 50, "BRDA:21,0,0,0") + section("b.c", [0])
        self.show(report, "--patch", "change.diff")
        self.expect("#subject", ["Coverage of the change"])
        self.expect(NAMES, ["a.c"])
        self.expect("#total-lines strong", ["33.3%"])
        self.browser.click(NAMES)
        self.expect_lines_of_show("--patch", "change.diff")
        self.expect("#code .changed .number", ["20", "21", "60"])
        self.expect("#code tbody .number", [str(n) for n in (*range(16, 26), *range(56, 65))])
        self.assertEqual(self.cells("#code")[1][:3], ["17", "", "3"])
        self.expect("#status", ["3 misses"])
        self.browser.click("#extents-whole")
        self.expect("#code code", code(100).splitlines())

        self.write("change.diff", "")
        self.show(None, "--patch", "change.diff")
        self.expect("#facts", ["The change touches no measured line."])

    def test_markup_is_text(self):
        markup = "</script><img src=x onerror=document.title=1><!--&amp;/*SCRIPT*/"
        path = "<img src=y onerror=document.title=2>&line=1#%41+.c"
        self.write(path, f"{markup}\n<!--<script>\n")
        self.show(section(path, [1], f"FN:1,{markup}", f"FNDA:1,{markup}", f"BRDA:1,0,{markup},1"),
                  at="#by=source&list=functions")
        self.assertEqual(self.cells("#table"), [[markup, "1", f"{path}:1"]])
        self.browser.click(NAMES)
        self.browser.click("#code .outcomes button")
        self.expect(TITLE, [path])
        self.expect("#code code", [markup, "<!--<script>"])
        self.expect("#code li", [f"Branch {markup}: taken 1 time"])
        self.assertEqual(self.browser.evaluate("document.images.length"), 0)

    def test_a_character_that_reverses_text_is_spelled_out(self):
        self.write("a\u202eb.c", "x /* \u202e */ y\n")
        self.show(section("a\u202eb.c", [1], "FN:1,f\u202eg", "FNDA:1,f\u202eg"))
        self.expect(NAMES, ["a<U+202E>b.c"])
        self.browser.click(NAMES)
        self.expect("#code code", ["x /* <U+202E> */ y"])
        self.expect("#outline a", ["f<U+202E>g"])
        self.assertNotIn("\u202e", self.browser.each("body", "it.innerText + document.title")[0])

    def test_long_text_is_folded_between_characters_and_opens(self):
        family, path = "👩‍👩‍👧", "folder/" * 280 + "x" * 38 + ".c"
        names = ["x" * shift + family * 40 + "x" * shift for shift in range(8)]
        template = f"geo::Box<{'Wide' * 100}>::operator<(int)"
        self.browser.display(width=390)
        self.show(table((name, 1, path) for name in [template, *names]), at="#by=source")
        shown = self.browser.each(NAMES)
        self.assertEqual(shown[0], "geo::Box<…>::operator<(int)")
        self.assertEqual({name.replace(family, "").strip("x") for name in shown[1:]}, {"…"})
        self.assertLess(max(self.browser.each("#table tr, #trail", "it.offsetHeight")), 160)
        self.browser.click("#table .place .unfold")
        self.assertEqual(self.browser.each("#table .place a")[1], path)
        self.assertLessEqual(self.browser.each("html", "it.scrollWidth")[0], 390)
        self.browser.click("#table tbody .place a")
        self.expect("#notice", [])

    def test_the_scope_is_found_in_a_name_beyond_ascii(self):
        self.show(table([("größe::𝔸::maß()", 1, "")]))
        self.expect(f"{NAMES} .quiet", ["größe::𝔸"])

    def test_paths_that_look_alike_each_have_a_view(self):
        self.show(section("a\udcf6.c", [1]) + section("a\udcfc.c", [0]) + section("a", [1, 0])
                  + section("a/b.c", [1, 0, 0, 0]))
        for name, share in [("a\ufffd.c", "100.0%"), ("a\ufffd.c [2]", "0.0%"), ("a", "50.0%"),
                            ("a/", "25.0%")]:
            self.browser.click(NAMES, name)
            self.expect("#totals strong", [share])
            self.browser.press("Escape")


if __name__ == "__main__":
    main()
