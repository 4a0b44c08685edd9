/* The public header, as a program that embeds covtab uses it. */
#include "support/testing.h"

static const char *const sample[] = {FIXTURES "/samples/llvm-schedule-dag.txt"};

static int discard(void *context, const char *bytes, size_t length)
{
    (void)bytes;
    *(size_t *)context += length;
    return 0;
}

TEST(zero_is_a_working_default)
{
    covtab_coverage *coverage;
    uint64_t hit, total;
    assert_int_equal(covtab_load(NULL, &(covtab_load_options){.inputs = {sample, 1}}, &coverage),
                     COVTAB_OK);
    assert_true(covtab_total(coverage, COVTAB_LINES, &hit, &total) && hit == 944 && total == 1150);
    assert_false(covtab_total(coverage, COVTAB_BRANCHES, &hit, &total));

    size_t first = 0, second = 0;
    assert_int_equal(covtab_write_merge(coverage, &(covtab_merge_options){0},
                                        &(covtab_output){.writer = {discard, &first}}),
                     COVTAB_OK);
    assert_int_equal(covtab_write_merge(coverage, &(covtab_merge_options){0},
                                        &(covtab_output){.writer = {discard, &second}}),
                     COVTAB_OK);
    assert_true(first > 0 && first == second);
    covtab_free(coverage);
    covtab_free(NULL);
}

TEST(what_cannot_be_done_is_a_usage_error_that_writes_nothing)
{
    covtab_coverage *coverage;
    size_t written = 0;
    covtab_output plain = {.writer = {discard, &written}}, badge = plain, precise = plain;
    badge.format = COVTAB_FORMAT_BADGE;
    covtab_output tracefile = plain;
    tracefile.format = COVTAB_FORMAT_LCOV;
    precise.decimals = COVTAB_MOST_DECIMALS + 1;
    assert_int_equal(covtab_load(NULL, &(covtab_load_options){.inputs = {sample, 1}}, &coverage),
                     COVTAB_OK);
    const covtab_status statuses[] = {
        covtab_write_merge(coverage, &(covtab_merge_options){0}, &badge),
        covtab_write_summary(coverage, &(covtab_summary_options){0}, &precise),
        covtab_write_summary(coverage, &(covtab_summary_options){.by = COVTAB_BY_INPUT}, &plain),
        covtab_write_check(coverage, &(covtab_check_options){0}, &plain),
        covtab_write_check(coverage, &(covtab_check_options){.total = {"most"}}, &plain),
        covtab_write_merge(coverage, &(covtab_merge_options){.order.top = 1}, &tracefile),
        covtab_write_summary(
            coverage, &(covtab_summary_options){.has_metric = true, .metric = COVTAB_METRIC_COUNT},
            &plain),
        covtab_write_show(coverage, &(covtab_show_options){0}, &badge),
        covtab_write_diff(coverage, &(covtab_diff_options){0}, &plain),
    };
    EACH (status, statuses)
        assert_int_equal(*status, COVTAB_ERROR_USAGE);
    assert_int_equal(written, 0);
    covtab_free(coverage);
}

RUN_TESTS(cmocka_unit_test(zero_is_a_working_default),
          cmocka_unit_test(what_cannot_be_done_is_a_usage_error_that_writes_nothing))
