#include "read/records.h"

#define FILE_A(lines) "<file name='A' path='p/A'>" lines "</file>"
#define REPORT(lines) "<coverage><project><package>" FILE_A(lines) "</package></project></coverage>"
#define STATEMENT(line, count) "<line num='" #line "' type='stmt' count='" #count "'/>"
#define CONDITION(line, yes, no) \
    "<line num='" #line "' type='cond' truecount='" #yes "' falsecount='" #no "'/>"

TEST(a_line_is_a_statement_a_method_or_a_condition)
{
    enter_scratch_folder();
    CHECK_READINGS(
        {REPORT(STATEMENT(2, 0) STATEMENT(
             2, 3) "<line num='1' type='method' count='4' signature='f(int) : void'/>"),
         HAS("SF:p/A FN:1,f(int) FNDA:4,f(int) DA:2,3 ")},
        {REPORT(CONDITION(2, 9, 0) CONDITION(3, 0, 0) STATEMENT(2, 9) CONDITION(2, 4, 5)),
         HAS("SF:p/A BRF:6 BRH:3 DA:2,9 ")},
        {REPORT("<line num='2' type='cond' count='7' truecount='3' falsecount='2'/>"),
         HAS("SF:p/A BRF:5 BRH:3 DA:2,7 ")},
        {REPORT("<line num='1' type='method' count='4'/><line num='5' type='method' "
                "count='0'/>" STATEMENT(2, 4)),
         HAS("SF:p/A FN:1,(anonymous) FN:5,(anonymous) [2] FNDA:4,(anonymous) FNDA:0,(anonymous) "
             "[2] DA:2,4 ")},
        {REPORT(STATEMENT(2, NaN)), HAS("SF:p/A DA:2,0 ")},
        {"<coverage><testproject>" FILE_A(STATEMENT(1, 1)) "</testproject><project><file name='B'/>"
                                                           "</project></coverage>",
         HAS("SF:B ")});
}

TEST(a_report_that_does_not_say_which_lines_ran_is_refused)
{
    enter_scratch_folder();
    CHECK_READINGS({REPORT("<metrics statements='4'/>"), FAILS("totals alone")},
                   {REPORT("<line num='1' type='stmt'/>"), FAILS("has no count")},
                   {"<coverage><project><file/></project></coverage>", FAILS("has no name")});
}

RUN_TESTS(cmocka_unit_test(a_line_is_a_statement_a_method_or_a_condition),
          cmocka_unit_test(a_report_that_does_not_say_which_lines_ran_is_refused))
