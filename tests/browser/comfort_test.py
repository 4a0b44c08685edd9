"""The page serves with a keyboard, on a phone, on paper, and at any size."""

from chromium import CONTROL
from page_case import NAMES, TILES, TITLE, PageCase, code, main, random_section, section, table

BOX = "it.getBoundingClientRect().toJSON()"
IS_CUT = "it.scrollWidth > it.clientWidth || it.scrollHeight > it.clientHeight"

# The least contrast of any text with what lies behind it, as WCAG defines it.
LEAST_CONTRAST = """(() => {
    const channels = colour => colour.match(/[\\d.]+/g).map(Number);
    const linear = value => value <= 10 ? value / 3294 : ((value / 255 + 0.055) / 1.055) ** 2.4;
    const light = colour => [0.2126, 0.7152, 0.0722]
        .reduce((sum, weight, index) => sum + weight * linear(channels(colour)[index]), 0.05);
    const behind = it => channels(getComputedStyle(it).backgroundColor)[3] === 0
        ? behind(it.parentElement) : getComputedStyle(it).backgroundColor;
    return Math.min(...[...document.querySelectorAll("body *")]
        .filter(it => it.checkVisibility() && [...it.childNodes].some(node => node.data?.trim()))
        .map(it => light(getComputedStyle(it).color) / light(behind(it)))
        .map(ratio => Math.max(ratio, 1 / ratio)));
})()"""


