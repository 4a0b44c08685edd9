#include "read/table/heading.h"

#include "read/genhtml/header.h"
#include "read/syntax/cells.h"
#include "read/table/markup.h"
#include "read/table/split.h"

enum { LONGEST_HEADING = 64 * 1024, MOST_HEADING_WORDS = 64 };

/* ---- Columns that are known by their places ---- */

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
    struct columns columns = {.layout = {SHAPE_SEPARATED, separator, 0, ABSENT, ABSENT, ABSENT}};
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

/* ---- The heading of a run, which is known by its words, since it may wrap at any blank ---- */

static bool note_word(struct heading *heading, struct slice word)
{
    static const char *const vocabulary[] = {
        "function", "name",        "hit",        "hits",       "count", "sort",
        "by",       "in",          "tla",        "mc",         "lines", "branches",
        "dc",       "unexercised", "conditions", "expressions"};
    size_t known = 0;
    while (known < COUNT_OF(vocabulary) &&
           ((word.bytes[0] | 0x20) != *vocabulary[known] ||
            !slice_equal_caseless(word, slice_from(vocabulary[known]))))
        known++;
    bool starts_another = heading->words > 0 && slice_equal(word, SLICE("Function"));
    if (known == COUNT_OF(vocabulary) || starts_another || ++heading->words > MOST_HEADING_WORDS)
        return false;
    heading->layout.has_labels |= !heading->is_complete && slice_equal(word, SLICE("TLA"));
    heading->has_sort |= slice_equal(word, SLICE("Sort"));
    heading->is_complete |= slice_equal_caseless(word, SLICE("hits")) ||
                            (heading->has_hit && slice_equal_caseless(word, SLICE("count")));
    heading->has_hit |= slice_equal_caseless(word, SLICE("hit"));
    return true;
}

/* Takes all up to the next gap, if that is words of the heading and their markup. */
static bool take_title_words(struct heading *heading, struct slice *text)
{
    struct slice rest = *text, word = take_word(&rest);
    if (heading->is_complete && is_rule(word)) {
        *text = rest;
        return true;
    }
    heading->layout.has_labels |= !heading->is_complete && slice_contains(word, SLICE("Hit?"));
    heading->layout.from_html2text |= slice_starts_with(word, SLICE("[Sort_by"));
    heading->layout.from_lynx |= take_link_number(text);
    for (rest = *text; text->length > 0 && take_gap(&rest).length == 0; rest = *text) {
        size_t letters = 0;
        while (letters < text->length && is_letter(text->bytes[letters]))
            letters++;
        char first = text->bytes[0];
        if (letters > 0 ? !note_word(heading, slice_head(*text, letters))
                        : !slice_has(SLICE("[]!*_`?/\\"), first))
            return false;
        *text = slice_skip(*text, letters > 0 ? letters : 1);
        if (first == ']')
            take_link_target(text);
    }
    return true;
}

static void note_gap(struct heading *heading, struct slice gap, bool touches_title)
{
    struct layout *layout = &heading->layout;
    if (heading->is_complete || !slice_has(gap, '|'))
        return;
    layout->has_bars |= heading->words > 0;
    layout->is_tight |= gap.bytes[gap.length - 1] == '|' && touches_title;
}

static bool ends_cell(struct slice gap)
{
    return slice_has(gap, '|') || slice_has(gap, '\t') || slice_contains(gap, SLICE("  "));
}

/* Once 'Hit count' is there, a cell belongs to the heading whole or not at all. A function may be
 * called `count` or `Lines`, but then a count follows it. */
static void take_titles(struct heading *heading, struct line *line)
{
    struct line rest = *line;
    bool word_by_word = !heading->is_complete;
    for (bool after_title = false;; after_title = true) {
        struct slice gap = take_gap(&rest.text);
        heading->layout.is_tight |= after_title && slice_starts_with(gap, SLICE("|"));
        note_gap(heading, gap, rest.text.length > 0);
        if (rest.text.length == 0 || ends_cell(gap)) {
            if (after_title || rest.text.length == 0)
                line->text = rest.text;
            if (after_title)
                heading->layout.is_closed = rest.text.length == 0 && slice_has(gap, '|');
            word_by_word = !heading->is_complete;
        }
        struct heading longer = *heading;
        if (rest.text.length == 0 || !take_title_words(&longer, &rest.text) ||
            (heading->is_complete && count_follows(&heading->layout, rest)))
            return;
        *heading = longer;
        if (word_by_word)
            line->text = rest.text;
    }
}

void heading_continue(struct heading *heading, struct line *line)
{
    struct heading other;
    struct line copy = *line;
    if (heading->is_complete && heading_start(&other, &copy) != HEADING_NONE &&
        other.layout.shape != SHAPE_RUN)
        return;
    size_t length = line->text.length;
    heading->layout.from_pandoc |= is_pandoc_rule(line->text);
    if (!heading->is_complete && !slice_has(line->text, '|') && is_rule(line->text))
        line->text.length = 0;
    take_titles(heading, line);
    heading->layout.runs_on = line->text.length > 0 && line->text.length < length;
}

