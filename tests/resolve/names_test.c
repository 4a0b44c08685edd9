#include "support/scenario.h"

#include "names/namer.h"
#include "names/spelling.h"

TEST(symbols_get_readable_names_that_read_back_as_themselves)
{
    static const char *const cases[][2] = {
        {"f(int,\xc2\xa0 \tchar)", "f(int, char)"},
        {"u.c:helper", "helper"},
        {"C:\\my dir\\c.cpp;_ZL1fv", "f()"},
        {"-:helper", "helper"},
        {"größe.c:f", "f"},
        {"o.m:+[Foo add:to:]", "+[Foo add:to:]"},
        {"a::b", "a::b"},
        {"update:title", "update:title"},
        {"A.get(Ljava/lang.String;)I", "A.get(Ljava/lang.String;)I"},
        {"f[abi:cxx11]()", "f[abi:cxx11]()"},
        {"f:", "f:"},
        {"_ZN1AC1Ev", "A::A() [complete]"},
        {"_ZN1AC2Ev", "A::A()"},
        {"_ZN1AC3Ev", "A::A() [allocating]"},
        {"_ZN1AD0Ev", "A::~A() [deleting]"},
        {"_ZN1AD4Ev", "A::~A() [unified]"},
        {"_ZZN1AC4EvENKUlvE_clEv", "A::A()::{lambda()#1}::operator()() const"},
        {"_Z1fv [2]", "f() [2]"},
        {"_Zebra", "_Zebra"},
        {"a::f::h13b05e9692bfce26", "a::f"},
        {"a::hash", "a::hash"},
        {"handlers[0]", "handlers[0]"},
        {"<store[f8ab982e223ce494]::Stack<u8, 2: usize>>::len::{closure#0}",
         "<store::Stack<u8, 2>>::len::{closure#0}"},
    };
    struct namer namer = namer_start(&heap, false);
    EACH (row, cases) {
        EACH (symbol, *row) {
            struct naming naming;
            assert_int_equal(namer_name(&namer, slice_from(*symbol), &naming), COVTAB_OK);
            expect_text(*symbol, naming.name, slice_from((*row)[1]));
        }
    }
    namer_release(&namer);
}

TEST(three_rules_and_no_more_make_spellings_equal)
{
#define LONG_STRING "std::basic_string<char, std::char_traits<char>, std::allocator<char> >"
    static const struct {
        const char *a, *b;
        bool equal;
    } cases[] = {
        {"f(std::string)", "f(" LONG_STRING ")", true},
        {"some_long_name_first(std::vector<std::string>, std::string)",
         "some_long_name_first(std::vector<" LONG_STRING " >, " LONG_STRING ")", true},
        {"f(std::ostream&)", "f(std::basic_ostream<char, std::char_traits<char>>&)", true},
        {"f(A<B<C<int> > >)", "f(A<B<C<int>>>)", true},
        {"f(decltype(nullptr))", "f(std::nullptr_t)", true},
        {"f(my::std::string)", "f(my::" LONG_STRING ")", false},
        {"f(std::string_view)", "f(" LONG_STRING "_view)", false},
        {"f<&A::operator> >()", "f<&A::operator>>()", false},
        {"f(A<int>)", "f(A<int>) const", false},
    };
    EACH (row, cases) {
        struct slice a = slice_from(row->a), b = slice_from(row->b);
        if (spelling_equal(a, b) != row->equal ||
            (spelling_hash(HASH_ODD, a) == spelling_hash(HASH_ODD, b)) != row->equal)
            fail_msg("%s and %s", row->a, row->b);
    }
}

#define TWO_INPUTS(first, second) {{"a", (first)}, {"b", (second)}}, "merge --no-header a b"
#define DESTRUCTORS OWN_HEADER "_ZN1AD0Ev\t1\tlib/a.c\n_ZN1AD2Ev\t2\tlib/a.c\n"

TEST(the_spelling_shown_is_the_demanglers_or_else_the_smallest)
{
    CHECK_SCENARIOS(
        {TWO_INPUTS(TAB_HEADING "f(A<B<int>>)\t1\n", TAB_HEADING "_Z1f1AI1BIiEE\t2\n"),
         GIVES("f(A<B<int> >)\t3\t\n")},
        {TWO_INPUTS(TAB_HEADING "f(std::nullptr_t)\t1\n", TAB_HEADING "f(decltype(nullptr))\t2\n"),
         GIVES("f(decltype(nullptr))\t3\t\n")});
}

#define THREE_VARIANTS SCRAPE("t", "lib", "a.c", "", "A::~A()\t10\nA::~A().2\t1\nA::~A().3\t1\n")

TEST(numbered_repeats_meet_the_variants_in_the_order_of_their_symbols)
{
    CHECK_SCENARIOS(
        {TWO_INPUTS(DESTRUCTORS, SCRAPE("t", "lib", "a.c", "", "A::~A()\t10\nA::~A().2\t20\n")),
         GIVES("A::~A()\t22\tlib/a.c\nA::~A() [deleting]\t11\tlib/a.c\n")},
        {TWO_INPUTS(DESTRUCTORS, TAB_HEADING "A::~A()\t10\nA::~A().2\t20\n"),
         GIVES("A::~A()\t22\tlib/a.c\nA::~A() [deleting]\t11\tlib/a.c\n")},
        {TWO_INPUTS(TAB_HEADING "_ZN1AC1Ev\t1\n", SCRAPE("t", "lib", "a.c", "", "A::A()\t10\n")),
         GIVES("A::A() [complete]\t11\tlib/a.c\n")},
        {TWO_INPUTS(DESTRUCTORS,
                    OWN_HEADER "A::~A()\t10\tlib/a.c\nA::~A() [deleting]\t20\tlib/a.c\n"),
         GIVES("A::~A() [deleting]\t21\tlib/a.c\nA::~A()\t12\tlib/a.c\n")},
        {TWO_INPUTS(DESTRUCTORS, SCRAPE("t", "lib", "a.c", "", "A::~A()\t10\n")),
         GIVES_AND_SAYS("A::~A()\t12\tlib/a.c\nA::~A() [deleting]\t1\tlib/a.c\n", "lower bound")},
        {TWO_INPUTS(DESTRUCTORS, THREE_VARIANTS), IS_REFUSED("cannot be matched; --fold")},
        {TWO_INPUTS(DESTRUCTORS, THREE_VARIANTS) " --fold", GIVES("A::~A()\t12\tlib/a.c\n")});
}

TEST(folding_adds_instances_and_keeps_the_largest_variant)
{
    CHECK_SCENARIOS(
        {{{"in", TAB_HEADING "_ZN1AIiEC1Ev\t5\n_ZN1AIiEC2Ev\t7\n_ZN1AIcEC1Ev\t30\nB::~B()\t1\nB::~"
                             "B().2\t2\nf.part.2\t1\nadd [2]\t0\nadd\t0\n"}},
         "merge --no-header --fold in",
         GIVES("A::A\t37\t\nB::~B()\t2\t\nf.part.2\t1\t\nadd\t0\t\nadd [2]\t0\t\n")});
}

RUN_TESTS(cmocka_unit_test(symbols_get_readable_names_that_read_back_as_themselves),
          cmocka_unit_test(three_rules_and_no_more_make_spellings_equal),
          cmocka_unit_test(the_spelling_shown_is_the_demanglers_or_else_the_smallest),
          cmocka_unit_test(numbered_repeats_meet_the_variants_in_the_order_of_their_symbols),
          cmocka_unit_test(folding_adds_instances_and_keeps_the_largest_variant))
