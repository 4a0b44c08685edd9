#include "support/scenario.h"

#include "base/scan.h"

#define ODD_NAMES \
    OWN_HEADER    \
    "=cmd\t5\ta,b.c\n-[Foo run:]\t4\t\n'@x\t3\t\na|`b`<i>&\"\\\t2\t\ngr\xf6\xdf\x1b\t1\t\n"
#define PROGRAM                                                         \
    SECTION("src/a,b.c", FUNCTION(2, 3000000000, "_Z1fIiEvv") FUNCTION( \
                             7, 0, "g%") "BRDA:2,0,0,1\nBRDA:2,0,1,-\nDA:2,3000000000\nDA:7,0\n")
#define ON(text, command_line) {{"in", (text)}}, command_line " in"

static void expect_in_output(const char *input, const char *command_line, const char *part)
{
    struct trial run = {.standard_input = slice_from(input)};
    run_covtab(&run, command_line);
    if (!slice_contains(buffer_slice(&run.out), slice_from(part)))
        fail_msg("%s lacks %s in\n%.*s", command_line, part, EXCERPT_ARGS(buffer_slice(&run.out)));
    run_release(&run);
}

TEST(csv_keeps_formulas_text)
{
    CHECK_SCENARIOS({ON(ODD_NAMES, "merge --format csv"),
                     GIVES("function,hits,source\n'=cmd,5,\"a,b.c\"\n'-[Foo "
                           "run:],4,\n''@x,3,\n\"a|`b`<i>&\"\"\\\",2,\n\"gr\xf6\xdf\x1b\",1,\n")},
                    {ON(TAB_HEADING "＝a\t4\n＋b\t3\n－c\t2\n＠d\t1\nＡ\t0\n",
                        "merge --format csv --no-header"),
                     GIVES("'＝a,4,\n'＋b,3,\n'－c,2,\n'＠d,1,\nＡ,0,\n")});
}

TEST(json_is_valid_whatever_a_name_holds)
{
#define ROW(name, hits, rest) "{\"function\":\"" name "\",\"hits\":" #hits ",\"source\":" rest "}"
    CHECK_SCENARIOS({ON(TAB_HEADING "ö\"\\\xf6\x1b\t18446744073709551614\n", "merge --format json"),
                     GIVES("{\"version\":1,\"rows\":[\n" ROW(
                         "ö\\\"\\\\\xef\xbf\xbd\\u001b", 18446744073709551614,
                         "null,\"symbol\":null,\"line\":null") "\n]}\n")},
                    {ON(PROGRAM, "merge --format json --top 1"),
                     GIVES("{\"version\":1,\"rows\":[\n" ROW(
                         "void f<int>()", 3000000000,
                         "\"src/a,b.c\",\"symbol\":\"_Z1fIiEvv\",\"line\":2") "\n]}\n")});
}

TEST(markdown_puts_names_in_code_spans)
{
    CHECK_SCENARIOS(
        {ON(TAB_HEADING "a|`b`<i>\t1200\n", "merge --format markdown"),
         GIVES("| Function | Hits |\n| --- | --: |\n| `` a\\|`b`<i> `` | 1,200 |\n\n1 of 1 "
               "functions called (100.0%), 1,200 hits in all\n")},
        {ON(TAB_HEADING "f\t1\n", "summary --no-header --format markdown"),
         GIVES("| `(unknown)` | 1 | 1 | 100.0% |\n| **TOTAL** | **1** | **1** | **100.0%** |\n")});
}

TEST(markdown_fits_a_comment_and_counts_what_it_leaves_out)
{
    enum { ROWS = 9000 };
    struct buffer table = {.allocator = &heap};
    buffer_append_string(&table, OWN_HEADER);
    for (int i = 0; i < ROWS; i++)
        buffer_print(&table, "f\t1\t%d.c\n", i);
    struct trial run = {.standard_input = buffer_slice(&table)};
    run_covtab(&run, "summary --no-header --format markdown");
    struct slice out = buffer_slice(&run.out);
    assert_in_range(out.length, 65000, 65536);
    table.length = 0;
    buffer_print(&table, "**100.0%%** |\n\n%zu more rows are left out",
                 ROWS - scan_count(out, '`') / 2);
    assert_true(slice_contains(out, buffer_slice(&table)));
    run_release(&run);
    buffer_release(&table);
}

