#include "names/shape.h"
#include "support/testing.h"

#include <stdlib.h>

/* A folded name of NULL means that folding leaves the name alone. */
struct shape {
    const char *name, *folded, *scope;
};

/* Exactly as large as the text and without a terminator, so that a sanitizer sees any overrun. */
static char *exact_copy(struct slice text)
{
    char *copy = malloc(text.length > 0 ? text.length : 1);
    if (!copy)
        abort();
    return memcpy(copy, text.bytes, text.length);
}

static void expect_part(const char *what, struct slice name, struct slice got, struct slice wanted)
{
    if (!slice_equal(got, wanted))
        fail_msg("%s of %.*s: got %.*s, expected %.*s", what, SLICE_ARGS(name), SLICE_ARGS(got),
                 SLICE_ARGS(wanted));
}

static void expect_fold(struct slice name, struct slice expected)
{
    char *in = exact_copy(name), *out = exact_copy(name);
    size_t length = name_fold((struct slice){in, name.length}, out);
    expect_part("fold", name, (struct slice){out, length}, expected);
    free(in);
    free(out);
}

static void expect_shapes(const struct shape *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct slice name = slice_from(cases[i].name);
        struct slice folded = cases[i].folded ? slice_from(cases[i].folded) : name;
        expect_fold(name, folded);
        expect_fold(folded, folded);

        char *in = exact_copy(name);
        expect_part("scope", name, name_scope((struct slice){in, name.length}),
                    slice_from(cases[i].scope));
        free(in);
    }
}

TEST(a_plain_function_keeps_its_parameters)
{
    static const struct shape cases[] = {
        {"main", NULL, ""},
        {"f(int)", NULL, ""},
        {"f(std::vector<int>)", NULL, ""},
        {"geo::Shape::area() const", NULL, "geo::Shape"},
        {"geo::Shape::~Shape()", NULL, "geo::Shape"},
        {"geo::name[abi:cxx11](Box<int>, void (*)(int)) const &&", NULL, "geo"},
        {"(anonymous namespace)::f()", NULL, "(anonymous namespace)"},
        {"a::(anonymous namespace)::B::f(C<int>)", NULL, "a::(anonymous namespace)::B"},
    };
    expect_shapes(cases, COUNT_OF(cases));
}

TEST(an_instance_loses_what_varies)
{
    static const struct shape cases[] = {
        {"geo::Box<int>::get()", "geo::Box::get", "geo::Box<int>"},
        {"Box<int>::get() const", "Box::get const", "Box<int>"},
        {"Box<int>::get() const volatile &", "Box::get const volatile &", "Box<int>"},
        {"Box<int>::get() restrict &&", "Box::get restrict &&", "Box<int>"},
        {"Box<Box<int> >::name[abi:cxx11]()", "Box::name", "Box<Box<int> >"},
        {"Box<Box<int>>::Box<char>(char)", "Box::Box", "Box<Box<int>>"},
        {"int std::max[abi:v15]<int>(int, int)", "std::max[abi:v15]", "std"},
        {"void f<std::function<void (int)>>(int)", "f", ""},
        {"void f<int...>(int)", "f", ""},
        {"void größe<Maß>(Maß)", "größe", ""},
    };
    expect_shapes(cases, COUNT_OF(cases));
}

TEST(the_return_type_is_no_part_of_the_name)
{
    static const struct shape cases[] = {
        {"int geo::clamp<int>(int)", "geo::clamp", "geo"},
        {"std::pair<int, char> const& geo::f<int>()", "geo::f", "geo"},
        {"unsigned long const* constant::f<int>()", "constant::f", "constant"},
        {"to f<int>()", "f", ""},
        {"int (anonymous namespace)::f<int>()", "(anonymous namespace)::f",
         "(anonymous namespace)"},
        {"g(int)::Local a::f<int>()", "a::f", "a"},
        {"g<int>()::{lambda()#1} a::f<int>()", "a::f", "a"},
        {"decltype ({parm#1}<{parm#2}) a::less<int>(int, int)", "a::less", "a"},
        {"decltype(auto) f<int>(int)", "f", ""},
        {"int (*pick<int>(int))(int)", "pick", ""},
        {"int (*(*a::pick<int>(int))(char))(int)", "a::pick", "a"},
        {"int (&A::row<3>() const) [3]", "A::row const", "A"},
        {"int (B::*A::member<int>())(int) const", "A::member", "A"},
        {"void (* const&a::get<0>())()", "a::get", "a"},
        {"auto void use<int>(int)::'lambda0'(int)::operator()<int>(int) const",
         "use::'lambda0'::operator() const", ""},
    };
    expect_shapes(cases, COUNT_OF(cases));
}

