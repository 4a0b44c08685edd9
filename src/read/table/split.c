#include "read/table/split.h"

#include "read/genhtml/header.h"
#include "read/table/markup.h"

#define NO_BREAK_SPACE SLICE("\xc2\xa0")
#define OPERATOR SLICE("operator")

static size_t blank_length(struct slice text)
{
    if (text.length > 0 && is_space(text.bytes[0]))
        return 1;
    return slice_starts_with(text, NO_BREAK_SPACE) ? NO_BREAK_SPACE.length : 0;
}

/* Gives their number. A text browser fills its columns with long runs of them. */
static inline size_t take_blanks(struct slice *text)
{
    size_t blanks = 0;
    for (size_t length; (length = blank_length(*text)) > 0;) {
        size_t run = text->length >= 16 ? word_lowest_bit(~scan_equal(text->bytes, ' ')) : 0;
        *text = slice_skip(*text, run > 0 ? run : length);
        blanks += run > 0 ? run : 1;
    }
    return blanks;
}

/* The length of the start of the text that has only these bytes. */
static inline size_t span_of(struct slice text, struct slice bytes)
{
    size_t length = 0;
    while (length < text.length && slice_has(bytes, text.bytes[length]))
        length++;
    return length;
}

struct slice take_gap(struct slice *text)
{
    struct slice whole = *text;
    while (take_blanks(text) > 0 || slice_take(text, SLICE("|")))
        continue;
    return slice_head(whole, whole.length - text->length);
}

static struct slice take_up_to_blank(struct slice *text, bool or_bar)
{
    struct slice rest = *text;
    for (;; rest = slice_skip(rest, 1)) {
        rest = skip_plain(rest, ' ', '|');
        if (rest.length == 0 || (or_bar && rest.bytes[0] == '|') || blank_length(rest) > 0)
            break;
    }
    struct slice word = slice_head(*text, text->length - rest.length);
    *text = rest;
    return word;
}

struct slice take_word(struct slice *text)
{
    return take_up_to_blank(text, true);
}

bool take_two_words(struct slice *text, struct slice first, struct slice second)
{
    if (!slice_equal_caseless(slice_head(*text, first.length), first))
        return false;
    struct slice rest = slice_skip(*text, first.length), between = take_gap(&rest);
    if (between.length == 0 ? !slice_take(&rest, SLICE("_")) : slice_has(between, '|'))
        return false;
    *text = slice_skip(rest, second.length);
    return slice_equal_caseless(slice_head(rest, second.length), second);
}

/* ---- Kinds of cells ---- */

bool is_count(struct slice cell)
{
    uint64_t ignored;
    if (cell.length == 0 || (signed char)cell.bytes[0] >= 'A') /* most names */
        return false;
    return slice_is_digits(cell) || number_parse(cell, NUMBER_GROUPED, &ignored) != NUMBER_INVALID;
}

bool is_label(struct slice cell)
{
    return header_is_category(cell) || slice_equal(cell, SLICE("Hit")) ||
           slice_equal(cell, SLICE("Missed"));
}

bool is_share(struct slice cell)
{
    return span_of(cell, SLICE("0123456789.%()/ \xc2\xa0")) == cell.length &&
           (slice_has(cell, '%') || slice_has(cell, '/') || slice_has(cell, ')'));
}

static bool starts_with_percent(struct slice text)
{
    text = slice_skip(text, span_of(text, SLICE("0123456789.")));
    take_blanks(&text);
    return slice_starts_with(text, SLICE("%"));
}

bool count_follows(const struct layout *layout, struct line line)
{
    take_gap(&line.text);
    struct slice text = line.text.length > 0 ? line.text : line.next;
    take_gap(&text);
    if (starts_with_percent(text))
        return false;
    struct slice word = take_word(&text);
    return is_count(word) || (layout->has_labels && is_label(word));
}

/* ---- Bars and tabs ---- */

