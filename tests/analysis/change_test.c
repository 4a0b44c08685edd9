/* --patch and --untested without git. Most of these try to make a gate pass that should not. */
#include "support/scenario.h"

/* Adds line 2 of a file. */
#define ADDS(path) "--- a/" path "\n+++ b/" path "\n@@ -1,0 +2 @@\n+two();\n"
#define HIT(path) SECTION(path, "DA:1,0\nDA:2,1\n")
#define CODE "one();\ntwo();\n"

#define GATE "check --no-header --patch - --fail-under-lines 100 "
#define PASSES(figure) GIVES("pass\tTOTAL\tlines\t" figure "\t100.0\t100.0\n")
#define IS_EMPTY GIVES("pass\tTOTAL\tlines\t0\t0\t\t100.0\n")
#define MISSES(message) "fail\tTOTAL\tlines\t0\t1\t0.0\t100.0\n", (message), COVTAB_GATE_FAILED
#define MISSES_HALF(message) \
    "fail\tTOTAL\tlines\t1\t2\t50.0\t100.0\n", (message), COVTAB_GATE_FAILED
#define LINES(name, figure) name "\t\t\t\t" figure "\t\t\t\t\t\t\n"

#define TWO_FUNCTIONS                                                                     \
    SECTION("a.c", FUNCTION(1, 0, "f") FUNCTION(2, 1, "g") "DA:1,0\nDA:2,1\nDA:3,0\n"     \
                                                           "BRDA:1,0,0,0\nBRDA:2,0,0,1\n" \
                                                           "BRDA:2,0,1,0\n")

TEST(every_report_has_only_the_changed_lines)
{
    CHECK_SCENARIOS(
        {{{"in", TWO_FUNCTIONS HIT("b.c")}, {"-", ADDS("a.c")}},
         "summary --no-header --patch - in",
         GIVES("a.c\t1\t1\t100.0\t1\t1\t100.0\t1\t2\t50.0\t\t\t\n"
               "TOTAL\t1\t1\t100.0\t1\t1\t100.0\t1\t2\t50.0\t\t\t\n")},
        {{{"in", TWO_FUNCTIONS}, {"more", HIT("b.c")}, {"-", ADDS("a.c") ADDS("b.c")}},
         "summary --no-header --by input --patch - in more",
         GIVES("in\t1\t1\t100.0\t1\t1\t100.0\t1\t2\t50.0\t\t\t\n" LINES(
             "more", "1\t1\t100.0") "TOTAL\t1\t1\t100.0\t2\t2\t100.0\t1\t2\t50.0\t\t\t\n")},
        {{{"in", TWO_FUNCTIONS}, {"p", ADDS("a.c")}},
         "merge --no-header --patch p in",
         GIVES("g\t1\ta.c\n")},
        {{{"in", HIT("a.c") HIT("lib/b.c")}, {"-", ADDS("a.c")}},
         "check --no-header --patch - --fail-under-lines lib/*=100 in",
         GIVES("pass\tlib/*\tlines\t0\t0\t\t100.0\n")},
        {{{"in", SECTION("a.c", "DA:1,0\n")}, {"-", ADDS("a.c")}}, GATE "in", IS_EMPTY},
        {{{"in", HIT("a.c")}}, "merge --patch main in", IS_REFUSED("cannot read the patch")});
}

TEST(a_patch_in_utf16_is_read)
{
    struct buffer text = {.allocator = &heap};
    buffer_append(&text, SLICE("\xff\xfe"));
    for (const char *at = ADDS("a.c"); *at; at++)
        buffer_append(&text, (struct slice){(const char[]){*at, '\0'}, 2});
    enter_scratch_folder();
    write_file("in", SLICE(TWO_FUNCTIONS));
    struct trial run = {.standard_input = buffer_slice(&text)};
    run_covtab(&run, "merge --no-header --patch - in");
    expect_text("merge", buffer_slice(&run.out), SLICE("g\t1\ta.c\n"));
    run_release(&run);
    buffer_release(&text);
}

