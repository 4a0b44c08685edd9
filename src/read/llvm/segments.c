#include "read/llvm/segments.h"

#include "read/llvm/tuple.h"

struct segment {
    uint64_t count;
    uint32_t line;
    bool has_count, is_entry, is_gap;
};

ALWAYS_INLINE bool fits_flag(const char **at, bool *flag)
{
    *flag = fits_text(at, ",true");
    return *flag || fits_text(at, ",false");
}

/* One that follows another, with the comma between them. */
ALWAYS_INLINE bool fits_segment(const char **at, struct segment *segment)
{
    uint32_t column;
    return fits_place(at, ",[", &segment->line) && fits_place(at, ",", &column) &&
           fits_count(at, ",", &segment->count) && fits_flag(at, &segment->has_count) &&
           fits_flag(at, &segment->is_entry) && fits_flag(at, &segment->is_gap) &&
           fits_text(at, "]");
}

ALWAYS_INLINE bool next_segment(struct json *json, struct segment *segment)
{
    const char *at = json->at;
    if (!json->is_first && fits_segment(&at, segment)) {
        json->at = at;
        return true;
    }
    if (!json_next_item(json))
        return false;
    uint64_t tuple[LONGEST_TUPLE];
    tuple_read(json, tuple, SHORTEST_SEGMENT);
    *segment = (struct segment){tuple[SEGMENT_COUNT], (uint32_t)tuple[LINE], tuple[HAS_COUNT],
                                tuple[IS_ENTRY], tuple[IS_GAP]};
    return true;
}

/* A line takes the count that runs into it, unless it starts with skipped code, or the largest
 * count that starts on it. */
void segments_read(struct json *json, struct stretches *stretches)
{
    struct segment open = {0}; /* the last one, whose count runs on */
    uint64_t count = 0;        /* of its line, so far */
    bool is_measured = false;
    stretches->count = 0;
    json_enter_array(json);
    for (struct segment next; next_segment(json, &next); open = next) {
        if (next.line < open.line)
            json_fail(json, "the segments of a source are out of order");
        if (next.line > open.line) {
            if (is_measured)
                JSON_PUSH(json, *stretches, (struct stretch){open.line, open.line, count});
            if (open.has_count && next.line - open.line > 1)
                JSON_PUSH(json, *stretches,
                          (struct stretch){open.line + 1, next.line - 1, open.count});
            is_measured = open.has_count && (next.has_count || !next.is_entry);
            count = open.count;
        }
        is_measured |= next.has_count && next.is_entry;
        uint64_t start = next.has_count && next.is_entry && !next.is_gap ? next.count : 0;
        count = start > count ? start : count;
    }
    if (is_measured)
        JSON_PUSH(json, *stretches, (struct stretch){open.line, open.line, count});
}
