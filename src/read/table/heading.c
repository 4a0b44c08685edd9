#include "read/table/heading.h"

#include "read/reader.h"
#include "read/syntax/cells.h"
#include "read/table/markup.h"
#include "read/table/split.h"
#include "read/table/titles.h"

enum { LONGEST_HEADING = 64 * 1024 };

bool mentions_function(struct slice padded)
{
    const struct slice word = SLICE("function");
    for (size_t done = 0; done < padded.length; done += 16) {
        const char *at = padded.bytes + done;
        unsigned likely = scan_either(at + 1, 'u', 'U') & scan_either(at + 4, 't', 'T');
        for (; likely; likely &= likely - 1) {
            struct slice rest = slice_skip(padded, done + word_lowest_bit(likely));
            if (slice_equal_caseless(slice_head(rest, word.length), word))
                return true;
        }
    }
    return false;
}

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

struct columns {
    struct layout layout;
    bool is_own;   /* covtab's `function` is among them */
    bool has_rows; /* a count follows the titles */
};

static struct columns parse_columns(struct slice line, char separator)
{
    struct columns columns = {.layout = {.shape = SHAPE_SEPARATED,
                                         .separator = separator,
                                         .name = ABSENT,
                                         .hits = ABSENT,
                                         .source = ABSENT}};
    struct layout *layout = &columns.layout;
    struct cells cells = cells_start(line, separator);
    for (enum cell_end end = CELL_BEFORE_CELL; end == CELL_BEFORE_CELL; layout->columns++) {
        struct cell cell = {0};
        end = cells_next(&cells, &cell);
        struct slice text = slice_trim(cell.text);
        bool is_own = is_titled(text, "function");
        size_t *place = is_own || is_titled(text, "function name")                ? &layout->name
                        : is_titled(text, "hits") || is_titled(text, "hit count") ? &layout->hits
                        : is_titled(text, "source")                               ? &layout->source
                                                                                  : NULL;
        columns.has_rows |= layout->name != ABSENT && is_count(text);
        if (place && *place == ABSENT) {
            *place = layout->columns;
            columns.is_own |= is_own;
        }
    }
    return columns;
}

static enum heading_match match_of(const struct columns *columns)
{
    if (columns->layout.name == ABSENT || columns->layout.hits == ABSENT)
        return HEADING_NONE;
    if (columns->is_own)
        return columns->layout.source == ABSENT ? HEADING_PARTIAL : HEADING_FOUND;
    return columns->has_rows ? HEADING_NONE : HEADING_FOUND;
}

/* Bars part a run too. Places are needed only if there are columns that genhtml does not have. */
static bool needs_places(const struct layout *layout, struct line line)
{
    size_t first = slice_starts_with(slice_trim(line.text), SLICE("|"));
    struct heading run;
    if (titles_start(&run, &line) && line.text.length > 0)
        return !count_follows(&run.layout, (struct line){.next = line.next});
    if (line.text.length > 0)
        return true;
    return layout->name > first && count_follows(layout, line); /* an index without a title */
}

/* Returns false if this is better read as a run, or not at all. */
static bool settle_shape(struct columns *columns, struct line line)
{
    struct layout *layout = &columns->layout;
    struct heading run;
    struct slice label;
    if (layout->separator == '|' && columns->is_own) /* covtab's Markdown may leave rows out */
        return !slice_contains(line.text, SLICE(" |"));
    if (layout->separator == '|') {
        layout->shape = SHAPE_PLACED;
        layout->has_bars = layout->is_markdown = true;
        layout->is_tight = !slice_contains(line.text, SLICE(" |"));
        layout->is_closed = slice_ends_with(slice_trim(line.text), SLICE("|"));
        return needs_places(layout, line);
    }
    if (layout->separator != '\t' || !titles_start(&run, &line))
        return true;
    if (line.text.length > 0)
        return !count_follows(&run.layout, (struct line){.next = line.next});
    layout->may_be_run = true;
    layout->has_labels = run.layout.has_labels;
    struct line next = {.text = line.next};
    size_t words = run.words;
    titles_continue(&run, &next);
    bool goes_on = run.words > words && next.text.length < line.next.length;
    take_gap(&line.next);
    return !goes_on && take_link(&line.next, &label) != LINK_WHOLE;
}

static enum heading_match start_columns(struct heading *heading, struct line line)
{
    enum heading_match best = HEADING_NONE;
    for (const char *separator = "\t,;|"; *separator && best != HEADING_FOUND; separator++) {
        if (!slice_has(line.text, *separator))
            continue;
        struct columns columns = parse_columns(line.text, *separator);
        if (match_of(&columns) > best && settle_shape(&columns, line)) {
            best = match_of(&columns);
            *heading = (struct heading){columns.layout, .is_complete = true};
        }
    }
    return best;
}

enum heading_match heading_start(struct heading *heading, struct line *line)
{
    struct line rest = *line;
    slice_take(&rest.text, BYTE_ORDER_MARK);
    bool is_short = rest.text.length < LONGEST_HEADING;
    if (is_short && !mentions_function(rest.text))
        return HEADING_NONE;
    enum heading_match match = is_short ? start_columns(heading, rest) : HEADING_NONE;
    if (match == HEADING_FOUND)
        rest.text = slice_skip(rest.text, rest.text.length);
    else if (!titles_start(heading, &rest))
        return match;
    *line = rest;
    return HEADING_FOUND;
}

void heading_continue(struct heading *heading, struct line *line)
{
    struct heading other;
    struct line copy = *line;
    bool starts_another = heading->is_complete && heading_start(&other, &copy) != HEADING_NONE &&
                          other.layout.shape != SHAPE_RUN;
    if (!starts_another)
        titles_continue(heading, line);
}
