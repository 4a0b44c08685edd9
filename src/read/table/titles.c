#include "read/table/titles.h"

#include "read/table/markup.h"
#include "read/table/split.h"

enum { MOST_HEADING_WORDS = 64 };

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

/* An icon's text may have more words than genhtml gave it, such as `Image 3:`. */
static bool take_icon(struct slice *text)
{
    enum { LONGEST_ICON = 4096 };
    struct slice icon = slice_head(*text, LONGEST_ICON), label;
    size_t length = icon.length;
    if (!slice_take(&icon, SLICE("!")) || take_link(&icon, &label) != LINK_WHOLE)
        return false;
    *text = slice_skip(*text, length - icon.length);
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
        if (take_icon(text))
            continue;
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

/* The gaps round the titles show how the extractor parts cells. */
static void note_gap(struct heading *heading, struct slice gap, bool after_title, bool ends_line)
{
    struct layout *layout = &heading->layout;
    bool has_bar = slice_has(gap, '|');
    if (after_title) {
        layout->is_tight |= slice_starts_with(gap, SLICE("|"));
        layout->is_closed = has_bar && ends_line;
    }
    if (has_bar && !heading->is_complete) {
        layout->has_bars |= heading->words > 0;
        layout->is_tight |= !ends_line && slice_ends_with(gap, SLICE("|"));
    }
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
        note_gap(heading, gap, after_title, rest.text.length == 0);
        if (rest.text.length == 0 || ends_cell(gap)) {
            if (after_title || rest.text.length == 0)
                line->text = rest.text;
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

void titles_continue(struct heading *heading, struct line *line)
{
    size_t length = line->text.length;
    heading->layout.from_pandoc |= is_pandoc_rule(line->text);
    if (!heading->is_complete && is_rule(line->text)) {
        heading->layout.has_bars |= slice_has(line->text, '|');
        line->text.length = 0;
    }
    take_titles(heading, line);
    heading->layout.runs_on = line->text.length > 0 && line->text.length < length;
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

bool titles_start(struct heading *heading, struct line *line)
{
    struct line rest = *line;
    struct slice title = rest.text, indent = take_gap(&title);
    while (slice_take(&title, SLICE("*")) || slice_take(&title, SLICE("`")))
        continue;
    bool is_exact = slice_starts_with(title, SLICE("F")) && !slice_has(slice_head(title, 9), '_');
    if (!take_two_words(&title, SLICE("function"), SLICE("name")))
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
