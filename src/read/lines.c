#include "read/lines.h"

#include "base/order.h"

static int by_line(const void *first, const void *second)
{
    const struct line_record *a = first, *b = second;
    return order_of_numbers(a->line, b->line);
}

/* Leaves the lines in order, and each once. */
static void settle(struct line_records *lines)
{
    size_t ordered = 1;
    while (ordered < lines->count && lines->items[ordered - 1].line < lines->items[ordered].line)
        ordered++;
    if (ordered >= lines->count)
        return;
    ARRAY_ORDER(*lines, by_line);
    struct line_record *kept = lines->items;
    for (const struct line_record *next = kept + 1; next < lines->items + lines->count; next++) {
        if (next->line != kept->line)
            *++kept = *next;
        kept->count = next->count > kept->count ? next->count : kept->count;
        kept->taken = next->taken > kept->taken ? next->taken : kept->taken;
        kept->branches = next->branches > kept->branches ? next->branches : kept->branches;
    }
    lines->count = (size_t)(kept + 1 - lines->items);
}

covtab_status lines_make_room(const covtab_allocator *allocator, struct line_records *lines)
{
    settle(lines);
    return memory_status(ARRAY_RESERVE(allocator, *lines, lines->count / 2 + 64));
}

static covtab_status claim(struct reader *reader, uint64_t *claimed, uint64_t count)
{
    *claimed = count_add(*claimed, count);
    if (*claimed <= FREE_CLAIMS + reader_offset(reader))
        return COVTAB_OK;
    return reader_error(reader,
                        "with %.*s the report claims more lines or branches than the limit of a "
                        "million and one for each of its bytes; it is garbled, so write it again",
                        EXCERPT_ARGS(reader->sink->section.account.path));
}

covtab_status lines_give(struct reader *reader, uint64_t *claimed, struct line_records *lines)
{
    struct sink *sink = reader->sink;
    settle(lines);
    for (size_t i = 0, count = lines->count; i < count; i++) {
        const struct line_record *record = &lines->items[i];
        TRY(sink_line(sink, record->line, record->count));
        if (record->branches == 0)
            continue;
        TRY(claim(reader, claimed, record->branches));
        TRY(sink_branches_taken(sink, record->line, record->taken, record->branches));
    }
    lines->count = 0;
    return COVTAB_OK;
}

/* Writes a few lines too many rather than ask after each, since most stretches are short and the
 * processor cannot foresee where one ends. */
enum { LINES_AT_ONCE = 4 };

static inline struct counter *spell_out(struct counter *to, uint64_t line, uint64_t end,
                                        uint64_t count)
{
    struct counter *stop = to + (end - line);
    for (; to < stop; to += LINES_AT_ONCE, line += LINES_AT_ONCE) {
#pragma GCC unroll 4
        for (size_t i = 0; i < LINES_AT_ONCE; i++)
            to[i] = line_counter(line + i, count);
    }
    return stop;
}

covtab_status lines_give_stretches(struct reader *reader, uint64_t *claimed,
                                   const struct stretch *stretches, size_t count)
{
    struct counters *lines = &reader->sink->section.counters[LINE_COUNTERS];
    uint64_t most = 0;
    for (size_t i = 0; i < count; i++)
        most += (uint64_t)stretches[i].last - stretches[i].first + 1;
    TRY(claim(reader, claimed, most));
    TRY(memory_status(
        ARRAY_RESERVE(reader->sink->runtime->allocator, *lines, (size_t)most + LINES_AT_ONCE)));

    struct counter *to = lines->items;
    uint64_t next = 0; /* the first line that has not been given */
    for (size_t i = 0; i < count; i++) {
        uint64_t line = stretches[i].first, end = (uint64_t)stretches[i].last + 1;
        for (; line < next && line < end; line++) {
            struct counter *shared = to - (next - line);
            shared->count = stretches[i].count > shared->count ? stretches[i].count : shared->count;
        }
        to = spell_out(to, line, end, stretches[i].count);
        next = end > next ? end : next;
    }
    lines->count = lines->settled = (size_t)(to - lines->items);
    return COVTAB_OK;
}
