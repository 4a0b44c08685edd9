#include "read/lcov/runs.h"

#include "read/syntax/shortcut.h"

enum { WIDEST_LINE = 4 }; /* whose digits fit into one word with "DA:" and the comma */

/* The end of one of the section's lists. */
struct tail {
    struct counter *next, *limit;
    bool is_in_order;
};

/* Compares a word with a pattern, in which any digit may stand where `digits` has a byte of 1.
 * Leaves the values of those digits in the word. */
ALWAYS_INLINE bool fits_pattern(uint64_t *word, uint64_t pattern, uint64_t digits, size_t length)
{
    *word ^= pattern;
    uint64_t checked = UINT64_MAX >> (64 - 8 * length) & ~(digits * 0x0f);
    return ((*word | (*word + digits * 6)) & checked) == 0;
}

/* DA:<line>,    The line has `width` digits, or any number of them if that is 0. */
ALWAYS_INLINE bool fits_line(const char **at, size_t width, uint32_t *line)
{
    if (width == 0)
        return fits_place(at, "DA:", line) && fits_text(at, ",");
    uint64_t digits = WORD_OF(1) >> (64 - 8 * width) << 24, word = word_load(*at);
    uint64_t pattern = word_load_part("DA:", 3) | digits * '0' | (uint64_t)',' << (24 + 8 * width);
    if (!fits_pattern(&word, pattern, digits, width + 4))
        return false;
    uint32_t pairs = (uint32_t)(word >> 24) << (32 - 8 * width);
    *line = ((pairs * (10 << 8 | 1)) >> 8 & 0x00ff00ff) * (100 << 16 | 1) >> 16;
    *at += width + 4;
    return true;
}

/* <block>,<branch>, */
ALWAYS_INLINE bool fits_branch(const char **at, uint32_t *block, uint32_t *branch)
{
    uint64_t word = word_load(*at);
    if (UNLIKELY(!fits_pattern(&word, word_load_part("0,0,", 4), 0x00010001, 4)))
        return fits_place(at, "", block) && fits_place(at, ",", branch) && fits_text(at, ",");
    *block = word & 0x0f;
    *branch = word >> 16 & 0x0f;
    *at += 4;
    return true;
}

ALWAYS_INLINE bool fits_line_end(const char **at, const char *end)
{
    return (LIKELY(fits_text(at, "\n")) || fits_text(at, "\r\n")) && *at <= end;
}

/* DA:<line>,<count> */
ALWAYS_INLINE const char *take_lines(const char *at, const char *end, size_t width,
                                     struct tail *tail)
{
    struct counter *next = tail->next;
    uint32_t line, last = 0;
    uint64_t count;
    for (const char *rest = at; next < tail->limit && fits_line(&rest, width, &line) &&
                                number_take_digits(&rest, &count) && fits_line_end(&rest, end);
         at = rest) {
        if (UNLIKELY(line <= last))
            tail->is_in_order = false;
        *next++ = line_counter(last = line, count);
    }
    tail->next = next;
    return at;
}

/* BRDA:<line>,<block>,<branch>,<count or -> */
ALWAYS_INLINE const char *take_branches(const char *at, const char *end, size_t width,
                                        struct tail *tail)
{
    struct counter *next = tail->next;
    uint32_t line, block, branch;
    uint64_t last = 0;
    for (const char *rest = at;
         next < tail->limit && fits_text(&rest, "BR") && fits_line(&rest, width, &line) &&
         fits_branch(&rest, &block, &branch);
         at = rest) {
        uint64_t count = 0, key = (uint64_t)line << 32 | block << 16 | branch;
        bool is_evaluated = number_take_digits(&rest, &count);
        if (!(is_evaluated || fits_text(&rest, "-")) || !fits_line_end(&rest, end))
            break;
        if (UNLIKELY(key <= last || (block | branch) >> 16))
            tail->is_in_order = false;
        last = key;
        *next++ = (struct counter){counter_place(line, block), branch,
                                   MARK_REACHABLE | (is_evaluated ? MARK_EVALUATED : 0), count};
    }
    tail->next = next;
    return at;
}

/* Takes a run of one kind, whose lines are equally wide. Returns how many records it had. */
ALWAYS_INLINE size_t take_run(struct slice *text, size_t width, struct section *section)
{
    bool is_branch = text->bytes[0] == 'B';
    struct counters *list = &section->counters[is_branch ? BRANCH_COUNTERS : LINE_COUNTERS];
    if (list->count == list->capacity)
        return 0;
    struct counter *start = list->items + list->count;
    struct tail tail = {start, list->items + list->capacity, true};
    const char *end = slice_end(*text);
    *text = slice_between(is_branch ? take_branches(text->bytes, end, width, &tail)
                                    : take_lines(text->bytes, end, width, &tail),
                          end);
    size_t count = (size_t)(tail.next - start);
    counters_extend(list, count, tail.is_in_order);
    return count;
}

void read_plain_counters(struct reader *reader, struct slice *text)
{
    struct section *section = &reader->sink->section;
    for (size_t count = 1; count > 0 && text->length > 0; reader->line += count) {
        const char *digits = text->bytes;
        if (!fits_text(&digits, "DA:") && !fits_text(&digits, "BRDA:"))
            return;
        size_t width = word_lowest_bit(~scan_digits(digits));
        count = width == 2             ? take_run(text, 2, section)
                : width == 3           ? take_run(text, 3, section)
                : width == WIDEST_LINE ? take_run(text, WIDEST_LINE, section)
                                       : take_run(text, 0, section);
    }
}
