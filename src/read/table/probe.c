/* Tells function tables from other text. */
#include "read/table/table.h"

static bool starts_page_header(struct slice line)
{
    while (line.length > 0 && slice_has(SLICE(" \t|"), line.bytes[0]))
        line = slice_skip(line, 1);
    return slice_starts_with(line, SLICE("LCOV - ")) ||
           slice_starts_with(line, SLICE("Current view:"));
}

static struct probe seek_table(struct slice text)
{
    uint64_t number = 1, partial_heading = 0, header = 0;
    for (struct slice rest = text; rest.length > 0; number++) {
        struct cut line = slice_cut(rest, '\n');
        struct layout layout;
        enum heading heading = heading_parse(line.before, &layout);
        if (heading == HEADING_WHOLE)
            return (struct probe){.match = MATCH_LIKELY};
        partial_heading = !partial_heading && heading == HEADING_PARTIAL ? number : partial_heading;
        header = !header && starts_page_header(line.before) ? number : header;
        rest = line.after;
    }
    if (partial_heading)
        return (struct probe){MATCH_UNREAD, HEADING_PARTIAL_PROBLEM, partial_heading};
    if (header && slice_contains(text, SLICE("Source code")))
        return (struct probe){
            MATCH_UNREAD, "lines cannot be read from the text of a source page; pass it as HTML",
            header};
    if (header && slice_contains(text, SLICE("functions)")))
        return (struct probe){MATCH_BROKEN, NO_TABLE_PROBLEM, header};
    return (struct probe){0};
}

struct probe probe_table(const struct head *head)
{
    /* The names under covtab's own header may look like anything. */
    struct layout layout;
    if (heading_parse(slice_cut(slice_head(head->text, 100), '\n').before, &layout) ==
        HEADING_WHOLE)
        return (struct probe){.match = MATCH_SURE};
    return slice_starts_with(slice_trim(head->text), SLICE("<")) ? (struct probe){0}
                                                                 : seek_table(head->text);
}