TEST(comparisons_among_arguments_are_not_brackets)
{
    static const struct shape cases[] = {
        {"std::enable_if<(1)<(7), int>::type small<1>()", "small", ""},
        {"std::enable_if<(1)<=(7), int>::type small<1>()", "small", ""},
        {"std::enable_if<(9)>=(7), int>::type large<9>()", "large", ""},
        {"std::enable_if<((9)>(7)), int>::type large<9>()", "large", ""},
        {"Bits<(1)<<(2)> shift<1>()", "shift", ""},
        {"Bits<(4)>>(1), (8)>>(1)> shift<4>()", "shift", ""},
        {"Bits<(1) < (7), (4) >> (1), (1) << (2), (2) >= (1)> f<1>()", "f", ""},
        {"Set<Pack<Box<Box<int> >> >::f()", "Set::f", "Set<Pack<Box<Box<int> >> >"},
        {"void call<A::operator<(A)::{lambda()#1}>()", "call", ""},
        {"void call<A::operator->()::Local, cooperator<int> >()", "call", ""},
    };
    expect_shapes(cases, COUNT_OF(cases));
}

TEST(an_operator_is_one_token)
{
    static const struct shape cases[] = {
        {"geo::operator<(A, B<int>)", NULL, "geo"},
        {"bool geo::operator< <int>(B<int>, int)", "geo::operator<", "geo"},
        {"bool geo::operator<<int>(B<int>, int)", "geo::operator<", "geo"},
        {"bool operator<=<int>(B<int>, int)", "operator<=", ""},
        {"S& operator<< <int>(S&, B<int>)", "operator<<", ""},
        {"S& operator<<<int>(S&, B<int>)", "operator<<", ""},
        {"S& operator>><int>(S&, B<int>)", "operator>>", ""},
        {"A operator-<int>(A)", "operator-", ""},
        {"B<int>::operator<=>(B<int>) const", "B::operator<=> const", "B<int>"},
        {"B<int>::operator->() const", "B::operator-> const", "B<int>"},
        {"B<int>::operator*() &", "B::operator* &", "B<int>"},
        {"B<int>::operator&=(int)", "B::operator&=", "B<int>"},
        {"B<int>::operator[](int)", "B::operator[]", "B<int>"},
        {"B<int>::operator()(int)", "B::operator()", "B<int>"},
        {"B<int>::operator new[](unsigned long)", "B::operator new[]", "B<int>"},
        {"void B::operator delete<int>(void*, int)", "B::operator delete", "B"},
        {"int unit::operator\"\" _kg<(char)49>()", "unit::operator\"\" _kg", "unit"},
        {"B<int>::operators(int)", "B::operators", "B<int>"},
    };
    expect_shapes(cases, COUNT_OF(cases));
}

TEST(only_an_instance_loses_the_type_of_a_conversion)
{
    static const struct shape cases[] = {
        {"A::operator std::string()", NULL, "A"},
        {"A::operator std::vector<int>() const", NULL, "A"},
        {"A::operator std::function<void ()>()", NULL, "A"},
        {"A::operator newer::B", NULL, "A"},
        {"B<int>::operator int const&() const", "B::operator const", "B<int>"},
        {"B<int>::operator void (*)()() const", "B::operator const", "B<int>"},
        {"B<int>::operator int()::Local::f()", "B::operator::Local::f",
         "B<int>::operator int()::Local"},
        {"A::operator int<int>() const", "A::operator const", "A"},
        {"A::operator geo::B<geo::B, 0>()", "A::operator", "A"},
        {"A::operator char*<char>()", "A::operator", "A"},
    };
    expect_shapes(cases, COUNT_OF(cases));
}

