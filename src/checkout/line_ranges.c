#include "checkout/line_ranges.h"

#include "base/search.h"

bool line_ranges_add(const covtab_allocator *allocator, struct line_ranges *ranges,
                     struct line_range range)
{
    while (ranges->count > 0 && ranges->items[ranges->count - 1].last + 1 >= range.first) {
        struct line_range touched = ranges->items[--ranges->count];
        range.first = touched.first < range.first ? touched.first : range.first;
        range.last = touched.last > range.last ? touched.last : range.last;
    }
    return ARRAY_PUSH(allocator, *ranges, range);
}

static bool ends_before(const void *ranges, size_t index, const void *line)
{
    return ((const struct line_range *)ranges)[index].last < *(const uint32_t *)line;
}

bool line_ranges_have(const struct line_range *ranges, size_t count, uint32_t line)
{
    size_t at = search_first(count, ends_before, ranges, &line);
    return at < count && ranges[at].first <= line;
}
