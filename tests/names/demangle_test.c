/* How symbols are spelled. The tables are in fixtures/symbols. */
#include "names/demangling.h"

#include <stdio.h>

typedef void row_check(struct bench *bench, struct slice symbol, struct slice names);

static void check_rows(struct bench *bench, const char *path, row_check *check)
{
    FILE *table = fopen(path, "rb");
    assert_non_null(table);
    char line[4096];
    size_t rows = 0;
    for (; fgets(line, sizeof line, table); rows++) {
        struct cut row = slice_cut(slice_cut(slice_from(line), '\n').before, '\t');
        assert_true(row.found);
        check(bench, row.before, row.after);
    }
    assert_int_equal(fclose(table), 0);
    assert_true(rows > 0);
}

/* Without a second name, the two styles are the same. */
static void check_both_styles(struct bench *bench, struct slice symbol, struct slice names)
{
    struct cut name = slice_cut(names, '\t');
    check_name(bench, symbol, DEMANGLE_IN_FULL, name.before);
    check_name(bench, symbol, DEMANGLE_WITHOUT_HASHES, name.found ? name.after : name.before);
}

#define TABLE(name) FIXTURES "/symbols/" name ".tsv"

TEST(names_are_spelled_as_cxxfilt_does)
{
    check_rows(*state, TABLE("names"), check_both_styles);
}

TEST(types_are_written_inside_out)
{
    check_rows(*state, TABLE("types"), check_both_styles);
}

TEST(template_parameters_become_their_arguments)
{
    check_rows(*state, TABLE("templates"), check_both_styles);
}

TEST(expressions_have_the_parentheses_of_cxxfilt)
{
    check_rows(*state, TABLE("expressions"), check_both_styles);
}

TEST(thunks_tables_and_clones_say_what_they_are_for)
{
    check_rows(*state, TABLE("special_names"), check_both_styles);
}

TEST(what_gcc_and_clang_emit_is_spelled_as_cxxfilt_does)
{
    check_rows(*state, TABLE("compiled"), check_both_styles);
}

TEST(rust_is_spelled_with_and_without_hashes)
{
    check_rows(*state, TABLE("rust"), check_both_styles);
    check_rows(*state, TABLE("rust_compiled"), check_both_styles);
}

TEST(invalid_symbols_stay_as_written)
{
    check_rows(*state, TABLE("invalid"), check_both_styles);
    check_name(*state, (struct slice){0}, DEMANGLE_IN_FULL, SLICE(""));
    check_name(*state, SLICE("_Z1fv\0"), DEMANGLE_IN_FULL, SLICE("_Z1fv\0"));
    check_name(*state, SLICE("_Z1fv’"), DEMANGLE_IN_FULL, SLICE("_Z1fv’"));
    check_name(*state, SLICE("_RNvC1au8999999aa"), DEMANGLE_IN_FULL, SLICE("_RNvC1au8999999aa"));
}

/* Each beginning is checked in a block of its own size, so that a sanitizer sees a read past it. */
static void check_beginnings(struct bench *bench, struct slice symbol, struct slice names)
{
    (void)names;
    for (size_t length = 1; length < symbol.length; length++) {
        char *bytes = memory_allocate(&bench->allocator, length, 1);
        struct slice beginning = {memcpy(bytes, symbol.bytes, length), length};
        struct demangled name = demangled(bench, beginning, DEMANGLE_IN_FULL);
        assert_true(name.understood != slice_equal(name.text, beginning));
        memory_release(&bench->allocator, bytes);
    }
}

TEST(a_truncated_symbol_is_either_demangled_or_left_alone)
{
    check_rows(*state, TABLE("names"), check_beginnings);
    check_rows(*state, TABLE("compiled"), check_beginnings);
    check_rows(*state, TABLE("rust"), check_beginnings);
}

/* Each is expected to read as c++filt spells the symbol beside it, which it does understand. */
TEST(newer_manglings_read_like_their_older_forms)
{
    static const struct {
        const char *symbol, *older;
    } cases[] = {
        {"_Z1fIiTnT_Li1EEvv", "_Z1fIiLi1EEvv"},
        {"_Z1fITk1CiEvT_", "_Z1fIiEvT_"},
        {"_Z1fITpTnlJLl1EEEvv", "_Z1fIJLl1EEEvv"},
        {"_Z1fIiQ1CIT_EEvT_", "_Z1fIiEvT_"},
        {"_Z1fIiEvT_Q1CITL0__E", "_Z1fIiEvT_"},
        {"_Z1fIiEvT_QrqXfp_NR1CTT_Q1xE", "_Z1fIiEvT_"},
        {"_Z1fIiEvT_QrQT__Xfp_E", "_Z1fIiEvT_"},
        {"_ZZ1fvENKUlTyQ1CIT_ET_Q1xE_clIiEEDav", "_ZZ1fvENKUlTyT_E_clIiEEDav"},
        {"_Z1fIiEvT_DtfL0p_E", "_Z1fIiEvT_Dtfp_E"},
        {"_Z1fIiEDtfpK_ET_", "_Z1fIiEDtfp_ET_"},
    };
    struct bench *bench = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bench->expected.length = 0;
        buffer_append(&bench->expected,
                      demangled(bench, slice_from(cases[i].older), DEMANGLE_IN_FULL).text);
        check_name(bench, slice_from(cases[i].symbol), DEMANGLE_IN_FULL,
                   buffer_slice(&bench->expected));
    }
}

