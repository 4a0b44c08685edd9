/* An LCOV tracefile in the oldest dialect that can hold the data, so that any tool reads it.
 *
 * No form of a function suits both genhtml 2, which needs its end line, and genhtml 1, which takes
 * that for its name. So `lcov1` drops what lcov 1 would misread. */
#include "report/writers.h"

#include "analysis/totals.h"
#include "base/count.h"
#include "report/end_lines.h"

/* Each source is a segment for each of these. */
enum part {
    OPENING,
    DECLARATIONS,
    CALLS,
    CALL_TOTALS,
    BRANCHES,
    CONDITIONS,
    BRANCH_TOTALS,
    LINES,
    CLOSING,
    PARTS
};

enum { LONGEST_NUMBERS = 128 }; /* of one record */

struct tracefile {
    const struct sheet *sheet;
    const struct source_functions *functions;
    bool is_lcov1;
};

static size_t part_size(const void *context, size_t segment)
{
    const struct tracefile *tracefile = context;
    const struct source *source = tracefile->sheet->model->homes.items[segment / PARTS];
    if (!source_is_listed(source, CURRENT))
        return 0;
    switch (segment % PARTS) {
    case DECLARATIONS:
    case CALLS:
        return tracefile->functions[segment / PARTS].count;
    case BRANCHES:
        return source_counters(source, BRANCH_COUNTERS)->count;
    case CONDITIONS:
        return source_counters(source, CONDITION_COUNTERS)->count;
    case LINES:
        return source_counters(source, LINE_COUNTERS)->count;
    default:
        return 1;
    }
}

static inline char *put_text(char *at, struct slice text)
{
    memcpy(at, text.bytes, text.length);
    return at + text.length;
}

ALWAYS_INLINE char *put_field(char *at, uint64_t number, char after)
{
    if (number < 10) /* as most blocks and branches are */
        *at++ = (char)('0' + number);
    else
        at = count_print(at, number);
    *at = after;
    return at + 1;
}

ALWAYS_INLINE char *put_line(char *at, uint32_t line)
{
    at = LIKELY(line < 10000) ? count_print_short(at, line) : count_print(at, line);
    *at = ',';
    return at + 1;
}

ALWAYS_INLINE char *put_count(char *at, uint64_t count)
{
    at = count_print(at, count);
    *at = '\n';
    return at + 1;
}

static void append_field(struct buffer *out, struct slice before, uint64_t number, char after)
{
    buffer_append(out, before);
    buffer_append_number(out, number);
    buffer_append_byte(out, after);
}

static void append_line(struct buffer *out, struct slice before, struct slice text)
{
    buffer_append(out, before);
    buffer_append(out, text);
    buffer_append_byte(out, '\n');
}

static void append_declarations(struct buffer *out, const struct tracefile *tracefile,
                                const struct source_functions *functions, size_t start, size_t end)
{
    uint32_t line = 0, end_line = 0;
    for (size_t i = larger(start, functions->without_line); i < end; i++) {
        const struct function *function = sheet_function(tracefile->sheet, functions->first + i);
        if (function_line(function) != line && !tracefile->is_lcov1)
            end_line = shared_end_line(tracefile->sheet, functions, functions->first + i);
        line = function_line(function);
        append_field(out, SLICE("FN:"), line, ',');
        /* Without an end line, a number at the start of the symbol would pass for one. */
        struct slice symbol = function_written_symbol(function);
        if (end_line > 0 || (is_digit(symbol.bytes[0]) && slice_has(symbol, ',') &&
                             slice_is_digits(slice_cut(symbol, ',').before)))
            append_field(out, SLICE(""), end_line, ',');
        append_line(out, SLICE(""), symbol);
    }
}

static void append_calls(struct buffer *out, const struct function *function)
{
    append_field(out, SLICE("FNDA:"), function->hits[CURRENT], ',');
    append_line(out, SLICE(""), function_written_symbol(function));
}

static void append_lines(struct buffer *out, const struct counter *lines, size_t count)
{
    if (!buffer_reserve(out, count * LONGEST_NUMBERS / 2))
        return;
    char *at = out->bytes + out->length;
    for (size_t i = 0; i < count; i++)
        at = put_count(put_line(put_text(at, SLICE("DA:")), counter_line(&lines[i])),
                       lines[i].count);
    out->length = (size_t)(at - out->bytes);
}

