/* What gcov itself writes: its JSON and its text. */
#include "read/records.h"

#define DOCUMENT(files) "{\"gcc_version\":\"12\",\"data_file\":\"a\",\"files\":[" files "]}\n"
#define IN_A(functions, lines) \
    DOCUMENT("{\"file\":\"a.c\",\"functions\":[" functions "],\"lines\":[" lines "]}")
#define TALLY(line, count, more) "{\"line_number\":" #line ",\"count\":" #count more "}"
#define BRANCHES(first, second) \
    ",\"branches\":[{\"count\":" #first "},{\"throw\":true,\"count\":" #second "}]"

TEST(tallies_of_json_add_up_by_position)
{
    enter_scratch_folder();
    CHECK_READINGS({IN_A("{\"execution_count\":2,\"end_line\":3,\"start_line\":1,\"name\":\"f\"}",
                         TALLY(2, 1, BRANCHES(1, 0)) "," TALLY(2, 4, BRANCHES(0, 4))),
                    HAS("SF:a.c FN:1,3,f FNDA:2,f BRF:2 BRH:2 DA:2,5 ")},
                   {IN_A("", TALLY(1, 1, "")) IN_A("", TALLY(1, 2, "")), HAS("SF:a.c DA:1,3 ")},
                   {"{\"gcc_version\":\"9\",\"files\":[{\"lines\":[" TALLY(
                        1, 1, "") "],\"file\":\"../a.c\"}],\"current_working_directory\":\"/w/b\"}",
                    HAS("SF:/w/a.c DA:1,1 ")});
}

TEST(json_that_lacks_a_member_is_refused)
{
    enter_scratch_folder();
    CHECK_READINGS(
        {IN_A("{\"name\":\"f\"}", ""), FAILS("a function lacks its name or its execution_count")},
        {IN_A("", "{\"count\":1}"), FAILS("a line lacks its line_number or its count")},
        {IN_A("", TALLY(1, 1, ",\"branches\":[{}]")), FAILS("a branch lacks its count")},
        {IN_A("", TALLY(1, 1, ",\"conditions\":[{\"count\":130}]")), FAILS("than the 64 terms")},
        {DOCUMENT("{\"lines\":[]}"), FAILS("a source lacks its name or its lines")},
        {IN_A("", "") "{}", FAILS("the document that ends here is not gcov's")},
        {"{\"gcc_version\":\"12\",\"data_file\":\"a\",\"files\":[", FAILS("cut short")});
}

#define SOURCE "        -:    0:Source:a.c\n        -:    0:Runs:1\n"
#define RULE "------------------\n"
#define ROW(count, line) "    " count ":    " #line ":code: more\n"
#define CALLED(name, hits) "function " name " called " #hits " returned 100% blocks executed 80%\n"
#define MEMBER(name, hits, branches) RULE name ":\n" CALLED(name, hits) ROW(#hits, 1) branches

TEST(a_listing_gives_its_sums_and_every_branch)
{
    enter_scratch_folder();
    CHECK_READINGS(
        {SOURCE CALLED("f", 2) ROW("2", 1) ROW("-", 2) ROW("3*", 3) ROW("#####", 4) ROW("=====", 5),
         HAS("SF:a.c FN:1,f FNDA:2,f DA:1,2 DA:3,3 DA:4,0 DA:5,0 ")},
        {SOURCE ROW("3", 1) MEMBER("f", 1, "branch  0 taken 1\nbranch  1 taken 0\n")
             MEMBER("g", 2, "call    0 returned 2\nbranch  1 never executed\nbranch  2 taken 2\n")
                 RULE ROW("1", 2),
         HAS("SF:a.c FN:1,f FN:1,g FNDA:1,f FNDA:2,g BRF:2 BRH:2 DA:1,3 DA:2,1 ")},
        {"\n" SOURCE ROW("1", 1) "        1:    1-block  0\n \r\n" SOURCE ROW("2", 1),
         HAS("SF:a.c DA:1,3 ")},
        {SOURCE ROW("9", 1) "branch  0 taken 1%\nbranch  1 taken 0%\n",
         "SF:a.c BRF:2 BRH:1 DA:1,9 ", "its branches have percentages"},
        {SOURCE ROW("1", 1) "        -:    0:Source:b.c\n", "SF:a.c DA:1,1 SF:b.c ",
         "gcov did not find b.c, so its coverage is unknown"});
}

#define NO_SUCH_ROW FAILS("error: gcov writes no such row; run `gcov -b -c` again")

TEST(a_broken_listing_is_refused)
{
    enter_scratch_folder();
    CHECK_READINGS({SOURCE ROW("1.2k", 1), NO_SUCH_ROW}, {SOURCE "what\n", NO_SUCH_ROW},
                   {SOURCE "        -:    0:Source:\n", NO_SUCH_ROW},
                   {"        -:    0:Colorization: on\n" ROW("1", 1), NO_SUCH_ROW},
                   {SOURCE "function  called 1\n", NO_SUCH_ROW},
                   {SOURCE "branch  0 taken 1\n", NO_SUCH_ROW},
                   {SOURCE ROW("1", 1) "condition outcomes covered 1/130\n", NO_SUCH_ROW},
                   {SOURCE ROW("1", 1) "condition  0 not covered (true)\n", NO_SUCH_ROW},
                   {SOURCE CALLED("f", 1), FAILS("the listing stops inside a function")},
                   {SOURCE "        1:    1:co", FAILS("in:3: error: the last row has no end")});
}

TEST(other_output_of_gcov_names_the_way_out)
{
    CHECK_SCENARIOS(
        {{{"a.gcov", "Function 'f'\nLines executed:100.00% of 1\n\n" SOURCE ROW("1", 1)}},
         "summary .",
         IS_REFUSED("other text precedes the listing")},
        {{{"a.gcov", "file:a.c\nlcount:1,1\n"}},
         "summary .",
         IS_REFUSED("old intermediate format is not read; run `gcov -b -c`")});
}

RUN_TESTS(cmocka_unit_test(tallies_of_json_add_up_by_position),
          cmocka_unit_test(json_that_lacks_a_member_is_refused),
          cmocka_unit_test(a_listing_gives_its_sums_and_every_branch),
          cmocka_unit_test(a_broken_listing_is_refused),
          cmocka_unit_test(other_output_of_gcov_names_the_way_out))
