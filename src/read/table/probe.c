/* Tells function tables from other text. */
#include "read/table/table.h"

#include "read/table/markup.h"

#define UNKNOWN_SHAPE_PROBLEM                                                                      \
    "this table of 'Function Name' and 'Hit count' has a shape that covtab cannot read; pass the " \
    "HTML page, or save the table with tabs, commas or bars between its cells"

#define NAME_TITLE SLICE("Function Name")
#define HITS_TITLE SLICE("Hit count")

/* Numbers of lines, or 0. */
struct signs {
    uint64_t header, partial_heading, unknown_shape;
    uint64_t titles; /* the latest */
};

/* A probe cannot allocate, so it unwraps nothing. */
static bool take_line(struct slice *text, struct line *line)
{
    static const struct reader at_the_end = {.last = true};
    return lines_take(&(struct lines){0}, &at_the_end, text, line) > 0;
}

/* Prose may name the titles too, but does not start a line with one and go on with the other. */
static bool has_titles(struct line line)
{
    const struct slice name = NAME_TITLE, hits = HITS_TITLE;
    struct slice text = line.text;
    while (text.length > 0 && !is_letter(text.bytes[0]))
        text = slice_skip(text, 1);
    bool name_is_first = slice_take(&text, name);
    if (!name_is_first && !slice_take(&text, hits))
        return false;
    struct cut other = slice_cut_text(text, name_is_first ? hits : name);
    if (!other.found)
        return slice_contains(line.next, name_is_first ? hits : name);
    return !slice_contains(other.before, SLICE(" and "));
}

/* Rows end with a count, apart from punctuation. The code of a scraper has the titles without. */
static bool ends_with_number(struct slice line)
{
    while (line.length > 0 && !is_letter(slice_end(line)[-1]) && !is_digit(slice_end(line)[-1]))
        line.length--;
    size_t start = line.length;
    while (start > 0 && is_digit(line.bytes[start - 1]))
        start--;
    return start < line.length && (start == 0 || !(is_letter(line.bytes[start - 1]) ||
                                                   slice_has(SLICE("_[("), line.bytes[start - 1])));
}

static bool awaits_count(const struct signs *signs, uint64_t number)
{
    enum { MOST_LINES_TO_A_COUNT = 8 };
    return signs->titles && number - signs->titles <= MOST_LINES_TO_A_COUNT;
}

static void note_unknown_shape(struct signs *signs, struct line line, uint64_t number)
{
    if (has_titles(line))
        signs->titles = number;
    if (awaits_count(signs, number) && ends_with_number(line.text))
        signs->unknown_shape = signs->titles;
}

/* A heading that the text ends in counts if it has bars: that table is cut short. */
static bool is_whole_heading(struct heading *heading, struct line line, struct slice rest)
{
    while (!heading->is_complete && line.text.length == 0) {
        if (!take_line(&rest, &line))
            return heading->layout.has_bars || heading_is_whole(heading);
        heading_continue(heading, &line);
    }
    return heading_is_whole(heading);
}

/* Bit N is set if byte N of sixteen may start `function`, `Hit count` or a page's header. */
static unsigned scan_signs(const char *at)
{
    return (scan_either(at + 1, 'u', 'U') & scan_either(at + 3, 'c', 'C') &
            scan_either(at + 4, 't', 'T')) |
           (scan_equal(at, 'H') & scan_equal(at + 1, 'i')) |
           (scan_either(at, 'L', 'C') & scan_either(at + 1, 'C', 'u'));
}

/* A search shows every file of a checkout to the probe, and few of their lines can be a sign.
 * Returns how many it has passed. */
static uint64_t pass_other_lines(struct slice *padded)
{
    size_t done = 0;
    while (done < padded->length && !scan_signs(padded->bytes + done))
        done += 16;
    struct cut other = slice_cut_last(slice_head(*padded, done), '\n');
    if (!other.found)
        return 0;
    *padded = slice_skip(*padded, other.before.length + 1);
    return scan_count(other.before, '\n') + 1;
}

static bool seek_table(struct slice text, struct signs *signs)
{
    struct line line;
    for (uint64_t number = 1; take_line(&text, &line); number++) {
        struct line page = line;
        struct slice before;
        bool has_header = take_up_to_mark(&page, MARK_HEADER, &before) != MARK_NONE;
        if (!signs->header && has_header && is_rule(before))
            signs->header = number;
        if (slice_contains(slice_cut_text(page.text, NAME_TITLE).after, HITS_TITLE))
            signs->unknown_shape = number; /* a page within other text, such as a string of JSON */
        if (!signs->unknown_shape)
            note_unknown_shape(signs, line, number);

        struct heading heading;
        enum heading_match match = heading_start(&heading, &line);
        if (!signs->partial_heading && match == HEADING_PARTIAL)
            signs->partial_heading = number;
        if (match == HEADING_NONE && (signs->header || has_header) &&
            take_up_to_mark(&line, MARK_HEADING, &before))
            match = heading_start(&heading, &line);
        if (match == HEADING_FOUND && is_whole_heading(&heading, line, text))
            return true;
        if (!awaits_count(signs, number))
            number += pass_other_lines(&text);
    }
    return false;
}

static struct probe probe_text(const struct head *head)
{
    struct slice text = head->text;
    struct signs signs = {0};
    bool stops_at_nul = slice_end(text) < slice_end(head->bytes); /* which is refused as damage */
    if (seek_table(text, &signs) || (signs.header && stops_at_nul))
        return (struct probe){.match = MATCH_LIKELY};
    if (signs.partial_heading)
        return (struct probe){MATCH_BROKEN, HEADING_PARTIAL_PROBLEM, signs.partial_heading};
    if (signs.header && slice_contains(text, SLICE("Source code")))
        return (struct probe){
            MATCH_UNREAD, "lines cannot be read from the text of a source page; pass it as HTML",
            signs.header};
    if (signs.unknown_shape)
        return (struct probe){MATCH_BROKEN, UNKNOWN_SHAPE_PROBLEM, signs.unknown_shape};
    if (signs.header && slice_contains(text, SLICE("functions)")))
        return (struct probe){MATCH_BROKEN, NO_TABLE_PROBLEM, signs.header};
    return (struct probe){0};
}

/* A page that has lost genhtml's classes, or the XML of an extractor. */
static struct probe probe_markup(struct slice text)
{
    enum { LONGEST_CELL = 400 };
    struct cut title = slice_cut_text(text, SLICE(">Function Name"));
    if (!slice_contains(slice_head(title.after, LONGEST_CELL), SLICE(">Hit count")))
        return (struct probe){0};
    return (struct probe){MATCH_BROKEN, UNKNOWN_SHAPE_PROBLEM, scan_count(title.before, '\n') + 1};
}

struct probe probe_table(const struct head *head)
{
    /* The names under covtab's own header may look like anything. */
    struct heading heading;
    struct line first = {.text = slice_cut(slice_head(head->text, 100), '\n').before};
    if (slice_starts_with(head->text, USUAL_HEADING) ||
        (heading_start(&heading, &first) == HEADING_FOUND && heading.is_complete))
        return (struct probe){.match = MATCH_SURE};
    if (slice_starts_with(slice_trim(head->text), SLICE("<")))
        return probe_markup(head->text);
    bool may_be_table =
        mentions_function(head->text) || slice_contains(head->text, SLICE("Source code"));
    return may_be_table ? probe_text(head) : (struct probe){0};
}
