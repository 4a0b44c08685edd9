/* Which records are one function or one branch. */
#include "support/scenario.h"

#include "base/count.h"

#define TWO(first, second)                \
    {                                     \
        {"a", SECTION("/a.js", first)},   \
        {                                 \
            "b", SECTION("/a.js", second) \
        }                                 \
    }
#define MERGE "merge --no-header --sort name a b"
#define ROW(name, hits) name "\t" #hits "\t/a.js\n"

TEST(numbered_names_are_matched_by_line_and_then_by_order)
{
    CHECK_SCENARIOS({TWO(FUNCTION(2, 1, "anonymous_1") FUNCTION(7, 2, "anonymous_3"),
                         FUNCTION(7, 4, "anonymous_2")),
                     MERGE, GIVES(ROW("anonymous_1", 1) ROW("anonymous_2", 6))},
                    {TWO(FUNCTION(2, 1, "(anonymous_1)"), FUNCTION(7, 4, "(anonymous_1)")), MERGE,
                     GIVES(ROW("(anonymous_1)", 1) ROW("(anonymous_1) [2]", 4))},
                    {TWO(FUNCTION(3, 1, "(anonymous_10)") FUNCTION(3, 2, "(anonymous_9)"),
                         FUNCTION(3, 4, "(anonymous_10)") FUNCTION(3, 8, "(anonymous_11)")),
                     MERGE, GIVES(ROW("(anonymous_10)", 9) ROW("(anonymous_9)", 6))},
                    {TWO(FUNCTION(2, 1, "anonymous_1"), "FNDA:2,anonymous_1\nFNDA:4,anonymous_2\n"),
                     MERGE, GIVES(ROW("anonymous_1", 3) ROW("anonymous_2", 4))});
}

TEST(namesakes_are_matched_by_line_only_if_one_run_has_several)
{
    CHECK_SCENARIOS(
        {TWO(FUNCTION(3, 1, "add") FUNCTION(9, 2, "add"), FUNCTION(9, 4, "add")), MERGE,
         GIVES(ROW("add", 1) ROW("add [2]", 6))},
        {TWO(FUNCTION(3, 1, "add") FUNCTION(9, 2, "add [2]"), FUNCTION(1, 4, "add")), MERGE,
         GIVES(ROW("add", 4) ROW("add [2]", 1) ROW("add [3]", 2))},
        {TWO(FUNCTION(3, 1, "case [1]") FUNCTION(3, 2, "case [2]"), FUNCTION(3, 4, "case [1]")),
         MERGE, GIVES(ROW("case [1]", 5) ROW("case [2]", 2))},
        {TWO(FUNCTION(3, 1, "add"), FUNCTION(4, 2, "add")), MERGE,
         GIVES_AND_SAYS(ROW("add", 3), "disagree on the line")},
        {TWO(FUNCTION(3, 1, "add") FUNCTION(9, 1, "add"),
             FUNCTION(5, 1, "add") FUNCTION(11, 0, "add")),
         "diff --no-header a b", GIVES("lost\tadd [2]\t1\t0\t/a.js\n")});
}

#define AS_LCOV "merge --format lcov a b"
#define WRITTEN(branches) "TN:\n" SECTION("/a.js", "FNF:0\nFNH:0\n" branches "LF:0\nLH:0\n")
#define COUNTED(number, count) "BRDA:5,4294967294," #number "," #count "\n"

TEST(a_line_never_has_more_branches_than_one_run_gave_it)
{
    CHECK_SCENARIOS(
        {TWO("BRDA:5,0,0,1\nBRDA:5,0,1,0\nBRDA:5,1,0,-\n", "BRDA:5,0,1,2\nBRDA:6,0,0,0\n"), AS_LCOV,
         GIVES(WRITTEN("BRDA:5,0,0,1\nBRDA:5,0,1,2\nBRDA:5,1,0,-\nBRDA:6,0,0,0\nBRF:4\nBRH:2\n"))},
        {TWO("BRDA:5,0,0,1\nBRDA:5,0,1,0\nBRDA:5,0,2,0\n", "BRDA:5,0,0,1\nBRDA:5,1,1,1\n"), AS_LCOV,
         GIVES_AND_SAYS(WRITTEN("BRDA:5,0,0,1\nBRDA:5,1,1,1\nBRF:2\nBRH:2\n"),
                        "/a.js:5: inputs number")},
        {TWO("BRDA:5,0,0,1\nBRDA:5,0,3,0\n", "BRDA:5,0,1,1\nBRDA:5,0,2,0\nBRDA:5,0,4,0\n"), AS_LCOV,
         GIVES_AND_SAYS(WRITTEN("BRDA:5,0,1,1\nBRDA:5,0,2,0\nBRDA:5,0,4,0\nBRF:3\nBRH:1\n"),
                        "lower bound")},
        {TWO(COUNTED(0, 1) COUNTED(1, 0), COUNTED(0, 1) COUNTED(1, 0)), AS_LCOV,
         GIVES_AND_SAYS(WRITTEN(COUNTED(0, 2) COUNTED(1, 0) "BRF:2\nBRH:1\n"), "not which")});
}