TEST(a_lambda_belongs_to_the_function_around_it)
{
    static const struct shape cases[] = {
        {"pick(bool)::{lambda()#2}::operator()() const", NULL, ""},
        {"use<int>(int)::{lambda(int)#3}::operator()(int) const",
         "use::{lambda#3}::operator() const", ""},
        {"auto a::f(int)::{lambda(auto:1)#1}::operator()<int>(int) const",
         "a::f(int)::{lambda(auto:1)#1}::operator() const", "a"},
        {"B<int>::f() const::{lambda()#1}::operator()() const::{lambda(C<int>)#2}::_FUN(C<int>)",
         "B::f const::{lambda#1}::operator() const::{lambda#2}::_FUN", "B<int>"},
        {"a::f(int)::{default arg#1}::{lambda()#1}::operator()() const", NULL, "a"},
        {"a::f()::$_0::operator()() const", NULL, "a"},
        {"a::f()::'lambda'(int)::operator()(int) const", NULL, "a"},
        {"a::f()::Local::g()::{lambda()#1}::operator()() const", NULL, "a::f()::Local"},
    };
    expect_shapes(cases, COUNT_OF(cases));
}

TEST(a_local_or_unnamed_class_is_a_scope)
{
    static const struct shape cases[] = {
        {"a::f(int)::Local::g()", NULL, "a::f(int)::Local"},
        {"f<int>(int)::Local::g(int)", "f::Local::g", "f<int>(int)::Local"},
        {"f()::$_0::operator()() const::Local::g()", NULL, "f()::$_0::operator()() const::Local"},
        {"B<int>::{unnamed type#1}::f()", "B::{unnamed type#1}::f", "B<int>::{unnamed type#1}"},
    };
    expect_shapes(cases, COUNT_OF(cases));
}

TEST(clones_join_their_function_but_thunks_stay_apart)
{
    static const struct shape cases[] = {
        {"a::f(int) [clone .cold]", "a::f(int)", "a"},
        {"void a::f<int>(int) [clone .isra.0] [clone .cold]", "a::f", "a"},
        {"a::f() const (.part.0)", "a::f() const", "a"},
        {"a::f(...)", NULL, "a"},
        {"non-virtual thunk to geo::Shape::~Shape()", NULL, "geo::Shape"},
        {"virtual thunk to B<int>::~B()", "virtual thunk to B::~B", "B<int>"},
        {"transaction clone for int a::f<int>()", "transaction clone for a::f", "a"},
        {"invocation function for block in B<int>::f()", "invocation function for block in B::f",
         "B<int>"},
    };
    expect_shapes(cases, COUNT_OF(cases));
}

TEST(rust_keeps_the_type_and_trait_of_a_method)
{
    static const struct shape cases[] = {
        {"a::b::f", NULL, "a::b"},
        {"<a::T>::f", NULL, "a::T"},
        {"<a::T as b::Tr>::f", NULL, "a::T"},
        {"a::f::<u8>", "a::f", "a"},
        {"a::f::<u8>::{closure#0}::{closure#1}", "a::f::{closure#0}::{closure#1}", "a"},
        {"a::Stack<T,_>::len::{{closure}}", "a::Stack::len::{{closure}}", "a::Stack<T,_>"},
        {"<a::Stack<u8, 2>>::len::{closure#0}", "<a::Stack>::len::{closure#0}", "a::Stack<u8, 2>"},
        {"<a::V<u8> as b::From<u8>>::from::<i8>", "<a::V as b::From>::from", "a::V<u8>"},
        {"<&[(a::V<u8>, u8)] as b::Tr>::f", "<&[(a::V, u8)] as b::Tr>::f", "&[(a::V<u8>, u8)]"},
        {"<<a::T as b::Tr>::f::<u8>::V as c::Tr>::g", "<<a::T as b::Tr>::f::V as c::Tr>::g",
         "<a::T as b::Tr>::f::<u8>::V"},
        {"<fn(u8) -> u8 as b::Tr>::f", NULL, "fn(u8) -> u8"},
        {"<a::T>::f::inner", NULL, "<a::T>::f"},
        {"a::<impl b::Tr for u8>::f", NULL, "a::<impl b::Tr for u8>"},
        {"a::<impl b::Tr for a::V<u8>>::f::<i8>", "a::<impl b::Tr for a::V<u8>>::f",
         "a::<impl b::Tr for a::V<u8>>"},
        {"a::<impl b::From<u8> for X>::from", NULL, "a::<impl b::From<u8> for X>"},
        {"a::{impl#0}::f", NULL, "a::{impl#0}"},
        {"a::drop<fn() .> u8>", "a::drop", "a"},
        {"a::flag::<'>', '('>", "a::flag", "a"},
        {"a::FnOnce::call_once{{vtable.shim}}", NULL, "a::FnOnce"},
    };
    expect_shapes(cases, COUNT_OF(cases));
}