static void append_checked_lines(struct buffer *out, const struct model *model,
                                 const struct source *source, const struct counter *lines,
                                 size_t count)
{
    for (const struct counter *line = lines; line < lines + count; line++) {
        const struct counter *checksum =
            counters_find(source_counters(source, VERSION_TEXTS), line->place);
        append_field(out, SLICE("DA:"), counter_line(line), ',');
        append_field(out, SLICE(""), line->count, checksum ? ',' : '\n');
        if (checksum)
            append_line(out, SLICE(""), model_label(model, checksum->item));
    }
}

/* The buffer has room for the numbers. */
ALWAYS_INLINE char *put_branch(char *at, const struct counter *branch, struct slice label)
{
    at = put_line(put_text(at, SLICE("BRDA:")), counter_line(branch));
    if (branch->marks & (MARK_EXCEPTION | MARK_FALLTHROUGH))
        *at++ = branch->marks & MARK_EXCEPTION ? 'e' : 'f';
    if (!(branch->marks & MARK_REACHABLE))
        *at++ = 'U';
    at = put_field(at, counter_group(branch), ',');
    at = branch->item & LABELLED ? put_text(put_text(at, label), SLICE(","))
                                 : put_field(at, branch->item, ',');
    return branch->marks & MARK_EVALUATED ? put_count(at, branch->count)
                                          : put_text(at, SLICE("-\n"));
}

ALWAYS_INLINE void append_branch(struct buffer *out, const struct model *model,
                                 const struct counter *branch)
{
    /* A label that was repeated is simply repeated again. */
    struct slice label = branch->item & LABELLED
                             ? slice_cut(model_label(model, branch->item), '\n').before
                             : SLICE("");
    if (buffer_reserve(out, LONGEST_NUMBERS + label.length))
        out->length = (size_t)(put_branch(out->bytes + out->length, branch, label) - out->bytes);
}

/* lcov 1 skips a branch that has a mark or a label. A block with labels, which sort last, is
 * numbered by position. */
static struct counter plain_branch(const struct counters *branches, size_t index)
{
    struct counter branch = branches->items[index];
    branch.marks &= ~(uint32_t)(MARK_EXCEPTION | MARK_FALLTHROUGH);
    if (branches->items[counters_search(branches, branch.place + 1) - 1].item & LABELLED)
        branch.item = (uint32_t)(index - counters_search(branches, branch.place));
    return branch;
}

static void append_branches(struct buffer *out, const struct tracefile *tracefile,
                            const struct counters *branches, size_t start, size_t end)
{
    const struct model *model = tracefile->sheet->model;
    const bool is_lcov1 = tracefile->is_lcov1;
    for (size_t i = start; i < end; i++) {
        struct counter branch = is_lcov1 ? plain_branch(branches, i) : branches->items[i];
        if (!is_lcov1 || (branch.marks & MARK_REACHABLE))
            append_branch(out, model, &branch);
    }
}

static void append_condition(struct buffer *out, const struct model *model,
                             const struct source *source, const struct counter *condition)
{
    uint32_t group = counter_group(condition);
    append_field(out, SLICE("MCDC:"), counter_line(condition), ',');
    append_field(out, condition->marks & MARK_REACHABLE ? SLICE("") : SLICE("U"),
                 condition_size(group), ',');
    append_field(out, condition->item ? SLICE("f,") : SLICE("t,"), condition->count, ',');
    append_field(out, SLICE(""), condition_index(group), ',');
    const struct counter *text =
        counters_find(source_counters(source, CONDITION_TEXTS), condition->place);
    append_line(out, SLICE(""), model_label(model, text->item));
}

static void append_totals(struct buffer *out, const char *type, struct figure figure)
{
    buffer_append_string(out, type);
    append_field(out, SLICE("F:"), figure.total, '\n');
    buffer_append_string(out, type);
    append_field(out, SLICE("H:"), figure.hit, '\n');
}

/* A page header's totals are not written, since they would stand for records that are not there.
 * So what was only stated is as unknown to a reader as what was not known at all. */
static bool is_unwritten(const struct source *source, covtab_metric metric)
{
    struct figure figure = source_figures(source, CURRENT).of[metric];
    return figure.unknown || (metric != COVTAB_FUNCTIONS && figure.total > 0 &&
                              source_counters(source, counter_kind_of(metric))->count == 0);
}

static void append_counted_totals(struct buffer *out, const char *type, const struct source *source,
                                  covtab_metric metric)
{
    struct figure figure = source_figures(source, CURRENT).of[metric];
    if (!is_unwritten(source, metric) &&
        (metric <= COVTAB_LINES || source_counters(source, counter_kind_of(metric))->count > 0))
        append_totals(out, type, figure);
}

