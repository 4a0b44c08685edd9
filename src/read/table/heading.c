#include "read/table/heading.h"

#include "read/syntax/cells.h"

enum { LONGEST_HEADING = 1 << 20 };

/* Ignores case, emphasis, `_` for a blank, and the text of the icon that sorts the column. */
static bool is_titled(struct slice cell, const char *title)
{
    const char *at = cell.bytes, *end = slice_end(cell);
    while (at < end && !is_letter(*at) && !is_digit(*at))
        at++;
    for (; *title; title++) {
        if (*title != ' ') {
            if (at == end || (*at++ | 0x20) != *title)
                return false;
            continue;
        }
        while (at < end && !is_letter(*at))
            at++;
    }
    const char *title_end = at;
    while (at < end && !is_letter(*at) && !is_digit(*at))
        at++;
    return at == end || slice_has(slice_between(title_end, at), '[') ||
           slice_starts_with(slice_between(at, end), SLICE("Sort"));
}

/* Returns whether the column is covtab's own `function`. */
static bool add_column(struct layout *layout, struct slice cell)
{
    bool own = is_titled(cell, "function");
    size_t *place = own || is_titled(cell, "function name")                   ? &layout->name
                    : is_titled(cell, "hits") || is_titled(cell, "hit count") ? &layout->hits
                    : is_titled(cell, "source")                               ? &layout->source
                                                                              : NULL;
    if (place && *place == ABSENT)
        *place = layout->columns;
    layout->columns++;
    return own;
}

static struct layout empty_layout(enum shape shape)
{
    return (struct layout){.shape = shape, .name = ABSENT, .hits = ABSENT, .source = ABSENT};
}

static enum heading parse_separated(struct slice line, char separator, struct layout *layout)
{
    *layout = empty_layout(SHAPE_SEPARATED);
    layout->separator = separator;
    struct cells cells = cells_start(line, separator);
    bool own = false;
    for (enum cell_end end = CELL_BEFORE_CELL; end == CELL_BEFORE_CELL;) {
        struct cell cell = {0};
        end = cells_next(&cells, &cell);
        own |= add_column(layout, cell.text);
    }
    if (layout->name == ABSENT || layout->hits == ABSENT)
        return HEADING_NONE;
    return own && layout->source == ABSENT ? HEADING_PARTIAL : HEADING_WHOLE;
}

static bool parse_barred(struct slice line, struct layout *layout)
{
    *layout = empty_layout(SHAPE_MARKDOWN);
    layout->framed = slice_take(&line, SLICE("|"));
    bool closed = slice_take_last(&line, SLICE("|")), own = false;
    for (struct cut cut = {.after = line, .found = true}; cut.found;) {
        cut = slice_cut(cut.after, '|');
        own |= add_column(layout, cut.before);
    }
    if (own || layout->name == ABSENT)
        return false;
    if (layout->columns == 1) {
        layout->shape = SHAPE_STACKED;
        return closed;
    }
    return layout->hits != ABSENT && layout->hits > layout->name;
}

/* Text browsers wrap a heading at any blank, so it is known by its words alone. */
static bool add_heading_words(struct slice line, struct layout *layout)
{
    static const char *const vocabulary[] = {
        "function", "name",  "hit",      "count", "sort", "by",         "in",         "unexercised",
        "tla",      "lines", "branches", "mc",    "dc",   "conditions", "expressions"};
    bool percents = false;
    for (const char *at = line.bytes, *end = slice_end(line); at < end;) {
        const char *start = at++;
        if (*start == '[') { /* lynx numbers links */
            while (at < end && is_digit(*at))
                at++;
        }
        if (slice_has(SLICE(" []_?/\xc2\xa0"), *start))
            continue;
        while (at < end && is_letter(*at))
            at++;
        size_t known = 0;
        struct slice word = slice_between(start, at);
        while (known < COUNT_OF(vocabulary) &&
               !slice_equal_caseless(word, slice_from(vocabulary[known])))
            known++;
        if (known == COUNT_OF(vocabulary))
            return false;
        percents |= slice_equal(word, SLICE("Lines"));
    }
    layout->has_percents |= percents;
    layout->has_labels |= slice_contains(line, SLICE("TLA")) || slice_contains(line, SLICE("Hit?"));
    layout->from_html2text |= slice_contains(line, SLICE("Sort_by"));
    return true;
}

static bool parse_spaced(struct slice line, struct layout *layout)
{
    *layout = empty_layout(SHAPE_SPACED);
    struct slice words = slice_trim(line), title = SLICE("Function Name ");
    layout->from_lynx = (words.bytes - line.bytes == 3 && !slice_contains(words, SLICE("  "))) ||
                        slice_contains(words, SLICE("]Sort"));
    return slice_equal_caseless(slice_head(words, title.length), title) &&
           add_heading_words(words, layout);
}

enum heading heading_parse(struct slice line, struct layout *layout)
{
    if (line.length > LONGEST_HEADING ||
        !(slice_contains(line, SLICE("unction")) || slice_contains(line, SLICE("UNCTION"))))
        return HEADING_NONE;
    enum heading best = HEADING_NONE;
    for (const char *separator = "\t,;"; *separator; separator++) {
        enum heading heading =
            slice_has(line, *separator) ? parse_separated(line, *separator, layout) : HEADING_NONE;
        if (heading == HEADING_WHOLE)
            return heading;
        best = heading > best ? heading : best;
    }
    if (parse_barred(slice_trim(line), layout) || parse_spaced(line, layout))
        return HEADING_WHOLE;
    enum heading barred = slice_has(line, '|') && !slice_contains(line, SLICE(" |"))
                              ? parse_separated(line, '|', layout)
                              : HEADING_NONE;
    return barred > best ? barred : best;
}

bool heading_continue(struct slice line, struct layout *layout)
{
    line = slice_trim(line);
    if (layout->shape == SHAPE_SPACED)
        return line.length > 0 && add_heading_words(line, layout);
    if (layout->shape != SHAPE_STACKED || slice_starts_with(line, SLICE("|")) ||
        !slice_take_last(&line, SLICE("|")) || is_titled(line, "function name"))
        return false;
    add_column(layout, line);
    return true;
}
