/* Turns cells into rows, whatever parts the cells and wherever the lines end:
 *
 *     row = name [label] count {share}        geo::Box<int>::get() const  CBC  12  75.0 % (3 / 4)
 *
 * Text browsers also wrap long names, each in its own way. Those are rejoined only where that is
 * certain. */
#include "read/table/table.h"

#include "read/syntax/html.h"
#include "read/table/markup.h"
#include "read/table/split.h"

#define PASS_THE_PAGE \
    "pass the HTML page, or dump it wider (w3m -dump -cols 1000, lynx -dump -width=1000)"

enum { LONGEST_WRAPPED_NAME = 1 << 20 };

static covtab_status refuse_open_row(struct reader *reader)
{
    const struct table *table = reader->state;
    struct slice name = slice_cut(buffer_slice(&table->row.name), '\n').before;
    if (table->layout.has_bars)
        return table_lacks_count(reader, table->row.line, name);
    return sink_fail(reader->sink, table->row.line,
                     "'%.*s' has no count: the table is cut short, or a name is wrapped and cannot "
                     "be rejoined for certain; " PASS_THE_PAGE,
                     EXCERPT_ARGS(name));
}

/* ---- Names ---- */

static bool is_symbol(struct slice pieces)
{
    struct slice bare = slice_cut_last(slice_cut(pieces, '\n').before, ':').after;
    bare = bare.length > 0 ? bare : pieces;
    return !slice_has(pieces, ' ') && !slice_has(pieces, '(') &&
           (slice_starts_with(bare, SLICE("_Z")) || slice_starts_with(bare, SLICE("_R")) ||
            slice_starts_with(bare, SLICE("_GLOBAL__")));
}

/* pandoc breaks a line at a blank. lynx breaks it at its last blank, or anywhere if it has none. */
static bool rejoin(const struct layout *layout, struct buffer *name)
{
    struct slice pieces = buffer_slice(name);
    if ((!layout->from_lynx && !layout->from_pandoc) || !slice_has(pieces, '\n'))
        return true;
    bool had_blanks = layout->from_pandoc || !is_symbol(pieces);
    for (struct cut piece = {.after = pieces}; (piece = slice_cut(piece.after, '\n')).found;) {
        if (had_blanks && !layout->from_pandoc && !slice_has(piece.before, ' '))
            return false;
    }
    name->length = 0;
    for (size_t i = 0; i < pieces.length; i++) {
        if (pieces.bytes[i] != '\n' || had_blanks)
            name->bytes[name->length++] = (char)(pieces.bytes[i] == '\n' ? ' ' : pieces.bytes[i]);
    }
    return true;
}

/* Points the padded cell at a copy without Markdown, which lasts as long as the rows do. */
static covtab_status keep_plain(struct reader *reader, struct slice *cell)
{
    const struct table *table = reader->state;
    struct slice rest = *cell, label;
    enum link link = take_link(&rest, &label);
    if (link == LINK_UNCLOSED)
        return reader_error(reader, "the link '%.*s' is not closed; " PASS_THE_PAGE,
                            EXCERPT_ARGS(*cell));
    bool is_link = link == LINK_WHOLE && rest.length == 0;
    struct slice text = is_link ? label : *cell;
    if (text.length > 2 && text.bytes[0] == '`' && slice_take_last(&text, SLICE("`")))
        text = slice_skip(text, 1);
    bool has_escapes = (is_link || table->layout.is_markdown) && may_have_escapes(text);
    char *plain = arena_allocate(&reader->sink->scratch, text.length * (1 + has_escapes));
    if (!plain)
        return COVTAB_ERROR_MEMORY;
    struct buffer copy = {.bytes = plain, .capacity = text.length};
    if (has_escapes) {
        struct buffer unescaped = {.bytes = plain + text.length, .capacity = text.length};
        append_unescaped(&unescaped, text);
        copy.length = html_decode(buffer_slice(&unescaped), plain);
    } else {
        buffer_append(&copy, text);
    }
    *cell = slice_trim(buffer_slice(&copy));
    return COVTAB_OK;
}

static covtab_status add_row(struct reader *reader, struct slice name, uint64_t hits,
                             struct slice path)
{
    const struct table *table = reader->state;
    TRY(keep_plain(reader, &name));
    if (name.length == 0)
        return reader_error(reader, NAMELESS_PROBLEM);
    if (slice_has(name, '\x1b'))
        return reader_error(reader, "the row has a terminal's colour codes; save it without them");
    if (table->layout.from_html2text && slice_has(name, '_') &&
        (slice_has(name, '(') || slice_has(name, '<')))
        return reader_error(reader,
                            "html2text has turned blanks into underscores, so '%.*s' is no longer "
                            "certain; pass the HTML page, or dump it with w3m -dump -cols 1000",
                            EXCERPT_ARGS(name));
    return table_add_row_at(reader, name, hits, path);
}

/* ---- The open row ---- */

covtab_status end_open_row(struct reader *reader)
{
    struct table *table = reader->state;
    struct open_row *row = &table->row;
    if (row->name.length == 0)
        return COVTAB_OK;
    if (!row->is_counted || !rejoin(&table->layout, &row->name))
        return refuse_open_row(reader);
    size_t length = row->name.length;
    buffer_append_repeated(&row->name, '\0', SCAN_PADDING);
    TRY(buffer_status(&row->name));
    struct slice name = {row->name.bytes, length};
    row->name.length = 0;
    row->is_counted = false;
    return add_row(reader, name, row->hits, SLICE(""));
}