/* Takes the words, in any letter case, and with one blank or `_` between them. */
static bool take_words(struct slice *text, struct slice first, struct slice second)
{
    if (!slice_equal_caseless(slice_head(*text, first.length), first))
        return false;
    struct slice rest = slice_skip(*text, first.length), between = take_gap(&rest);
    if (between.length == 0 ? !slice_take(&rest, SLICE("_")) : slice_has(between, '|'))
        return false;
    *text = slice_skip(rest, second.length);
    return slice_equal_caseless(slice_head(rest, second.length), second);
}

static bool may_be_rows(const struct layout *layout, struct line line)
{
    enum { LONGEST_PROSE = 4096 };
    for (size_t i = 0; i < line.text.length; i++) {
        if (is_digit(line.text.bytes[i]) || i == LONGEST_PROSE)
            return true;
    }
    return line.text.length == 0 || count_follows(layout, (struct line){.next = line.next});
}

static bool start_run(struct heading *heading, struct line *line)
{
    struct line rest = *line;
    struct slice title = rest.text, indent = take_gap(&title);
    while (slice_take(&title, SLICE("*")) || slice_take(&title, SLICE("`")))
        continue;
    bool is_exact = slice_starts_with(title, SLICE("F")) && !slice_has(slice_head(title, 9), '_');
    if (!take_words(&title, SLICE("function"), SLICE("name")))
        return false;
    *heading = (struct heading){.layout = {SHAPE_RUN, .source = ABSENT}};
    take_titles(heading, &rest);
    if (heading->is_complete ? !may_be_rows(&heading->layout, rest)
                             : !is_exact || rest.text.length > 0)
        return false;
    struct layout *layout = &heading->layout;
    layout->is_markdown = layout->has_bars && heading->is_complete;
    layout->runs_on = rest.text.length > 0;
    layout->from_lynx |= slice_equal(indent, SLICE("   ")) && heading->words > 2 &&
                         !layout->runs_on && !slice_contains(slice_trim(line->text), SLICE("  "));
    *line = rest;
    return true;
}

/* Bars part a run too. Places are needed only if there are columns that genhtml does not have. */
static bool needs_places(const struct layout *layout, struct line line)
{
    size_t first = slice_starts_with(slice_trim(line.text), SLICE("|"));
    struct heading run;
    if (start_run(&run, &line) && line.text.length > 0)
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
    if (layout->separator != '\t' || !start_run(&run, &line))
        return true;
    if (line.text.length > 0)
        return !count_follows(&run.layout, (struct line){.next = line.next});
    layout->may_be_run = true;
    layout->has_labels = run.layout.has_labels;
    struct line next = {.text = line.next};
    size_t words = run.words;
    take_titles(&run, &next);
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
    struct slice start = slice_head(rest.text, LONGEST_HEADING);
    if (!slice_contains(start, SLICE("unction")) && !slice_contains(start, SLICE("UNCTION")))
        return HEADING_NONE;
    enum heading_match match =
        start.length < LONGEST_HEADING ? start_columns(heading, rest) : HEADING_NONE;
    if (match == HEADING_FOUND)
        rest.text = slice_skip(rest.text, rest.text.length);
    else if (!start_run(heading, &rest))
        return match;
    *line = rest;
    return HEADING_FOUND;
}

/* ---- Marks ---- */

static enum mark mark_at(struct line line)
{
    struct slice text = line.text;
    struct heading heading;
    switch (text.bytes[0]) {
    case 'G':
        return take_words(&text, SLICE("Generated"), SLICE("by:")) ? MARK_FOOTER : MARK_NONE;
    case 'C':
        return take_words(&text, SLICE("Current"), SLICE("view:")) ? MARK_HEADER : MARK_NONE;
    case 'L':
        return slice_take(&text, SLICE("LCOV")) && take_gap(&text).length > 0 &&
                       header_take_dash(&text) && take_gap(&text).length > 0
                   ? MARK_HEADER
                   : MARK_NONE;
    case 'F':
        return start_run(&heading, &line) ? MARK_HEADING : MARK_NONE;
    default:
        return MARK_NONE;
    }
}

/* Bit N is set if byte N of sixteen starts the first two letters of a mark. */
static unsigned scan_marks(const char *at)
{
    return (scan_equal(at, 'G') & scan_equal(at + 1, 'e')) |
           (scan_equal(at, 'L') & scan_equal(at + 1, 'C')) |
           (scan_either(at, 'C', 'F') & scan_either(at + 1, 'u', 'U'));
}

enum mark take_up_to_mark(struct line *line, unsigned wanted, struct slice *before)
{
    struct slice whole = *before = line->text;
    for (size_t done = 0; done < whole.length; done += 16) {
        for (unsigned found = scan_marks(whole.bytes + done); found; found &= found - 1) {
            size_t place = done + word_lowest_bit(found);
            line->text = slice_skip(whole, place);
            enum mark mark = place < whole.length ? mark_at(*line) & wanted : MARK_NONE;
            if (mark != MARK_NONE) {
                before->length = place;
                return mark;
            }
        }
    }
    line->text = slice_skip(whole, whole.length);
    return MARK_NONE;
}

enum mark take_up_to_boundary(struct line *line, struct slice *before)
{
    struct heading heading;
    struct line copy = *line;
    *before = SLICE("");
    return heading_start(&heading, &copy) != HEADING_NONE ? MARK_HEADING
                                                          : take_up_to_mark(line, ANY_MARK, before);
}
