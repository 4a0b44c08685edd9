#include "read/records.h"

#define REPORT(body) "<report name='r'>" body "</report>"
#define PACKAGE(body) "<package name='p/q'>" body "</package>"
#define GROUP(name, body) "<group name='" name "'>" body "</group>"
#define FILE_A(lines) "<sourcefile name='A.java'>" lines "</sourcefile>"
#define LINE(number, run) "<line nr=\"" #number "\" mi=\"1\" ci=\"" #run "\" mb=\"0\" cb=\"0\"/>"
#define METHOD(attributes) \
    "<method " attributes "><counter covered='1' missed='0' type='METHOD'/></method>"
#define CLASS(methods) "<class name='p/q/A$B'>" methods "</class>"

TEST(a_line_ran_if_any_of_its_instructions_did)
{
    enter_scratch_folder();
    CHECK_READINGS(
        {REPORT(PACKAGE(FILE_A(LINE(1, 12) LINE(2, 0) "<line cb='1' mb='2' ci='7' nr='3'/>"))),
         HAS("SF:p/q/A.java BRF:3 BRH:1 DA:1,1 DA:2,0 DA:3,1 ")},
        {REPORT("<package name=''>" FILE_A("") "</package>"), HAS("SF:A.java ")});
}

TEST(a_method_is_named_by_its_class_and_parameters)
{
    enter_scratch_folder();
    CHECK_READINGS(
        {REPORT(PACKAGE(CLASS(METHOD("name='&lt;init&gt;' desc='(BCDFJSZ[Lp/C;)V' line='1'"))
                            FILE_A(LINE(1, 1)))),
         HAS("SF:p/q/A.java FN:1,p.q.A$B.<init>(byte, char, double, float, long, short, boolean, "
             "p.C[]) FNDA:1,p.q.A$B.<init>(byte, char, double, float, long, short, boolean, p.C[]) "
             "DA:1,1 ")},
        {REPORT(PACKAGE(CLASS(METHOD("name='f' desc='(Lp)' line='1'") "<method name='abstract'/>")
                            FILE_A(LINE(1, 1)))),
         HAS("SF:p/q/A.java FN:1,p.q.A$B.f(Lp) FNDA:1,p.q.A$B.f(Lp) DA:1,1 ")});
}

TEST(modules_keep_their_files_of_one_name_apart)
{
    enter_scratch_folder();
    write_file("a/src/main/java/p/q/A.java", SLICE(""));
    CHECK_READINGS({REPORT(GROUP("a", PACKAGE(FILE_A(LINE(1, 1))))), HAS("SF:p/q/A.java DA:1,1 ")},
                   {REPORT(GROUP("a", PACKAGE(FILE_A(LINE(1, 1))))
                               GROUP("b", GROUP("c", PACKAGE(FILE_A(LINE(1, 0)))))),
                    HAS("SF:a/src/main/java/p/q/A.java DA:1,1 SF:b/c/p/q/A.java DA:1,0 ")});
}

TEST(no_gate_on_lines_passes_classes_without_debug_information)
{
    CHECK_SCENARIOS({{{"in", REPORT(PACKAGE(CLASS(METHOD("name='f' desc='()V' line='1'"))))},
                      {"other", SECTION("b.c", "DA:1,1\n")}},
                     "check --fail-under-lines 1 in other",
                     IS_REFUSED("p/q/A.java")});
}

TEST(a_report_that_does_not_say_which_lines_ran_is_refused)
{
    enter_scratch_folder();
    CHECK_READINGS({REPORT("<counter type='LINE' missed='0' covered='5'/>"), FAILS("totals alone")},
                   {REPORT(PACKAGE(FILE_A("<line nr='1'/>"))), FAILS("gcovr --lcov")},
                   {REPORT(PACKAGE("<sourcefile/>")), FAILS("no name")},
                   {REPORT(PACKAGE(FILE_A("<line nr=\"1\" mi=\"1\" ci=\"1\" mb=\"999999999\" "
                                          "cb=\"0\"/>"))),
                    FAILS("limit of 1000000")});
}

RUN_TESTS(cmocka_unit_test(a_line_ran_if_any_of_its_instructions_did),
          cmocka_unit_test(a_method_is_named_by_its_class_and_parameters),
          cmocka_unit_test(modules_keep_their_files_of_one_name_apart),
          cmocka_unit_test(no_gate_on_lines_passes_classes_without_debug_information),
          cmocka_unit_test(a_report_that_does_not_say_which_lines_ran_is_refused))
