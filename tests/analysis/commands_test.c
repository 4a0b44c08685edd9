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
         GIVES("pass\tTOTAL\tfunctions\t2\t3\t66.7\t66.7\n")},
        {AGAINST(SECTION("b.c", "BRDA:1,0,0,1\n"), ""), IS_REFUSED("no branches were measured")},
        {AGAINST("TN:\n", ""), IS_REFUSED("nothing was measured in the baseline")});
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
          cmocka_unit_test(a_diff_cannot_pass_on_a_report_without_functions))
