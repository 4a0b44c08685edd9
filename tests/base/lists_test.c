#include "support/testing.h"

#include "base/counters.h"
#include "base/group.h"
#include "base/sort.h"

#include <stdlib.h>

enum { ITEMS = 60000 };

struct item {
    uint64_t number;
    char text[40];
    size_t length;
};

static struct item items[ITEMS];

/* Few numbers, and texts with long common starts and NUL bytes, so that ties run deep. */
static void make_items(uint64_t seed)
{
    EACH (item, items) {
        item->number = random_below(&seed, 2) ? random_below(&seed, 3)
                                              : UINT64_MAX - random_below(&seed, 5000);
        item->length = random_below(&seed, sizeof item->text);
        for (size_t i = 0; i < item->length; i++)
            item->text[i] = (char)(random_below(&seed, 12) ? 'a' : 255 * random_below(&seed, 2));
    }
}

static uint64_t number_of(const void *context, const void *item)
{
    (void)context;
    return ((const struct item *)item)->number;
}

static struct slice text_of(const void *item)
{
    return (struct slice){((const struct item *)item)->text, ((const struct item *)item)->length};
}

static int compare_items(const void *first, const void *second)
{
    const struct item *a = first, *b = second;
    return a->number != b->number ? (a->number > b->number) - (a->number < b->number)
                                  : slice_compare(text_of(a), text_of(b));
}

TEST(the_sort_agrees_with_qsort)
{
    static const struct {
        size_t count, top;
        bool reverse;
    } cases[] = {
        {2, 0, false}, {17, 0, true}, {ITEMS, 0, false}, {ITEMS, 0, true}, {ITEMS, 100, false}};
    static struct item expected[ITEMS], *sorted[ITEMS];
    EACH (row, cases) {
        make_items(row->count + row->top);
        memcpy(expected, items, sizeof items);
        qsort(expected, row->count, sizeof *expected, compare_items);
        for (size_t i = 0; i < row->count; i++)
            sorted[i] = &items[i];
        struct sort_order order = {
            {{.number = number_of}, {.text = text_of}}, NULL, row->reverse, row->top};
        assert_int_equal(sort_pointers(&test_runtime, sorted, row->count, &order), COVTAB_OK);
        for (size_t i = 0; i < (row->top ? row->top : row->count); i++)
            assert_int_equal(
                compare_items(sorted[i], &expected[row->reverse ? row->count - 1 - i : i]), 0);
    }
}

static size_t key_of(size_t item)
{
    return item * item % 10007;
}

static uint32_t colliding_hash(const void *context, size_t item)
{
    (void)context;
    return (uint32_t)hash_with(1, key_of(item) / 2);
}

static bool have_one_key(const void *context, size_t item, size_t other)
{
    (void)context;
    return key_of(item) == key_of(other);
}

TEST(each_item_is_grouped_with_the_first_that_equals_it)
{
    static size_t first_of[10007];
    for (size_t i = ITEMS; i-- > 0;)
        first_of[key_of(i)] = i;
    uint32_t *firsts = group_equal_items(
        &test_runtime, &(struct grouping){ITEMS, colliding_hash, have_one_key, NULL});
    for (size_t i = 0; i < ITEMS; i++)
        assert_int_equal(firsts[i], first_of[key_of(i)]);
    memory_release(&heap, firsts);
}

TEST(counters_add_up_as_an_array_does)
{
    enum { KEYS = 3000 };
    static uint64_t expected[KEYS];
    struct counters list = {0}, more = {0};
    uint64_t seed = 5;
    for (int round = 0; round < 300; round++) {
        more.count = more.settled = 0;
        for (size_t i = random_below(&seed, round % 40 ? 30 : 2000); i > 0; i--) {
            size_t key = random_below(&seed, KEYS), count = 1 + random_below(&seed, 9);
            expected[key] += count;
            assert_true(
                ARRAY_PUSH(&heap, more, (struct counter){key / 3, (uint32_t)(key % 3), 0, count}));
        }
        assert_true(counters_settle(&heap, &more) && counters_add(&heap, &list, &more));
    }
    assert_true(counters_settle(&heap, &list));
    size_t at = 0;
    for (size_t key = 0; key < KEYS; key++) {
        if (expected[key] == 0)
            continue;
        assert_int_equal(list.items[at].place * 3 + list.items[at].item, key);
        assert_int_equal(list.items[at++].count, expected[key]);
    }
    assert_int_equal(at, list.count);
    counters_release(&heap, &list);
    counters_release(&heap, &more);
}

RUN_TESTS(cmocka_unit_test(the_sort_agrees_with_qsort),
          cmocka_unit_test(each_item_is_grouped_with_the_first_that_equals_it),
          cmocka_unit_test(counters_add_up_as_an_array_does))
