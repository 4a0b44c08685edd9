#include "read/records.h"

#define EXPORT(version, data) "{'data':[{" data "}],'version':'" #version ".0.1'}"
#define FILE_A(members) "'files':[{'filename':'a'," members "}]"
#define SEGMENTS(segments) EXPORT(2, FILE_A("'segments':[" segments "]"))
#define LINE_1 "'segments':[[1,1,2,true,true,false]]"
#define ONE_LINE FILE_A(LINE_1)
#define FUNCTIONS(version, functions) EXPORT(version, ONE_LINE ",'functions':[" functions "]")
#define INSTANCE(name, branches, regions)                                             \
    "{'branches':[" branches "],'count':2,'filenames':['a','b.h'],'name':'" name "'," \
    "'regions':[[1,1,9,2,2,0,0,0]" regions "]}"
#define F "FN:1,9,f FNDA:2,f DA:1,2 "

TEST(a_line_has_the_largest_count_that_runs_into_it_or_starts_on_it)
{
    enter_scratch_folder();
    CHECK_JSON_READINGS(
        {SEGMENTS("[1,9,5,true,true,false],[3,7,0,true,true,false],[5,2,5,true,false,false],"
                  "[5,9,7,true,true,false],[6,2,0,false,false,false],[9,1,1,true,true,false]"),
         HAS("SF:a DA:1,5 DA:2,5 DA:3,5 DA:4,0 DA:5,7 DA:6,7 DA:9,1 ")},
        {SEGMENTS("[1,9,0,true,true,false],[2,3,8,true,true,true],[2,9,0,false,false,false]"),
         HAS("SF:a DA:1,0 DA:2,0 ")},
        /* Lines 2 and 3 are under #if 0. */
        {SEGMENTS("[1,9,5,true,true,false],[2,1,0,false,true,false],[3,7,5,true,false,false],"
                  "[4,2,0,false,false,false]"),
         HAS("SF:a DA:1,5 DA:4,5 ")},
        {SEGMENTS("[1,9,5,1,1], [2, 2, 0, 0, 0, 0, 7, 7, {}]"), HAS("SF:a DA:1,5 DA:2,5 ")});
}

TEST(instances_share_their_branches_from_version_3)
{
#define TWO INSTANCE("f", "[2,5,2,9,1,0,0,0,4]", "") "," INSTANCE("g", "[2,5,2,9,0,1,0,0,4]", "")
    enter_scratch_folder();
    CHECK_JSON_READINGS(
        {FUNCTIONS(2, TWO), HAS("SF:a FN:1,9,f FN:1,9,g FNDA:2,f FNDA:2,g BRF:4 BRH:2 DA:1,2 ")},
        {FUNCTIONS(3, TWO), HAS("SF:a FN:1,9,f FN:1,9,g FNDA:2,f FNDA:2,g BRF:2 BRH:2 DA:1,2 ")});
}

TEST(a_branch_in_a_macro_lies_where_the_macro_is_used)
{
    struct buffer report = with_double_quotes(FUNCTIONS(
        3, INSTANCE("f", "[70,5,70,9,1,0,2,0,4],[70,5,70,9,0,0,3,0,4],[7,1,7,2,1,1,9,0,4]",
                    ",[60,8,60,9,2,1,3,1],[60,2,60,3,2,1,2,1],[4,3,4,8,2,0,1,1]")));
    struct trial run = {.standard_input = buffer_slice(&report)};
    run_covtab(&run, "merge --format lcov");
    assert_true(slice_contains(buffer_slice(&run.out), SLICE("\nBRDA:4,1,3,")));
    assert_true(slice_contains(buffer_slice(&run.out), SLICE("\nBRF:4\nBRH:1\n")));
    run_release(&run);
    buffer_release(&report);
}

TEST(the_branches_of_a_source_serve_only_without_functions)
{
#define BRANCHES                                                                           \
    FILE_A("'branches':[[2,5,2,9,1,0,0,0,4],[3,5,3,9,0,0,0,0,4]]," LINE_1 ",'expansions':" \
           "[{'branches':[[70,5,70,9,1,1,1,0,4]],'x':0,'source_region':[4,3,4,8,2,0,1,1]}]")
    enter_scratch_folder();
    CHECK_JSON_READINGS(
        {EXPORT(2, BRANCHES), "SF:a BRF:6 BRH:3 DA:1,2 ", "export without -skip-functions"},
        {EXPORT(2, BRANCHES ",'functions':[" INSTANCE("f", "", "") "]"), HAS("SF:a " F)},
        {EXPORT(2, "'functions':[" INSTANCE("f", "", "") "]," BRANCHES), HAS("SF:a " F)});
}

TEST(a_function_of_a_source_that_is_not_listed_is_left_out)
{
    enter_scratch_folder();
    CHECK_JSON_READINGS(
        {FUNCTIONS(2, INSTANCE("f", "", "") ",{'count':1,'filenames':['b'],'name':'g'}"),
         HAS("SF:a " F)});
}

TEST(an_export_that_lacks_a_part_is_refused)
{
    enter_scratch_folder();
    CHECK_JSON_READINGS(
        {EXPORT(2, FILE_A("'summary':{'lines':{}}")),
         FAILS("-summary-only leaves them out; write the report again with `llvm-cov export`")},
        {EXPORT(2, "'files':[{'segments':[]}]"), FAILS("lacks its filename")},
        {EXPORT(2, ONE_LINE "," ONE_LINE), FAILS("a is listed twice")},
        {EXPORT(2, "'totals':{'regions':{}}"), FAILS("lack their files")},
        {FUNCTIONS(2, "{'count':1,'filenames':[],'name':'f'}"), FAILS("a function lacks")},
        {SEGMENTS("[1,1,1,true]"), FAILS("fewer than 5 items")},
        {SEGMENTS("[1,1,1,yes,true]"), FAILS("true or false")},
        {SEGMENTS("[2,1,1,true,true],[1,1,1,true,true]"), FAILS("out of order")},
        {SEGMENTS("[1,1,1,true,true],[4000000000,1,0,false,false]"), FAILS("limit of a million")},
        {SEGMENTS("") "{'meta':{}}", FAILS("is not llvm-cov's")},
        {"warning: 1 functions have mismatched data\n" SEGMENTS(""), FAILS("standard error")});
}

RUN_TESTS(cmocka_unit_test(a_line_has_the_largest_count_that_runs_into_it_or_starts_on_it),
          cmocka_unit_test(instances_share_their_branches_from_version_3),
          cmocka_unit_test(a_branch_in_a_macro_lies_where_the_macro_is_used),
          cmocka_unit_test(the_branches_of_a_source_serve_only_without_functions),
          cmocka_unit_test(a_function_of_a_source_that_is_not_listed_is_left_out),
          cmocka_unit_test(an_export_that_lacks_a_part_is_refused))