TEST(a_gate_does_not_pass_on_what_has_no_lines)
{
#define FUNCTION_GATE "check --no-header --patch - --fail-under-functions 1 "
    CHECK_SCENARIOS(
        {{{"in", OWN_HEADER "f\t0\ta.c\n"}, {"more", HIT("b.c")}, {"-", ADDS("a.c")}},
         GATE "in more",
         IS_REFUSED("the lines of a.c are not known")},
        {{{"in", OWN_HEADER "f\t1\ta.c\n"}, {"-", ADDS("a.c")}},
         FUNCTION_GATE "in",
         IS_REFUSED("the functions of a.c are not known")},
        {{{"in", OWN_HEADER "h\t0\ta.c\n"}, {"more", TWO_FUNCTIONS}, {"-", ADDS("a.c")}},
         FUNCTION_GATE "in more",
         IS_REFUSED("the functions of a.c are not known")},
        {{{"in", SECTION("a.c", "FNF:2\nFNH:2\nDA:2,1\n")}, {"-", ADDS("a.c")}},
         FUNCTION_GATE "in",
         IS_REFUSED("the functions of a.c are not known")},
        {{{"in", OWN_HEADER "f\t0\ta.c\n"}, {"-", ""}}, GATE "in", IS_REFUSED("no lines were")},
        {{{"in", TAB_HEADING "f\t0\n"}, {"more", HIT("b.c")}, {"-", ADDS("b.c")}},
         GATE "in more",
         IS_REFUSED("some functions have no source")},
        {{{"in", TAB_HEADING "f\t0\n"}, {"more", HIT("b.c")}, {"-", ADDS("b.c")}},
         GATE "--exclude-function f in more",
         PASSES("1\t1")});
}

TEST(a_file_that_no_test_loaded_needs_a_gate_on_lines)
{
#define NEW_FILE                                  \
    {                                             \
        {"in", TWO_FUNCTIONS}, {"lib/b.c", CODE}, \
        {                                         \
            "-", ADDS("a.c") ADDS("lib/b.c")      \
        }                                         \
    }
#define UNSEEN IS_REFUSED("no test loaded lib/b.c, so its functions and branches are not known")
#define ONE_FUNCTION "pass\tTOTAL\tfunctions\t1\t1\t100.0\t1.0\n"
    CHECK_SCENARIOS(
        {NEW_FILE, FUNCTION_GATE "in", UNSEEN},
        {NEW_FILE, "check --patch - --fail-under-branches 1 in", UNSEEN},
        {NEW_FILE, "check --patch - --fail-under-file-functions 1 in", UNSEEN},
        {NEW_FILE, "check --patch - --fail-under-functions lib/*=1 in", UNSEEN},
        {NEW_FILE, "check --patch - --max-uncovered 0 in", UNSEEN},
        {NEW_FILE, "check --patch - --require g in", UNSEEN},
        {NEW_FILE, "check --untested lib/* --fail-under-functions 1 in", UNSEEN},
        {NEW_FILE, FUNCTION_GATE "--fail-under-lines a.c=1 in", UNSEEN},
        {NEW_FILE, FUNCTION_GATE "--exclude lib/* in", GIVES(ONE_FUNCTION)},
        {NEW_FILE, FUNCTION_GATE "--fail-under-lines 50 in",
         GIVES_AND_SAYS(ONE_FUNCTION "pass\tTOTAL\tlines\t1\t2\t50.0\t50.0\n", "no test loaded")},
        {NEW_FILE, FUNCTION_GATE "--fail-under-lines lib/*=1 in",
         ONE_FUNCTION "fail\tlib/*\tlines\t0\t1\t0.0\t1.0\n", "no test loaded", COVTAB_GATE_FAILED},
        {NEW_FILE, "check --no-header --patch - --fail-under-functions a.c=1 in",
         GIVES_AND_SAYS("pass\ta.c\tfunctions\t1\t1\t100.0\t1.0\n", "no test loaded")},
        {{{"old", OWN_HEADER "g\t0\tlib/b.c\n"}, {"in", TWO_FUNCTIONS}, {"lib/b.c", CODE}},
         "check --untested lib/* --baseline old in",
         UNSEEN},
        {NEW_FILE, "diff --untested lib/* --fail-on-loss in in", UNSEEN},
        {{{"in", TWO_FUNCTIONS}, {"-", ADDS("web/a.c")}},
         FUNCTION_GATE "in",
         IS_REFUSED("no test loaded web/a.c, so")});
}

