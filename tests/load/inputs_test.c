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
         IS_REFUSED("d/b:1: error: the table lacks a column")},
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

TEST(a_site_or_twin_that_differs_from_its_original_counts)
{
#define LINES(count) LISTING("run.info", "a.c", LISTED(9, "lineCov", count))
    CHECK_SCENARIOS({{SITE, {"out/run.info", SECTION("lib/a.c", FUNCTION(9, 5, "f"))}},
                     MERGE "out",
                     GIVES("f\t6\tlib/a.c\n")},
                    {{SITE, {"out/run.info", TRACEFILE SECTION("lib/b.c", FUNCTION(9, 0, "g"))}},
                     MERGE "out",
                     GIVES("f\t2\tlib/a.c\ng\t0\tlib/b.c\n")},
                    {{SITE,
                      {"out/site/lib/a.c.gcov.html", LINES("3")},
                      {"out/run.info", SECTION("lib/a.c", FUNCTION(9, 1, "f") "DA:9,1\n")
                                           SECTION("lib/a.c", "DA:9,2\n")}},
                     MERGE "out",
                     GIVES_AND_SAYS("f\t1\tlib/a.c\n", "passed over")},
                    {{SITE,
                      {"out/site/lib/a.c.gcov.html", LINES("4")},
                      {"out/run.info", SECTION("lib/a.c", FUNCTION(9, 1, "f") "DA:9,1\n")}},
                     MERGE "out",
                     GIVES("f\t2\tlib/a.c\n")},
                    {{{"s/a.func.html", PAGE("t", "a.c", PAGE_ROW(1, 1, "f"))},
                      {"s/a.func-c.html", PAGE("t", "b.c", PAGE_ROW(1, 1, "f"))}},
                     MERGE "s",
                     GIVES("f\t1\tlib/a.c\nf\t1\tlib/b.c\n")});
}

#define SHARD           \
    {                   \
        "d/a", TICKS(1) \
    }
#define IS_PASSED_OVER MERGE "d", GIVES("tick\t1\t\n")
#define QUOTED "SF:a.c\nFNDA:1,f\nDA:1,1\nend_of_record\n"

TEST(a_search_passes_over_only_what_is_plainly_no_coverage_data)
{
    CHECK_SCENARIOS(
        {{SHARD,
          {"d/towns", "SF: San Francisco\nLA: Los Angeles\n"},
          {"d/states", "TN: Tennessee\n"}},
         IS_PASSED_OVER},
        {{SHARD, {"d/README.md", "A section is\n" QUOTED}, {"d/notes", "It starts with\nSF:a.c\n"}},
         IS_PASSED_OVER},
        {{SHARD, {"d/.git/b", TICKS(1)}, {"d/x/node_modules/b", TICKS(1)}, {"d/empty.txt", ""}},
         IS_PASSED_OVER},
        {{SHARD, {"d/discover.zip", "PK\3\4a.txt"}, {"d/cov.jar", "PK\3\4"}}, IS_PASSED_OVER},
        {{SHARD, {"d/lcov.info", ""}}, MERGE "d", GIVES_AND_SAYS("tick\t1\t\n", "is empty")},
        {{SHARD, {"d/b", "warning: slow\n" QUOTED}}, MERGE "d", IS_REFUSED("d/b:1: error")},
        {{SHARD, {"d/b.info", "one\ntwo\nSF:a.c\n"}}, MERGE "d", IS_REFUSED("d/b.info:1: error")},
        {{SHARD, {"d/lcov-2.zip", "PK\3\4"}}, MERGE "d", IS_REFUSED("unpack it")},
        {{SHARD, {"d/2.zip", "PK\3\4run.info"}}, MERGE "d", IS_REFUSED("unpack it")});
}

TEST(raw_data_is_an_error_unless_a_report_lies_in_or_below_its_folder)
{
    CHECK_SCENARIOS(
        {{SHARD, {"d/py/.coverage.1", "SQLite format 3"}},
         MERGE "d",
         IS_REFUSED("'coverage lcov'")},
        {{SHARD, {"d/cs/x.xml", "<CoverageSession>"}}, MERGE "d", IS_REFUSED("reportgenerator")},
        {{SHARD, {"d/py/app.db", "SQLite format 3"}}, IS_PASSED_OVER},
        {{{"d/target/site/a", TICKS(1)}, {"d/target/jacoco.exec", "\x01\xc0\xc0"}}, IS_PASSED_OVER},
        {{{"-", "\x81rforpl\xff"}}, MERGE "-", IS_REFUSED("llvm-cov export")});
}

