#include "read/records.h"

#define COUNT "mode: count\n"
#define SET "mode: set\n"

TEST(a_line_has_the_count_of_its_largest_block)
{
    enter_scratch_folder();
    CHECK_READINGS({COUNT "a.go:2.9,3.2 1 7\na.go:1.5,2.9 1 3\na.go:5.1,5.1 0 0\n",
                    HAS("SF:a.go DA:1,3 DA:2,7 DA:3,7 DA:5,0 ")},
                   {COUNT "a.go:1.1,4.2 1 1\na.go:2.1,2.9 1 5\na.go:3.1,5.2 1 0\n",
                    HAS("SF:a.go DA:1,1 DA:2,5 DA:3,1 DA:4,1 DA:5,0 ")},
                   {COUNT "a.go:9.1,2.1 1 1\n", HAS("SF:a.go DA:9,1 ")});
}

TEST(equal_blocks_add_up_unless_the_mode_is_set)
{
    enter_scratch_folder();
    CHECK_READINGS({COUNT "a.go:1.1,1.5 1 2\nb.go:1.1,1.5 1 0\n" COUNT
                          "a.go:1.1,1.5 1 3\na.go:1.1,1.9 1 4\n",
                    HAS("SF:a.go DA:1,5 SF:b.go DA:1,0 ")},
                   {SET "a.go:1.1,1.5 1 1\na.go:1.1,1.5 1 1\n", HAS("SF:a.go DA:1,1 ")},
                   {COUNT "a.go:1.1,1.5 1 7\n" SET "a.go:1.1,1.5 1 1\n", HAS("SF:a.go DA:1,8 ")});
}

TEST(a_row_is_read_from_the_right)
{
    enter_scratch_folder();
    CHECK_READINGS({"mode: atomic\r\nC:\\my dir, 1.2\\a.go:1.1,1.5 1 2\r\n\r\n"
                    "C:\\my dir, 1.2\\a.go:2.1,2.5 1 3\r\nC:\\my dir, 1.2\\a.go:3.1,3.5  1 4",
                    HAS("SF:C:/my dir, 1.2/a.go DA:1,2 DA:2,3 DA:3,4 ")});
}

TEST(a_broken_row_is_refused_with_its_line)
{
    enter_scratch_folder();
    CHECK_READINGS(
        {SET "a.go:1.1,1.5 1 1\na.go:2.1,2.5 1", FAILS("in:3: error: 'a.go:2.1,2.5 1' is not")},
        {SET "a.go:1.1,1.5 1 1\na.go:2.1,2a.go:3.1,3.5 1 1\n", FAILS("run together")},
        {SET "a.go:1.1,1.5 1 1\na.go:2.1,2.5 1 x\n", FAILS("in:3: error: the count 'x'")},
        {SET "a.go:1.1,1.5 1 1\na.go:2.1,4294967296.5 1 1\n", FAILS("below 2^32")},
        {SET "a.go:1.1,4000000000.5 1 1\n", FAILS("limit of a million")},
        {SET "a.go:", FAILS("'a.go:' is not")});
}

TEST(a_profile_is_told_from_settings_and_needs_no_mode)
{
    enter_scratch_folder();
    CHECK_READINGS({"a.go:1.1,1.5 1 2\r\na.go:1.1,1.5 1 3\r\n", HAS("SF:a.go DA:1,5 ")},
                   {"a.go:1.1,1.5 is a block\n", FAILS("no coverage report")},
                   {SET "name: settings\n", FAILS("no coverage report")},
                   {SET "include:\n- a\n", FAILS("no coverage report")},
                   {SET "# a comment\n", FAILS("no coverage report")});
}

RUN_TESTS(cmocka_unit_test(a_profile_is_told_from_settings_and_needs_no_mode),
          cmocka_unit_test(a_line_has_the_count_of_its_largest_block),
          cmocka_unit_test(equal_blocks_add_up_unless_the_mode_is_set),
          cmocka_unit_test(a_row_is_read_from_the_right),
          cmocka_unit_test(a_broken_row_is_refused_with_its_line))
