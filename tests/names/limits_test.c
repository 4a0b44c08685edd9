/* Symbols that are too long, too deep or too much work, and memory that runs out. */
#include "names/demangling.h"

static bool input_is_understood(struct bench *bench)
{
    struct slice symbol = buffer_slice(&bench->input);
    struct demangled name = demangled(bench, symbol, DEMANGLE_IN_FULL);
    assert_true(name.understood != slice_equal(name.text, symbol));
    return name.understood;
}

TEST(a_symbol_may_have_64_kilobytes_and_no_more)
{
    struct bench *bench = *state;
    size_t parameters = 64 * 1024 - strlen("_Z1f");
    buffer_append_string(&bench->input, "_Z1f");
    append_times(&bench->input, "i", parameters);
    buffer_append_string(&bench->expected, "f(");
    append_times(&bench->expected, "int, ", parameters - 1);
    buffer_append_string(&bench->expected, "int)");
    check_name(bench, buffer_slice(&bench->input), DEMANGLE_IN_FULL,
               buffer_slice(&bench->expected));

    buffer_append_byte(&bench->input, 'i');
    assert_false(input_is_understood(bench));
}

TEST(every_kind_of_nesting_has_a_limit)
{
    static const struct {
        const char *start, *opening, *middle, *closing, *end;
    } cases[] = {
        {"_Z1f", "P", "i", "", ""},        {"_Z1f", "A1_", "i", "", ""},
        {"_Z1f", "F", "i", "vE", ""},      {"_Z1f", "1AI", "i", "E", ""},
        {"_Z1fI", "J", "i", "E", "Evv"},   {"_Z1fIX", "ng", "Li1E", "", "EEvv"},
        {"_Z1fI", "Tp", "Tyi", "", "Evv"}, {"_Z", "1fIL_Z", "1x", "EE", ""},
        {"_ZN", "1a", "", "", "E"},        {"_Z", "Z", "1f", "vE1g", ""},
        {"_Z", "Z1fvE", "1x", "", ""},     {"_Z", "Thn8_", "1fv", "", ""},
        {"_Z1f", "", "", "B1t", "v"},      {"_Z1fv", "", "", ".a", ""},
        {"_R", "Nv", "C1a", "1b", ""},     {"_RIC1a", "R", "h", "", "E"},
        {"_RIC1a", "T", "h", "E", "E"},
    };
    static const size_t depths[] = {500, 1100, 7000}; /* some take two levels at a time */
    struct bench *bench = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (size_t j = 0; j < COUNT_OF(depths); j++) {
            bench->input.length = 0;
            buffer_append_string(&bench->input, cases[i].start);
            append_times(&bench->input, cases[i].opening, depths[j]);
            buffer_append_string(&bench->input, cases[i].middle);
            append_times(&bench->input, cases[i].closing, depths[j]);
            buffer_append_string(&bench->input, cases[i].end);
            if (input_is_understood(bench) != (depths[j] <= 1024))
                fail_msg("case %zu is wrong at depth %zu", i, depths[j]);
        }
    }
}

/* <tag> [<number - 1>] _ in the base of `digits`, for numbers of up to two digits */
static void append_reference(struct buffer *symbol, char tag, size_t number, const char *digits)
{
    size_t base = strlen(digits);
    buffer_append_byte(symbol, tag);
    if (number > base)
        buffer_append_byte(symbol, digits[(number - 1) / base]);
    if (number > 0)
        buffer_append_byte(symbol, digits[(number - 1) % base]);
    buffer_append_byte(symbol, '_');
}

/* After `start`, each parameter holds the one before it twice. */
struct doubling {
    const char *start;
    size_t first; /* the substitution that `start` ends with */
    const char *opening, *closing;
};

static const struct doubling doublings[] = {
    {"_Z1f1PIiE", 1, "S_I", "E"}, {"_Z1fIiEv1PIT_E", 3, "S0_I", "E"}, {"_Z1fPi", 0, "Fv", "E"},
    {"_Z1fPi", 0, "M", ""},       {"_Z1fIJEEvDpT_", 2, "Fv", "E"},
};

