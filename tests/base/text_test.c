#include "support/testing.h"

#include "base/count.h"
#include "base/fraction.h"
#include "base/glob.h"
#include "base/order.h"
#include "base/path.h"
#include "base/places.h"
#include "base/scan.h"
#include "base/text.h"
#include "platform/processor.h"

#include <stdio.h>

TEST(paths_are_normalised_as_text)
{
    static const char *const cases[][2] = {
        {"src\\io\\file.c", "src/io/file.c"},
        {"./src//io/../a.c", "src/a.c"},
        {"src/../../shared.h", "../shared.h"},
        {"../../a/../b", "../../b"},
        {"/../a.c", "/a.c"},
        {"/a/..", "/"},
        {"C:\\a\\..\\..\\b.c", "C:/b.c"},
        {"a\tb\n.c", "a b .c"},
        {"./", ""},
    };
    struct buffer path = {.allocator = &heap};
    EACH (row, cases) {
        path_join(&path, SLICE(""), slice_from((*row)[0]));
        expect_text((*row)[0], buffer_slice(&path), slice_from((*row)[1]));
    }
    buffer_release(&path);
}

TEST(globs_match_whole_texts)
{
    static const struct {
        const char *pattern, *text;
        bool matches;
    } cases[] = {
        {"*", "", true},
        {"*.c", "a/b.c", true},
        {"*.c", "a.cc", false},
        {"a", "ab", false},
        {"a*b*c", "aXbXbXc", true},
        {"a*b*c", "aXcXb", false},
        {"*a?", "aab", true},
        {"**a**", "bab", true},
        {"gr??e", "größe", true},
        {"[a-c]x", "bx", true},
        {"[!a-c]x", "bx", false},
        {"[]]", "]", true},
        {"*[0-9]", "f12", true},
        {"f[", "f[", true},
        {"*f[", "af[", true},
        {"*\\*)", "f(char*)", true},
        {"*\\*)", "f(char)", false},
        {"add [2]", "add [2]", true},
        {"*operator[]*", "A::operator[](int)", true},
    };
    EACH (row, cases) {
        if (glob_match(slice_from(row->pattern), slice_from(row->text)) != row->matches)
            fail_msg("%s on %s", row->pattern, row->text);
    }
}

TEST(percents_are_full_or_empty_only_when_exact)
{
    static const struct {
        struct fraction share;
        int decimals;
        const char *expected;
    } cases[] = {
        {{0, 7}, 1, "0.0"},
        {{7, 7}, 1, "100.0"},
        {{1, 4000}, 1, "0.1"},
        {{3999, 4000}, 1, "99.9"},
        {{3999, 4000}, 0, "99"},
        {{1, 16}, 1, "6.3"},
        {{2, 3}, 15, "66.666666666666667"},
    };
    struct buffer text = {.allocator = &heap};
    EACH (row, cases) {
        text.length = 0;
        fraction_append_percent(&text, row->share, row->decimals);
        expect_text("percent", buffer_slice(&text), slice_from(row->expected));
    }
    buffer_release(&text);
}

TEST(only_percents_from_0_to_100_are_read)
{
    struct fraction share;
    int decimals;
    static const char *const refused[] = {"",     ".",  "%",     "-1",  "100.1",
                                          "1000", "8o", "1.2.3", "1e1", "0.1234567890123456"};
    EACH (text, refused)
        assert_false(fraction_from_percent(slice_from(*text), &share, &decimals));
    assert_true(fraction_from_percent(SLICE("79.96%"), &share, &decimals));
    assert_true(share.part == 7996 && share.whole == 10000 && decimals == 2);
}

TEST(fractions_compare_as_their_cross_products_do)
{
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        struct fraction a = {random_below(&seed, 40), 1 + random_below(&seed, 40)};
        struct fraction b = {random_below(&seed, 40), 1 + random_below(&seed, 40)};
        assert_int_equal(fraction_below(a, b), a.part * b.whole < b.part * a.whole);
    }
    assert_true(fraction_below((struct fraction){LARGEST_WHOLE - 2, LARGEST_WHOLE - 1},
                               (struct fraction){LARGEST_WHOLE - 1, LARGEST_WHOLE}));
}

TEST(counts_print_as_printf_does)
{
    uint64_t seed = 2;
    for (int i = 0; i < 20000; i++) {
        uint64_t count = i == 0 ? UINT64_MAX : hash_with(seed, 3) >> random_below(&seed, 64);
        char actual[2 * COUNT_TEXT_SIZE], expected[COUNT_TEXT_SIZE];
        snprintf(expected, sizeof expected, "%llu", (unsigned long long)count);
        expect_text("count", slice_between(actual, count_print(actual, count)),
                    slice_from(expected));
        snprintf(expected, sizeof expected, "%d", i / 2);
        expect_text("short count",
                    slice_between(actual, count_print_short(actual, (uint32_t)i / 2)),
                    slice_from(expected));
    }
}

