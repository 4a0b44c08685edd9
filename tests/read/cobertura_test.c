#include "read/records.h"

#define REPORT(classes) "<coverage><packages>" classes "</packages></coverage>"
#define CLASS(name, file, body) "<class name='" name "' filename='" file "'>" body "</class>"
#define LINES(lines) "<lines>" lines "</lines>"
#define LINE(number, hits) "<line number=\"" #number "\" hits=\"" #hits "\"/>"
#define SHARE(number, share) "<line number='" #number "' hits='1' condition-coverage='" share "'/>"
#define USUAL(number, share, percent)                                                          \
    "<line number=\"" #number "\" hits=\"1\" branch=\"True\" condition-coverage=\"50% (" share \
    ")\">\n <conditions>\n  <condition number=\"0\" type=\"jump\" coverage=\"" percent         \
    "\" />\n </conditions>\n</line>"
#define METHOD(attributes, lines) "<method " attributes ">" LINES(lines) "</method>"
#define OF_A(body) REPORT(CLASS("", "a.c", body))
#define NAMED(class, file, attributes) \
    REPORT(CLASS(class, file, METHOD(attributes, LINE(1, 1)) LINES(LINE(1, 1))))
#define IS_CALLED(file, name) HAS("SF:" file " FN:1," name " FNDA:1," name " DA:1,1 ")
#define ROOTS(first, second)                                                             \
    "<coverage><sources><source>" first "</source><source>" second "</source></sources>" \
    "<packages>" CLASS("", "a.py", "") "</packages></coverage>"

TEST(a_line_listed_twice_has_the_larger_count)
{
    enter_scratch_folder();
    CHECK_READINGS(
        {REPORT(CLASS("A", "a.c", LINES(LINE(9, 1) LINE(2, 3))) CLASS("B", "b.c", "")
                    CLASS("C", ".\\a.c", LINES(LINE(2, 2) LINE(9, 5)))),
         HAS("SF:a.c DA:2,3 DA:9,5 SF:b.c ")},
        {OF_A(LINES(SHARE(1, "50% (1/2)") SHARE(1, "0% (0/4)"))),
         HAS("SF:a.c BRF:4 BRH:1 DA:1,1 ")},
        {OF_A(METHOD("name='f'", LINE(1, 2)) METHOD("name='f'", LINE(1, 3)) LINES(LINE(1, 3))),
         HAS("SF:a.c FN:1,f FNDA:3,f DA:1,3 ")});
}

TEST(the_lines_of_methods_serve_only_a_class_without_any)
{
    enter_scratch_folder();
    CHECK_READINGS({OF_A(METHOD("name='f'", LINE(4, 0) LINE(3, 7))),
                    HAS("SF:a.c FN:3,f FNDA:7,f DA:3,7 DA:4,0 ")},
                   {OF_A(LINES(LINE(4, 0)) METHOD("name='f' hits='2'", LINE(3, 7))),
                    HAS("SF:a.c FN:3,f FNDA:2,f DA:4,0 ")},
                   {OF_A(METHOD("name='f'", "") LINES(LINE(4, 0))), HAS("SF:a.c DA:4,0 ")},
                   {OF_A(METHOD("name='f' hits='2'", LINE(undefined, 2)) LINES(LINE(4, 0))),
                    "SF:a.c FNDA:2,f DA:4,0 ", "without a line"});
}

TEST(branches_are_a_share_or_a_list_of_conditions)
{
    enter_scratch_folder();
    CHECK_READINGS(
        {OF_A(LINES("<line number='1' hits='1'><conditions><condition coverage='1'/><condition "
                    "coverage='0'/><condition coverage='1.0'/></conditions></line>")),
         HAS("SF:a.c BRF:3 BRH:2 DA:1,1 ")},
        {OF_A(LINES("<line number='1' hits='1' branch='true' condition-coverage='50%'><condition "
                    "coverage='50%'/></line>")),
         HAS("SF:a.c DA:1,1 ")},
        {OF_A(LINES(USUAL(1, "1/2", "50%") USUAL(2, "3/4", "0.5%"))),
         HAS("SF:a.c BRF:6 BRH:4 DA:1,1 DA:2,1 ")},
        {OF_A(LINES(USUAL(1, "3/2", "50%"))), FAILS("is not a share")},
        {OF_A(LINES(SHARE(1, "150% (3/2)"))), FAILS("is not a share")},
        {OF_A(LINES(SHARE(1, "0% (0/4000000000)"))), FAILS("limit of 1000000")},
        {OF_A(LINES(SHARE(1, "0% (0/900000)") SHARE(2, "0% (0/900000)"))),
         FAILS("limit of a million")});
}

