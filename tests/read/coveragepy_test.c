#include "read/records.h"

#define REPORT(members) "{'meta':{'branch_coverage':true},'files':{'a':{" members "}}}"
#define LINES "'executed_lines':[1],'missing_lines':[2]"
#define WITH(members) REPORT(LINES "," members)
#define REGION(name, lines, statements, covered, more)                                      \
    "'" name "':{'executed_lines':[" lines "],'summary':{'num_statements':" #statements "," \
    "'covered_lines':" #covered ",'percent_covered':33.3}" more "}"
#define DA "DA:1,1 DA:2,0 "

TEST(a_line_ran_or_did_not_unless_it_is_excluded)
{
    enter_scratch_folder();
    CHECK_JSON_READINGS(
        {REPORT(
             "'excluded_lines':[4,3],'executed_lines':[0,3,1],'missing_lines':[2],'contexts':{}"),
         HAS("SF:a " DA)},
        {WITH("'summary':{'covered_lines':0}"), "SF:a " DA, "docstrings"});
}

TEST(a_function_with_statements_is_hit_if_one_of_them_ran)
{
    enter_scratch_folder();
    CHECK_JSON_READINGS(
        {WITH("'functions':{" REGION("A.f", "4,5", 2, 1, ",'start_line':3,'x':0") "}"),
         HAS("SF:a FN:3,5,A.f FNDA:1,A.f " DA)},
        {WITH("'functions':{" REGION("f", "5,4", 2, 0, "") "," REGION("", "1", 1, 1, "") "}"),
         HAS("SF:a FN:4,5,f FNDA:0,f " DA)},
        {WITH("'functions':{" REGION("f", "", 0, 0, "") "}"), HAS("SF:a " DA)});
}

TEST(a_branch_has_the_name_that_coverage_lcov_gives_it)
{
#define FUNCTIONS "'functions':{" REGION("A.f", "6,7", 2, 2, ",'start_line':5") "}"
#define CLASSES "'classes':{" REGION("A", "", 0, 0, ",'start_line':3") "}"
    struct buffer report = with_double_quotes(
        WITH("'executed_branches':[[6,7],[9,-1]],'missing_branches':[[6,-5],[4,-3]]," FUNCTIONS
             "," CLASSES));
    struct trial run = {.standard_input = buffer_slice(&report)};
    run_covtab(&run, "merge --format lcov");
    static const char *const branches[] = {
        "BRDA:4,0,exit class 'A',-\n", "BRDA:6,0,jump to line 7,1\n",
        "BRDA:6,0,return from function 'f',0\n", "BRDA:9,0,exit the module,1\n"};
    EACH (branch, branches)
        assert_true(slice_contains(buffer_slice(&run.out), slice_from(*branch)));
    run_release(&run);
    buffer_release(&report);
}

TEST(each_scope_that_a_line_leaves_is_a_branch)
{
#define EXITS "'executed_branches':[[6,-1]],'missing_branches':[[6,-6],[6,-5],[6,7],[6,6]]"
    enter_scratch_folder();
    CHECK_JSON_READINGS({WITH(EXITS), HAS("SF:a BRF:4 BRH:1 " DA)},
                        {WITH(EXITS ",'functions':{" REGION("f", "6", 1, 0, "") "}"),
                         HAS("SF:a FN:6,6,f FNDA:0,f BRF:4 BRH:1 " DA)});
}

TEST(a_report_with_no_jumps_or_too_many_has_only_the_totals_of_its_branches)
{
#define SUMMARY "'summary':{'num_branches':4,'covered_branches':3}"
    static const char *const texts[] = {
        WITH(SUMMARY), WITH(SUMMARY ",'executed_branches':[[1,2],[1,3],[1,4],[1,5],[1,-1]]")};
    EACH (text, texts) {
        struct buffer report = with_double_quotes(*text);
        struct trial run = {.standard_input = buffer_slice(&report)};
        run_covtab(&run, "summary");
        assert_true(slice_contains(buffer_slice(&run.out), SLICE("\t3\t4\t75.0")));
        run_release(&run);
        buffer_release(&report);
    }
}

TEST(a_report_that_lacks_a_part_is_refused)
{
    enter_scratch_folder();
    CHECK_JSON_READINGS({REPORT("'summary':{}"), FAILS("lacks its executed_lines")},
                        {WITH("'missing_branches':[[1]]"), FAILS("not a line and its target")},
                        {"{'meta':{'branch_coverage':true}}", FAILS("is not coverage.py's")});
}

RUN_TESTS(cmocka_unit_test(each_scope_that_a_line_leaves_is_a_branch),
          cmocka_unit_test(a_line_ran_or_did_not_unless_it_is_excluded),
          cmocka_unit_test(a_function_with_statements_is_hit_if_one_of_them_ran),
          cmocka_unit_test(a_branch_has_the_name_that_coverage_lcov_gives_it),
          cmocka_unit_test(a_report_with_no_jumps_or_too_many_has_only_the_totals_of_its_branches),
          cmocka_unit_test(a_report_that_lacks_a_part_is_refused))
