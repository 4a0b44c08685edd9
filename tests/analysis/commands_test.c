#include "support/scenario.h"

#define NO_MORE "\t\t\t\t\t\t\n"
#define A_C \
    SECTION("src/a.c", FUNCTION(2, 1, "ns::f()") FUNCTION(7, 0, "g") "DA:2,1\nDA:3,1\nDA:7,0\n")
#define B_C SECTION("b.c", FUNCTION(1, 4, "h") "DA:1,4\n")
#define FAILS(out, message) (out), (message), COVTAB_GATE_FAILED
#define CHECK(gates) {{"in", A_C B_C}}, "check --no-header " gates " in"

TEST(a_summary_groups_by_folder_scope_or_input)
{
#define TOTAL "TOTAL\t2\t3\t66.7\t3\t4\t75.0" NO_MORE
    CHECK_SCENARIOS(
        {{{"in", A_C B_C}},
         "summary --no-header --by dir in",
         GIVES(".\t1\t1\t100.0\t1\t1\t100.0" NO_MORE "src\t1\t2\t50.0\t2\t3\t66.7" NO_MORE TOTAL)},
        {{{"in", A_C B_C}},
         "summary --no-header --by scope in",
         GIVES("(global)\t1\t2\t50.0\t\t\t" NO_MORE "ns\t1\t1\t100.0\t\t\t" NO_MORE TOTAL)},
        {{{"in", A_C B_C}},
         "summary --no-header --sort percent --top 1 in",
         GIVES("src/a.c\t1\t2\t50.0\t2\t3\t66.7" NO_MORE TOTAL)},
        {{{"a", A_C A_C}, {"d/1", B_C}, {"d/2", B_C}},
         "summary --no-header -j1 --by input a d",
         GIVES("a\t1\t2\t50.0\t2\t3\t66.7" NO_MORE "d\t1\t1\t100.0\t1\t1\t100.0" NO_MORE TOTAL)},
        {{{"a", TAB_HEADING "_Z1fIiEvv\t0\n_Z1fIcEvv\t1\ng\t1\n"}},
         "summary --no-header --by input --fold --exclude-function g a",
         GIVES("a\t1\t1\t100.0\t\t\t" NO_MORE "TOTAL\t1\t1\t100.0\t\t\t" NO_MORE)});
}

TEST(a_table_leaves_lines_unknown_unless_its_source_is_left_out)
{
#define MIXED                             \
    {                                     \
        {"a", B_C},                       \
        {                                 \
            "b", OWN_HEADER "x\t0\tx.c\n" \
        }                                 \
    }
    CHECK_SCENARIOS(
        {MIXED, "check --fail-under-lines 1 a b", IS_REFUSED("the lines of x.c are not known")},
        {MIXED, "check --fail-under-file-lines 1 a b", IS_REFUSED("not known")},
        {MIXED, "check --no-header --fail-under-lines 1 --exclude ./x.c a b",
         GIVES("pass\tTOTAL\tlines\t1\t1\t100.0\t1.0\n")},
        {MIXED, "check --no-header --fail-under-lines 1 --exclude-function x a b",
         GIVES("pass\tTOTAL\tlines\t1\t1\t100.0\t1.0\n")},
        {MIXED, "check --fail-under-functions 0 --exclude * a b",
         IS_REFUSED("no functions were measured")});
}

TEST(a_failed_gate_shows_its_shortfall_and_what_would_pass)
{
    CHECK_SCENARIOS(
        {CHECK("--fail-under-functions 66.7"),
         FAILS("fail\tTOTAL\tfunctions\t2\t3\t66.67\t66.70\n", "1 more function would pass")},
        {CHECK("--fail-under-lines 75"), GIVES("pass\tTOTAL\tlines\t3\t4\t75.0\t75.0\n")},
        {CHECK("--max-uncovered 1"), GIVES("pass\tTOTAL\tfunctions\t2\t3\t66.7\t66.7\n")},
        {CHECK("--max-uncovered 0"),
         FAILS("fail\tTOTAL\tfunctions\t2\t3\t66.7\t100.0\n", "--max-uncovered 0 fails")},
        {CHECK("--require none"),
         FAILS("fail\tTOTAL\tfunctions\t0\t0\t\t100.0\n", "no function has such a name")},
        {CHECK("--fail-under-file-lines 70"),
         FAILS("fail\tTOTAL\tlines\t2\t3\t66.7\t70.0\nfail\tsrc/a.c\tlines\t2\t3\t66.7\t70.0\n",
               "1 file is under it")},
        {CHECK("--fail-under-branches 0"), IS_REFUSED("no branches were measured")});
}

