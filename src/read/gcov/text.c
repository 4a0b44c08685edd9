/* The listings that `gcov -b -c` writes, as X.gcov or one after another on standard output.
 *
 *             -:    0:Source:PATH
 *     function SYMBOL called HITS returned 100% blocks executed 80%
 *         COUNT: LINE:source text
 *     branch  0 taken COUNT (throw)
 *     condition outcomes covered 3/4
 *     condition  1 not covered (false)
 *
 * Lines that several functions share come first as sums. Then comes each function again, after a
 * rule and its name, with its branches. A last rule ends them. */
#include "base/text.h"
#include "read/gcov/gcov.h"

#define RULE SLICE("------------------")
#define RUN_GCOV "run `gcov -b -c` again"

static const struct notice percentages = {COVTAB_NOTE, 1, "had percentages for branches"},
                           no_text = {COVTAB_WARNING, 3, "listed no lines"};

struct listing {
    uint32_t line; /* the latest of the source */
    bool line_ran;
    uint32_t position;       /* of its next branch */
    struct terms terms;      /* of its latest condition, which the next rows may still change */
    size_t functions_placed; /* the others start on the next line */
    bool follows_rule, repeats_lines;
};

static covtab_status malformed(struct reader *reader)
{
    return reader_error(reader, "gcov writes no such row; " RUN_GCOV
                                ", without --use-colors and --human-readable");
}

static bool take_number(struct slice *text, uint64_t largest, uint64_t *number)
{
    struct slice word;
    return text_take_word(text, &word) && count_parse(word, largest, number);
}

static covtab_status read_count(struct reader *reader, struct slice text, uint64_t *count)
{
    if (text.length == 0 || !is_digit(text.bytes[text.length - 1]))
        return malformed(reader);
    return reader_count(reader, text, NUMBER_PLAIN, count);
}

static covtab_status end_condition(struct reader *reader, struct listing *listing)
{
    struct terms terms = listing->terms;
    listing->terms.count = 0;
    return gcov_add_condition(reader->sink, listing->line, terms);
}

/* gcov has counts for the source, and nothing to print them beside. */
static covtab_status mark_unknown(struct sink *sink)
{
    struct account *account = &sink->section.account;
    for (covtab_metric metric = COVTAB_FUNCTIONS; metric < COVTAB_METRIC_COUNT; metric++)
        account->claims[metric].kind = CLAIM_UNKNOWN;
    return sink_warn(sink, &no_text, 0,
                     "gcov did not find %.*s, so its coverage is unknown; run gcov where the "
                     "compiler ran, give covtab the .gcno and .gcda files, or --exclude it",
                     EXCERPT_ARGS(account->path));
}

static covtab_status end_source(struct reader *reader, struct listing *listing)
{
    struct section *section = &reader->sink->section;
    if (!section->open)
        return COVTAB_OK;
    if (listing->functions_placed < section->functions.count || listing->repeats_lines)
        return reader_error(reader, "the listing stops inside a function" CUT_SHORT);
    TRY(end_condition(reader, listing));
    if (listing->line == 0)
        TRY(mark_unknown(reader->sink));
    else if (section->counters[LINE_COUNTERS].count == 0)
        section->open = false; /* it has no code */
    return section->open ? sink_end_source(reader->sink) : COVTAB_OK;
}

static covtab_status read_header(struct reader *reader, struct listing *listing, struct slice text)
{
    if (!slice_take(&text, SLICE("Source:")))
        return COVTAB_OK;
    if (slice_trim(text).length == 0)
        return malformed(reader);
    TRY(end_source(reader, listing));
    *listing = (struct listing){0};
    return sink_source(reader->sink, slice_trim(text));
}

/* COUNT:LINE:text    With -a, COUNT:LINE-block N follows for each block. */
static covtab_status read_line(struct reader *reader, struct listing *listing, struct slice row)
{
    struct cut count = slice_cut(row, ':'), place = slice_cut(count.after, ':');
    uint64_t line, hits = 0;
    if (!place.found || !count_parse(slice_trim(place.before), LARGEST_LINE, &line))
        return slice_contains(place.before, SLICE("-block")) ? COVTAB_OK : malformed(reader);
    if (line == 0)
        return read_header(reader, listing, place.after);
    if (!reader->sink->section.open)
        return malformed(reader);
    TRY(end_condition(reader, listing));
    struct rows *functions = &reader->sink->section.functions;
    while (listing->functions_placed < functions->count)
        functions->items[listing->functions_placed++].line = (uint32_t)line;

    struct slice cell = slice_trim(count.before);
    bool has_code = !slice_equal(cell, SLICE("-"));
    slice_take_last(&cell, SLICE("*"));
    if (has_code && !slice_equal(cell, SLICE("#####")) && !slice_equal(cell, SLICE("=====")))
        TRY(read_count(reader, cell, &hits));
    listing->line = (uint32_t)line;
    listing->line_ran = hits > 0;
    listing->position = 0;
    return has_code && !listing->repeats_lines ? sink_line(reader->sink, listing->line, hits)
                                               : COVTAB_OK;
}

/* SYMBOL called HITS returned ...    With -m the name may hold blanks. */
static covtab_status read_function(struct reader *reader, struct slice text)
{
    struct cut cut = slice_cut_text(text, SLICE(" called "));
    struct row row = {.name = slice_trim(cut.before)};
    if (row.name.length == 0)
        return malformed(reader);
    TRY(read_count(reader, slice_cut(cut.after, ' ').before, &row.hits));
    TRY(sink_keep(reader->sink, &row.name));
    return sink_function(reader->sink, row);
}

