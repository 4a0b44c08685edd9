#include "base/scan.h"
#include "checkout/markers.h"
#include "support/scenario.h"

/* A letter for each of the first lines: what is left out of it, or `-`. */
static void expect_marks(const char *code, const char *expected)
{
    struct buffer text = {.allocator = &heap}, marks = text;
    struct markers markers = {0};
    buffer_append_string(&text, code);
    buffer_append_repeated(&text, '\0', SCAN_PADDING);
    assert_int_equal(markers_find(&heap, (struct slice){text.bytes, strlen(code)}, &markers),
                     COVTAB_OK);
    for (uint32_t line = 1; line <= strlen(expected); line++) {
        enum marked kind = MARKED_LINES;
        while (kind < MARKED_KINDS && !markers_cover(&markers, kind, line))
            kind++;
        buffer_append_byte(&marks, "lbe-"[kind]);
    }
    expect_text(code, buffer_slice(&marks), slice_from(expected));
    assert_int_equal(markers.unstopped_line, 0);
    markers_release(&heap, &markers);
    buffer_release(&text);
    buffer_release(&marks);
}

#define EXCL "_EXCL_" /* apart, or the markers would apply to this file */
#define LINE "// LCOV" EXCL "LINE\n"
#define START "// LCOV" EXCL "START\n"
#define STOP "// LCOV" EXCL "STOP\n"

TEST(markers_name_lines_and_regions)
{
    static const struct {
        const char *code, *marks;
    } cases[] = {
        {"X\n" LINE "\n" START "\n" STOP "\n", "-l-ll--"},
        {"GCOVR" EXCL "LINE\r\n#GCOV" EXCL "BR_LINE\r\n/*GRCOV" EXCL "EXCEPTION_BR_LINE*/", "lbe-"},
        {"\r\rLCOV" EXCL "LINE\r", "--l-"},
        {"LCOV" EXCL "BR_START\n" LINE START "LCOV" EXCL "BR_STOP\n" STOP, "blll-"},
        {START START LINE STOP "\n" STOP, "lllll-"},
        {START "LCOV" EXCL "STOP " START "\nLCOV" EXCL "LINE " STOP, "llll-"},
        {"LCOV" EXCL "START GCOVR" EXCL "START\n" STOP STOP, "l--"},
        {"from LCOV" EXCL "START to LCOV" EXCL "STOP\n", "--"},
        {"LCOV" EXCL "LINES MY_LCOV" EXCL "LINE O" EXCL "LINE lcov_excl_line LCOV" EXCL, "-"},
    };
    EACH (one, cases)
        expect_marks(one->code, one->marks);
}

#define TOTALS "summary --no-header --format csv "
#define CODE "int f(void)\n" START "int g(void)\n" STOP "// LCOV" EXCL "BR_LINE\n"
#define RECORDS \
    FUNCTION(1, 1, "f") FUNCTION(3, 0, "g") "DA:1,1\nDA:3,0\nDA:5,1\nBRDA:5,0,0,1\nBRDA:5,0,1,0\n"
#define LISTING_OF(path, first)                                                                  \
    "-:0:Source:" path "\nfunction f called 1\n 1:" #first ":\nfunction g called 0\n #####:3:\n" \
    " 1:5:\nbranch 0 taken 1\nbranch 1 taken 0\n"
#define ROWS(name, figures) name "," figures ",,,\nTOTAL," figures ",,,\n"
#define WHOLE "1,2,50.0,2,3,66.7,1,2,50.0"
#define FILTERED "1,1,100.0,2,2,100.0,,,"

TEST(markers_apply_to_what_no_tool_has_filtered)
{
    CHECK_SCENARIOS(
        {{{"a.c", CODE}, {"in", LISTING_OF("a.c", 1)}}, TOTALS "in", GIVES(ROWS("a.c", FILTERED))},
        {{{"a.c", CODE}, {"in", LISTING_OF("a.c", 1)}},
         TOTALS "--no-markers in",
         GIVES(ROWS("a.c", WHOLE))},
        {{{"a.c", CODE}, {"in", SECTION("a.c", RECORDS)}}, TOTALS "in", GIVES(ROWS("a.c", WHOLE))},
        {{{"a.c", CODE}, {"in", SECTION("a.c", RECORDS)}},
         TOTALS "--markers --by input in",
         GIVES(ROWS("in", FILTERED))},
        {{{"a.c", CODE}, {"in", LISTING_OF("a.c", 1)}, {"more", SECTION("a.c", RECORDS)}},
         TOTALS "in more",
         GIVES(ROWS("a.c", FILTERED))});
}