TEST(a_gate_refuses_inputs_that_measure_a_changed_file_past_its_end)
{
#define UP_TO(line) {"in", SECTION("a.c", "DA:1,1\nDA:" #line ",1\n") HIT("b.c")}
    CHECK_SCENARIOS(
        {{UP_TO(4), {"a.c", CODE}, {"-", ADDS("a.c")}},
         GATE "in",
         IS_REFUSED("a.c has 2 lines after the change, but the inputs measure its line 4")},
        {{UP_TO(4), {"a.c", CODE}, {"-", ADDS("a.c")}}, GATE "--exclude a.c in", IS_EMPTY},
        {{UP_TO(3), {"a.c", CODE}, {"-", ADDS("a.c")}}, GATE "in", IS_EMPTY},
        {{UP_TO(4), {"a.c", "not();\npatched();\n"}, {"-", ADDS("a.c")}}, GATE "in", IS_EMPTY},
        {{UP_TO(4), {"a.c", CODE}, {"b.c", CODE}, {"-", ADDS("b.c")}}, GATE "in", PASSES("1\t1")});
}

TEST(a_gate_does_not_pass_on_lines_that_the_patch_hides)
{
#define BINARY(path) "Binary files a/" path " and b/" path " differ\n"
#define COPY "diff --git a/a.c b/b.c\nsimilarity index 100%\ncopy from a.c\ncopy to b.c\n"
    CHECK_SCENARIOS(
        {{{"in", HIT("a.c")}, {"-", BINARY("a.c")}}, GATE "in", IS_REFUSED("git diff --text")},
        {{{"in", HIT("a.c")}, {"-", BINARY("b.c")}}, GATE "in", IS_REFUSED("git diff --text")},
        {{{"in", HIT("a.c")}, {"-", BINARY("b.c") BINARY("b.png")}},
         GATE "--exclude b.c in",
         IS_EMPTY},
        {{{"in", HIT("a.c")}, {"-", "Only in b: b.c\n"}}, GATE "in", IS_REFUSED("diff -ruN")},
        {{{"in", HIT("a.c")}, {"-", "Only in b: lib\n"}}, GATE "in", IS_REFUSED("diff -ruN")},
        {{{"in", HIT("a.c")}, {"-", "Only in b: notes.md\n"}}, GATE "in", IS_EMPTY},
        {{{"in", HIT("a.c")}, {"-", COPY}}, GATE "in", IS_REFUSED("--no-renames")},
        {{{"in", HIT("a.c")}, {"-", COPY}, {"b.c", "x\n}\n"}}, GATE "in", MISSES("b.c")});
}

TEST(without_a_checkout_a_file_is_the_only_source_that_ends_with_it)
{
    CHECK_SCENARIOS(
        {{{"in", HIT("/ci/src/a.c") HIT("/ci/mysrc/a.c")}, {"-", ADDS("src/a.c")}},
         GATE "--exact-paths in",
         PASSES("1\t1")},
        {{{"in", HIT("/ci/x/a.c") HIT("/ci/y/a.c")}, {"-", ADDS("a.c")}},
         GATE "--exact-paths in",
         IS_REFUSED("a.c could be /ci/x/a.c or /ci/y/a.c")},
        {{{"in", HIT("x/lib/a.c") HIT("y/lib/a.c")},
          {"a.c.gcov.html",
           LISTING("t", "a.c", LISTED(1, "lineCov", "5") LISTED(2, "lineCov", "5"))},
          {"-", ADDS("x/lib/a.c")}},
         GATE "in a.c.gcov.html",
         IS_REFUSED("genhtml has cut the path lib/a.c short")},
        {{{"in", HIT("/ci/x/a.c") HIT("/ci/y/a.c")}, {"-", ADDS("a.c")}},
         GATE "--exclude /ci/x/* in",
         PASSES("1\t1")},
        {{{"in", HIT("/ci/src/a.c") HIT("/ci/src/b.c")}, {"-", ADDS("b.c") ADDS("src/a.c")}},
         GATE "in",
         MISSES_HALF("no test loaded b.c")},
        {{{"in", HIT("src/a.c")}, {"-", ADDS("web/src/a.c")}},
         GATE "in",
         MISSES("no input has web/src/a.c, but one has src/a.c")},
        {{{"in", HIT("/b/foo-1/inc/a.h")}, {"-", ADDS("foo/inc/a.h")}},
         GATE "in",
         IS_REFUSED("but one has /b/foo-1/inc/a.h")},
        {{{"in", HIT("/b/foo-1/inc/a.h")}, {"-", ADDS("foo/inc/a.h")}},
         GATE "--exclude foo/* in",
         IS_EMPTY},
        {{{"in", HIT("/usr/include/time.h")}, {"-", ADDS("src/time.h")}}, GATE "in", IS_EMPTY});
}