/* Opening brackets less closing ones. Those of `operator<` and `->` are none. */
static long depth_of(struct slice text)
{
    long depth = 0;
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.bytes[i];
        if (byte == ' ' || is_digit(byte) || is_letter(byte))
            continue;
        if ((byte == '<' || byte == '>') && slice_ends_with(slice_head(text, i), OPERATOR))
            i += span_of(slice_skip(text, i + 1), SLICE("<=>"));
        else if (byte == '(' || byte == '<' || byte == '[' || byte == '{')
            depth++;
        else if (byte == ')' || byte == ']' || byte == '}' ||
                 (byte == '>' && (i == 0 || text.bytes[i - 1] != '-')))
            depth--;
    }
    return depth;
}

/* The brackets of a cell, which are counted only as far as is needed. */
struct brackets {
    const char *counted;
    long depth;
};

/* One or more bars side by side, and the text round them. */
struct bars {
    struct slice before, after;
    size_t count;
    struct brackets *brackets;
};

/* f<A | B>, and even f<A | 1 | B> */
static bool lie_in_brackets(const struct layout *layout, struct bars bars)
{
    struct cut next = slice_cut(bars.after, '|');
    struct slice cell = slice_trim(next.before);
    if (cell.length == 0 || (layout->has_labels && is_label(cell)) ||
        (is_count(cell) && depth_of(slice_cut(next.after, '|').before) >= 0))
        return false;
    bars.brackets->depth += depth_of(slice_between(bars.brackets->counted, slice_end(bars.before)));
    bars.brackets->counted = slice_end(bars.before);
    return bars.brackets->depth > 0;
}

/* How many of the bars belong to the cell before them. If all do, the cell goes on. */
static size_t bars_of_name(const struct layout *layout, struct bars bars)
{
    struct slice cell = slice_trim(bars.before), rest = bars.after;
    bool touch_cell = cell.length > 0 && slice_end(cell) == slice_end(bars.before);
    bool touch_rest = take_blanks(&rest) == 0 && rest.length > 0;
    if (cell.length == 0) /* Julia's |> */
        return slice_starts_with(bars.after, SLICE(">")) ? bars.count : 0;
    if (lie_in_brackets(layout, bars))
        return bars.count;
    if (!touch_cell || is_count(cell) || is_share(cell) || (layout->has_labels && is_label(cell)))
        return 0;

    bool is_operator = slice_ends_with(cell, OPERATOR);
    if (touch_rest && !count_follows(layout, (struct line){.text = rest}))
        return is_operator || !layout->is_tight ? bars.count : 0;
    if (!layout->is_tight && slice_starts_with(rest, SLICE("|")))
        return bars.count;
    bool last_ends_cell = rest.length == 0 ? layout->is_closed : touch_rest || layout->has_bars;
    return is_operator ? smaller(bars.count - last_ends_cell, 2) : 0;
}

/* Or to a tab, in a table without bars. A backslash guards either. */
static void skip_to_bar(const struct layout *layout, struct slice *text)
{
    for (;; *text = slice_skip(*text, text->bytes[0] == '\\' ? 2 : 1)) {
        *text = skip_plain(*text, '|', '|');
        if (text->length == 0 || text->bytes[0] == '|' ||
            (text->bytes[0] == '\t' && !layout->has_bars))
            return;
    }
}

struct slice take_cell(const struct layout *layout, struct slice *line)
{
    struct slice whole = *line, rest = whole, label;
    if (slice_take(line, SLICE("|")))
        return slice_head(whole, 0);
    size_t indent = span_of(rest, SLICE(" "));
    rest = slice_skip(rest, indent);
    take_link(&rest, &label);
    for (struct brackets brackets = {rest.bytes, 0};;) {
        skip_to_bar(layout, &rest);
        size_t count = span_of(rest, SLICE("|"));
        struct bars bars = {slice_head(whole, whole.length - rest.length), slice_skip(rest, count),
                            count, &brackets};
        size_t kept = count > 0 ? bars_of_name(layout, bars) : 0;
        if (kept == 0 || kept < bars.count) {
            struct slice cell = slice_skip(slice_head(whole, bars.before.length + kept), indent);
            *line = slice_skip(rest, kept + 1);
            slice_take_last(&cell, SLICE(" ")); /* which mostly leaves nothing to trim */
            return slice_trim(cell);
        }
        rest = bars.after;
    }
}

