#include "read/table/lines.h"

#include "read/table/markup.h"
#include "read/table/split.h"

/* Returns false if it takes more text to tell. */
static bool find_next(const struct reader *reader, struct slice text, struct slice *next)
{
    enum { MOST_RULES = 16 };
    for (size_t i = 0; i < MOST_RULES; i++) {
        *next = SLICE("");
        if (!reader_take_line(reader, &text, next))
            return reader->last;
        if (!is_rule(*next))
            break;
    }
    return true;
}

static bool ends_row(struct slice line)
{
    struct slice word = slice_cut_last(line, ' ').after;
    return slice_ends_with(line, SLICE(" ")) || is_count(word) || is_share(word);
}

/* Python's html2text breaks a line only where the next word would not fit. */
static bool is_wrapped(struct slice line, struct slice following)
{
    enum { WIDTH = 78 };
    size_t word = slice_cut(following, ' ').before.length;
    return line.length > 0 && word > 0 && line.length + 1 + word > WIDTH && !ends_row(line);
}

/* How it writes the first row of a table, and genhtml's rulers. */
static bool is_from_html2text(struct slice line)
{
    return slice_equal(line, SLICE("---  ")) || slice_ends_with(line, SLICE("coverage report  ")) ||
           (slice_starts_with(line, SLICE("![](")) && slice_ends_with(line, SLICE("glass.png)")));
}

/* It breaks at a blank, which it drops, or after a hyphen within a word. */
static void append_piece(struct buffer *out, struct slice piece)
{
    buffer_append(out, piece);
    if (piece.length < 2 || !slice_ends_with(piece, SLICE("-")) ||
        !is_letter(piece.bytes[piece.length - 2]))
        buffer_append_byte(out, ' ');
}

static size_t unwrap(struct lines *lines, const struct reader *reader, struct slice *text,
                     struct slice *line)
{
    struct buffer *out = &lines->unwrapped;
    size_t count = 1;
    out->length = 0;
    for (struct slice rest = *text, following;; count++, *text = rest, *line = following) {
        bool is_there = reader_take_line(reader, &rest, &following);
        if (!is_there && !reader->last)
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

size_t lines_take(struct lines *lines, const struct reader *reader, struct slice *text,
                  struct line *line)
{
    struct slice rest = *text;
    *line = (struct line){0};
    if (!reader_take_line(reader, &rest, &line->text))
        return 0;
    size_t count = lines->has_soft_wraps ? unwrap(lines, reader, &rest, &line->text) : 1;
    if (count == 0 || (line->text.length > 0 && !find_next(reader, rest, &line->next)))
        return 0;
    line->is_cut = rest.length == 0 && !slice_ends_with(*text, SLICE("\n"));
    lines->has_soft_wraps |= is_from_html2text(line->text);
    *text = rest;
    return count;
}
