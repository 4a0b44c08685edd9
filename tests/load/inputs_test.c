#include "support/scenario.h"

#define TICKS(hits) TAB_HEADING "tick\t" #hits "\n"
#define MERGE "merge --no-header "

TEST(twins_count_once_if_their_rows_are_equal)
{
    CHECK_SCENARIOS(
        {{{"s/a.func.txt", TICKS(1) "b\t0\n"}, {"s/a.func-c.txt", TAB_HEADING "b\t0\ntick\t1\n"}},
         MERGE "s/a.func-c.txt ./s/a.func.txt",
         GIVES("tick\t1\t\nb\t0\t\n")},
        {{{"s/a.func.html", TICKS(1)},
          {"s/a.func-c.html", TICKS(10)},
          {"s/a.func-l.html", TICKS(1)}},
         MERGE "s",
         GIVES("tick\t11\t\n")},
        {{{"s/a.func.html", TICKS(1)}, {"s/a.func-c.html", TICKS(1)}},
         MERGE "s s",
         GIVES("tick\t2\t\n")},
        {{{"s/a.func.html", TICKS(1)},
          {"t/a.func-c.html", TICKS(1)},
          {"s/a.function.html", TICKS(1)}},
         MERGE "s t",
         GIVES("tick\t3\t\n")},
        {{{"s/a.func.html", PAGE("t", "a.c", PAGE_ROW(1, 1, "tick"))},
          {"s/a.func-c.txt", TICKS(1)}},
         MERGE "s/a.func.html s/../s/a.func-c.txt",
         GIVES("tick\t1\tlib/a.c\n")},
        {{{"a.func.info", SECTION("a.c", "FNDA:1,f\n")},
          {"a.func-c.info", SECTION("a.c", "FNDA:1,f\n")}},
         MERGE ".",
         GIVES("f\t2\ta.c\n")},
        {{{"s/a.func.html", TICKS(1)}, {"s/a.func-c.html", TICKS(1) "cut"}},
         MERGE "--keep-going s",
         "tick\t1\t\n",
         "a.func-c.html:3: error",
         COVTAB_ERROR_INPUT});
}

TEST(a_site_beside_its_own_tracefile_is_passed_over)
{
#define SITE {"out/site/lib/a.c.func.html", PAGE("run.info", "a.c", PAGE_ROW(7, 1, "f"))}
#define TRACEFILE SECTION("lib/a.c", FUNCTION(9, 1, "f"))
    CHECK_SCENARIOS(
        {{SITE, {"out/run.info", TRACEFILE}},
         MERGE "out",
         GIVES_AND_SAYS("f\t1\tlib/a.c\n", "note: its site is passed over")},
        {{SITE, {"out/site/run.info", TRACEFILE}},
         MERGE "out/site",
         GIVES_AND_SAYS("f\t1\tlib/a.c\n", "passed over")},
        {{SITE, {"out/run.info", TRACEFILE}}, MERGE "out/site", GIVES("f\t1\tlib/a.c\n")},
        {{SITE, {"run.info", TRACEFILE}}, MERGE "out run.info", GIVES("f\t2\tlib/a.c\n")},
        {{SITE, {"out/run.info", "notes"}}, MERGE "out", GIVES("f\t1\tlib/a.c\n")},
        {{SITE, {"out/run.info", TRACEFILE}}, "diff --no-header out/site out/run.info", GIVES("")},
        {{SITE, {"out/run.info", "SF:a.c\n"}},
         MERGE "--keep-going out",
         "f\t1\tlib/a.c\n",
         "run.info:1: error",
         COVTAB_ERROR_INPUT});
}

TEST(keep_going_drops_a_broken_pipe_whole)
{
    CHECK_SCENARIOS(
        {{{"a", SECTION("a.c", "FNDA:1,f\n")},
          {"-", SECTION("a.c", "FNDA:10,f\nFNDA:1,g\nDA:1,1\n") "SF:b.c\n"}},
         "summary --no-header --by input --keep-going a -",
         "a\t1\t1\t100.0\t\t\t\t\t\t\t\t\t\nTOTAL\t1\t1\t100.0\t\t\t\t\t\t\t\t\t\n",
         "(standard input):6: error",
         COVTAB_ERROR_INPUT},
        {{{"a", TICKS(1)}, {"-", TICKS(10)}}, MERGE "--keep-going a -", GIVES("tick\t11\t\n")},
        {{{"a", TICKS(x)}},
         MERGE "--keep-going a",
         IS_REFUSED("no input holds a coverage report")});
}

TEST(what_is_no_report_is_an_error_only_when_named)
{
    CHECK_SCENARIOS(
        {{{"d/a", TICKS(1)}, {"d/.keep", ""}, {"d/b", "Function Name\n"}},
         MERGE "d",
         GIVES("tick\t1\t\n")},
        {{{"d/a", TICKS(1)}, {"d/b", "function,hits\nf,1\n"}},
         MERGE "d",
         GIVES_AND_SAYS("tick\t1\t\n", "d/b:1: warning: passed over")},
        {{{"d/a", TICKS(1)},
          {"d/b", "LCOV - report\n(source / functions)\nLine data  Source code\n"}},
         MERGE "d",
         GIVES_AND_SAYS("tick\t1\t\n", "text of a source page")},
        {{{"d/a", TICKS(1)}, {"d/b", "LCOV - report\n(source /\nfunctions)\n"}},
         MERGE "d",
         IS_REFUSED("d/b:1: error: the page's header is not followed")},
        {{{"a", TICKS(1)}}, MERGE "a missing", IS_REFUSED("missing:0: error: cannot open it")},
        {{{"a", TICKS(1)}, {"b", "\n"}}, "diff b a", IS_REFUSED("nothing in the baseline")},
        {{{"a", ""}}, MERGE "a a a a a a a", IS_REFUSED("warning: 2 more files had no bytes")},
        {{{"-", TICKS(1)}}, MERGE "- -", "", "only once", COVTAB_ERROR_USAGE});
}

RUN_TESTS(cmocka_unit_test(twins_count_once_if_their_rows_are_equal),
          cmocka_unit_test(a_site_beside_its_own_tracefile_is_passed_over),
          cmocka_unit_test(keep_going_drops_a_broken_pipe_whole),
          cmocka_unit_test(what_is_no_report_is_an_error_only_when_named))