TEST(a_baseline_holds_each_metric_that_it_measured)
{
#define AGAINST(baseline, options) \
    {{"in", A_C B_C}, {"old", (baseline)}}, "check --no-header --baseline old " options " in"
    CHECK_SCENARIOS(
        {AGAINST(B_C, "--tolerance 25"),
         FAILS("fail\tTOTAL\tfunctions\t2\t3\t66.7\t75.0\npass\tTOTAL\tlines\t3\t4\t75.0\t75.0\n",
               "--baseline (functions) fails")},
        {AGAINST(OWN_HEADER "h\t1\tb.c\n", "--tolerance 33.333333333333334"),
         GIVES_AND_SAYS("pass\tTOTAL\tfunctions\t2\t3\t66.7\t66.7\n", "the baseline has no lines")},
        {AGAINST(SECTION("b.c", "BRDA:1,0,0,1\n"), ""), IS_REFUSED("no branches were measured")},
        {AGAINST("TN:\n", ""), IS_REFUSED("nothing was measured in the baseline")});
}

TEST(a_baseline_is_held_whole_or_refused)
{
    CHECK_SCENARIOS(
        {{{"in", A_C B_C}, {"old/1", B_C}, {"old/2", OWN_HEADER "g\t0\tsrc/a.c\n"}},
         "check --baseline old in",
         IS_REFUSED("the lines of src/a.c are not known in the baseline")},
        {{{"in", SECTION("a.c", "MCDC:1,1,t,0,0,x\n")},
          {"old", SECTION("a.c", "MCDC:1,1,t,1,0,x\n")}},
         "check --no-header --baseline old in",
         FAILS("fail\tTOTAL\tmcdc\t0\t1\t0.0\t100.0\n", "1 more condition would pass")});
}

TEST(a_failed_baseline_names_the_sources_that_fell_most)
{
#define LINES(path, first, second) SECTION(path, "DA:1," #first "\nDA:2," #second "\n")
#define FELL(old, new) {{"old", (old)}, {"new", (new)}}, "check --no-header --baseline old new"
    CHECK_SCENARIOS({FELL(LINES("a", 1, 1) LINES("b", 1, 1) LINES("c", 1, 1) LINES("d", 1, 1),
                          LINES("a", 1, 0) LINES("b", 1, 0) LINES("c", 1, 0) LINES("d", 0, 0)),
                     FAILS("fail\tTOTAL\tlines\t3\t8\t37.5\t100.0\n",
                           "fell most: d (2 more missed), a (1 more missed), b (1 more missed)\n")},
                    {FELL(LINES("a", 1, 0) LINES("b", 1, 1), LINES("a", 1, 0)),
                     FAILS("fail\tTOTAL\tlines\t1\t2\t50.0\t75.0\n",
                           "the baseline has 75.0%; fell most: b (2 fewer hit)\n")});
}

TEST(a_gate_with_a_glob_holds_those_sources_together)
{
    CHECK_SCENARIOS(
        {CHECK("--fail-under-lines src/*=70 --fail-under-lines *.c=75 --fail-under-lines 1"),
         FAILS("pass\tTOTAL\tlines\t3\t4\t75.0\t1.0\nfail\tsrc/*\tlines\t2\t3\t66.7\t70.0\n"
               "pass\t*.c\tlines\t3\t4\t75.0\t75.0\n",
               "--fail-under-lines 'src/*=70' fails: 2 of 3 lines hit")},
        {{{"in", SECTION("/ci/app/src/a.c", "DA:1,1\n")}, {"src/a.c", "a\n"}},
         "check --no-header --fail-under-lines src/*=100 in",
         GIVES("pass\tsrc/*\tlines\t1\t1\t100.0\t100.0\n")},
        {CHECK("--fail-under-lines lib/*=0"), IS_REFUSED("no source matches")},
        {CHECK("--fail-under-lines src/*=0 --exclude src/a.c"), IS_REFUSED("no source matches")},
        {CHECK("--fail-under-branches src/*=0"), IS_REFUSED("no branches were measured")},
        {MIXED, "check --fail-under-lines *=0 a b", IS_REFUSED("the lines of x.c are not known")},
        {MIXED, "check --no-header --fail-under-lines b.c=100 a b",
         GIVES("pass\tb.c\tlines\t1\t1\t100.0\t100.0\n")});
}

