/* Rows that a text browser or pandoc has laid out with blanks, read from the right:
 *
 *     [5]geo::Box<int>::get() const   CBC   12   75.0 % (3 / 4)
 *
 * Each tool wraps long names in its own way. They are rejoined only where that is certain. */
#include "read/table/table.h"

static bool is_made_of(struct slice text, struct slice bytes)
{
    for (size_t i = 0; i < text.length; i++) {
        if (!slice_has(bytes, text.bytes[i]))
            return false;
    }
    return true;
}

static struct slice take_last_word(struct slice *text)
{
    size_t start = text->length;
    while (start > 0 && !is_space(text->bytes[start - 1]))
        start--;
    struct slice word = slice_skip(*text, start);
    *text = slice_trim(slice_head(*text, start));
    return word;
}

#define PERCENT_BYTES SLICE("0123456789.%()/ \n\xc2\xa0")

static struct slice without_percents(struct slice text)
{
    for (;;) {
        struct cut percent = slice_cut_last(text, '%');
        if (!percent.found || !is_made_of(percent.after, PERCENT_BYTES))
            return text;
        text = slice_trim(percent.before);
        take_last_word(&text);
    }
}

/* Leaves the name in `*text`, and gives the count; or gives nothing if this is no whole row. */
static struct slice take_count(const struct layout *layout, struct slice *text)
{
    struct slice name = layout->has_percents ? without_percents(*text) : *text;
    struct slice count = take_last_word(&name);
    if (layout->has_labels)
        take_last_word(&name);
    uint64_t ignored;
    bool decimal = slice_has(count, '.') && !slice_has(count, '+');
    if (name.length == 0 || decimal || number_parse(count, NUMBER_GROUPED, &ignored) > NUMBER_HUGE)
        return (struct slice){0};
    *text = name;
    return count;
}

static covtab_status refuse_wrapped(struct reader *reader)
{
    const struct table *table = reader->state;
    return sink_fail(reader->sink, table->pieces_line,
                     "'%.*s' has no count: the table is cut short, or a name is wrapped and cannot "
                     "be rejoined for certain; pass the HTML page, or dump it wider (w3m -dump "
                     "-cols 1000, lynx -dump -width=1000)",
                     EXCERPT_ARGS(slice_cut(buffer_slice(&table->pieces), '\n').before));
}

/* lynx breaks a line at its last blank, or anywhere if it has none. */
static covtab_status rejoin(struct reader *reader, struct slice pieces, struct slice *name)
{
    const struct table *table = reader->state;
    struct slice bare = slice_cut_last(slice_cut(pieces, '\n').before, ':').after;
    bare = bare.length > 0 ? bare : pieces;
    bool symbol = !table->from_pandoc && !slice_has(pieces, ' ') && !slice_has(pieces, '(') &&
                  (slice_starts_with(bare, SLICE("_Z")) || slice_starts_with(bare, SLICE("_R")) ||
                   slice_starts_with(bare, SLICE("_GLOBAL__")));
    char *joined = arena_allocate(&reader->sink->scratch, pieces.length);
    if (!joined)
        return COVTAB_ERROR_MEMORY;
    size_t length = 0;
    for (struct cut piece = {.after = pieces, .found = true}; piece.found;) {
        piece = slice_cut(piece.after, '\n');
        memcpy(joined + length, piece.before.bytes, piece.before.length);
        length += piece.before.length;
        if (!piece.found || symbol)
            continue;
        if (!table->from_pandoc && !slice_has(piece.before, ' '))
            return refuse_wrapped(reader);
        joined[length++] = ' ';
    }
    *name = (struct slice){joined, length};
    return COVTAB_OK;
}

static covtab_status add_row(struct reader *reader, struct slice pieces, uint64_t hits)
{
    struct table *table = reader->state;
    struct slice name = {0};
    TRY(rejoin(reader, pieces, &name));
    table->pieces.length = 0;
    if ((table->from_html2text || table->layout.from_html2text) && slice_has(name, '_') &&
        (slice_has(name, '(') || slice_has(name, '<')))
        return reader_error(reader,
                            "html2text has turned blanks into underscores, so '%.*s' is no longer "
                            "certain; pass the HTML page, or dump it with w3m -dump -cols 1000",
                            EXCERPT_ARGS(name));
    return table_add_row(reader, name, hits);
}

covtab_status end_spaced_row(struct reader *reader)
{
    const struct table *table = reader->state;
    if (table->pieces.length == 0)
        return COVTAB_OK;
    return table->from_pandoc ? add_row(reader, buffer_slice(&table->pieces), table->pieces_hits)
                              : refuse_wrapped(reader);
}

static covtab_status add_piece(struct reader *reader, struct slice piece)
{
    enum { LONGEST_NAME = 1 << 20 };
    struct table *table = reader->state;
    if (table->pieces.length == 0)
        table->pieces_line = reader->line;
    else
        buffer_append_byte(&table->pieces, '\n');
    buffer_append(&table->pieces, piece);
    TRY(buffer_status(&table->pieces));
    return table->pieces.length > LONGEST_NAME ? refuse_wrapped(reader) : COVTAB_OK;
}

/* The count is on a row's first line, at least two blanks from the name. */
static covtab_status read_pandoc_line(struct reader *reader, struct slice line)
{
    struct table *table = reader->state;
    struct slice name = line, count = take_count(&table->layout, &name);
    if (table->pieces.length > 0 && (count.length == 0 || memcmp(count.bytes - 2, "  ", 2) != 0))
        return add_piece(reader, line);
    TRY(end_spaced_row(reader));
    TRY(add_piece(reader, name));
    if (count.length == 0)
        return refuse_wrapped(reader);
    return reader_count(reader, count, NUMBER_GROUPED, &table->pieces_hits);
}

/* The count is on a row's last line. Only from lynx may there be lines before it. */
static covtab_status read_browser_line(struct reader *reader, struct slice line)
{
    struct table *table = reader->state;
    struct cut link = slice_cut(line, ']');
    if (slice_take(&link.before, SLICE("[")) && slice_is_digits(link.before) &&
        link.after.length > 0) {
        TRY(end_spaced_row(reader));
        line = link.after;
    }
    if (table->pieces.length == 0 && table->layout.has_percents && is_made_of(line, PERCENT_BYTES))
        return COVTAB_OK;
    TRY(add_piece(reader, line));
    struct slice name = buffer_slice(&table->pieces), count = take_count(&table->layout, &name);
    if (count.length == 0)
        return table->layout.from_lynx ? COVTAB_OK : refuse_wrapped(reader);
    uint64_t hits;
    TRY(reader_count(reader, count, NUMBER_GROUPED, &hits));
    return add_row(reader, name, hits);
}

covtab_status read_spaced_line(struct reader *reader, struct slice line)
{
    struct table *table = reader->state;
    if (table_is_boundary(line))
        return table_cross_boundary(reader, line);
    struct slice text = slice_trim(line);
    bool continues_name = table->pieces.length > 0 && text.length > 0 && text.length < 4;
    if (is_rule(text) && !continues_name) {
        table->from_pandoc |= is_pandoc_rule(line) && table->pieces.length == 0;
        return end_spaced_row(reader);
    }
    return table->from_pandoc ? read_pandoc_line(reader, text) : read_browser_line(reader, text);
}
