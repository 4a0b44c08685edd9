#include "read/table/plain.h"

#include "base/places.h"
#include "read/syntax/shortcut.h"
#include "read/table/table.h"

/* A style is the separator, perhaps with a flag. */
enum { BARRED = '|', WITH_PATHS = 1 << 8 };

/* For a row whose path the sink does not know yet. Its `line` and `end_line` then say how far from
 * the name's start the path starts and ends. */
#define NEW_SOURCE UINT32_MAX

unsigned plain_style(const struct reader *reader)
{
    const struct table *table = reader->state;
    const struct layout *layout = &table->layout;
    if (table_is_in_rows(table, SHAPE_RUN))
        return layout->has_bars && !layout->is_markdown && !layout->has_labels &&
                       table->row.name.length == 0
                   ? BARRED
                   : 0;
    bool has_paths = layout->source == 2;
    if (!table_is_in_rows(table, SHAPE_SEPARATED) || layout->name != 0 || layout->hits != 1 ||
        layout->columns != (has_paths ? 3 : 2))
        return 0;
    return (unsigned char)layout->separator | (has_paths ? WITH_PATHS : 0);
}

/* ---- Cutting rows out of the text ---- */

/* Not a quote, the guard before a formula, a blank, or what may start a no-break space. */
ALWAYS_INLINE bool is_plain_start(char byte, char separator)
{
    return (signed char)byte > '\'' && byte != separator;
}

ALWAYS_INLINE struct slice trimmed(const char *plain_start, const char *end)
{
    struct slice text = slice_between(plain_start, end);
    return LIKELY((signed char)end[-1] > ' ') ? text : slice_trim_slowly(text);
}

/* These three take the row at `at`, whose cells end at `stops`, and give the start of the next, or
 * NULL.
 *
 *     | name |
 *     12 |          The name has no bar and no markup. */
ALWAYS_INLINE const char *cut_barred(const char *at, const char *const stops[2], struct row *row)
{
    const char *rest = stops[0] - 1;
    if (!fits_text(&at, "| ") || (signed char)*at <= '9' || *at == '[' || *at == '`' ||
        at >= rest || !fits_count(&rest, " |\n", &row->hits) || !fits_text(&rest, " |\n"))
        return NULL;
    row->name = trimmed(at, stops[0] - 1);
    return stops[1] + 2;
}

/* name,12 */
ALWAYS_INLINE const char *cut_pair(const char *at, const char *const stops[2], char separator,
                                   struct row *row)
{
    const char *rest = stops[0] + 1;
    if (!is_plain_start(*at, separator) || *stops[0] != separator ||
        !number_take_digits(&rest, &row->hits) || rest + (*rest == '\r') != stops[1])
        return NULL;
    row->name = trimmed(at, stops[0]);
    return UNLIKELY(row->name.length <= LONGEST_SUM_TITLE && is_sum_title(row->name))
               ? NULL
               : stops[1] + 1;
}

/* name,12,path    An empty path has no stop of its own. */
ALWAYS_INLINE const char *cut_path(const struct sink *sink, const char *at, const char *stop,
                                   char separator, struct row *row)
{
    struct slice path = {at, 0};
    if (*at != '\n' && (!is_plain_start(*at, separator) || *stop != '\n'))
        return NULL;
    if (*at != '\n')
        path = trimmed(at, stop);
    if (!sink_knows_path(sink, path, &row->source))
        *row = (struct row){row->name, row->hits, NEW_SOURCE, (uint32_t)(at - row->name.bytes),
                            (uint32_t)(slice_end(path) - row->name.bytes)};
    return (*at == '\n' ? at : stop) + 1;
}

/* Gives the end of the last row that it has taken. The sink has room for all. */
ALWAYS_INLINE const char *cut_stretch(struct sink *sink, unsigned style, const char *start,
                                      const uint16_t *place, const uint16_t *places_end)
{
    const char separator = (char)style, *at = start;
    struct row *row = sink->rows.items + sink->rows.count;
    for (const char *next; places_end - place >= 2; at = next, row++) {
        const char *stops[] = {start + place[0], start + place[1]};
        place += 2;
        row->source = row->line = row->end_line = 0;
        next = style == BARRED ? cut_barred(at, stops, row) : cut_pair(at, stops, separator, row);
        if (!next || next[-1] != (style & WITH_PATHS ? separator : '\n'))
            break;
        if ((style & WITH_PATHS) &&
            ((*next != '\n' && place == places_end) ||
             !(next =
                   cut_path(sink, next, *next == '\n' ? next : start + *place++, separator, row))))
            break;
    }
    sink->rows.count = (size_t)(row - sink->rows.items);
    return at;
}