TEST(a_summary_ranks_by_lines_if_every_source_has_them)
{
#define RANKED                                     \
    SECTION("f.c", FUNCTION(1, 0, "f") "DA:1,0\n") \
    SECTION("l.c", FUNCTION(1, 1, "l") "DA:2,0\nDA:3,0\n")
#define RANK "summary --no-header --top 1 --sort missed "
#define RANKED_TOTAL "TOTAL\t1\t2\t50.0\t0\t3\t0.0" NO_MORE
#define F_FIRST "f.c\t0\t1\t0.0\t0\t1\t0.0" NO_MORE
    CHECK_SCENARIOS(
        {{{"in", RANKED}}, RANK "in", GIVES("l.c\t1\t1\t100.0\t0\t2\t0.0" NO_MORE RANKED_TOTAL)},
        {{{"in", RANKED}}, RANK "--metric functions in", GIVES(F_FIRST RANKED_TOTAL)},
        {{{"in", RANKED}},
         RANK "--metric branches in",
         GIVES_AND_SAYS(F_FIRST RANKED_TOTAL, "no row has branches")},
        {{{"in", RANKED}, {"table", OWN_HEADER "x\t1\tx.c\n"}},
         RANK "in table",
         GIVES(F_FIRST "TOTAL\t2\t3\t66.7\t\t\t" NO_MORE)});
}

TEST(a_missed_range_ends_only_at_a_line_that_was_hit)
{
    CHECK_SCENARIOS(
        {{{"in", SECTION("a.c", "DA:1,0\nDA:2,1\nDA:3,1\nDA:4,0\nDA:9,0\nDA:10,1\nDA:12,0\n")}},
         "summary --no-header --missing in",
         GIVES("a.c\t\t\t\t3\t7\t42.9\t\t\t\t\t\t\t1,4-9,12\nTOTAL\t\t\t\t3\t7\t42.9\t" NO_MORE)},
        {{{"in", B_C}},
         "summary --missing --by dir in",
         "",
         "needs --by source",
         COVTAB_ERROR_USAGE});
}

TEST(a_diff_by_source_starts_with_the_most_newly_missed)
{
#define BY_SOURCE(old, new, options) \
    {{"old", (old)}, {"new", (new)}}, "diff --no-header --by source " options " old new"
    CHECK_SCENARIOS(
        {BY_SOURCE(LINES("a", 0, 0) LINES("b", 1, 1) LINES("c", 1, 1) LINES("gone", 1, 1),
                   LINES("a", 1, 0) LINES("b", 7, 7) LINES("c", 0, 0) LINES("new", 1, 0), ""),
         GIVES("c\tlines\t2\t2\t100.0\t0\t2\t0.0\nnew\tlines\t\t\t\t1\t2\t50.0\n"
               "gone\tlines\t2\t2\t100.0\t\t\t\na\tlines\t0\t2\t0.0\t1\t2\t50.0\n"
               "TOTAL\tlines\t6\t8\t75.0\t4\t8\t50.0\n")},
        {BY_SOURCE(LINES("a", 1, 0), LINES("a", 0, 1), "--all"),
         GIVES("a\tlines\t1\t2\t50.0\t1\t2\t50.0\nTOTAL\tlines\t1\t2\t50.0\t1\t2\t50.0\n")},
        {BY_SOURCE(B_C, SECTION("b.c", FUNCTION(1, 0, "h") "DA:1,0\n"), "--fail-on-loss"),
         FAILS("b.c\tfunctions\t1\t1\t100.0\t0\t1\t0.0\nb.c\tlines\t1\t1\t100.0\t0\t1\t0.0\n"
               "TOTAL\tfunctions\t1\t1\t100.0\t0\t1\t0.0\nTOTAL\tlines\t1\t1\t100.0\t0\t1\t0.0\n",
               "1 function was lost")});
}

TEST(a_gate_on_functions_names_the_inputs_that_have_none)
{
#define B_PASSES "pass\tTOTAL\tfunctions\t1\t1\t100.0\t100.0\n"
    CHECK_SCENARIOS({{{"a", B_C}, {"go", LINES("x.go", 0, 0)}},
                     "check --no-header --max-uncovered 0 a go",
                     GIVES_AND_SAYS(B_PASSES, "note: go has no functions")},
                    {{{"a", B_C}, {"go", LINES("x.go", 0, 0)}},
                     "check --no-header --max-uncovered 0 a go go go go",
                     GIVES_AND_SAYS(B_PASSES, "note: go, go, go and 1 more have no functions")},
                    {{{"a", B_C}, {"go", LINES("x.go", 0, 0)}},
                     "check --no-header --max-uncovered 0 --exclude *.go a go",
                     GIVES(B_PASSES)});
}

