#include "support/scenario.h"

#include "base/scan.h"

#define CODE "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n"
#define MEASURED "DA:2,9999\nDA:3,1234567\nBRDA:3,0,0,1\nBRDA:3,0,1,0\nDA:8,0\nDA:11,0\nDA:12,1\n"
#define SHOW(code, records, options) \
    {{"a.c", (code)}, {"in", SECTION("a.c", records)}}, "show --no-header " options " in"
#define ONE_MISSED "a.c: 1 missed\n"
#define ONE_MISSED_SUM "\n0 of 1 line hit (0.0%), 1 missed (!)\n"

TEST(a_pipe_gets_a_row_for_each_line_that_needs_a_test)
{
    CHECK_SCENARIOS(
        {SHOW(CODE, MEASURED, ""), GIVES("a.c\t3\tpartial\t1234567\t1\t2\t3\n"
                                         "a.c\t8\tmissed\t0\t\t\t8\na.c\t11\tmissed\t0\t\t\t11\n")},
        {SHOW(CODE, "DA:1,2\nBRDA:1,0,0,2\nDA:2,0\nBRDA:2,0,0,-\n", "--all"),
         GIVES("a.c\t1\thit\t2\t1\t1\t1\na.c\t2\tmissed\t0\t0\t1\t2\n")},
        {SHOW(CODE, "DA:1,1\n", ""), GIVES("")},
        {SHOW("\xef\xbb\xbf \ta  \t b \r\nc", "DA:1,0\nDA:2,0\n", ""),
         GIVES("a.c\t1\tmissed\t0\t\t\ta b\na.c\t2\tmissed\t0\t\t\tc\n")},
        {SHOW("a\rb\r", "DA:2,0\n", ""), GIVES("a.c\t2\tmissed\t0\t\t\tb\n")});
}

TEST(branches_on_a_line_without_a_count_are_listed_unless_their_statement_is)
{
    CHECK_SCENARIOS({SHOW(CODE, "DA:1,1\nBRDA:2,0,0,0\nBRDA:3,0,0,1\nDA:4,0\nBRDA:5,0,0,0\n", ""),
                     GIVES("a.c\t2\tpartial\t\t0\t1\t2\na.c\t4\tmissed\t0\t\t\t4\n")});
}

TEST(code_is_text_in_every_format)
{
#define ODD(options) SHOW("-\"\x1b[2J\xe2\x80\xae\xe9```\n", "DA:1,0\n", options)
#define SPELT "\\x1b[2J\\xe2\\x80\\xae\\xe9```"
    CHECK_SCENARIOS(
        {ODD(""), GIVES("a.c\t1\tmissed\t0\t\t\t-\"" SPELT "\n")},
        {ODD("--format csv"), GIVES("a.c,1,missed,0,,,\"'-\"\"" SPELT "\"\n")},
        {ODD("--format json"),
         GIVES("{\"version\":1,\"rows\":[\n{\"source\":\"a.c\",\"line\":1,\"status\":\"missed\","
               "\"hits\":0,\"branches_hit\":null,\"branches_total\":null,"
               "\"text\":\"-\\\"\\u001b[2J\\u202e\xef\xbf\xbd```\"}\n]}\n")},
        {ODD("--format table"), GIVES(ONE_MISSED "! 1     0 │ -\"" SPELT "\n" ONE_MISSED_SUM)},
        {ODD("--format markdown"),
         GIVES("0 of 1 line hit (0.0%), 1 missed (-)\n\n#### `a.c`: 1 missed\n\n"
               "````diff\n- 1     0 │ -\"" SPELT "\n````\n")},
        {ODD("--format github"),
         GIVES("::warning file=a.c,line=1,title=covtab missed::Line 1 never ran\n")});
}