TEST(only_the_compilers_data_lead_out_of_the_checkout)
{
    CHECK_SCENARIOS(
        {{{"top/x", ""}, {"w/a.c", CODE}, {"w/b/in", LISTING_OF("a.c", 1)}},
         TOTALS "--source-root top w/b/in",
         GIVES(ROWS("a.c", FILTERED))},
        {{{"top/x", ""}, {"a.c", CODE}, {"in", SECTION("../a.c", RECORDS)}},
         TOTALS "--source-root top --markers in",
         GIVES_AND_SAYS(ROWS("../a.c", WHOLE),
                        "warning: markers are not applied to 1 source, such as ../a.c")});
}

TEST(markers_that_do_not_fit_are_told)
{
    CHECK_SCENARIOS(
        {{{"a.c", "\nGCOVR" EXCL "BR_START\n" START "\n\n"}, {"in", LISTING_OF("a.c", 1)}},
         "summary in",
         IS_REFUSED("a.c:2: error: GCOVR" EXCL "BR_START has no stop; add GCOVR" EXCL "BR_STOP")},
        {{{"a.c", LINE}, {"in", LISTING_OF("a.c", 1)}},
         TOTALS "in",
         GIVES_AND_SAYS(ROWS("a.c", WHOLE), "the file is shorter than its measured lines")},
        {{{"a.c", CODE}, {"in", SECTION("a.c", "FNF:2\nFNH:1\nDA:1,1\n")}},
         TOTALS "--markers in",
         GIVES(ROWS("a.c", ",,,1,1,100.0,,,"))});
}

TEST(a_baseline_has_markers_only_of_its_own_revision)
{
    CHECK_SCENARIOS(
        {{{"a.c", CODE}, {"old", LISTING_OF("a.c", 1)}, {"new", LISTING_OF("a.c", 1)}},
         "diff --no-header old new",
         GIVES("")},
        {{{"a.c", CODE}, {"old", LISTING_OF("a.c", 2)}, {"new", LISTING_OF("a.c", 1)}},
         "diff old new",
         IS_REFUSED("a.c has markers, and has changed since the baseline was compiled")},
        {{{"a.c", CODE}, {"old", SECTION("a.c", RECORDS)}, {"new", SECTION("a.c", RECORDS)}},
         "diff --no-header --markers old new",
         GIVES("removed\tg\t0\t\ta.c\n")});
}

#define BRANCHES_ARE(records) \
    GIVES("TN:\nSF:a.c\nFNF:0\nFNH:0\n" records "LF:0\nLH:0\nend_of_record\n")
#define CALL(line) "BRDA:" #line ",0,0,1\nBRDA:" #line ",e0,1,0\n"
#define CHOICE(line) "BRDA:" #line ",0,2,1\nBRDA:" #line ",0,3,0\n"

TEST(an_exception_takes_the_return_of_its_call_along)
{
    CHECK_SCENARIOS(
        {{{"in", SECTION("a.c", CALL(1) CHOICE(1) "BRDA:2,e0,0,0\n")}},
         "merge --format lcov --no-exception-branches in",
         BRANCHES_ARE(CHOICE(1) "BRF:2\nBRH:1\n")},
        {{{"a.c", "LCOV" EXCL "EXCEPTION_BR_LINE\n\n"},
          {"in", SECTION("a.c", CALL(1) CHOICE(1) CALL(2))}},
         "merge --format lcov --markers in",
         BRANCHES_ARE(CHOICE(1) CALL(2) "BRF:4\nBRH:2\n")},
        {{{"in", SECTION("a.c", CHOICE(1))}},
         TOTALS "--no-exception-branches in",
         GIVES_AND_SAYS(ROWS("a.c", ",,,,,,1,2,50.0"), "no branch is marked as an exception")});
}

RUN_TESTS(cmocka_unit_test(markers_name_lines_and_regions),
          cmocka_unit_test(markers_apply_to_what_no_tool_has_filtered),
          cmocka_unit_test(only_the_compilers_data_lead_out_of_the_checkout),
          cmocka_unit_test(markers_that_do_not_fit_are_told),
          cmocka_unit_test(a_baseline_has_markers_only_of_its_own_revision),
          cmocka_unit_test(an_exception_takes_the_return_of_its_call_along))