TEST(a_table_has_numbers_first_and_cuts_names_to_its_width)
{
#define LONG_ROWS \
    OWN_HEADER "a_function_with_a_rather_long_name\t1234\tsome/deep/folder/a.c\n面積\t0\tb.c\n"
#define SUM "\n1 of 2 functions called (50.0%), 1,234 hits in all\n"
    CHECK_SCENARIOS(
        {ON(LONG_ROWS, "merge --format table"),
         GIVES(" hits  function                            source\n1,234  "
               "a_function_with_a_rather_long_name  some/deep/folder/a.c\n    0  面積              "
               "                  b.c\n" SUM)},
        {ON(LONG_ROWS, "merge --format table --no-header --width 40"),
         GIVES("1,234  a_function_with_a_r…  …folder/a.c\n    0  面積                  b.c\n" SUM)},
        {ON(TAB_HEADING "f\x1b\t0\n",
            "merge --format table --no-header --color always --precision 0"),
         GIVES("   \x1b[31m0\x1b[0m  \x1b[31mf\\x1b\x1b[0m\n"
               "\n0 of 1 functions called (0%), 0 hits in all\n")},
        {ON(PROGRAM, "summary --format table --width 50"),
         GIVES("functions    lines        branches     source\n50.0% ██░░░  50.0% ██░░░  50.0% "
               "██░░░  src/a,b.c\n50.0% ██░░░  50.0% ██░░░  50.0% ██░░░  TOTAL\n")},
        {{{"a", TAB_HEADING "f\t1\n"}, {"b", TAB_HEADING "f\t0\n"}},
         "diff --format table a b",
         GIVES("change  old_hits  new_hits  function\nlost           1         0  f\n\n1 lost, 0 "
               "gained, 0 added, 0 removed\n")});
}

TEST(a_table_has_no_sum_while_a_row_is_in_doubt)
{
    CHECK_SCENARIOS(
        {ON(OWN_HEADER "f\t3\ta.c\nf\t2\tb.c\nf\t1\t\n", "merge --format table --no-header"),
         GIVES_AND_SAYS("   3  f         a.c\n   2  f         b.c\n   1  f\n", "warning")});
}

TEST(people_are_told_the_gate_and_the_line)
{
#define DEEP                                          \
    SECTION("some/very/deep/folder/of/a/project/a.c", \
            FUNCTION(12, 0, "a_function_with_a_rather_long_name") "DA:12,0\nDA:13,1\n")
#define FILE_GATE "--fail-under-file-lines 60"
#define FILE_GATE_FAILS                                                                   \
    FILE_GATE                                                                             \
    " fails: 1 file is under it; the worst, some/very/deep/folder/of/a/project/a.c, has " \
    "1 of 2 lines hit (50.0%); 1 more line would pass"
    CHECK_SCENARIOS(
        {ON(DEEP, "check --format table --width 80 --fail-under-lines 50 " FILE_GATE),
         "status  gate        hit  total  percent  required  scope\n"
         "pass    lines         1      2    50.0%     50.0%  TOTAL\n"
         "fail    file-lines    1      2    50.0%     60.0%  (the worst file)\n"
         "fail    file-lines    1      2    50.0%     60.0%  …deep/folder/of/a/project/a.c\n"
         "\n" FILE_GATE_FAILS "\n",
         NULL, COVTAB_GATE_FAILED},
        {ON(DEEP, "check --format markdown --fail-under-lines 50"),
         GIVES("| Status | Scope | Gate | Hit | Total | Percent | Required |\n"
               "| --- | --- | --- | --: | --: | --: | --: |\n"
               "| pass | TOTAL | `--fail-under-lines 50` | 1 | 2 | 50.0% | 50.0% |\n"
               "\nEvery gate passes\n")},
        {ON(DEEP, "merge --uncovered --format table --no-header --width 44"),
         GIVES("   0  a_function_with_a_rathe…  …ject/a.c:12\n"
               "\n0 of 1 functions called (0.0%), 0 hits in all\n")},
        {ON(SECTION("a.c", "DA:1,0\nMCDC:1,1,t,1,0,x\n"), "summary --missing --format markdown"),
         GIVES("| Source | Lines hit | Lines total | Lines % | MC/DC hit | MC/DC total | MC/DC % | "
               "Missing |\n"
               "| --- | --: | --: | --: | --: | --: | --: | --- |\n"
               "| `a.c` | 0 | 1 | 0.0% | 1 | 1 | 100.0% | `1` |\n"
               "| **TOTAL** | **0** | **1** | **0.0%** | **1** | **1** | **100.0%** |  |\n")});
}