static void append_opening(struct buffer *out, const struct model *model,
                           const struct source *source)
{
    append_line(out, SLICE("TN:\nSF:"), source->path);
    const struct counter *version =
        counters_find(source_counters(source, VERSION_TEXTS), WHOLE_SOURCE);
    if (version)
        append_line(out, SLICE("VER:"), model_label(model, version->item));
    if (source->is_untested)
        append_line(out, SLICE(""), SLICE(GUESSED_LINES));
    size_t start = out->length;
    for (covtab_metric metric = COVTAB_FUNCTIONS; metric < COVTAB_METRIC_COUNT; metric++) {
        if (is_unwritten(source, metric))
            buffer_print(out, "%s %s", out->length == start ? UNKNOWN_METRICS : "",
                         metric_name(metric));
    }
    if (out->length > start)
        buffer_append_byte(out, '\n');
}

static void append_part(const void *context, struct buffer *out, size_t segment, size_t start,
                        size_t end)
{
    const struct tracefile *tracefile = context;
    const struct model *model = tracefile->sheet->model;
    const struct source *source = model->homes.items[segment / PARTS];
    const struct source_functions *functions = &tracefile->functions[segment / PARTS];
    enum part part = (enum part)(segment % PARTS);
    switch (part) {
    case OPENING:
        append_opening(out, model, source);
        break;
    case DECLARATIONS:
        append_declarations(out, tracefile, functions, start, end);
        break;
    case CALLS:
        for (size_t i = start; i < end; i++)
            append_calls(out, sheet_function(tracefile->sheet, functions->first + i));
        break;
    case CALL_TOTALS:
        append_counted_totals(out, "FN", source, COVTAB_FUNCTIONS);
        break;
    case BRANCHES:
        append_branches(out, tracefile, source_counters(source, BRANCH_COUNTERS), start, end);
        break;
    case CONDITIONS:
        for (size_t i = start; i < end; i++)
            append_condition(out, model, source,
                             &source_counters(source, CONDITION_COUNTERS)->items[i]);
        break;
    case BRANCH_TOTALS:
        append_counted_totals(out, "BR", source, COVTAB_BRANCHES);
        append_counted_totals(out, "MC", source, COVTAB_MCDC);
        break;
    case LINES:
        if (source_counters(source, VERSION_TEXTS)->count > 0)
            append_checked_lines(out, model, source,
                                 source_counters(source, LINE_COUNTERS)->items + start,
                                 end - start);
        else
            append_lines(out, source_counters(source, LINE_COUNTERS)->items + start, end - start);
        break;
    default:
        append_counted_totals(out, "L", source, COVTAB_LINES);
        buffer_append_string(out, "end_of_record\n");
    }
}

/* Returns how many sources are listed. */
static size_t warn_of_gaps(const struct tracefile *tracefile)
{
    const struct model *model = tracefile->sheet->model;
    size_t listed = 0, without_source = 0, without_line = 0, without_lines = 0;
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        const struct source *source = model->homes.items[rank];
        const struct source_functions *functions = &tracefile->functions[rank];
        listed += source_is_listed(source, CURRENT);
        if (source->path.length == 0)
            without_source = functions->count;
        else if (functions->count > 0 && source_counters(source, LINE_COUNTERS)->count == 0)
            without_lines++;
        else
            without_line += functions->without_line;
    }
    const struct {
        size_t count;
        const char *thing, *lack;
    } gaps[] = {{without_source, "function", "a source"},
                {without_lines, "source", "line counts"},
                {without_line, "function", "a line"}};
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        if (gaps[i].count > 0)
            runtime_say(
                model->runtime, COVTAB_WARNING,
                "the tracefile has %zu %s%s without %s, which covtab reads back but genhtml "
                "does not accept; merge with a tracefile or a whole site to fill the gap",
                gaps[i].count, gaps[i].thing, plural(gaps[i].count), gaps[i].lack);
    }
    return listed;
}

covtab_status write_lcov(struct printer *printer, struct sheet *sheet)
{
    struct tracefile tracefile = {sheet, sort_by_source(sheet), printer->options->lcov1};
    TRY(memory_status(tracefile.functions));
    if (warn_of_gaps(&tracefile) == 0)
        buffer_append_string(&printer->text,
                             "TN:\n"); /* an empty report, rather than an empty file */
    return printer_segments(printer, &(struct segments){sheet->model->homes.count * PARTS,
                                                        part_size, append_part, &tracefile});
}
