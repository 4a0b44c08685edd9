#include "support/scenario.h"

#define INDEX_START(view)                                                                 \
    "<html><title>LCOV - t</title><table><tr><td class=\"headerItem\">Current view:</td>" \
    "<td class=\"headerValue\">" view "</td></tr></table><table><td class=\"tableHead\">Name</td>"
#define INDEX_END "</table></html>"
#define TOP(rows) INDEX_START("top level") rows INDEX_END
#define FOLDER(rows) INDEX_START("<a href=\"../index.html\">top level</a> - lib") rows INDEX_END
#define ROW(link, label) "<tr><td class=\"coverFile\"><a href=\"" link "\">" label "</a></td></tr>"
#define SOURCE(name) ROW(name ".gcov.html", name)

#define TABLE_OF(file) PAGE("t", file, PAGE_ROW(1, 1, "f"))
#define LISTING_OF(file) LISTING("t", file, LISTED(1, "lineCov", "1"))
#define MERGE "merge --no-header "
#define ONLY_A "f\t1\tlib/a.c\n"

TEST(pages_that_the_topmost_index_does_not_lead_to_are_passed_over)
{
    CHECK_SCENARIOS({{{"s/index.html", TOP(ROW("lib/index.html", "lib"))},
                      {"s/lib/index.html", FOLDER(SOURCE("a.c"))},
                      {"s/lib/a.c.func.html", TABLE_OF("a.c")},
                      {"s/old/index.html", FOLDER(SOURCE("b.c") SOURCE("gone.c"))},
                      {"s/old/b.c.func.html", TABLE_OF("b.c")}},
                     MERGE "s",
                     GIVES_AND_SAYS(ONLY_A, "s/old/b.c.func.html:0: note: passed over as left")},
                    {{{"index.htm", TOP(ROW("a.c.gcov.frameset.htm", "a.c"))},
                      {"a.c.func.htm", TABLE_OF("a.c")},
                      {"b.c.func-c.htm", TABLE_OF("b.c")}},
                     MERGE ".",
                     GIVES_AND_SAYS(ONLY_A, "b.c.func-c.htm:0: note")},
                    {{{"s/index.html", TOP("<td class=\"coverFile\">a.c</td>")},
                      {"s/run.func.info", TAB_HEADING "g\t1\n"}},
                     MERGE "s",
                     GIVES_AND_SAYS("g\t1\t\n", "without --no-source")});
}

TEST(an_index_may_have_any_ending_that_its_links_have_too)
{
    CHECK_SCENARIOS({{{"index.php", TOP(ROW("a.c.gcov.php", "a.c"))},
                      {"a.c.func.php", TABLE_OF("a.c")},
                      {"b.c.func.php", TABLE_OF("b.c")}},
                     MERGE ".",
                     GIVES_AND_SAYS(ONLY_A, "b.c.func.php:0: note")},
                    {{{"index.html", TOP(SOURCE("a.c"))},
                      {"index.old", TOP(SOURCE("gone.c"))},
                      {"index.js", "run()"},
                      {"a.c.func.html", TABLE_OF("a.c")}},
                     MERGE ".",
                     GIVES(ONLY_A)});
}

TEST(an_index_speaks_only_for_its_own_site_and_search)
{
#define A_AND_B ONLY_A "f\t1\tlib/b.c\n"
    CHECK_SCENARIOS({{{"s/index.html", FOLDER(SOURCE("a.c"))},
                      {"s/a.c.func.html", TABLE_OF("a.c")},
                      {"s/below/b.c.func.html", TABLE_OF("b.c")}},
                     MERGE "s",
                     GIVES(A_AND_B)},
                    {{{"s/index.html", TOP(SOURCE("a.c"))},
                      {"s/a.c.func.html", TABLE_OF("a.c")},
                      {"s/b.c.func.html", TABLE_OF("b.c")}},
                     MERGE "s/index.html s/a.c.func.html s/b.c.func.html",
                     IS_REFUSED("this is an index page")},
                    {{{"s/index.html", "<html>Our reports</html>"},
                      {"s/a.c.func.html", TABLE_OF("a.c")},
                      {"s/t/index.html", TOP(SOURCE("b.c"))},
                      {"s/t/b.c.func.html", TABLE_OF("b.c")}},
                     MERGE "s",
                     GIVES(A_AND_B)});
}

#define COUNTING_TWO                                                                     \
    "<html><table><td class=\"headerItem\">Current view:</td><td class=\"headerValue\">" \
    "<a href=\"index.html\">top level</a> - a.c (source / functions)</td>"               \
    "<td class=\"headerValue\">Hit Total Test: t Lines: 1 1 Functions: 2 2</td></table>"