TEST(java_and_go_paths_line_up_or_fail)
{
#define JACOCO                                                                                    \
    "<report name=\"r\"><package name=\"x\"><sourcefile name=\"A.java\"><line nr=\"2\" mi=\"0\" " \
    "ci=\"1\" mb=\"0\" cb=\"0\"/></sourcefile></package></report>"
#define PROFILE "mode: set\nexample.org/m/x/a.go:2.1,2.9 1 1\n"
    CHECK_SCENARIOS(
        {{{"in", JACOCO}, {"-", ADDS("src/main/java/x/A.java")}}, GATE "in", PASSES("1\t1")},
        {{{"in", JACOCO}, {"-", ADDS("src/y/A.java")}}, GATE "in", MISSES("src/y/A.java")},
        {{{"in", JACOCO}, {"-", ADDS("one/x/A.java") ADDS("two/x/A.java")}},
         GATE "in",
         IS_REFUSED("x/A.java could be one/x/A.java or two/x/A.java")},
        {{{"in", PROFILE}, {"-", ADDS("x/a.go")}}, GATE "in", PASSES("1\t1")},
        {{{"in", PROFILE}, {"-", ADDS("server/x/a.go")}}, GATE "in", MISSES("server/x/a.go")});
}

TEST(the_checkout_says_which_source_a_file_is)
{
    CHECK_SCENARIOS(
        {{{"in", HIT("lib/a.c")}, {"lib/a.c", CODE}, {"a.c", CODE}, {"-", ADDS("a.c")}},
         GATE "in",
         MISSES("no test loaded a.c")},
        {{{"in", HIT("lib/a.c")}, {"lib/a.c", CODE}, {"-", ADDS("a.c")}},
         GATE "in",
         PASSES("1\t1")},
        {{{"in", HIT("lib/a.c")}, {"lib/a.c", "other\ncode\n"}, {"-", ADDS("a.c")}},
         GATE "in",
         MISSES("no test loaded a.c")},
        {{{"in", HIT("x/a.c") HIT("y/a.c")}, {"x/a.c", CODE}, {"y/a.c", CODE}, {"-", ADDS("a.c")}},
         GATE "in",
         IS_REFUSED("a.c could be x/a.c or y/a.c")},
        {{{"in", HIT("/ci/lib/a.c")}, {"lib/a.c", CODE}, {"a.c", CODE}, {"-", ADDS("a.c")}},
         GATE "in",
         IS_REFUSED("/ci/lib/a.c could be a.c or lib/a.c")},
        {{{"in", HIT("a.c")}, {"web/a.c", CODE}, {"-", ADDS("web/a.c")}},
         GATE "--source-root web in",
         PASSES("1\t1")});
}