TEST(other_languages_have_scopes_but_nothing_to_fold)
{
    static const struct shape cases[] = {
        {"get total", NULL, ""},
        {"(anonymous_0)", NULL, ""},
        {"Object.<anonymous>", NULL, "Object"},
        {"<module>", NULL, ""},
        {"Cart.add", NULL, "Cart"},
        {"shop.Cart.add.<locals>.check", NULL, "shop.Cart"},
        {"com/shop/Cart.<init>(I)V", NULL, "com/shop/Cart"},
        {"com.acme.Cart$Line.add(int, java.lang.String[])", NULL, "com.acme.Cart$Line"},
        {"com.acme.Cart.<init>()", NULL, "com.acme.Cart"},
        {"com.cold.Store.lambda$get$0()", NULL, "com.cold.Store"},
        {"Shop.Cart..ctor(System.Int32)", NULL, "Shop.Cart"},
        {"Shop.Cart`1.<Add>g__Check|1_0(System.String)", NULL, "Shop.Cart`1"},
        {"Cart[T].Add", NULL, "Cart[T]"},
        {"-[Foo run:]", NULL, "Foo"},
        {"+[Foo(Extra) add:to:]", NULL, "Foo"},
        {"System.Void A.B::C(System.String)", NULL, "A.B"},
        {"System.Void A.B::.ctor()", NULL, "A.B"},
        {"System.List`1<System.String> A.B::C()", NULL, "A.B"},
        {"System.Void A.B::<Run>b__0()", NULL, "A.B"},
        {"System.Void A.B/<Run>d__1::MoveNext()", NULL, "A.B/<Run>d__1"},
    };
    expect_shapes(cases, COUNT_OF(cases));
}

TEST(the_dots_in_a_symbol_are_no_scope)
{
    static const struct shape cases[] = {
        {"foo.part.0", NULL, ""},
        {"foo.cold", NULL, ""},
        {"foo.localalias", NULL, ""},
        {"__cxx_global_var_init.1", NULL, ""},
        {".omp_outlined.", NULL, ""},
        {"_GLOBAL__sub_I_main.cpp", NULL, ""},
        {"_ZN3geo5twiceIiEET_S1_.isra.0", NULL, ""},
        {"u.c:helper", NULL, ""},
        {"u.c;helper", NULL, ""},
    };
    expect_shapes(cases, COUNT_OF(cases));
}

TEST(a_malformed_name_stays_as_it_is)
{
    static const struct shape cases[] = {
        {"", NULL, ""},
        {"a::B<int::f()", NULL, ""},
        {"a::B<(int>::f", NULL, ""},
        {"a::B<int>::f(", NULL, ""},
        {"a::B<int>::f)", NULL, ""},
        {"a::B<int>>::f()", NULL, ""},
        {"a::B<int>::{lambda", NULL, ""},
        {"a::B<int>::f[abi:", NULL, ""},
        {"a::B<int>::operator C<", NULL, ""},
        {"<(a<b) as c>::f", NULL, "(a<b) as c"},
        {"a<b>(c)[abi:d]e<f>(g)<h>", NULL, ""},
    };
    expect_shapes(cases, COUNT_OF(cases));
    assert_int_equal(name_fold((struct slice){NULL, 0}, NULL), 0);
    assert_int_equal(name_scope((struct slice){NULL, 0}).length, 0);
}