TEST(a_terminal_gets_each_stretch_whole_among_its_neighbours)
{
#define HEADING "a.c: 2 missed, 1 partial\n"
#define SUM "\n3 of 5 lines hit (60.0%), 2 missed (!), 1 with a branch not taken (~)\n"
#define STRETCH               \
    "!  8     0     │ 8\n"  \
    "   9           │ 9\n"  \
    "  10           │ 10\n" \
    "! 11     0     │ 11\n"
    CHECK_SCENARIOS(
        {SHOW(CODE, MEASURED, "--format table --context 1"),
         GIVES(HEADING "   2  9999     │ 2\n"
                       "~  3    1M 1/2 │ 3\n"
                       "   4           │ 4\n"
                       "               ┆\n"
                       "   7           │ 7\n" STRETCH "  12     1     │ 12\n" SUM)},
        {SHOW(CODE, MEASURED, "--format table --context 0"),
         GIVES(HEADING "~  3    1M 1/2 │ 3\n"
                       "               ┆\n" STRETCH SUM)},
        {SHOW("a\nb\n", "DA:1,0\n", "--format table --context 1000000 --color always"),
         GIVES("\x1b[1ma.c\x1b[0m: 1 missed\n\x1b[31m! 1     0 │ a\x1b[0m\n"
               "\x1b[2m  2       │ \x1b[0mb\n" ONE_MISSED_SUM)},
        {SHOW(CODE, "DA:1,18446744073709551614\n", "--format table --all --context 0"),
         GIVES("a.c: 0 missed\n  1   18E │ 1\n\n1 of 1 line hit (100.0%)\n")},
        {SHOW(CODE, "DA:1,1\n", "--format table"), GIVES("1 of 1 line hit (100.0%)\n")});
}

TEST(long_code_goes_on_in_the_next_rows_and_is_cut_at_last)
{
#define NARROW(code) SHOW(code, "DA:1,0\n", "--format table --width 28")
#define ROW "0123456789abcdef"
#define NEXT_ROW "!         │ " ROW "\n"
    CHECK_SCENARIOS(
        {NARROW("\ta\tbc\td  \n"), GIVES(ONE_MISSED "! 1     0 │     a   bc  d\n" ONE_MISSED_SUM)},
        {NARROW("a面積面積面積面積\n"),
         GIVES(ONE_MISSED "! 1     0 │ a面積面積面積面\n!         │ 積\n" ONE_MISSED_SUM)},
        {NARROW(ROW "\tx\n"),
         GIVES(ONE_MISSED "! 1     0 │ " ROW "\n!         │     x\n" ONE_MISSED_SUM)},
        {NARROW(ROW ROW ROW ROW ROW ROW ROW ROW ROW),
         GIVES(ONE_MISSED "! 1     0 │ " ROW
                          "\n" NEXT_ROW NEXT_ROW NEXT_ROW NEXT_ROW NEXT_ROW NEXT_ROW
                          "!         │ 0123456789abcde…\n" ONE_MISSED_SUM)});
}

TEST(annotations_start_with_the_longest_stretch_and_end_with_branches)
{
    CHECK_SCENARIOS(
        {{{"in", SECTION("a,b.c", MEASURED) SECTION("b.c", "DA:1,0\nDA:2,1\nBRDA:2,0,0,0\n"
                                                           "DA:4,0\nDA:5,0\nDA:9,0\n")}},
         "show --format github --all in",
         GIVES("::warning file=b.c,line=4,endLine=9,title=covtab missed::Lines 4-9 never ran\n"
               "::warning file=a%2Cb.c,line=8,endLine=11,title=covtab missed::Lines 8-11 never "
               "ran\n"
               "::warning file=b.c,line=1,title=covtab missed::Line 1 never ran\n"
               "::warning file=a%2Cb.c,line=3,title=covtab partial::Line 3 took 1 of 2 branches\n"
               "::warning file=b.c,line=2,title=covtab partial::Line 2 took 0 of 1 branch\n")});
}

TEST(a_stretch_ends_at_a_measured_line_that_a_change_left_alone)
{
#define CHANGED(patch, command_line)                             \
    {{"a.c", CODE},                                              \
     {"in", SECTION("a.c", "DA:1,0\nDA:3,0\nDA:4,1\nDA:5,0\n")}, \
     {"patch", (patch)}},                                        \
        command_line " --no-header --patch patch in"
#define PATCH "--- a/a.c\n+++ b/a.c\n@@ -1,2 +1,5 @@\n+1\n 2\n+3\n 4\n+5\n"
    CHECK_SCENARIOS(
        {CHANGED(PATCH, "summary --missing"),
         GIVES("a.c\t\t\t\t0\t3\t0.0\t\t\t\t\t\t\t1-3,5\nTOTAL\t\t\t\t0\t3\t0.0\t\t\t\t\t\t\t\n")},
        {CHANGED(PATCH, "show --format table --context 0"),
         GIVES("a.c: 3 missed\n! 1     0 │ 1\n  2       │ 2\n! 3     0 │ 3\n          ┆\n"
               "! 5     0 │ 5\n\n0 of 3 changed lines hit (0.0%), 3 missed (!)\n")},
        {CHANGED("", "show --format markdown"), GIVES("The change has no measured lines\n")});
}