TEST(one_side_is_not_found_again_in_the_folder_of_the_other)
{
    CHECK_SCENARIOS({{{"d/old", TICKS(1)}, {"d/new", TICKS(0)}},
                     "diff --no-header d/old d",
                     GIVES("lost\ttick\t1\t0\t\n")},
                    {{{"d/old/a", TICKS(1)}, {"d/new/a", TICKS(0)}},
                     "diff --no-header d d/new",
                     GIVES("lost\ttick\t1\t0\t\n")},
                    {{SHARD}, "diff --no-header d d", GIVES("")});
}

static void expect_utf16(struct slice bytes, const char *out, const char *message)
{
    struct trial run = {.standard_input = bytes};
    run_covtab(&run, MERGE "-");
    expect_text("UTF-16", buffer_slice(&run.out), slice_from(out));
    assert_true(message ? slice_contains(buffer_slice(&run.messages), slice_from(message))
                        : run.messages.length == 0);
    run_release(&run);
}

/* The rows fill several blocks, and their characters of two to four bytes lie across every end. */
TEST(utf16_is_read_in_either_byte_order)
{
    static const uint16_t row[] = {0xf6, 0x20ac, 0xd83d, 0xde00, '\t', '1', '\r', '\n'};
    static const char heading[] = "function\thits\tsource\n";
    for (unsigned high = 0; high < 2; high++) {
        struct buffer text = {.allocator = &heap};
        for (size_t i = 0; i < sizeof heading + 90000 * COUNT_OF(row); i++) {
            unsigned unit = i == 0               ? 0xfeff
                            : i < sizeof heading ? (unsigned)heading[i - 1]
                                                 : row[(i - sizeof heading) % COUNT_OF(row)];
            buffer_append_byte(&text, (char)(unit >> 8 * high));
            buffer_append_byte(&text, (char)(unit >> 8 * !high));
        }
        expect_utf16(buffer_slice(&text), "ö€😀\t90000\t\n", NULL);
        expect_utf16(slice_head(buffer_slice(&text), text.length - 1), "", "cut short");
        memset(text.bytes + 1000, 0xdc, 4);
        expect_utf16(buffer_slice(&text), "", "broken character");
        buffer_release(&text);
    }
}

TEST(a_prefix_may_have_stars_and_either_case_of_a_drive)
{
#define THREE(a, b, c)                                                                       \
    {                                                                                        \
        {                                                                                    \
            "in", SECTION(a, "FNDA:4,f\n") SECTION(b, "FNDA:2,f\n") SECTION(c, "FNDA:1,f\n") \
        }                                                                                    \
    }
    CHECK_SCENARIOS({THREE("/ci/job-1/a.c", "/ci/job-2/a.c", "/ci/x/job-3/a.c"),
                     MERGE "--exact-paths --strip-prefix /ci/job-* in",
                     GIVES("f\t6\ta.c\nf\t1\t/ci/x/job-3/a.c\n")},
                    {THREE("c:/ci/a.c", "C:/ci/a.c", "/ci/b.c"),
                     MERGE "--strip-prefix C:\\ci --strip-prefix /ci/* in",
                     GIVES_AND_SAYS("f\t6\ta.c\nf\t1\t/ci/b.c\n", "'/ci/*' strips nothing")},
                    {THREE("c:/a.c", "C:/a.c", "d:/b.c"), MERGE "--exact-paths in",
                     GIVES("f\t6\tC:/a.c\nf\t1\td:/b.c\n")});
}

RUN_TESTS(cmocka_unit_test(a_site_or_twin_that_differs_from_its_original_counts),
          cmocka_unit_test(a_search_passes_over_only_what_is_plainly_no_coverage_data),
          cmocka_unit_test(raw_data_is_an_error_unless_a_report_lies_in_or_below_its_folder),
          cmocka_unit_test(one_side_is_not_found_again_in_the_folder_of_the_other),
          cmocka_unit_test(utf16_is_read_in_either_byte_order),
          cmocka_unit_test(a_prefix_may_have_stars_and_either_case_of_a_drive),
          cmocka_unit_test(twins_count_once_if_their_rows_are_equal),
          cmocka_unit_test(a_site_beside_its_own_tracefile_is_passed_over),
          cmocka_unit_test(keep_going_drops_a_broken_pipe_whole),
          cmocka_unit_test(what_is_no_report_is_an_error_only_when_named))
