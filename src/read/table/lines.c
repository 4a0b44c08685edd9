#include "read/table/lines.h"

#include "read/table/markup.h"
#include "read/table/split.h"

static bool take_line(struct slice *text, bool last, struct slice *line)
{
    return reader_take_line(&(const struct reader){.last = last}, text, line);
}

/* Returns false if it takes more text to tell. */
static bool find_next(struct slice text, bool last, struct slice *next)
{
    enum { MOST_RULES = 16 };
    for (size_t i = 0; i < MOST_RULES; i++) {
        *next = SLICE("");
        if (!take_line(&text, last, next))
            return last;
        if (!is_rule(*next))
            break;
    }
    return true;
}

static bool ends_with_count(struct slice line)
{
    struct cut bar = slice_cut_last(line, '|');
    return bar.found && is_count(bar.after);
}

/* Python's html2text breaks a line only where the next word would not fit. */
static bool is_wrapped(struct slice line, struct slice following)
{
    enum { WIDTH = 78 };
    size_t word = slice_cut(following, ' ').before.length;
    return line.length > 0 && word > 0 && line.length + 1 + word > WIDTH &&
           !slice_ends_with(line, SLICE(" ")) && !ends_with_count(line);
}

/* It breaks at a blank, which it drops, or after a hyphen within a word. */
static void append_piece(struct buffer *out, struct slice piece)
{
    buffer_append(out, piece);
    if (piece.length < 2 || !slice_ends_with(piece, SLICE("-")) ||
        !is_letter(piece.bytes[piece.length - 2]))
        buffer_append_byte(out, ' ');
}

static size_t unwrap(struct lines *lines, struct slice *text, bool last, struct slice *line)
{
    struct buffer *out = &lines->unwrapped;
    size_t count = 1;
    out->length = 0;
    for (struct slice rest = *text, following;; count++, *text = rest, *line = following) {
        bool is_there = take_line(&rest, last, &following);
        if (!is_there && !last)
            return 0;
        if (!is_there || !is_wrapped(*line, following))
            break;
        append_piece(out, *line);
    }
    if (count > 1) {
        buffer_append(out, *line);
        buffer_append_repeated(out, '\0', SCAN_PADDING);
        if (!out->failed)
            *line = slice_head(buffer_slice(out), out->length - SCAN_PADDING);
    }
    return count;
}

size_t lines_take(struct lines *lines, struct slice *text, bool last, struct line *line)
{
    struct slice rest = *text;
    *line = (struct line){0};
    if (!take_line(&rest, last, &line->text))
        return 0;
    size_t count = lines->has_soft_wraps ? unwrap(lines, &rest, last, &line->text) : 1;
    if (count == 0 || (line->text.length > 0 && !find_next(rest, last, &line->next)))
        return 0;
    line->is_cut = rest.length == 0 && !slice_ends_with(*text, SLICE("\n"));
    lines->has_soft_wraps |= slice_equal(line->text, SLICE("---  ")) ||
                             slice_ends_with(line->text, SLICE("coverage report  "));
    *text = rest;
    return count;
}