TEST(methods_are_named_as_their_language_writes_them)
{
    enter_scratch_folder();
    CHECK_READINGS(
        {NAMED("a/Cart", "a/Cart.java", "name='add' signature='(I[[La/B$C;)V'"),
         IS_CALLED("a/Cart.java", "a.Cart.add(int, a.B$C[][])")},
        {NAMED("A.Cart", "Cart.cs", "name='Add' signature='(List&lt;T&gt;)'"),
         IS_CALLED("Cart.cs", "A.Cart.Add(List<T>)")},
        {NAMED("A.Cart", "Cart.cs", "name='Add' signature='(I)'"),
         IS_CALLED("Cart.cs", "A.Cart.Add(I)")},
        {NAMED("a.js", "a.js", "name='f' hits='1' signature='()V'"), IS_CALLED("a.js", "f")},
        {NAMED("-", "a.go", "name='f'"), IS_CALLED("a.go", "f")},
        {NAMED("a", "src/a.c", "name='f'"), IS_CALLED("src/a.c", "f")},
        {NAMED("a_c", "src/a.c", "name='' signature='(x)'"), IS_CALLED("src/a.c", "(x)")},
        {NAMED("src.a.c", "src/a.c", "name='f' signature='int $a'"), IS_CALLED("src/a.c", "f")});
}

TEST(covtabs_own_methods_need_no_lines)
{
    enter_scratch_folder();
    CHECK_READINGS(
        {"<coverage version='covtab 0.2.0'><packages>" CLASS(
             "x_y", "a.c",
             METHOD("name='f' hits='5' line='2'", "") METHOD("name='g' line-rate='1'", "")
                 LINES(LINE(4, 0))) "</packages></coverage>",
         "SF:a.c FN:2,f FNDA:1,g FNDA:5,f DA:4,0 ", "without a line"});
}

TEST(of_several_roots_the_checkout_chooses)
{
    enter_scratch_folder();
    write_file("py/tools/a.py", SLICE(""));
    write_file("py/twin/a.py", SLICE(""));
    CHECK_READINGS({ROOTS("py/shop", "py/tools"), HAS("SF:py/tools/a.py ")},
                   {ROOTS("/ci/job/py/shop", "/ci/job/py/tools"), HAS("SF:/ci/job/py/tools/a.py ")},
                   {ROOTS("/ci/tools", "/ci/tools/"), HAS("SF:/ci/tools/a.py ")},
                   {ROOTS("py/twin", "py/tools"), "SF:a.py ", "does not tell which <source>"},
                   {ROOTS("/ci/x", "C:\\y"), "SF:a.py ", "does not tell which <source>"});
}

TEST(a_report_that_does_not_say_which_lines_ran_is_refused)
{
    enter_scratch_folder();
    CHECK_READINGS({"<coverage lines-valid='40'><packages/></coverage>", FAILS("totals alone")},
                   {OF_A(LINES("<line number='1'/>")), FAILS("<line> has no hits")},
                   {OF_A(LINES("<line hits='1'/>")), FAILS("<line> has no number")},
                   {OF_A(LINES(LINE(1, many))), FAILS("hits=\"many\" is not a count")},
                   {OF_A(LINES(LINE(4294967297, 1))), FAILS("limit of 4294967294")},
                   {OF_A(LINE(1, 1)), FAILS("outside <lines>")},
                   {OF_A(METHOD("", LINE(1, 1))), FAILS("no name")},
                   {REPORT("<class name='a'/>"), FAILS("no filename")},
                   {OF_A(LINES(LINE(1, -4) LINE(2, 1e3))), "SF:a.c DA:1,0 DA:2,1000 ", "negative"});
}

RUN_TESTS(cmocka_unit_test(a_line_listed_twice_has_the_larger_count),
          cmocka_unit_test(the_lines_of_methods_serve_only_a_class_without_any),
          cmocka_unit_test(branches_are_a_share_or_a_list_of_conditions),
          cmocka_unit_test(methods_are_named_as_their_language_writes_them),
          cmocka_unit_test(covtabs_own_methods_need_no_lines),
          cmocka_unit_test(of_several_roots_the_checkout_chooses),
          cmocka_unit_test(a_report_that_does_not_say_which_lines_ran_is_refused))