TEST(folded_names_still_have_scopes)
{
    static const struct shape cases[] = {
        {"geo::Box::get const", NULL, "geo::Box"},
        {"geo::Box::operator const", NULL, "geo::Box"},
        {"geo::Box::operator< const &", NULL, "geo::Box"},
        {"geo::Box::get const::{lambda#3}::operator() const", NULL, "geo::Box"},
        {"<a::V as b::From>::from", NULL, "a::V"},
    };
    expect_shapes(cases, COUNT_OF(cases));
}

/* The scope lies within the name, and the folded name is no longer and folds to itself. */
static void expect_sound(struct slice text)
{
    char *in = exact_copy(text), *out = exact_copy(text);
    struct slice name = {in, text.length}, folded = {out, name_fold(name, out)};
    assert_true(folded.length <= name.length);
    expect_fold(folded, folded);
    struct slice scope = name_scope(name);
    assert_true(scope.length == 0 || (scope.bytes >= in && slice_end(scope) <= slice_end(name)));
    free(in);
    free(out);
}

static const char *const pieces[] = {
    "a",           "<",
    ">",           "(",
    ")",           "::",
    " ",           "*",
    ".",           "'",
    "-",           "operator",
    "{lambda",     "#1}",
    "[abi:",       "]",
    " const",      "()",
    "<b>",         " to ",
    "=",           "a<",
    " as ",        " (.c)",
    " [clone .c]", "operator a<b>",
    " (*",         "a::",
    "a.",
};

TEST(any_jumble_of_pieces_is_handled_soundly)
{
    uint64_t seed = 1;
    for (size_t round = 0; round < 200000; round++) {
        char text[256];
        size_t length = 0;
        for (size_t count = 1 + round % 12; count > 0; count--) {
            struct slice piece = slice_from(pieces[random_below(&seed, COUNT_OF(pieces))]);
            memcpy(text + length, piece.bytes, piece.length);
            length += piece.length;
        }
        expect_sound((struct slice){text, length});
    }
}

/* Recursion would overflow the stack here, and quadratic time would never finish. */
TEST(a_megabyte_of_one_piece_is_handled_soundly)
{
    enum { SIZE = 1 << 20 };
    static char text[SIZE];
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        struct slice piece = slice_from(pieces[i]);
        for (size_t at = 0; at < SIZE; at++)
            text[at] = piece.bytes[at % piece.length];
        expect_sound((struct slice){text, SIZE});
        memset(text + SIZE / 2, '>', SIZE / 2);
        expect_sound((struct slice){text, SIZE});
    }
}

RUN_TESTS(cmocka_unit_test(a_plain_function_keeps_its_parameters),
          cmocka_unit_test(an_instance_loses_what_varies),
          cmocka_unit_test(the_return_type_is_no_part_of_the_name),
          cmocka_unit_test(comparisons_among_arguments_are_not_brackets),
          cmocka_unit_test(an_operator_is_one_token),
          cmocka_unit_test(only_an_instance_loses_the_type_of_a_conversion),
          cmocka_unit_test(a_lambda_belongs_to_the_function_around_it),
          cmocka_unit_test(a_local_or_unnamed_class_is_a_scope),
          cmocka_unit_test(clones_join_their_function_but_thunks_stay_apart),
          cmocka_unit_test(rust_keeps_the_type_and_trait_of_a_method),
          cmocka_unit_test(other_languages_have_scopes_but_nothing_to_fold),
          cmocka_unit_test(the_dots_in_a_symbol_are_no_scope),
          cmocka_unit_test(a_malformed_name_stays_as_it_is),
          cmocka_unit_test(folded_names_still_have_scopes),
          cmocka_unit_test(any_jumble_of_pieces_is_handled_soundly),
          cmocka_unit_test(a_megabyte_of_one_piece_is_handled_soundly))