TEST(a_changed_file_that_no_input_has_counts_if_it_is_code)
{
#define OLD {"in", HIT("/ci/src/old.c") HIT("/ci/src/old.h") HIT("/ci/run")}
    CHECK_SCENARIOS(
        {{OLD, {"-", ADDS("src/latest.c")}}, GATE "in", MISSES("no test loaded src/latest.c")},
        {{OLD, {"-", ADDS("a.h") ADDS("a.md") ADDS("Makefile") ADDS("Tests/a.c") ADDS("a.spec.c")}},
         GATE "in",
         IS_EMPTY},
        {{OLD, {"-", "--- a/a.c\n+++ b/a.c\n@@ -1,0 +2,2 @@\n+\n+}\n"}}, GATE "in", IS_EMPTY},
        {{OLD, {"-", ADDS("src/a.h")}}, GATE "--untested *.h in", MISSES("src/a.h")},
        {{OLD, {"-", ADDS("src/a.c")}}, GATE "--include */src/* in", MISSES("src/a.c")},
        {{OLD, {"-", ADDS("src/a.c")}}, GATE "--include /ci/src/* in", MISSES("src/a.c")},
        {{OLD, {"src/old.c", CODE}, {"-", ADDS("lib/a.c")}},
         GATE "--include /ci/lib/* in",
         MISSES("lib/a.c")},
        {{OLD, {"src/old.c", CODE}, {"-", ADDS("lib/a.c")}},
         GATE "--exclude /ci/lib/* in",
         IS_EMPTY},
        {{OLD, {"-", ADDS("src/old.c")}}, GATE "--exclude /ci/src/old.c in", IS_EMPTY},
        {{OLD, {"-", ADDS("src/a.c")}}, GATE "--exclude-function none in", MISSES("src/a.c")});
}

TEST(untested_counts_the_files_of_the_checkout)
{
#define SUMMARY "summary --no-header --untested "
    CHECK_SCENARIOS(
        {{{"in", HIT("/ci/lib/a.c")},
          {"lib/a.c", CODE},
          {"lib/b.c", "x\r\n{\r\ny"},
          {"lib/c", "\n"}},
         SUMMARY "./lib/* in",
         GIVES_AND_SAYS(LINES("/ci/lib/a.c", "1\t2\t50.0") LINES("/ci/lib/b.c", "0\t2\t0.0")
                            LINES("TOTAL", "1\t4\t25.0"),
                        "no test loaded lib/b.c")},
        {{{"web/in", HIT("a.c")}, {"web/a.c", CODE}, {"web/b.c", CODE}},
         SUMMARY "b.c web/in",
         GIVES_AND_SAYS(LINES("a.c", "1\t2\t50.0") LINES("b.c", "0\t2\t0.0")
                            LINES("TOTAL", "1\t4\t25.0"),
                        "no test loaded web/b.c")},
        {{{"web/in", HIT("a.c")}, {"web/a.c", CODE}, {"a.c", "x"}},
         "check --no-header --fail-under-lines 1 --untested *.c web/in",
         GIVES_AND_SAYS("pass\tTOTAL\tlines\t1\t3\t33.3\t1.0\n", "no test loaded a.c")},
        {{{"in", HIT("a.c")}},
         SUMMARY "*.js in",
         GIVES_AND_SAYS(LINES("a.c", "1\t2\t50.0") LINES("TOTAL", "1\t2\t50.0"),
                        "matches no file")},
        {{{"in", HIT("a.c")},
          {"b.c", "\xff\xfe"
                  "x"}},
         SUMMARY "*.c in",
         IS_REFUSED("UTF-16")},
        {{{"old", HIT("a.c") HIT("b.c")}, {"in", HIT("a.c")}, {"a.c", CODE}, {"b.c", CODE}},
         "diff --no-header --by source --untested *.c old in",
         GIVES_AND_SAYS("b.c\tlines\t1\t2\t50.0\t0\t2\t0.0\nTOTAL\tlines\t2\t4\t50.0\t1\t4\t25.0\n",
                        "no test loaded b.c")});
}

RUN_TESTS(cmocka_unit_test(every_report_has_only_the_changed_lines),
          cmocka_unit_test(a_patch_in_utf16_is_read),
          cmocka_unit_test(a_gate_does_not_pass_on_what_has_no_lines),
          cmocka_unit_test(a_file_that_no_test_loaded_needs_a_gate_on_lines),
          cmocka_unit_test(a_gate_refuses_inputs_that_measure_a_changed_file_past_its_end),
          cmocka_unit_test(a_gate_does_not_pass_on_lines_that_the_patch_hides),
          cmocka_unit_test(without_a_checkout_a_file_is_the_only_source_that_ends_with_it),
          cmocka_unit_test(java_and_go_paths_line_up_or_fail),
          cmocka_unit_test(the_checkout_says_which_source_a_file_is),
          cmocka_unit_test(a_changed_file_that_no_input_has_counts_if_it_is_code),
          cmocka_unit_test(untested_counts_the_files_of_the_checkout))
