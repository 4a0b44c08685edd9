#include "support/testing.h"

#include "read/syntax/number.h"

TEST(counts_are_read_exactly_or_not_at_all)
{
    static const struct {
        const char *text;
        enum number_style style;
        enum number_verdict verdict;
        uint64_t value;
    } cases[] = {
        {" 12 ", NUMBER_PLAIN, NUMBER_EXACT, 12},
        {"+12.0", NUMBER_PLAIN, NUMBER_EXACT, 12},
        {"1.2E+3", NUMBER_PLAIN, NUMBER_EXACT, 1200},
        {"1500e-2", NUMBER_PLAIN, NUMBER_EXACT, 15},
        {"9.007199254740993e15", NUMBER_PLAIN, NUMBER_EXACT, UINT64_C(9007199254740993)},
        {"18446744073709551615", NUMBER_PLAIN, NUMBER_EXACT, UINT64_MAX},
        {"18446744073709551616", NUMBER_PLAIN, NUMBER_HUGE, UINT64_MAX},
        {"3.68934881474191e+19", NUMBER_PLAIN, NUMBER_HUGE, UINT64_MAX},
        {"-3", NUMBER_PLAIN, NUMBER_NEGATIVE, 0},
        {"-0", NUMBER_PLAIN, NUMBER_EXACT, 0},
        {"1,234", NUMBER_GROUPED, NUMBER_EXACT, 1234},
        {"1,234,567.00", NUMBER_GROUPED, NUMBER_EXACT, 1234567},
        {"12,34,567", NUMBER_GROUPED, NUMBER_EXACT, 1234567},
        {"1\xc2\xa0"
         "234",
         NUMBER_GROUPED, NUMBER_EXACT, 1234},
        {"1.234.567", NUMBER_GROUPED, NUMBER_EXACT, 1234567},
        {"12,0", NUMBER_GROUPED, NUMBER_EXACT, 12},
        {"1,234E+3", NUMBER_GROUPED, NUMBER_EXACT, 1234},
        {"1.234", NUMBER_CONTINENTAL, NUMBER_EXACT, 1234},
        {"1.000", NUMBER_GROUPED, NUMBER_AMBIGUOUS, 0},
        {"12.5", NUMBER_GROUPED, NUMBER_FRACTIONAL, 0},
        {"1,234", NUMBER_PLAIN, NUMBER_INVALID, 0},
        {"1,23,4", NUMBER_GROUPED, NUMBER_INVALID, 0},
        {"", NUMBER_GROUPED, NUMBER_INVALID, 0},
        {"12.", NUMBER_PLAIN, NUMBER_INVALID, 0},
        {"1e", NUMBER_PLAIN, NUMBER_INVALID, 0},
        {"0x10", NUMBER_PLAIN, NUMBER_INVALID, 0},
        {"nan", NUMBER_PLAIN, NUMBER_INVALID, 0},
    };
    EACH (row, cases) {
        uint64_t value = 0;
        enum number_verdict verdict = number_parse(slice_from(row->text), row->style, &value);
        if (verdict != row->verdict || (verdict <= NUMBER_HUGE && value != row->value))
            fail_msg("'%s': verdict %d, value %llu", row->text, verdict, (unsigned long long)value);
    }
}

TEST(the_quick_way_reads_each_length_of_digits)
{
    uint64_t expected = 0, value = 0;
    char text[SCAN_PADDING] = "";
    for (size_t length = 1; length <= MOST_PLAIN_DIGITS; length++) {
        text[length - 1] = (char)('0' + length * 7 % 10);
        expected = expected * 10 + length * 7 % 10;
        const char *at = text;
        assert_true(number_take_digits(&at, &value));
        assert_int_equal(value, expected);
        assert_ptr_equal(at, text + length);
    }
}

RUN_TESTS(cmocka_unit_test(counts_are_read_exactly_or_not_at_all),
          cmocka_unit_test(the_quick_way_reads_each_length_of_digits))