/* ---- Blanks ---- */

/* A number within a C++ name is followed by an operator, as in f<N == 1 && M>. */
static bool starts_with_operator(struct slice text)
{
    struct slice word = take_up_to_blank(&text, false);
    return span_of(word, SLICE(">&|=*/,)?:^")) > 0 || span_of(word, SLICE("<=+-!")) == word.length;
}

static struct slice without_shares(struct slice text)
{
    for (take_blanks(&text); starts_with_percent(text); take_blanks(&text)) {
        text = slice_skip(text, span_of(text, SLICE("0123456789. \xc2\xa0")) + 1);
        take_blanks(&text);
        size_t fraction = span_of(slice_skip(text, 1), SLICE("0123456789/ "));
        if (slice_starts_with(text, SLICE("(")) && fraction > 0)
            text = slice_skip(text, fraction + 2);
    }
    return text;
}

/* A decimal is a share that has lost its sign to the next line. Perl writes 3.6e+19. */
static bool is_decimal(struct slice word)
{
    return slice_has(word, '.') && !slice_has(word, '+');
}

/* What follows the last run of blanks, or the whole text. */
static const char *find_last_column(struct slice text)
{
    while (text.length > 0 && !slice_ends_with(text, SLICE("  ")))
        text.length--;
    return text.bytes + text.length;
}

/* Takes what follows a count and is no name. Returns whether blanks set off the next name. */
static bool take_row_end(struct slice *text)
{
    bool is_set_off = slice_starts_with(*text, SLICE("  "));
    *text = without_shares(*text);
    if (is_drawing(*text) || (is_count(*text) && is_decimal(*text)))
        *text = SLICE("");
    struct slice rest = *text;
    return is_set_off && !is_count(take_up_to_blank(&rest, false));
}

struct spaced_row take_spaced_row(const struct layout *layout, struct slice *text, bool has_name)
{
    struct slice whole = has_name ? *text : without_shares(*text), rest = whole, label;
    if (!has_name && take_link(&rest, &label) != LINK_WHOLE)
        take_up_to_blank(&rest, false);
    const char *last_column = NULL;
    while (rest.length > 0) {
        struct spaced_row row = {.name = slice_head(whole, whole.length - rest.length)};
        row.is_set_off = take_blanks(&rest) > 1;
        row.count = take_up_to_blank(&rest, false);
        *text = rest;
        bool has_label = layout->has_labels && is_label(row.count);
        if (has_label) {
            take_blanks(text);
            row.count = take_up_to_blank(text, false);
            if (row.count.length == 0)
                return row;
        }
        bool is_counted = (is_count(row.count) && !is_decimal(row.count)) ||
                          (text->length == 0 && row.name.length > 0 && stands_for_zero(row.count));
        if (!is_counted || (layout->has_labels && !has_label && row.name.length > 0))
            continue;
        row.is_set_off |= has_label;
        if (take_row_end(text) || text->length == 0 || row.is_set_off)
            return row;
        row.is_doubtful = !layout->runs_on;
        last_column = row.is_doubtful && !last_column ? find_last_column(whole) : last_column;
        bool is_in_name = row.is_doubtful && (layout->from_lynx || last_column > rest.bytes);
        if (!is_in_name && !starts_with_operator(*text))
            return row;
    }
    *text = SLICE("");
    return (struct spaced_row){.name = whole};
}