TEST(gates_become_annotations_and_tests)
{
    CHECK_SCENARIOS(
        {ON(PROGRAM, "check --format github --fail-under-lines 50 --fail-under-file-functions 60 "
                     "--require g%"),
         "::notice title=covtab --fail-under-lines 50::1 of 2 lines hit (50.0%25)\n"
         "::error title=covtab --fail-under-file-functions 60::1 file is under it; the worst, "
         "src/a,b.c, has 1 of 2 functions hit (50.0%25); 1 more function would pass\n"
         "::error title=covtab --require 'g%25'::0 of 1 function hit (0.0%25); 1 more function "
         "would pass\n"
         "::error file=src/a%2Cb.c,line=7,title=covtab --require 'g%25'::g%25 was never called\n"
         "::error file=src/a%2Cb.c,line=7,title=covtab --fail-under-file-functions 60::src/a,b.c "
         "has 1 of 2 functions hit (50.0%25); 1 more function would pass\n",
         NULL, COVTAB_GATE_FAILED},
        {ON(OWN_HEADER "<f>\x01\t0\ta.c\n", "check --format junit --require <*"),
         "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"covtab\" "
         "errors=\"0\" time=\"0\" tests=\"2\" failures=\"2\">\n"
         "    <testcase classname=\"covtab --require '&lt;*'\" name=\"TOTAL\" time=\"0\"><failure "
         "type=\"coverage\" message=\"0 of 1 function hit (0.0%); 1 more function would pass\">0 "
         "of 1 function hit (0.0%); 1 more function would pass</failure></testcase>\n"
         "    <testcase classname=\"covtab --require '&lt;*'\" name=\"&lt;f&gt;\xef\xbf\xbd in "
         "a.c\" time=\"0\" file=\"a.c\"><failure type=\"coverage\" message=\"&lt;f&gt;\xef\xbf\xbd "
         "was never called\">&lt;f&gt;\xef\xbf\xbd was never called</failure></testcase>\n"
         "  </testsuite>\n</testsuites>\n",
         "fails", COVTAB_GATE_FAILED});
}

TEST(annotations_and_cobertura_have_paths_from_the_top_of_the_checkout)
{
    static const char *const cases[][2] = {
        {"check --format github --fail-under-file-lines 1", "::error file=src/a.c,line=1,"},
        {"check --format github --fail-under-file-lines 1", "::src/a.c has 0 of 1"},
        {"merge --format cobertura", " filename=\"src/a.c\""},
        {"merge --format lcov -o - -o out.xml", "SF:/ci/app/src/a.c\n"},
    };
    enter_scratch_folder();
    write_file("src/a.c", SLICE("a\n"));
    EACH (row, cases)
        expect_in_output(SECTION("/ci/app/src/a.c", "DA:1,0\n"), (*row)[0], (*row)[1]);
}

TEST(cobertura_has_the_elements_of_its_dtd)
{
#define RATES " line-rate=\"0.5000\" branch-rate=\"0.5000\" complexity=\"0\">\n"
#define METHOD(name, rest, line)      \
    "<method name=\"" name "\" " rest \
    " signature=\"\" branch-rate=\"0\" complexity=\"0\"><lines>\n" line "</lines></method>\n"
#define LINE_2 \
    "<line number=\"2\" hits=\"2147483647\" branch=\"true\" condition-coverage=\"50% (1/2)\"/>\n"
#define LINE_7 "<line number=\"7\" hits=\"0\" branch=\"false\"/>\n"
#define METHOD_F METHOD("void f&lt;int&gt;()", "hits=\"3000000000\" line-rate=\"1\"", LINE_2)
#define METHOD_G METHOD("g%", "line-rate=\"0\"", LINE_7)
    CHECK_SCENARIOS(
        {ON(PROGRAM, "merge --format cobertura"),
         GIVES("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<coverage "
               "version=\"covtab " COVTAB_VERSION
               "\" timestamp=\"0\" lines-covered=\"1\" lines-valid=\"2\" branches-covered=\"1\" "
               "branches-valid=\"2\"" RATES
               "<sources><source>.</source></sources>\n<packages>\n<package name=\"src\"" RATES
               "<classes>\n<class name=\"a,b.c\" filename=\"src/a,b.c\"" RATES
               "<methods>\n" METHOD_F METHOD_G "</methods>\n<lines>\n" LINE_2 LINE_7
               "</lines>\n</class>\n</classes>\n</package>\n</packages>\n</coverage>\n")});
}

