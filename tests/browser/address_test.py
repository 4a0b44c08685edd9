"""The address holds the view, in Chromium and in Firefox."""

from firefox import Firefox
from page_case import CURRENT_LINE, NAMES, TITLE, PageCase, code, main, section

# All that a reader can tell a view by.
VIEW = "#trail, #totals, #tiles, #status, [aria-sort], [aria-current=true], [aria-current=location]"


class InChromium(PageCase):
    def setUp(self):
        super().setUp()
        self.write_project()

    def view(self):
        state = self.browser.evaluate("[location.hash, document.title]")
        return [*state, *self.browser.each("#filter", "it.value"), *self.browser.each(VIEW),
                *self.browser.each("tbody")]

    def walk(self):
        """Gives the view after each step that the history should hold."""
        self.show()
        yield self.view()
        for selector, text in [(NAMES, "src/"), ("#total-branches", None), ("#sort-name", None),
                               ("#lists-functions", None), ("#calls-never", None), (NAMES, None)]:
            self.browser.click(selector, text)
            if selector == "#calls-never":
                self.filter_by("step_1")
            yield self.view()

    def test_back_and_forward_retrace_every_step(self):
        views = list(self.walk())
        self.assertEqual(len({str(view[2:]) for view in views}), len(views))
        for view in reversed(views[:-1]):
            self.browser.travel(-1)
            self.assertEqual(self.view(), view)
        for view in views[1:]:
            self.browser.travel(1)
            self.assertEqual(self.view(), view)

    def test_a_pasted_link_and_a_reload_give_the_same_view(self):
        views = list(self.walk())
        for view in views[-3:]:
            self.browser.go(view[0])
            self.assertEqual(self.view(), view)
            self.browser.reload()
            self.assertEqual(self.view(), view)

    def test_the_rows_are_the_same_after_leaving_the_page(self):
        self.show(at="#list=functions")
        self.browser.click("#calls-never")
        self.filter_by("step_2")
        rows = self.rows("merge", "--uncovered", "--include-function", "*step_2*")
        self.expect(NAMES, [row["function"] for row in rows])
        self.assertTrue(rows)
        view = self.view()
        self.write("other.html", "<!DOCTYPE html><title>Elsewhere</title>")
        self.browser.open((self.folder / "other.html").as_uri())
        self.browser.travel(-1)
        self.assertEqual(self.view(), view)

    def test_a_link_opens_a_long_file_at_its_line(self):
        self.write("my dir/größe #1.c", code(5000))
        self.show(section("my dir/größe #1.c", [1] * 3999 + [0] + [1] * 1000))
        self.browser.click(NAMES)
        self.browser.press("n")
        self.browser.reload()
        self.expect(CURRENT_LINE, ["4000"])
        self.expect_in_view(CURRENT_LINE)
        self.browser.travel(-1)  # moving among misses is no step
        self.expect(NAMES, ["größe #1.c"])

    def test_back_returns_to_the_row_that_was_chosen(self):
        self.show("".join(section(f"{number:03}.c", [0]) for number in range(300)))
        self.browser.click(NAMES, "200.c")
        self.expect_in_view(TITLE)
        self.browser.travel(-1)
        self.expect(f"{NAMES}:focus", ["200.c"])
        self.expect_in_view(f"{NAMES}:focus")

    def test_an_address_that_makes_no_sense_gives_the_defaults(self):
        self.show()
        names = self.browser.each(NAMES)
        self.browser.go("#path=src/gone.c&sort=constructor&metric=__proto__&list=%E0%A4&by=%")
        self.expect("#notice", ["This report has no src/gone.c."])
        self.expect(NAMES, names)
        for line, shown in ("99999", ["165"]), ("-3", []), ("x", []):
            self.browser.go(f"#path=src/main.c&line={line}")
            self.expect("#notice", [])
            self.expect(CURRENT_LINE, shown)


class InFirefox(InChromium):
    browser_type = Firefox


if __name__ == "__main__":
    main()
