#include "support/scenario.h"

TEST(names_are_decoded_once)
{
    CHECK_SCENARIOS(
        {ONE_INPUT(PAGE(
             "t", "a.c",
             PAGE_ROW(1, 3,
                      "f&lt;&#x41;&#246;&gt;(T&amp;lt;,&nbsp;U&amp;&amp;, V&, &#xZ;, &what;)"))),
         GIVES("f<Aö>(T&lt;, U&&, V&, &#xZ;, &what;)\t3\tlib/a.c\n")});
}

TEST(markup_may_vary_as_browsers_and_minifiers_have_it)
{
    CHECK_SCENARIOS(
        {ONE_INPUT(PAGE("t", "a.c",
                        "<!-- <td class=\"coverFnHi\"> -->\n<TR><TD width=1 CLASS=coverFn><A "
                        "HREF='x#L7'>f</A><td class='coverFnLo'>0")),
         GIVES("f\t0\tlib/a.c\n")},
        {ONE_INPUT(PAGE("t", "a.c",
                        "<tr><td class=\"coverFn\">f</td><td class=\"coverFn\">CBC</td><td "
                        "class=\"coverFnHi\">1,200</td></tr>")),
         GIVES("f\t1200\tlib/a.c\n")},
        {ONE_INPUT("<td class=headerItem>Current\nview:<td class=headerValue>\n<a>\ntop "
                   "level\n</a>\n-\n<a>\nlib\n</a> -\na.c\n(\n<a>source</a>\n/ functions)"
                   "<td class=tableHead>\nFunction\nName" PAGE_ROW(1, 1, "f") "</table>"),
         GIVES("f\t1\tlib/a.c\n")},
        {ONE_INPUT(PAGE("t", "a - b.c", PAGE_ROW(1, 1, "f")) PAGE("t", "c.c", PAGE_ROW(1, 2, "f"))),
         GIVES("f\t2\tlib/c.c\nf\t1\tlib/a - b.c\n")});
}

TEST(an_anchor_lies_two_lines_above_its_function)
{
    CHECK_SCENARIOS(
        {{{"a", PAGE("t", "a.c", PAGE_ROW(7, 1, "f") PAGE_ROW(1, 1, "top"))},
          {"b", SECTION("lib/a.c", FUNCTION(2, 1, "top") "DA:2,1\n")}},
         "merge --format lcov a b",
         GIVES("TN:\n" SECTION(
             "lib/a.c",
             "FN:2,top\nFN:9,f\nFNDA:2,top\nFNDA:1,f\nFNF:2\nFNH:2\nDA:2,1\nLF:1\nLH:1\n"))});
}

TEST(a_listing_gives_the_counts_of_instrumented_lines)
{
    CHECK_SCENARIOS(
        {{{"in", LISTING("t", "a.c",
                         LISTED(1, "lineCov", "5") LISTED(2, "tlaGNC", "HIT  &gt;12*10^3")
                             LISTED(3, "tlaLBC", "(7)") LISTED(4, "tlaECB", "7") LISTED(
                                 5, "tlaUNC", "") "<span class=\"lineNum\">6</span> : 9 : x\n")}},
         "merge --format lcov in",
         GIVES("TN:\n" SECTION("lib/a.c",
                               "FNF:0\nFNH:0\nDA:1,5\nDA:2,12000\nDA:3,0\nLF:3\nLH:2\n"))});
}

TEST(a_broken_page_is_refused_with_its_line)
{
    CHECK_SCENARIOS(
        {ONE_INPUT(PAGE_HEADER("t", "a.c") PAGE_HEADING PAGE_ROW(1, 1, "f")),
         IS_REFUSED("in:5: error: the page ends inside its function table")},
        {ONE_INPUT(PAGE_HEADER("t", "a.c") PAGE_HEADING PAGE("t", "b.c", "")),
         IS_REFUSED("in:4: error: the page ends inside")},
        {ONE_INPUT(PAGE_HEADER("t", "a.c") "<pre class=\"source\">" LISTED(1, "lineCov", "5")),
         IS_REFUSED("inside its source listing")},
        {ONE_INPUT(PAGE("t", "a.c", "") PAGE_HEADER("t", "b.c")), IS_REFUSED("before its table")},
        {{{"site/a.html", "<html><title>LCOV - t - a.c - functions</title><table>"}},
         "merge site",
         IS_REFUSED("before its table")},
        {ONE_INPUT(PAGE("t", "a.c", PAGE_ROW(1, many, "f"))),
         IS_REFUSED("in:4: error: the count 'many'")},
        {ONE_INPUT(PAGE("t", "a.c", "<tr><td class=\"coverFn\"><a>f</a></td></tr>")),
         IS_REFUSED("'f' has no count")},
        {ONE_INPUT(PAGE("t", "a.c", "<tr><td class=\"coverFnHi\">1</td></tr>")),
         IS_REFUSED("belongs to no function")},
        {ONE_INPUT(LISTING("t", "a.c", LISTED(1, "lineCov", "x"))),
         IS_REFUSED("in:4: error: the count 'x'")},
        {ONE_INPUT(LISTING("t", "a.c", "1  5 : code\n")), IS_REFUSED("lost the markup")},
        {ONE_INPUT(PAGE("t", "a.c", "") PIPE_HEADING),
         IS_REFUSED("in:6: error: a report of another format")},
        {{{"site/a.html", "<!DOCTYPE HTML PUBLIC"}}, "merge site", IS_REFUSED("before its table")},
        {ONE_INPUT("<html>404</html>"), IS_REFUSED("is no coverage report")});
}

RUN_TESTS(cmocka_unit_test(names_are_decoded_once),
          cmocka_unit_test(markup_may_vary_as_browsers_and_minifiers_have_it),
          cmocka_unit_test(an_anchor_lies_two_lines_above_its_function),
          cmocka_unit_test(a_listing_gives_the_counts_of_instrumented_lines),
          cmocka_unit_test(a_broken_page_is_refused_with_its_line))