TEST(code_that_is_not_the_measured_code_is_left_out)
{
    CHECK_SCENARIOS(
        {SHOW("1\n", "DA:1,0\nDA:2,1\n", ""),
         GIVES_AND_SAYS("a.c\t1\tmissed\t0\t\t\t\n",
                        "warning: the code of a.c is left out: the file is shorter")},
        {{{"in", SECTION("b.c", "DA:1,0\nDA:4000000000,0\n") SECTION("c.c", "DA:1,0\n")}},
         "show --format table in",
         GIVES_AND_SAYS("b.c: 2 missed\n!          1     0 │\n! 4000000000     0 │\n\n"
                        "c.c: 1 missed\n! 1     0 │\n\n0 of 3 lines hit (0.0%), 3 missed (!)\n",
                        "note: the code of b.c and of 1 more source is left out: no such file")});
}

TEST(lines_that_no_input_lists_do_not_pass_for_tested)
{
#define TABLE {"table", OWN_HEADER "x\t0\tx.c\n"}
    CHECK_SCENARIOS({{TABLE}, "show table", IS_REFUSED("there are no lines to show")},
                    {SHOW(CODE, "DA:1,0\n", "--exclude a.c"), IS_REFUSED("no lines to show")},
                    {{TABLE, {"in", SECTION("a.c", "DA:1,1\n")}},
                     "show --format table table in",
                     GIVES_AND_SAYS("The total of lines is not known\n",
                                    "warning: no input lists the lines of 1 source, such as x.c")});
}

enum { SOURCES = 40, LINES = 300 };

/* Every line is missed, and is a run of backticks that is longer than a row. */
static void write_large_project(void)
{
    struct buffer code = {.allocator = &heap}, report = code, path = code;
    enter_scratch_folder();
    for (int line = 0; line < LINES; line++) {
        buffer_append_repeated(&code, '`', 250);
        buffer_append_byte(&code, '\n');
    }
    for (int source = 0; source < SOURCES; source++) {
        path.length = 0;
        buffer_print(&path, "%d.c", source);
        write_file(buffer_string(&path), buffer_slice(&code));
        buffer_print(&report, "SF:%s\n", path.bytes);
        for (int line = 1; line <= LINES; line++)
            buffer_print(&report, "DA:%d,0\n", line);
        buffer_append_string(&report, "end_of_record\n");
    }
    write_file("in", buffer_slice(&report));
    buffer_release(&code);
    buffer_release(&report);
    buffer_release(&path);
}

TEST(markdown_fits_a_comment_and_counts_the_lines_that_it_leaves_out)
{
    write_large_project();
    struct trial run = {0};
    run_covtab(&run, "show --format markdown in");
    struct slice out = buffer_slice(&run.out);
    assert_in_range(out.length, 64000, 65536);
    struct buffer ending = {.allocator = &heap};
    size_t shown = scan_count(out, '\xa6'); /* the last byte of the ellipsis that ends each */
    buffer_print(&ending, "`\n\n%zu more marked lines are left out, to fit a comment.\n",
                 (size_t)SOURCES * LINES - shown);
    assert_true(slice_ends_with(out, buffer_slice(&ending)));
    buffer_release(&ending);
    run_release(&run);
}

TEST(any_number_of_threads_gives_the_same_listing)
{
    write_large_project();
    struct trial alone = {0}, together = {0};
    run_covtab(&alone, "show --format table -j1 in");
    run_covtab(&together, "show --format table -j7 in");
    assert_int_equal(scan_count(buffer_slice(&alone.out), '\n'), SOURCES * (LINES + 2) + 1);
    assert_true(slice_equal(buffer_slice(&alone.out), buffer_slice(&together.out)));
    run_release(&alone);
    run_release(&together);
}

RUN_TESTS(cmocka_unit_test(a_pipe_gets_a_row_for_each_line_that_needs_a_test),
          cmocka_unit_test(branches_on_a_line_without_a_count_are_listed_unless_their_statement_is),
          cmocka_unit_test(code_is_text_in_every_format),
          cmocka_unit_test(a_terminal_gets_each_stretch_whole_among_its_neighbours),
          cmocka_unit_test(long_code_goes_on_in_the_next_rows_and_is_cut_at_last),
          cmocka_unit_test(annotations_start_with_the_longest_stretch_and_end_with_branches),
          cmocka_unit_test(a_stretch_ends_at_a_measured_line_that_a_change_left_alone),
          cmocka_unit_test(code_that_is_not_the_measured_code_is_left_out),
          cmocka_unit_test(lines_that_no_input_lists_do_not_pass_for_tested),
          cmocka_unit_test(markdown_fits_a_comment_and_counts_the_lines_that_it_leaves_out),
          cmocka_unit_test(any_number_of_threads_gives_the_same_listing))