/* N taken COUNT [(throw)]  or  N never executed [(throw)]    N counts calls too.
 *
 * Nothing in a listing tells clang's from gcc's, so all branches are numbered as gcc's. */
static covtab_status read_branch(struct reader *reader, struct listing *listing, struct slice text)
{
    struct branch branch = {GCC_BLOCK, listing->position++, 0,
                            slice_contains(text, SLICE("(throw)"))};
    struct cut taken = slice_cut_text(text, SLICE(" taken "));
    struct slice count = slice_cut(taken.after, ' ').before;
    if (listing->line == 0 || branch.position >= LABELLED ||
        (!taken.found && !slice_contains(text, SLICE(" never executed"))))
        return malformed(reader);
    /* gcov never rounds a branch that was taken down to 0%. */
    if (slice_take_last(&count, SLICE("%"))) {
        branch.count = !slice_equal(count, SLICE("0"));
        TRY(sink_warn(reader->sink, &percentages, 0,
                      "its branches have percentages, so each that was taken counts once; for "
                      "their counts, " RUN_GCOV));
    } else if (taken.found) {
        TRY(read_count(reader, count, &branch.count));
    }
    return gcov_add_branch(reader->sink, listing->line, listing->line_ran, branch);
}

/* outcomes covered A/B  or  N not covered (true false) */
static covtab_status read_condition(struct reader *reader, struct listing *listing,
                                    struct slice text)
{
    uint64_t number;
    if (slice_take(&text, SLICE("outcomes covered "))) {
        text = slice_cut(text, '/').after;
        if (listing->line == 0 || !take_number(&text, 2 * MOST_TERMS, &number))
            return malformed(reader);
        TRY(end_condition(reader, listing));
        listing->terms = (struct terms){(uint32_t)number / 2, UINT64_MAX, UINT64_MAX};
        return COVTAB_OK;
    }
    if (!take_number(&text, MOST_TERMS, &number) || number >= listing->terms.count)
        return malformed(reader);
    listing->terms.when_true &= ~((uint64_t)slice_contains(text, SLICE("true")) << number);
    listing->terms.when_false &= ~((uint64_t)slice_contains(text, SLICE("false")) << number);
    return COVTAB_OK;
}

/* Calls, and what -u and the options for paths add. */
static bool is_unused(struct slice row)
{
    static const char *const starts[] = {"call ", "unconditional ", "path ", "paths ", "BB "};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (slice_starts_with(row, slice_from(starts[i])))
            return true;
    }
    return false;
}

/* After a rule, a function's name and a colon stand alone. */
static bool is_name(struct slice row)
{
    struct cut second = slice_cut(slice_cut(row, ':').after, ':');
    return slice_ends_with(row, SLICE(":")) && !slice_is_digits(slice_trim(second.before));
}

static covtab_status read_row(struct reader *reader, struct listing *listing, struct slice row)
{
    bool follows_rule = listing->follows_rule;
    listing->follows_rule = slice_equal(row, RULE);
    if (follows_rule || listing->follows_rule) {
        listing->repeats_lines = follows_rule && is_name(row);
        if (listing->repeats_lines || listing->follows_rule)
            return COVTAB_OK;
    }
    if (slice_trim(row).length == 0)
        return COVTAB_OK;
    if (!reader->sink->section.open || row.bytes[0] == ' ')
        return read_line(reader, listing, row);
    if (slice_take(&row, SLICE("branch ")))
        return read_branch(reader, listing, row);
    if (slice_take(&row, SLICE("function ")))
        return read_function(reader, row);
    if (slice_take(&row, SLICE("condition ")))
        return read_condition(reader, listing, row);
    return is_unused(row) ? COVTAB_OK : read_line(reader, listing, row);
}

static covtab_status read_listing(struct reader *reader, struct slice *text)
{
    for (struct slice row; reader_take_line(reader, text, &row); reader->line++) {
        if (slice_end(row) == slice_end(*text) && row.length > 0)
            return reader_error(reader,
                                "the last row has no end, which gcov always writes; unless an "
                                "editor removed it, the file is cut short, so " RUN_GCOV);
        TRY(read_row(reader, reader->state, row));
    }
    return reader->last ? end_source(reader, reader->state) : COVTAB_OK;
}

static struct probe probe_listing(const struct head *head)
{
    struct slice text = head->text;
    if (text_starts_with_words(text, SLICE("-: 0:Source:")) ||
        text_starts_with_words(text, SLICE("-: 0:Colorization:")))
        return (struct probe){.match = MATCH_SURE};
    if (!slice_ends_with(head->name, SLICE(".gcov")))
        return (struct probe){.match = MATCH_NONE};
    if (slice_contains(text, SLICE("    0:Source:")))
        return (struct probe){MATCH_BROKEN,
                              "other text precedes the listing; " RUN_GCOV ", without -f", 1};
    if (slice_starts_with(text, SLICE("file:")) || slice_starts_with(text, SLICE("version:")))
        return (struct probe){MATCH_RAW, "gcov's old intermediate format is not read; " RUN_GCOV,
                              0};
    return (struct probe){.match = MATCH_NONE};
}

const struct format gcov_text_format = {.name = "gcov's text",
                                        .framing = FRAMING_BLOCKS,
                                        .traits = GCOV_TRAITS,
                                        .probe = probe_listing,
                                        .read = read_listing,
                                        .state_size = sizeof(struct listing)};