TEST(different_versions_of_a_source_are_refused)
{
    CHECK_SCENARIOS(
        {TWO("VER:1\n", "VER:22\n"), MERGE,
         IS_REFUSED("versions of /a.js: its VER is both '1' and '22'")},
        {TWO("DA:4,1,abc\n", "DA:4,1,xyz\n"), MERGE, IS_REFUSED("the checksum of line 4")},
        {TWO("MCDC:4,2,t,1,0,x\n", "MCDC:4,2,t,1,0,y\n"), MERGE,
         IS_REFUSED("a condition on line 4")},
        {TWO("VER:1\nDA:4,1,abc\nMCDC:4,2,t,1,0,x\n", "DA:4,1,0a1b2c\nMCDC:4,2,t,1,0,0\n"), MERGE,
         GIVES("")},
        {TWO("VER:1\n", "VER:2\n"), "diff --no-header a b", GIVES("")},
        {TWO("VER:1\n", "VER:2\n"), MERGE " --exclude /a.js", GIVES("")});
}

/* Each run has some of a file's callbacks, and numbers them by their places in its own list. */
TEST(no_order_of_runs_and_no_staging_changes_the_hits_of_a_line)
{
    enum { CALLBACKS = 40, RUNS = 4 };
    for (uint64_t seed = 1; seed <= 20; seed++) {
        uint64_t random = seed, hits[CALLBACKS] = {0};
        enter_scratch_folder();
        for (int run = 0; run < RUNS; run++) {
            struct buffer text = {.allocator = &heap};
            buffer_append_string(&text, "SF:/a.js\nDA:1,1\n");
            for (size_t line = 0, number = 0; line < CALLBACKS; line++) {
                size_t count = 1 + random_below(&random, 1000);
                if (run > 0 && random_below(&random, 3) == 0)
                    continue;
                hits[line] += count;
                number++;
                buffer_print(&text, "FN:%zu,anonymous_%zu\nFNDA:%zu,anonymous_%zu\n", line + 1,
                             number, count, number);
            }
            buffer_append_string(&text, "end_of_record\n");
            write_file((char[]){(char)('a' + run), '\0'}, buffer_slice(&text));
            buffer_release(&text);
        }
        static const char *const merges[] = {"merge -o cd.info d c", "merge --format lcov a b c d",
                                             "merge --format lcov cd.info b a"};
        EACH (merge, merges) {
            struct trial trial = {0};
            run_covtab(&trial, *merge);
            assert_int_equal(trial.status, COVTAB_OK);
            struct cut record = {.after = buffer_slice(&trial.out)};
            for (size_t line = 0; merge != merges && line < CALLBACKS; line++) {
                uint64_t written = 0;
                record = slice_cut_text(record.after, SLICE("FNDA:"));
                assert_true(count_parse(slice_cut(record.after, ',').before, UINT64_MAX, &written));
                assert_int_equal(written, hits[line]);
            }
            assert_false(slice_contains(record.after, SLICE("FNDA:")));
            run_release(&trial);
        }
    }
}

RUN_TESTS(cmocka_unit_test(numbered_names_are_matched_by_line_and_then_by_order),
          cmocka_unit_test(namesakes_are_matched_by_line_only_if_one_run_has_several),
          cmocka_unit_test(a_line_never_has_more_branches_than_one_run_gave_it),
          cmocka_unit_test(different_versions_of_a_source_are_refused),
          cmocka_unit_test(no_order_of_runs_and_no_staging_changes_the_hits_of_a_line))