/* Adds the plain rows at the start of the text to the sink, and takes them off. The stretches start
 * short, since a table may have few such rows. */
static covtab_status cut_rows(struct sink *sink, unsigned style, struct slice *text)
{
    enum { SHORTEST_STRETCH = 256, MOST_STOPS = 3 };
    for (size_t length = SHORTEST_STRETCH; text->length > 1;) {
        /* A row's line end may follow its last stop, and must lie within the text. */
        bool is_whole = length >= text->length;
        struct slice stretch =
            slice_head(*text, is_whole ? text->length - (slice_end(*text)[-1] != '\n') : length);
        uint16_t places[MOST_PLACES];
        size_t count = list_places(sink->runtime, stretch, (char)style, '\n', places);
        TRY(memory_status(ARRAY_RESERVE(sink->runtime->allocator, sink->rows, count / 2 + 1)));
        const uint16_t *end = places + count;
        const char *start = text->bytes;
        const char *next = style == BARRED ? cut_stretch(sink, BARRED, start, places, end)
                           : style & WITH_PATHS
                               ? cut_stretch(sink, WITH_PATHS | style, start, places, end)
                               : cut_stretch(sink, (unsigned char)style, start, places, end);
        *text = slice_skip(*text, (size_t)(next - start));
        bool met_other_row = count >= MOST_STOPS && next <= start + end[-MOST_STOPS];
        if (is_whole || met_other_row || (next == start && length == LONGEST_LISTED_TEXT))
            break;
        length = smaller(16 * length, LONGEST_LISTED_TEXT);
    }
    return COVTAB_OK;
}

/* The block starts anywhere in a row, which may take two lines. */
covtab_status skim_plain_rows(struct sink *sink, struct slice block, struct skim *skim)
{
    for (int line = 0; line < 2 && sink->rows.count == 0; line++) {
        skim->text = block = slice_cut(block, '\n').after;
        TRY(cut_rows(sink, skim->style, &skim->text));
        skim->text = slice_head(block, block.length - skim->text.length);
    }
    skim->row_count = sink->rows.count;
    return COVTAB_OK;
}

/* ---- Taking them in, in order ---- */

static covtab_status find_new_sources(struct sink *sink, size_t start, size_t end)
{
    for (struct row *row = sink->rows.items + start; row < sink->rows.items + end; row++) {
        if (row->source != NEW_SOURCE)
            continue;
        TRY(sink_path(sink,
                      slice_between(row->name.bytes + row->line, row->name.bytes + row->end_line),
                      &row->source));
        row->line = row->end_line = 0;
    }
    return COVTAB_OK;
}

static covtab_status accept_rows(struct reader *reader, unsigned style, size_t start, size_t end)
{
    struct table *table = reader->state;
    struct sink *sink = reader->sink;
    if (start == end)
        return COVTAB_OK;
    reader->line += (end - start) * (style == BARRED ? 2 : 1);
    uint64_t sum = table->sum;
    for (size_t i = start; style != BARRED && i < end; i++)
        sum += sink->rows.items[i].hits;
    table->sum = sum;
    table->summed_rows += end - start;
    return style & WITH_PATHS ? find_new_sources(sink, start, end)
                              : leaders_take(&table->leaders, sink, start, end);
}

/* Reads no further than `end`. */
static covtab_status read_up_to(struct reader *reader, unsigned style, struct slice *text,
                                const char *end)
{
    struct slice part = slice_between(text->bytes, end);
    size_t start = reader->sink->rows.count;
    TRY(cut_rows(reader->sink, style, &part));
    *text = slice_between(part.bytes, slice_end(*text));
    return accept_rows(reader, style, start, reader->sink->rows.count);
}

covtab_status read_plain_rows(struct reader *reader, struct slice *text)
{
    struct skim *skim = &reader->skim;
    unsigned style = plain_style(reader);
    if (style == 0)
        return COVTAB_OK;
    if (skim->row_count > 0 && skim->style == style && skim->text.bytes >= text->bytes) {
        TRY(read_up_to(reader, style, text, skim->text.bytes));
        if (text->bytes != skim->text.bytes)
            return COVTAB_OK;
        *text = slice_skip(*text, skim->text.length);
        size_t count = skim->row_count;
        skim->row_count = 0;
        TRY(accept_rows(reader, style, 0, count));
    }
    return read_up_to(reader, style, text, slice_end(*text));
}
