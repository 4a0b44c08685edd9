#include "support/scenario.h"

#define ON_ONE_LINE(first, second) "FN:1," first "a\nFN:1," second "b\nFN:12,c\n"
#define CALLS "FNDA:0,a\nFNDA:0,b\nFNDA:0,c\nFNF:3\nFNH:0\n"
#define WRITES(records) GIVES("TN:\n" SECTION("a.c", records "DA:1,0\nLF:1\nLH:0\n"))

TEST(functions_that_start_together_end_together)
{
    CHECK_SCENARIOS({{{"in", SECTION("a.c", ON_ONE_LINE("1,", "9,") "DA:1,0\n")}},
                     "merge --format lcov in",
                     WRITES(ON_ONE_LINE("9,", "9,") CALLS)});
}

#define DEFINED(name, line, end, hits)                                   \
    "{\"name\":\"" name "\",\"start_line\":" #line ",\"end_line\":" #end \
    ",\"execution_count\":" #hits "}"
#define TALLY(line, count) "{\"line_number\":" #line ",\"count\":" #count "}"

TEST(a_compilers_uncalled_function_ends_before_a_line_that_ran)
{
    CHECK_SCENARIOS(
        {{{"in",
           "{\"gcc_version\":\"12\",\"files\":[{\"file\":\"a.c\",\"functions\":"
           "[" DEFINED("caller", 1, 7, 1) "," DEFINED("lambda", 2, 4, 0) "," DEFINED(
               "idle", 5, 6,
               0) "],\"lines\":[" TALLY(2, 1) "," TALLY(3, 0) "," TALLY(4, 1) "," TALLY(7, 1) "]}]"
                                                                                              "}"}},
         "merge --no-markers --format lcov in",
         GIVES("TN:\n" SECTION("a.c", "FN:1,7,caller\nFN:2,3,lambda\nFN:5,6,idle\nFNDA:1,caller\n"
                                      "FNDA:0,lambda\nFNDA:0,idle\nFNF:3\nFNH:1\n"
                                      "DA:2,1\nDA:3,0\nDA:4,1\nDA:7,1\nLF:4\nLH:3\n"))});
}

TEST(a_tracefile_for_lcov_1_has_nothing_that_it_misreads)
{
    CHECK_SCENARIOS(
        {{{"in", SECTION("a.c", ON_ONE_LINE("1,", "9,") "DA:1,0\nBRDA:1,f0,4,1\nBRDA:1,e0,5,0\n"
                                                        "BRDA:1,U0,6,0\nBRDA:1,1,no,-\n"
                                                        "BRDA:1,1,yes,2\n")}},
         "merge --format lcov --lcov1 in",
         WRITES(ON_ONE_LINE("", "") CALLS "BRDA:1,0,4,1\nBRDA:1,0,5,0\nBRDA:1,1,0,-\n"
                                          "BRDA:1,1,1,2\nBRF:4\nBRH:2\n")});
}

RUN_TESTS(cmocka_unit_test(functions_that_start_together_end_together),
          cmocka_unit_test(a_compilers_uncalled_function_ends_before_a_line_that_ran),
          cmocka_unit_test(a_tracefile_for_lcov_1_has_nothing_that_it_misreads))
