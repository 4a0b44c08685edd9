#include "read/table/banner.h"

#include "base/text.h"
#include "read/table/markup.h"

#define CURRENT_VIEW SLICE("Current view:")

void banner_start(struct banner *banner, const covtab_allocator *allocator)
{
    header_text_start(&banner->header, allocator);
    banner->plain.allocator = banner->view.allocator = allocator;
}

void banner_release(struct banner *banner)
{
    header_text_release(&banner->header);
    buffer_release(&banner->plain);
    buffer_release(&banner->view);
}

/* top level - src/util - sum.c (source / functions)    Returns false if the end is not there. */
static bool read_breadcrumb(struct banner *banner)
{
    struct slice view = buffer_slice(&banner->view);
    struct cut bracket = slice_cut_text(view, SLICE("(source"));
    if (!bracket.found)
        bracket = slice_cut_text(view, SLICE("( source"));
    struct cut part = slice_cut_text(bracket.before, SLICE(" - "));
    banner->from_html2text = slice_contains(part.before, SLICE("top_level"));
    bool is_whole = bracket.found &&
                    (banner->from_html2text || slice_contains(part.before, SLICE("top level")) ||
                     slice_contains(part.before, SLICE("directory")));
    struct buffer *path = &banner->header.path;
    path->length = 0;
    while (is_whole && part.found) {
        part = slice_cut_text(part.after, SLICE(" - "));
        buffer_append(path, slice_trim(part.before));
        if (part.found)
            buffer_append_byte(path, '/');
    }
    return bracket.found;
}

static void append_without_bars(struct buffer *out, struct slice text)
{
    for (struct cut cell = {.after = text, .found = true}; cell.found;) {
        cell = slice_cut(cell.after, '|');
        buffer_append(out, slice_trim(cell.before));
        if (slice_trim(cell.before).length > 0)
            buffer_append_byte(out, ' ');
    }
}

/* A breadcrumb that a text browser has wrapped is mixed with other cells, and is not used. One that
 * starts on a line of its own was cut only between its links. */
static void read_view(struct banner *banner, struct slice words)
{
    enum { LONGEST_VIEW = 8 * 1024 };
    struct cut view = slice_cut_text(words, CURRENT_VIEW);
    if (view.found) {
        banner->view.length = 0;
        banner->view_goes_on = is_rule(view.after);
        words = view.after;
    } else if (!banner->view_goes_on) {
        return;
    }
    append_without_bars(&banner->view, words);
    if (read_breadcrumb(banner) || banner->view.length > LONGEST_VIEW)
        banner->view_goes_on = false;
}

covtab_status banner_read(struct banner *banner, struct reader *reader, struct slice text)
{
    struct buffer *words = &banner->header.words;
    banner->has_begun = true;
    banner->plain.length = 0;
    append_without_markup(&banner->plain, slice_head(text, LONGEST_HEADER));
    size_t start = words->length;
    text_append_tidy(words, buffer_slice(&banner->plain));
    if (slice_contains(slice_skip(buffer_slice(words), start), CURRENT_VIEW)) {
        if (banner->promises_table)
            return reader_error(reader, NO_TABLE_PROBLEM);
        if (start >= LONGEST_HEADER ||
            slice_contains(slice_head(buffer_slice(words), start), CURRENT_VIEW)) {
            header_text_clear(&banner->header); /* that was an index page */
            start = 0;
            text_append_tidy(words, buffer_slice(&banner->plain));
        }
    }
    struct slice added = slice_skip(buffer_slice(words), start);
    read_view(banner, added);
    banner->promises_table |= slice_contains(added, SLICE("functions)"));
    if (start >= LONGEST_HEADER)
        words->length = start;
    else
        header_blank_out(words, start, true);
    return memory_status(!banner->plain.failed && !banner->view.failed && !words->failed);
}