TEST(cobertura_suits_the_programs_that_read_it)
{
    static const char *const cases[][2] = {
        {SECTION("$id.tsx", "DA:1,0\n"), "<class name=\"_id.tsx\" filename=\"$id.tsx\""},
        {SECTION("a.c", FUNCTION(1, 1, "gr\xf6n\x01") "DA:1,1\n"), "name=\"gr\\xf6n\\x01\" line-"},
        /* An instance that never ran, on a line that another has hit. */
        {SECTION("a.c", FUNCTION(1, 0, "f") "DA:1,5\n"),
         METHOD("f", "hits=\"0\" line-rate=\"0\"",
                "<line number=\"1\" hits=\"5\" branch=\"false\"/>\n")},
        {SECTION("a.js", FUNCTION(1, 2, "f") "DA:2,2\n"),
         METHOD("f", "hits=\"2\" line=\"1\" line-rate=\"1\"", "")},
        {SECTION("a.js",
                 "DA:2,1\nDA:9,1\nBRDA:1,0,0,1\nBRDA:2,0,0,1\nBRDA:5,0,0,0\nBRDA:12,0,0,0\n"),
         "(2/3)\"/>\n<line number=\"9\" hits=\"1\" branch-lines=\"12:0\" branch=\"true\" "
         "condition-coverage=\"0% (0/1)"},
    };
    EACH (row, cases)
        expect_in_output((*row)[0], "merge --format cobertura", (*row)[1]);
}

TEST(cobertura_gives_no_total_of_only_some_sources)
{
    CHECK_SCENARIOS({{{"a", PROGRAM}, {"b", OWN_HEADER "x\t0\tx.c\n"}},
                     "merge --format cobertura a b",
                     IS_REFUSED("total of lines would leave out x.c")},
                    {ON(PROGRAM SECTION("y.c", "BRDA:1,0,0,0\n"), "merge --format cobertura"),
                     IS_REFUSED("total of branches would leave out y.c")});
}

TEST(the_named_functions_are_not_passed_off_as_all)
{
#define PARTLY_NAMED \
    SECTION("a.js", "FNF:4\nFNH:0\nDA:1,1\n") SECTION("b.c", FUNCTION(1, 1, "f") "DA:1,1\n")
    CHECK_SCENARIOS({ON(PARTLY_NAMED, "merge --no-header"),
                     GIVES_AND_SAYS("f\t1\tb.c\n", "some functions have no row")});
    expect_in_output(PARTLY_NAMED, "merge --format cobertura",
                     "<methods>\n</methods>\n<lines>\n<line number=\"1\" hits=\"1\" "
                     "branch=\"false\"/>\n</lines>\n</class>\n</classes>");
}

TEST(lcov_invents_no_line_and_warns_of_what_genhtml_lacks)
{
    CHECK_SCENARIOS(
        {ON(TAB_HEADING "f\t1\n", "merge --format lcov"),
         GIVES_AND_SAYS(
             "TN:\n" SECTION("", "# covtab: unknown lines branches mcdc\nFNDA:1,f\nFNF:1\nFNH:1\n"),
             "1 function without a source")});
}

TEST(the_badge_carries_the_totals)
{
    static const char *const cases[][3] = {
        {PROGRAM, "summary --format badge", "aria-label=\"coverage 50.0% functions 50.0% lines\""},
        {"TN:\n", "summary --format badge", ">unknown<"},
        {SECTION("a.c", "FNF:1000\nFNH:899\n"), "summary --format badge", "#9a6700"},
        {SECTION("a.c", "FNF:1000\nFNH:900\n"), "summary --format badge", "#2e7d32"},
    };
    EACH (row, cases)
        expect_in_output((*row)[0], (*row)[1], (*row)[2]);
}

RUN_TESTS(cmocka_unit_test(csv_keeps_formulas_text),
          cmocka_unit_test(json_is_valid_whatever_a_name_holds),
          cmocka_unit_test(markdown_puts_names_in_code_spans),
          cmocka_unit_test(markdown_fits_a_comment_and_counts_what_it_leaves_out),
          cmocka_unit_test(a_table_has_numbers_first_and_cuts_names_to_its_width),
          cmocka_unit_test(a_table_has_no_sum_while_a_row_is_in_doubt),
          cmocka_unit_test(people_are_told_the_gate_and_the_line),
          cmocka_unit_test(gates_become_annotations_and_tests),
          cmocka_unit_test(annotations_and_cobertura_have_paths_from_the_top_of_the_checkout),
          cmocka_unit_test(cobertura_has_the_elements_of_its_dtd),
          cmocka_unit_test(cobertura_suits_the_programs_that_read_it),
          cmocka_unit_test(cobertura_gives_no_total_of_only_some_sources),
          cmocka_unit_test(the_named_functions_are_not_passed_off_as_all),
          cmocka_unit_test(lcov_invents_no_line_and_warns_of_what_genhtml_lacks),
          cmocka_unit_test(the_badge_carries_the_totals))