/* genhtml's --suppress-aliases lists fewer rows than both headers count. */
TEST(a_table_decides_how_many_functions_its_site_has)
{
    CHECK_SCENARIOS(
        {{{"s/index.html", TOP(SOURCE("a.c"))},
          {"s/a.c.func.html", COUNTING_TWO PAGE_HEADING PAGE_ROW(1, 1, "f") "</table></html>"},
          {"s/a.c.gcov.html",
           COUNTING_TWO "<pre class=\"source\">" LISTED(1, "lineCov", "1") "</pre></html>"}},
         "check --no-header --fail-under-functions 100 s",
         GIVES_AND_SAYS("pass\tTOTAL\tfunctions\t1\t1\t100.0\t100.0\n", "the rows are used")});
}

TEST(links_are_followed_wherever_they_lead)
{
    CHECK_SCENARIOS({{{"s/index.html", TOP(ROW("node_modules/index.html", "node_modules"))},
                      {"s/node_modules/index.html", FOLDER(SOURCE("a.c"))},
                      {"s/node_modules/a.c.func.html", TABLE_OF("a.c")}},
                     MERGE "s",
                     GIVES(ONLY_A)},
                    {{{"s/index.html", TOP(ROW("https://example.org/l/index.html", "/l &amp; m/"))},
                      {"s/l & m/index.html", FOLDER(ROW("%61.c.gcov.html", "a.c"))},
                      {"s/l & m/a.c.func.html", TABLE_OF("a.c")}},
                     MERGE "s",
                     GIVES(ONLY_A)});
}

TEST(a_site_that_lacks_a_part_is_refused)
{
    CHECK_SCENARIOS(
        {{{"s/index.html", TOP(SOURCE("a.c") SOURCE("b.c"))}, {"s/a.c.func.html", TABLE_OF("a.c")}},
         MERGE "s",
         IS_REFUSED("s/index.html:0: error: s/b.c is listed, but has no page")},
        {{{"s/index.html", TOP(SOURCE("a.c") SOURCE("b.c"))},
          {"s/a.c.gcov.html", LISTING_OF("a.c")},
          {"s/b.c.func.html", TABLE_OF("b.c")}},
         MERGE "s",
         IS_REFUSED("s/b.c.gcov.html is listed, but is not there")},
        {{{"s/index.html", TOP(SOURCE("a.c") SOURCE("b.c"))},
          {"s/a.c.gcov.html", LISTING_OF("a.c")},
          {"s/a.c.func.html", TABLE_OF("a.c")},
          {"s/b.c.gcov.html", "<a href=\"b.c.func.html\">functions</a>" LISTING_OF("b.c")}},
         MERGE "s",
         IS_REFUSED("s/b.c.gcov.html:0: error: the function page")},
        {{{"s/index.html", TOP(SOURCE("a.c"))}, {"s/a.c.func.html", "<html>404</html>"}},
         MERGE "s",
         IS_REFUSED("an index lists this file")},
        {{{"s/index.html", INDEX_START("top level") SOURCE("a.c")},
          {"s/a.c.func.html", TABLE_OF("a.c")}},
         MERGE "s",
         IS_REFUSED("s/index.html is not a whole index")},
        {{{"s/index.html", TOP(ROW("lib/index.html", "lib"))}, {"s/lib/index.html", ""}},
         MERGE "s",
         IS_REFUSED("s/lib/index.html is not a whole index")},
        {{{"s/index.html", TOP(ROW("./index.html", "."))}, {"s/a.c.func.html", TABLE_OF("a.c")}},
         MERGE "s",
         IS_REFUSED("wrote some indexes over others")},
        {{{"s/index.html", TOP("<td class=\"coverFile\">a.c</td>")},
          {"s/other.txt", TAB_HEADING "g\t1\n"}},
         MERGE "s",
         IS_REFUSED("without --no-source")});
}

RUN_TESTS(cmocka_unit_test(an_index_may_have_any_ending_that_its_links_have_too),
          cmocka_unit_test(pages_that_the_topmost_index_does_not_lead_to_are_passed_over),
          cmocka_unit_test(an_index_speaks_only_for_its_own_site_and_search),
          cmocka_unit_test(a_table_decides_how_many_functions_its_site_has),
          cmocka_unit_test(links_are_followed_wherever_they_lead),
          cmocka_unit_test(a_site_that_lacks_a_part_is_refused))