class Comfort(PageCase):
    def tab_to(self, selector):
        for _ in range(40):
            self.browser.press("Tab")
            if self.browser.each(f"{selector}:focus"):
                return
        self.fail(f"the tab key does not reach {selector}")

    def test_arrows_follow_the_picture(self):
        self.show("".join(section(f"{number}.c", [1] * (20 + 9 * number)) for number in range(12)))
        boxes, edges = self.browser.each(TILES, BOX), self.browser.each("#tiles", BOX)[0]
        for key, far, near, start, end in [
            ("ArrowRight", "right", "left", "top", "bottom"),
            ("ArrowLeft", "left", "right", "top", "bottom"),
            ("ArrowDown", "bottom", "top", "left", "right"),
            ("ArrowUp", "top", "bottom", "left", "right"),
        ]:
            for number, box in enumerate(boxes, 1):
                self.browser.each(f"{TILES}:nth-child({number})", "it.focus()")
                self.browser.press(key)
                (reached,) = self.browser.each(":focus", BOX)
                if abs(box[far] - edges[far]) < 1:
                    self.assertEqual(reached, box)
                else:
                    self.assertAlmostEqual(reached[near], box[far], delta=1)
                    self.assertLess(max(reached[start], box[start]), min(reached[end], box[end]))

    def test_enter_goes_down_and_escape_goes_up(self):
        self.write_project()
        self.show()
        self.tab_to(TILES)
        self.browser.press("Enter")
        self.expect(TITLE, ["src/"])
        self.expect_in_view(f"{TILES}:focus")
        self.browser.press("Escape")
        self.expect(TITLE, ["All sources"])
        self.expect(f"{TILES}:focus b", ["src/"])

        self.browser.press("Tab")  # the map is one stop
        self.expect(":focus", ["Files"])
        self.tab_to("#sort-name")
        self.browser.press("Enter")
        self.browser.press("Enter")
        self.expect(NAMES, ["tools/", "src/"])
        self.tab_to(NAMES)
        self.browser.press("Enter")
        self.expect(f"{TITLE}:focus", ["tools/"])
        self.browser.press("/")
        self.browser.press("n")
        self.browser.press("x")
        self.expect(NAMES, [])
        self.browser.press("Escape")
        self.expect(NAMES, ["gen.c"])
        self.browser.press("Escape")
        self.expect(f"{NAMES}:focus", ["tools/"])

    def test_the_focus_does_not_hide_under_the_headings(self):
        self.show(table((f"f{number}", number, "") for number in range(200)))
        self.browser.each("#table tbody:nth-of-type(3) tr:first-child a", "it.focus()")
        for row in range(50, 20, -1):
            self.browser.each(f"#table tbody:nth-of-type(2) tr:nth-child({row}) a", "it.focus()")
        self.expect_in_view(":focus")

    def test_a_double_click_is_one_step(self):
        self.show("".join(section(path, [0] * 9) for path in ("a/x.c", "a/y.c", "b/z.c")))
        for selector in NAMES, TILES:
            self.browser.click(selector, times=2)
            self.expect(TITLE, ["a/"])
            self.browser.press("Escape")

    def test_names_and_figures_are_whole_at_any_width(self):
        self.write("input", "".join(
            random_section(f"lib/some_module_{number}.c", 30 + 2000 // number)
            for number in range(1, 52)
        ) + section("lib/some_module_1.c", [], "MCDC:1,1,t,1,0,a", "MCDC:1,1,f,0,0,a"))
        self.show()
        for width in 390, 730, 970, 1250, 1600:
            with self.subTest(width):
                self.browser.display(width=width)
                self.browser.reload()
                self.assertLessEqual(self.browser.each("html", "it.scrollWidth")[0], width)
                self.assertEqual(len(self.browser.each(NAMES)), 51)
                self.assertGreater(len(self.browser.each(TILES)), 1)
                for label in self.browser.each(TILES):
                    self.assertRegex(label, r"^(some_module_\d+\.c|\d+ more)[\d.]+%$")
                self.assertNotIn(True, self.browser.each(f"{TILES}, #table tr, #table td", IS_CUT))
                self.assertLess(max(self.browser.each("#table tr", "it.offsetHeight")), 64)

    def test_the_gathered_tiles_lead_to_the_table(self):
        self.show(section("big.c", [1] * 3000) + "".join(section(f"{n}.c", [0]) for n in range(9)))
        self.expect(TILES, ["big.c100.0%", "9 more0.0%"])
        self.browser.click(".gathered")
        self.expect_in_view(f"{NAMES}:focus")

    def test_a_folder_on_the_map_is_framed_with_its_children(self):
        self.show("".join(section(path, [1] * 9) for path in ("a/x.c", "a/y.c", "z.c")))
        (frame,) = self.browser.each("#frames div", BOX)
        inside = self.browser.each(TILES, BOX)[:3]
        for side, outermost in ("left", min), ("top", min), ("right", max), ("bottom", max):
            self.assertAlmostEqual(frame[side], outermost(box[side] for box in inside), delta=1)

    def test_a_browser_that_cannot_run_the_page_is_told_why(self):
        self.show(section("a.c", [1]))
        self.expect("#waiting", [])
        self.page.write_bytes(self.page.read_bytes().replace(b"Map.groupBy", b"Map.lacking"))
        self.browser.reload()
        self.assertIn("use a browser from 2024", self.browser.each("#waiting")[0])
        self.assertTrue(self.browser.take_problems())

    def test_the_colours_follow_the_system_and_all_text_stands_out(self):
        self.write_project()
        for scheme, is_dark in ("light", False), ("dark", True):
            self.browser.display(scheme=scheme)
            for address in "#path=src/", "#path=src/core/parse.c":
                self.show(at=address)
                self.assertGreaterEqual(self.browser.evaluate(LEAST_CONTRAST), 4.5)
            (colour,) = self.browser.each("body", "getComputedStyle(it).backgroundColor")
            self.assertEqual(int(colour[4:].partition(",")[0]) < 128, is_dark)

    def test_any_of_100000_functions_is_one_scroll_away(self):
        self.show(table((f"f{number}", number, "") for number in range(100_000)))
        self.expect("#status", ["100,000 functions"])
        under_the_middle = "document.elementFromPoint(600, 450).closest('tr')?.cells[0].textContent"
        for share in 0.5, 0.1:
            self.browser.evaluate(f"scrollTo(0, {share} * document.body.scrollHeight)")
            name = self.browser.until(under_the_middle)
            self.assertAlmostEqual(int(name[1:]), (1 - share) * 100_000, delta=200)
        self.browser.evaluate("scrollTo(0, document.body.scrollHeight)")
        self.expect_in_view("#table tbody:last-child tr:last-child a")
        self.expect("#table tbody:last-child tr:last-child a", ["f0"])
        self.assertLess(self.browser.evaluate("document.querySelectorAll('tr').length"), 1000)

    def test_all_rows_of_the_view_print(self):
        self.show(table((f"f{n}", n % 2, "") for n in range(2400)), at="#calls=never")
        self.assertLess(len(self.browser.each(NAMES)), 1200)
        pages = self.browser.print().count(b"/Type /Page\n")
        self.assertEqual(self.browser.each("#table tbody .count"), ["0"] * 1200)
        self.assertGreater(pages, 1200 / 40)

    def test_the_browser_can_search_all_of_a_long_file(self):
        self.write("a.c", code(3000))
        self.show(section("a.c", [1] * 3000), at="#path=a.c")
        self.assertNotIn("value_1500 ", self.browser.each("#code")[0])
        self.browser.press("f", CONTROL)
        self.assertIn("value_1500 ", self.browser.each("#code")[0])


if __name__ == "__main__":
    main()