TEST(functions_that_are_only_counted_serve_only_gates_on_totals)
{
#define COUNTED SECTION("bun.ts", "FNF:8\nFNH:1\nDA:1,1\n")
#define WITH_COUNTED(command_line) {{"a", B_C}, {"bun", COUNTED}}, command_line
    CHECK_SCENARIOS(
        {WITH_COUNTED("check --no-header --max-uncovered 6 a bun"),
         FAILS("fail\tTOTAL\tfunctions\t2\t9\t22.2\t33.3\n", "1 more function would pass")},
        {WITH_COUNTED("check --fail-under-functions 1 a bun bun"),
         IS_REFUSED("functions of bun.ts are not known")},
        {{{"a", SECTION("bun.ts", FUNCTION(1, 1, "f"))}, {"bun", COUNTED}},
         "check --fail-under-functions 1 a bun",
         IS_REFUSED("functions of bun.ts are not known")},
        {WITH_COUNTED("check --require h a bun"), IS_REFUSED("bun.ts are counted but not named")},
        {WITH_COUNTED("diff --fail-on-loss a ."), IS_REFUSED("bun.ts are counted but not named")},
        {WITH_COUNTED("diff --fail-on-loss bun a"),
         IS_REFUSED("counted in the baseline but not named")},
        {WITH_COUNTED("merge --format table --no-header a bun"),
         GIVES("   4  h         b.c\n\n1 of 1 named functions called (100.0%), 4 hits in all\n")},
        {WITH_COUNTED("summary --no-header --by input a bun"),
         GIVES("a\t1\t1\t100.0\t1\t1\t100.0" NO_MORE "bun\t1\t8\t12.5\t1\t1\t100.0" NO_MORE
               "TOTAL\t2\t9\t22.2\t2\t2\t100.0" NO_MORE)});
}

TEST(numbered_functions_lose_only_if_more_are_uncalled)
{
#define TWO(path, first, second) \
    SECTION(path, FUNCTION(1, first, "(anonymous_0)") FUNCTION(5, second, "(anonymous_1)"))
#define THREE(first, second, third)                                                          \
    SECTION("a.js", FUNCTION(1, first, "(anonymous_0)") FUNCTION(3, second, "(anonymous_1)") \
                        FUNCTION(7, third, "(anonymous_2)"))
#define CHANGE(old, new) {{"old", (old)}, {"new", (new)}}, "diff --no-header --fail-on-loss old new"
    CHECK_SCENARIOS(
        {CHANGE(TWO("a.js", 1, 0), THREE(1, 3, 0)), GIVES("")},
        {CHANGE(THREE(1, 3, 0), TWO("a.js", 1, 0)), GIVES("")},
        {CHANGE(TWO("a.js", 1, 0), THREE(0, 3, 0)),
         FAILS("lost\t(anonymous_0)\t1\t0\ta.js\n", "1 function was lost")},
        {CHANGE(TWO("a.js", 1, 1) TWO("b.js", 1, 0), TWO("a.js", 1, 0) TWO("b.js", 1, 1)),
         FAILS("lost\t(anonymous_1)\t1\t0\ta.js\ngained\t(anonymous_1)\t0\t1\tb.js\n",
               "1 function was lost")});
}

TEST(a_diff_cannot_pass_on_a_report_without_functions)
{
    CHECK_SCENARIOS({{{"a", A_C}, {"b", SECTION("src/a.c", "")}},
                     "diff --fail-on-loss a b",
                     IS_REFUSED("the new report has none")},
                    {{{"a", SECTION("b.c", FUNCTION(30, 1, "h"))}, {"b", B_C}},
                     "diff --no-header --all --fail-on-loss a b",
                     GIVES("changed\th\t1\t4\tb.c\n")});
}

RUN_TESTS(cmocka_unit_test(a_summary_groups_by_folder_scope_or_input),
          cmocka_unit_test(a_table_leaves_lines_unknown_unless_its_source_is_left_out),
          cmocka_unit_test(a_failed_gate_shows_its_shortfall_and_what_would_pass),
          cmocka_unit_test(a_baseline_holds_each_metric_that_it_measured),
          cmocka_unit_test(a_baseline_is_held_whole_or_refused),
          cmocka_unit_test(a_failed_baseline_names_the_sources_that_fell_most),
          cmocka_unit_test(a_gate_with_a_glob_holds_those_sources_together),
          cmocka_unit_test(a_summary_ranks_by_lines_if_every_source_has_them),
          cmocka_unit_test(a_missed_range_ends_only_at_a_line_that_was_hit),
          cmocka_unit_test(a_diff_by_source_starts_with_the_most_newly_missed),
          cmocka_unit_test(a_gate_on_functions_names_the_inputs_that_have_none),
          cmocka_unit_test(functions_that_are_only_counted_serve_only_gates_on_totals),
          cmocka_unit_test(numbered_functions_lose_only_if_more_are_uncalled),
          cmocka_unit_test(a_diff_cannot_pass_on_a_report_without_functions))
