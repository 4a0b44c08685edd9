/* Symbols within a text, which may come in pieces. */
#include "names/demangling.h"

enum { LONGEST_SYMBOL = 64 * 1024 };

/* Feeds the text as a caller does: what was left over, and then `piece_length` more bytes. */
static void check_in_pieces(struct bench *bench, struct slice text, size_t piece_length,
                            struct slice expected)
{
    struct slice piece = slice_head(text, 0);
    bench->actual.length = 0;
    for (size_t given = 0; given < text.length;) {
        size_t from = given - piece.length;
        given = slice_head(text, given + piece_length).length;
        piece = slice_skip(slice_head(text, given), from);
        assert_int_equal(demangle_text(bench->demangler, &piece, false, &bench->actual), COVTAB_OK);
        assert_in_range(piece.length, 0, LONGEST_SYMBOL + 3);
    }
    assert_int_equal(demangle_text(bench->demangler, &piece, true, &bench->actual), COVTAB_OK);
    assert_int_equal(piece.length, 0);

    struct slice actual = buffer_slice(&bench->actual);
    if (!slice_equal(actual, expected))
        fail_msg("in pieces of %zu: got %.*s, expected %.*s", piece_length,
                 SLICE_ARGS(slice_head(actual, 200)), SLICE_ARGS(slice_head(expected, 200)));
}

struct example {
    const char *text, *expected;
};

static void check_every_cut(struct bench *bench, const struct example *examples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct slice text = slice_from(examples[i].text);
        for (size_t piece_length = 1; piece_length <= text.length + 1; piece_length++)
            check_in_pieces(bench, text, piece_length, slice_from(examples[i].expected));
    }
}

TEST(only_whole_words_are_demangled)
{
    static const struct example examples[] = {
        {"", ""},
        {"_Z1fv", "f()"},
        {"FN:3,_Z1fv\r\nFNDA:1,_ZN1AD0Ev\n", "FN:3,f()\r\nFNDA:1,A::~A()\n"},
        {"(_Z1fv) _Z1fv@GLIBC u.c:_ZL1gi:", "(f()) f()@GLIBC u.c:g(int):"},
        {"a_Z1fv a._Z1fv __Z1fv _Z1fv. _Z1fv$", "a_Z1fv a._Z1fv __Z1fv _Z1fv. _Z1fv$"},
        {"._Z1fv $_Z1fv .._Z1fv $x . $", ".f() f() .._Z1fv $x . $"},
        {"_RNvCs_1a1b _ZN1a17h0123456789abcdefE", "a[1]::b a::h0123456789abcdef"},
        {"_ZN9namespace5Class6methodEv.cold/x", "namespace::Class::method() [clone .cold]/x"},
    };
    check_every_cut(*state, examples, COUNT_OF(examples));
}

TEST(utf8_is_in_a_symbol_only_within_an_identifier)
{
    static const struct example examples[] = {
        {"‘_Z1fv’ and «_Z1gi»", "‘f()’ and «g(int)»"},
        {"_Z1fv、_Z1gi。", "f()、g(int)。"},
        {"_Z7größei\n", "größe(int)\n"},
        {"‘_Z7größei’s", "‘größe(int)’s"},
        {"_Z1f2é→_Z2év→._Z1gv", "f(é)→é()→.g()"},
        {"_Z3éé", "_Z3éé"}, /* the name would end within a character */
        {"_Z9été _Zé_Z1fv", "_Z9été _Zéf()"},
    };
    check_every_cut(*state, examples, COUNT_OF(examples));
}

TEST(a_word_too_long_for_a_symbol_passes_through_in_bounded_memory)
{
    static const char *const fillers[] = {"_Z1fv", "._Z1fv", "$", "é"};
    struct bench *bench = *state;
    for (size_t i = 0; i < COUNT_OF(fillers); i++) {
        bench->input.length = bench->expected.length = 0;
        buffer_append_string(&bench->input, "_Z9");
        append_times(&bench->input, fillers[i], (LONGEST_SYMBOL + 20) / strlen(fillers[i]));
        size_t word_length = bench->input.length;
        buffer_append(&bench->expected, buffer_slice(&bench->input));
        buffer_append_string(&bench->input, " _Z1gv");
        buffer_append_string(&bench->expected, " g()");

        for (size_t cut = LONGEST_SYMBOL - 2; cut <= word_length; cut++)
            check_in_pieces(bench, buffer_slice(&bench->input), cut,
                            buffer_slice(&bench->expected));
    }
}

TEST(the_longest_symbol_survives_any_cut)
{
    struct bench *bench = *state;
    size_t name_length = LONGEST_SYMBOL - strlen("_Z65528v");
    buffer_append_string(&bench->input, "._Z65528");
    append_times(&bench->input, "x", name_length);
    buffer_append_string(&bench->input, "v\n");
    buffer_append_string(&bench->expected, ".");
    append_times(&bench->expected, "x", name_length);
    buffer_append_string(&bench->expected, "()\n");

    check_in_pieces(bench, buffer_slice(&bench->input), 4096, buffer_slice(&bench->expected));
    for (size_t cut = LONGEST_SYMBOL - 2; cut <= bench->input.length; cut++)
        check_in_pieces(bench, buffer_slice(&bench->input), cut, buffer_slice(&bench->expected));
}

RUN_TESTS(DEMANGLING_TEST(only_whole_words_are_demangled),
          DEMANGLING_TEST(utf8_is_in_a_symbol_only_within_an_identifier),
          DEMANGLING_TEST(a_word_too_long_for_a_symbol_passes_through_in_bounded_memory),
          DEMANGLING_TEST(the_longest_symbol_survives_any_cut))
