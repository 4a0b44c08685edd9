/* Rows of a Markdown table:    | [name](url "title") | 12 | */
#include "read/table/table.h"

#include "read/syntax/html.h"

static bool is_escape(struct slice text)
{
    return text.length > 1 && text.bytes[0] == '\\' && text.bytes[1] > ' ' &&
           !is_letter(text.bytes[1]) && !is_digit(text.bytes[1]);
}

static void append_unescaped(struct buffer *out, struct slice text)
{
    for (struct cut cut; (cut = slice_cut(text, '\\')).found;) {
        buffer_append(out, cut.before);
        text = slice_skip(text, cut.before.length);
        text = slice_skip(text, is_escape(text));
        buffer_append(out, slice_head(text, 1));
        text = slice_skip(text, 1);
    }
    buffer_append(out, text);
}

void append_without_markup(struct buffer *out, struct slice line)
{
    enum { LONGEST_LINK = 4096 };
    for (struct cut open; (open = slice_cut(line, '[')).found;) {
        append_unescaped(out, open.before);
        struct cut close = slice_cut(slice_head(open.after, LONGEST_LINK), ']');
        struct cut target = slice_cut(close.after, ')');
        if (slice_starts_with(close.after, SLICE("(")) && target.found) {
            append_unescaped(out, close.before);
            line = slice_between(target.after.bytes, slice_end(line));
        } else if (close.found && slice_is_digits(close.before)) {
            line = slice_between(close.after.bytes, slice_end(line));
        } else {
            buffer_append_byte(out, '[');
            line = open.after;
        }
    }
    append_unescaped(out, line);
}

/* A name may hold `](` itself, as `operator[](int)` does, so the link's is the last. */
static struct slice without_link(struct slice cell)
{
    if (cell.length > 2 && cell.bytes[0] == '`' && slice_take_last(&cell, SLICE("`")))
        return slice_skip(cell, 1);
    if (!slice_starts_with(cell, SLICE("[")) || !slice_ends_with(cell, SLICE(")")))
        return cell;
    struct slice name = cell;
    for (struct cut cut = {.after = cell}; (cut = slice_cut_text(cut.after, SLICE("]("))).found;)
        name = slice_between(cell.bytes + 1, slice_end(cut.before));
    return name;
}

static covtab_status make_plain(struct reader *reader, struct slice *cell)
{
    struct buffer *unescaped = &((struct table *)reader->state)->pieces;
    append_unescaped(unescaped, without_link(slice_trim(*cell)));
    struct slice text = buffer_slice(unescaped);
    unescaped->length = 0;
    char *plain = arena_allocate(&reader->sink->scratch, text.length);
    if (!plain || unescaped->failed)
        return COVTAB_ERROR_MEMORY;
    *cell = slice_trim((struct slice){plain, html_decode(text, plain)});
    return COVTAB_OK;
}

/* A bar in a name may be unescaped, so the cells after it are taken from the right. */
covtab_status read_markdown_line(struct reader *reader, struct slice line)
{
    const struct layout *layout = &((const struct table *)reader->state)->layout;
    if (is_rule(line))
        return COVTAB_OK;
    struct slice name = slice_trim(line), count = {0}, path = {0};
    bool whole =
        !layout->framed || (slice_take(&name, SLICE("|")) && slice_take_last(&name, SLICE("|")));
    for (size_t column = layout->columns - 1; column > layout->name; column--) {
        struct cut cut = slice_cut_last(name, '|');
        if (column == layout->hits)
            count = slice_trim(cut.after);
        if (column == layout->source)
            path = cut.after;
        name = cut.before;
    }
    for (size_t column = 0; column < layout->name; column++) {
        struct cut cut = slice_cut(name, '|');
        path = column == layout->source ? cut.before : path;
        name = cut.after;
    }

    uint64_t hits;
    if (!whole || number_parse(count, NUMBER_GROUPED, &hits) == NUMBER_INVALID) {
        if (table_is_boundary(line))
            return table_cross_boundary(reader, line);
        if (!whole || count.length == 0)
            return table_lacks_count(reader, line);
    }
    TRY(reader_count(reader, count, NUMBER_GROUPED, &hits));
    TRY(make_plain(reader, &name));
    TRY(make_plain(reader, &path));
    return name.length > 0 ? table_add_row_at(reader, name, hits, path)
                           : reader_error(reader, NAMELESS_PROBLEM);
}