TEST(places_agree_with_a_loop_over_bytes)
{
    static char text[LONGEST_LISTED_TEXT + SCAN_PADDING];
    uint64_t seed = 4;
    for (int round = 0; round < 400; round++) {
        struct runtime runtime = {.has_wide_vectors = round % 2 && processor_has_wide_vectors()};
        size_t rarity = 3 + random_below(&seed, 100),
               length = random_below(&seed, LONGEST_LISTED_TEXT + 1);
        for (size_t i = 0; i < sizeof text; i++)
            text[i] =
                (char)(round < 2 ? "x,"[i % 2] : ",\nx"[smaller(random_below(&seed, rarity), 2)]);
        uint16_t places[MOST_PLACES];
        size_t count = list_places(&runtime, (struct slice){text, length}, ',', '\n', places),
               found = 0;
        for (size_t i = 1; i < length; i++) {
            if (text[i] != 'x' && text[i - 1] == 'x')
                assert_int_equal(places[found++], i);
        }
        assert_int_equal(count, found);
    }
}

static int by_value(const void *a, const void *b)
{
    return order_of_numbers(*(const uint64_t *)a, *(const uint64_t *)b);
}

TEST(both_halves_of_a_fingerprint_depend_on_every_bit_and_the_length)
{
    enum { LONGEST = 100 };
    ARRAY(uint64_t) halves = {0};
    for (size_t length = 0; length <= LONGEST; length++) {
        for (size_t bit = 0; bit <= 8 * length; bit++) {
            char text[LONGEST + 1] = {0};
            text[bit / 8] = (char)(1 << bit % 8);
            struct fingerprint print = fingerprint_of(test_runtime.seed, test_runtime.other_seed,
                                                      (struct slice){text, length});
            assert_true(ARRAY_PUSH(&heap, halves, print.first) &&
                        ARRAY_PUSH(&heap, halves, print.second));
        }
    }
    ARRAY_ORDER(halves, by_value);
    for (size_t i = 1; i < halves.count; i++)
        assert_int_not_equal(halves.items[i - 1], halves.items[i]);
    memory_release(&heap, halves.items);
}

TEST(scans_agree_with_a_loop_over_bytes)
{
    uint64_t seed = 3;
    for (int i = 0; i < 20000; i++) {
        char bytes[16];
        unsigned equal = 0, unusual = 0, digits = 0;
        for (unsigned at = 0; at < 16; at++) {
            bytes[at] = (char)random_below(&seed, i % 2 ? 256 : 64);
            equal |= (unsigned)(bytes[at] == bytes[0]) << at;
            unusual |= (unsigned)((unsigned char)bytes[at] < ' ' || (unsigned char)bytes[at] > 127)
                       << at;
            digits |= (unsigned)is_digit(bytes[at]) << at;
        }
        assert_int_equal(scan_equal(bytes, bytes[0]), equal);
        assert_int_equal(scan_unusual(bytes), unusual);
        assert_int_equal(scan_digits(bytes), digits);
    }
}

TEST(text_is_found_where_strstr_finds_it)
{
    uint64_t seed = 4;
    for (int i = 0; i < 20000; i++) {
        char text[80] = "", part[8] = "";
        for (size_t at = random_below(&seed, sizeof text); at-- > 0;)
            text[at] = (char)('a' + random_below(&seed, 3));
        for (size_t at = 1 + random_below(&seed, 5); at-- > 0;)
            part[at] = (char)('a' + random_below(&seed, 3));
        struct cut cut = slice_cut_text(slice_from(text), slice_from(part));
        assert_ptr_equal(cut.found ? text + cut.before.length : NULL, strstr(text, part));
    }
}

TEST(controls_and_invalid_bytes_are_made_printable)
{
    static const char *const cases[][2] = {
        {"größe 面積 𝔸", "größe 面積 𝔸"}, {"a\x1b[2Jb\x7f", "a\\x1b[2Jb\\x7f"},
        {"\xc2\x9b", "\\xc2\\x9b"},       {"gr\xf6\xdf", "gr\\xf6\\xdf"},
        {"\xc0\x80", "\\xc0\\x80"},       {"\xed\xa0\x80", "\\xed\\xa0\\x80"},
    };
    struct buffer text = {.allocator = &heap};
    EACH (row, cases) {
        text.length = 0;
        text_append_printable(&text, slice_from((*row)[0]), SLICE(""));
        expect_text("printable", buffer_slice(&text), slice_from((*row)[1]));
    }
    buffer_release(&text);
}

RUN_TESTS(cmocka_unit_test(places_agree_with_a_loop_over_bytes),
          cmocka_unit_test(both_halves_of_a_fingerprint_depend_on_every_bit_and_the_length),
          cmocka_unit_test(paths_are_normalised_as_text), cmocka_unit_test(globs_match_whole_texts),
          cmocka_unit_test(percents_are_full_or_empty_only_when_exact),
          cmocka_unit_test(only_percents_from_0_to_100_are_read),
          cmocka_unit_test(fractions_compare_as_their_cross_products_do),
          cmocka_unit_test(counts_print_as_printf_does),
          cmocka_unit_test(scans_agree_with_a_loop_over_bytes),
          cmocka_unit_test(text_is_found_where_strstr_finds_it),
          cmocka_unit_test(controls_and_invalid_bytes_are_made_printable))