static void write_doubling(struct buffer *symbol, const struct doubling *doubling, size_t levels)
{
    symbol->length = 0;
    buffer_append_string(symbol, doubling->start);
    for (size_t level = 0; level < levels; level++) {
        buffer_append_string(symbol, doubling->opening);
        for (int copy = 0; copy < 2; copy++)
            append_reference(symbol, 'S', doubling->first + level,
                             "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        buffer_append_string(symbol, doubling->closing);
    }
}

/* Each generic argument is a pair of the one before it. */
static void write_rust_doubling(struct buffer *symbol, size_t levels)
{
    symbol->length = 0;
    buffer_append_string(symbol, "_RIC1ah");
    size_t previous = strlen("IC1a");
    for (size_t level = 0; level < levels; level++) {
        size_t offset = symbol->length - strlen("_R");
        buffer_append_byte(symbol, 'T');
        for (int copy = 0; copy < 2; copy++)
            append_reference(symbol, 'B', previous,
                             "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
        buffer_append_byte(symbol, 'E');
        previous = offset;
    }
    buffer_append_byte(symbol, 'E');
}

static size_t readable_length(struct bench *bench)
{
    return demangled(bench, buffer_slice(&bench->input), DEMANGLE_IN_FULL).text.length;
}

TEST(a_name_may_have_a_megabyte_and_no_more)
{
    struct bench *bench = *state;
    write_doubling(&bench->input, &doublings[0], 15);
    assert_int_equal(readable_length(bench), 786357); /* as from c++filt */
    write_doubling(&bench->input, &doublings[0], 16);
    assert_false(input_is_understood(bench));

    write_rust_doubling(&bench->input, 16);
    assert_int_equal(readable_length(bench), 786398);
    write_rust_doubling(&bench->input, 17);
    assert_false(input_is_understood(bench));
}

/* Work that doubled sixty times would never finish. */
TEST(symbols_that_double_at_each_level_are_refused_quickly)
{
    struct bench *bench = *state;
    for (size_t i = 0; i < COUNT_OF(doublings); i++) {
        write_doubling(&bench->input, &doublings[i], 3);
        assert_true(input_is_understood(bench));
        write_doubling(&bench->input, &doublings[i], 60);
        assert_false(input_is_understood(bench));
    }
    write_rust_doubling(&bench->input, 60);
    assert_false(input_is_understood(bench));
}

TEST(work_that_prints_nothing_has_a_limit_too)
{
    /* The search for a pack in `sizeof...` visits every copy, and then prints 0. */
    static const struct doubling unprinted = {"_Z1fIiEvDTsZstFvPT_", 2, "Fv", "E"};
    struct bench *bench = *state;
    for (size_t levels = 3; levels <= 60; levels += 57) {
        write_doubling(&bench->input, &unprinted, levels);
        buffer_append_string(&bench->input, "EE");
        assert_int_equal(input_is_understood(bench), levels == 3);
    }

    /* Lifetimes in a path that is not shown: 37 of them, and then 10^17. */
    check_name(bench, SLICE("_RNvMIC1aFGz_EuEh1f"), DEMANGLE_IN_FULL, SLICE("<u8>::f"));
    struct slice countless = SLICE("_RNvMIC1aFGzzzzzzzzzz_EuEh1f");
    check_name(bench, countless, DEMANGLE_IN_FULL, countless);
}

TEST(punycode_that_would_take_quadratic_time_is_refused)
{
    struct bench *bench = *state;
    buffer_append_string(&bench->input, "_RCu60000");
    append_times(&bench->input, "a", 60000);
    assert_false(input_is_understood(bench));
}

static const char *const symbols_that_allocate[][2] = {
    {"_Z1fIiEvT_", "void f<int>(int)"},
    {"_RNvC1a1b", "a[0]::b"},
    {"_ZZ1fIiEvT_EN1AcvT_IcEEv", "f<int>(int)::A::operator char<char>()"},
};

/* Gives whether the failure was met. The demangler has to work again after it. */
static bool survives_failure(struct bench *bench, size_t request)
{
    demangler_destroy(bench->demangler);
    bench->requests = 0;
    bench->failing_request = request;
    bench->demangler = demangler_create(&bench->allocator);
    size_t failures = bench->demangler == NULL;
    for (size_t i = 0; bench->demangler && i < COUNT_OF(symbols_that_allocate); i++) {
        struct slice symbol = slice_from(symbols_that_allocate[i][0]);
        struct demangled name;
        failures +=
            demangle(bench->demangler, symbol, DEMANGLE_IN_FULL, &name) == COVTAB_ERROR_MEMORY;
        check_name(bench, symbol, DEMANGLE_IN_FULL, slice_from(symbols_that_allocate[i][1]));
    }
    assert_int_equal(failures, bench->requests >= request);
    return failures > 0;
}

TEST(any_allocation_may_fail)
{
    size_t request = 1;
    while (survives_failure(*state, request))
        request++;
    assert_true(request > 7);
}

TEST(the_filter_reports_a_failed_allocation)
{
    static const char *const texts[] = {"_Z1fv", "plain text"}; /* its own, then the buffer's */
    struct bench *bench = *state;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct slice text = slice_from(texts[i]);
        buffer_release(&bench->actual);
        bench->failing_request = bench->requests + 1;
        assert_int_equal(demangle_text(bench->demangler, &text, true, &bench->actual),
                         COVTAB_ERROR_MEMORY);
    }
}

TEST(a_plain_name_allocates_nothing)
{
    struct bench *bench = *state;
    size_t requests = bench->requests;
    check_name(bench, SLICE("main"), DEMANGLE_WITHOUT_HASHES, SLICE("main"));
    assert_int_equal(bench->requests, requests);
}

RUN_TESTS(DEMANGLING_TEST(a_symbol_may_have_64_kilobytes_and_no_more),
          DEMANGLING_TEST(every_kind_of_nesting_has_a_limit),
          DEMANGLING_TEST(a_name_may_have_a_megabyte_and_no_more),
          DEMANGLING_TEST(symbols_that_double_at_each_level_are_refused_quickly),
          DEMANGLING_TEST(work_that_prints_nothing_has_a_limit_too),
          DEMANGLING_TEST(punycode_that_would_take_quadratic_time_is_refused),
          DEMANGLING_TEST(any_allocation_may_fail),
          DEMANGLING_TEST(the_filter_reports_a_failed_allocation),
          DEMANGLING_TEST(a_plain_name_allocates_nothing))