TEST(real_symbols_that_cxxfilt_gives_up_on_are_demangled)
{
    static const struct {
        const char *symbol, *expected;
    } cases[] = {
        {"_Z7größei", "größe(int)"},
        {"_ZN1Acv1BIT_EIiEEv", "A::operator B<int><int>()"},
        {"_Z1fI1AEDTcldtfp_dnT_EEv", "decltype (({parm#1}.(~A))()) f<A>()"},
        {"_Z1fIiEDTnxfp_Ev", "decltype (noexcept({parm#1})) f<int>()"},
        {"_Z1fIiEDTtiT_Ev", "decltype (typeid (int)) f<int>()"},
        {"_Z1fIiEDTatPT_Ev", "decltype (alignof (int*)) f<int>()"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_name(*state, slice_from(cases[i].symbol), DEMANGLE_IN_FULL,
                   slice_from(cases[i].expected));
}

TEST(the_underscore_of_mach_o_is_accepted_only_without_hashes)
{
    check_name(*state, SLICE("__Z1fv"), DEMANGLE_WITHOUT_HASHES, SLICE("f()"));
    check_name(*state, SLICE("__RNvC1a1b"), DEMANGLE_WITHOUT_HASHES, SLICE("a::b"));
    check_name(*state, SLICE("__Z1fv"), DEMANGLE_IN_FULL, SLICE("__Z1fv"));
    check_name(*state, SLICE("__Zebra"), DEMANGLE_WITHOUT_HASHES, SLICE("__Zebra"));
    check_name(*state, SLICE("___Z1fv"), DEMANGLE_WITHOUT_HASHES, SLICE("___Z1fv"));
}

TEST(the_variant_follows_the_functions_own_last_name)
{
    static const struct {
        const char *symbol;
        enum variant expected;
    } cases[] = {
        {"_ZN1AC1Ev", VARIANT_COMPLETE},
        {"_ZN1AC2Ev", VARIANT_BASE},
        {"_ZN1AC3Ev", VARIANT_ALLOCATING},
        {"_ZN1AC4Ev", VARIANT_UNIFIED},
        {"_ZN1AC5Ev", VARIANT_NONE},
        {"_ZN1AD0Ev", VARIANT_DELETING},
        {"_ZN1AD1Ev", VARIANT_COMPLETE},
        {"_ZN1AD2Ev", VARIANT_BASE},
        {"_ZN1AD4Ev", VARIANT_UNIFIED},
        {"_ZN1BCI11AEi", VARIANT_COMPLETE},
        {"_ZN1BCI21AEi", VARIANT_BASE},
        {"_ZN1AC1B3tagIiEET_", VARIANT_COMPLETE},
        {"_ZN1AD0Ev.cold", VARIANT_DELETING},
        {"_ZThn8_N1AD0Ev", VARIANT_DELETING},
        {"_ZTv0_n24_N1AD1Ev", VARIANT_COMPLETE},
        {"_ZGTtN1AC1Ev", VARIANT_COMPLETE},
        {"_ZZN1AC4EvENKUlvE_clEv", VARIANT_NONE},
        {"_ZZN1AC1EvEN1BD0Ev", VARIANT_DELETING},
        {"_ZN1AC2EZN1BD0EvE1C", VARIANT_BASE},
        {"_Z1fZN1AC1EvE1B", VARIANT_NONE},
        {"_ZZN1AC1EvE1x", VARIANT_NONE},
        {"_ZGVZN1AC1EvE1x", VARIANT_NONE},
        {"_ZTVZN1AC1EvE1B", VARIANT_NONE},
        {"_ZN1AC1ET_", VARIANT_NONE}, /* invalid */
        {"_RNvC1a2C1", VARIANT_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        enum variant variant =
            demangled(*state, slice_from(cases[i].symbol), DEMANGLE_IN_FULL).variant;
        if (variant != cases[i].expected)
            fail_msg("%s: got variant %d, expected %d", cases[i].symbol, variant,
                     cases[i].expected);
    }
}

RUN_TESTS(DEMANGLING_TEST(names_are_spelled_as_cxxfilt_does),
          DEMANGLING_TEST(types_are_written_inside_out),
          DEMANGLING_TEST(template_parameters_become_their_arguments),
          DEMANGLING_TEST(expressions_have_the_parentheses_of_cxxfilt),
          DEMANGLING_TEST(thunks_tables_and_clones_say_what_they_are_for),
          DEMANGLING_TEST(what_gcc_and_clang_emit_is_spelled_as_cxxfilt_does),
          DEMANGLING_TEST(rust_is_spelled_with_and_without_hashes),
          DEMANGLING_TEST(invalid_symbols_stay_as_written),
          DEMANGLING_TEST(a_truncated_symbol_is_either_demangled_or_left_alone),
          DEMANGLING_TEST(newer_manglings_read_like_their_older_forms),
          DEMANGLING_TEST(real_symbols_that_cxxfilt_gives_up_on_are_demangled),
          DEMANGLING_TEST(the_underscore_of_mach_o_is_accepted_only_without_hashes),
          DEMANGLING_TEST(the_variant_follows_the_functions_own_last_name))