static covtab_status read_name(struct reader *reader, struct slice piece)
{
    struct table *table = reader->state;
    struct open_row *row = &table->row;
    struct slice linked = piece;
    if (!row->is_counted && take_link_number(&linked) && linked.length > 0) {
        TRY(end_open_row(reader));
        piece = linked;
    }
    if (row->name.length == 0) {
        row->line = reader->line;
    } else {
        bool may_wrap = table->layout.from_pandoc ? row->is_counted : table->layout.from_lynx;
        if (!may_wrap || table->layout.has_bars || row->name.length > LONGEST_WRAPPED_NAME)
            return refuse_open_row(reader);
        buffer_append_byte(&row->name, '\n');
    }
    buffer_append(&row->name, piece);
    return buffer_status(&row->name);
}

static covtab_status read_count(struct reader *reader, struct slice count)
{
    struct table *table = reader->state;
    struct open_row *row = &table->row;
    if (row->name.length == 0 || row->is_counted)
        return reader_error(reader, NAMELESS_PROBLEM);
    TRY(reader_count(reader, count, NUMBER_GROUPED, &row->hits));
    row->is_counted = true;
    return table->layout.from_pandoc && !table->layout.has_bars ? COVTAB_OK : end_open_row(reader);
}

/* ---- Cells ---- */

/* The text has no bars or tabs. From pandoc, a row starts where a count is set off from a name. */
static covtab_status read_spaced_cells(struct reader *reader, struct slice text, struct line rest)
{
    const struct table *table = reader->state;
    while (text.length > 0) {
        struct slice whole = text;
        bool awaits_count = table->row.name.length > 0 && !table->row.is_counted;
        struct spaced_row row = take_spaced_row(&table->layout, &text, awaits_count);
        bool count_may_be_word = row.count.length > 0 && !row.is_set_off;
        bool may_be_one_name = !awaits_count && (text.length == 0 || row.is_doubtful);
        if (count_may_be_word &&
            (table->row.is_counted || (may_be_one_name && count_follows(&table->layout, rest))))
            return read_name(reader, whole);
        if (row.is_doubtful)
            return reader_error(reader,
                                "'%.*s' may be one row or several; pass the HTML page, or text "
                                "with tabs or bars between its cells",
                                EXCERPT_ARGS(whole));
        if (table->row.is_counted && row.count.length > 0)
            TRY(end_open_row(reader));
        if (row.name.length > 0)
            TRY(read_name(reader, row.name));
        if (row.count.length > 0)
            TRY(read_count(reader, row.count));
    }
    return COVTAB_OK;
}

/* What looks like a rule may be a function called `*` or `+`, or the end of a wrapped name. */
static bool may_be_name(const struct table *table, struct slice drawing, struct line rest)
{
    enum { LONGEST_OPERATOR = 3 };
    const struct layout *layout = &table->layout;
    if (table->row.name.length == 0)
        return count_follows(layout, rest);
    return (layout->from_lynx || layout->from_pandoc) && drawing.length <= LONGEST_OPERATOR;
}

/* `rest` is what follows the cell. */
static covtab_status read_cell(struct reader *reader, struct slice cell, struct line rest,
                               bool is_first)
{
    const struct table *table = reader->state;
    const struct layout *layout = &table->layout;
    bool is_open = table->row.name.length > 0;
    bool awaits_count = is_open && !table->row.is_counted;
    if (is_count(cell) || (awaits_count && stands_for_zero(cell) && !count_follows(layout, rest)))
        return read_count(reader, cell);
    if (is_open && layout->has_labels && is_label(cell))
        return COVTAB_OK;
    if (is_open && !is_first && !is_drawing(cell)) /* says why it is no count */
        return read_count(reader, cell);
    if (!is_open && is_share(cell))
        return COVTAB_OK;
    if (is_drawing(cell) && !may_be_name(table, cell, rest))
        return table->row.is_counted ? end_open_row(reader) : COVTAB_OK;
    bool is_alone = is_first && !layout->has_bars && is_rule(rest.text);
    return is_alone ? read_spaced_cells(reader, cell, rest) : read_name(reader, cell);
}

static covtab_status read_placed_cells(struct reader *reader, struct line line)
{
    const struct layout *layout = &((const struct table *)reader->state)->layout;
    struct slice rest = line.text, name = {0}, count = {0}, path = {0};
    for (size_t column = 0; column < layout->columns; column++) {
        struct slice cell = take_cell(layout, &rest);
        name = column == layout->name ? cell : name;
        count = column == layout->hits ? cell : count;
        path = column == layout->source ? cell : path;
    }
    bool is_empty = name.length + count.length + path.length == 0 && slice_has(line.text, '|');
    if (is_empty || is_drawing(line.text))
        return COVTAB_OK;
    if (count.length == 0)
        return table_lacks_count(reader, reader->line, line.text);
    if (!is_rule(rest))
        return reader_error(reader, "the row has more cells than the heading; put a backslash "
                                    "before a bar within a cell");
    uint64_t hits;
    TRY(reader_count(reader, count, NUMBER_GROUPED, &hits));
    TRY(keep_plain(reader, &path));
    return add_row(reader, name, hits, path);
}

covtab_status read_cells(struct reader *reader, struct line line)
{
    const struct table *table = reader->state;
    struct slice text = slice_trim(line.text);
    if (line.is_cut && table->layout.is_closed && !is_drawing(text) &&
        !slice_ends_with(text, SLICE("|")))
        return reader_error(reader, "the last row ends before its closing bar" CUT_SHORT);
    if (table->layout.shape == SHAPE_PLACED)
        return read_placed_cells(reader, line);
    if (text.length == 0 && table->row.is_counted)
        return end_open_row(reader);
    for (bool is_first = true; line.text.length > 0;) {
        struct slice cell = take_cell(&table->layout, &line.text);
        if (cell.length > 0) {
            TRY(read_cell(reader, cell, line, is_first));
            is_first = false;
        }
    }
    return COVTAB_OK;
}
