/* LCOV tracefiles: one record to a line, in sections from SF to end_of_record. */
#include "base/metric.h"
#include "base/text.h"
#include "read/lcov/calls.h"
#include "read/lcov/probe.h"
#include "read/lcov/runs.h"
#include "read/syntax/shortcut.h"

#define GARBLED "; the file is garbled or cut short, so write it again"

static const struct notice unknown_record = {COVTAB_WARNING, 3, "had unknown records"},
                           unplaced_record = {COVTAB_WARNING, 3, "had records without a line"};

/* An FNA, whose line comes from an FNL anywhere in its section. */
struct member {
    size_t declaration;
    uint64_t index, line_in_file;
};

struct tracefile {
    uint64_t section_start;
    struct run_memory runs[2];
    struct calls calls;
    size_t functions_kept, calls_kept; /* how many names no longer point into a block */
    struct dictionary labels;          /* by line and block: how often each has come */
    struct claim stated;               /* FNH and FNF */
    bool states_no_lines;
    struct counters groups; /* place: an FNL's index; item: its line; count: its end */
    ARRAY(struct member) members;
};

static covtab_status malformed(struct reader *reader, const char *expected)
{
    return reader_error(reader, "malformed record; expected %s" GARBLED, expected);
}

/* Takes a field and its comma. Sets `number` if it is plain digits, and else `field`. */
static inline bool take_plain_number(struct slice *fields, struct slice *field, uint64_t *number)
{
    const char *at = fields->bytes;
    if (number_take_digits(&at, number) && at < slice_end(*fields) && *at == ',') {
        *fields = slice_between(at + 1, slice_end(*fields));
        return true;
    }
    struct cut cut = slice_cut(*fields, ',');
    *field = slice_trim(cut.before);
    *fields = cut.after;
    return false;
}

static bool take_number(struct slice *fields, uint64_t largest, uint64_t *number)
{
    struct slice field;
    return take_plain_number(fields, &field, number) ? *number <= largest
                                                     : count_parse(field, largest, number);
}

/* What a tool writes when it cannot place a record gives line 0. */
static bool take_line(struct slice *fields, uint64_t *line, bool *is_placed)
{
    *line = 0;
    *is_placed = !slice_take(fields, SLICE("undefined,")) && !slice_take(fields, SLICE("-1,"));
    return !*is_placed || take_number(fields, LARGEST_LINE, line);
}

static covtab_status leave_out_unplaced(struct reader *reader, const char *what)
{
    return sink_warn(
        reader->sink, &unplaced_record, reader->line,
        "a %s that the tool could not place on a line is left out; check its source maps", what);
}

static covtab_status take_count(struct reader *reader, struct slice *fields, uint64_t *count)
{
    struct slice field;
    return take_plain_number(fields, &field, count)
               ? COVTAB_OK
               : reader_count(reader, field, NUMBER_PLAIN, count);
}

/* The name comes last in its record and may hold commas. */
static covtab_status add_function(struct reader *reader, struct rows *rows, struct row row)
{
    row.name = slice_trim(row.name);
    if (row.name.length == 0)
        return reader_error(reader, "the record names no function" GARBLED);
    return sink_add_row(reader->sink, rows, row);
}

/* FN:<line>,<name>    FN:<line>,<end line>,<name> */
static covtab_status read_function(struct reader *reader, struct slice fields)
{
    uint64_t line, end_line = 0;
    bool is_placed;
    if (!take_line(&fields, &line, &is_placed))
        return malformed(reader, "FN:LINE,NAME");
    struct cut end = slice_cut(fields, ',');
    if (end.found && slice_is_digits(end.before)) {
        fields = end.after;
        if (!count_parse(end.before, LARGEST_LINE, &end_line))
            end_line = 0;
    }
    return add_function(
        reader, &reader->sink->section.functions,
        (struct row){.name = fields, .line = (uint32_t)line, .end_line = (uint32_t)end_line});
}

/* FNDA:<hits>,<name> */
static covtab_status read_function_hits(struct reader *reader, struct slice fields)
{
    struct tracefile *tracefile = reader->state;
    uint64_t hits;
    TRY(take_count(reader, &fields, &hits));
    return add_function(reader, &tracefile->calls.rows, (struct row){.name = fields, .hits = hits});
}

/* FNL:<index>,<line>[,<end line>] */
static covtab_status read_group(struct reader *reader, struct slice fields)
{
    struct tracefile *tracefile = reader->state;
    uint64_t index, line, end_line;
    if (!take_number(&fields, UINT32_MAX, &index) || !take_number(&fields, LARGEST_LINE, &line))
        return malformed(reader, "FNL:INDEX,LINE");
    if (!take_number(&fields, LARGEST_LINE, &end_line))
        end_line = 0;
    return memory_status(
        ARRAY_PUSH(reader->sink->runtime->allocator, tracefile->groups,
                   (struct counter){.place = index, .item = (uint32_t)line, .count = end_line}));
}

/* FNA:<index>,<hits>,<name> */
static covtab_status read_member(struct reader *reader, struct slice fields)
{
    struct tracefile *tracefile = reader->state;
    struct rows *declared = &reader->sink->section.functions;
    struct member member = {.declaration = declared->count, .line_in_file = reader->line};
    uint64_t hits;
    if (!take_number(&fields, UINT32_MAX, &member.index))
        return malformed(reader, "FNA:INDEX,HITS,NAME");
    TRY(take_count(reader, &fields, &hits));
    TRY(add_function(reader, declared, (struct row){.name = fields, .hits = hits}));
    return memory_status(ARRAY_PUSH(reader->sink->runtime->allocator, tracefile->members, member));
}

/* DA:<line>,<count>[,<checksum>] */
static covtab_status read_line(struct reader *reader, struct slice fields)
{
    uint64_t line, count;
    bool is_placed;
    if (!take_line(&fields, &line, &is_placed) || fields.length == 0)
        return malformed(reader, "DA:LINE,COUNT with a line below 2^32");
    TRY(take_count(reader, &fields, &count));
    if (!is_placed)
        return leave_out_unplaced(reader, "count");
    if ((fields = slice_trim(fields)).length > 0)
        TRY(sink_checksum(reader->sink, (uint32_t)line, fields));
    return sink_line(reader->sink, (uint32_t)line, count);
}

/* Takes the letters before a block or a group size. */
static uint32_t take_marks(struct slice *fields)
{
    uint32_t marks = slice_take(fields, SLICE("e"))   ? MARK_EXCEPTION
                     : slice_take(fields, SLICE("f")) ? MARK_FALLTHROUGH
                                                      : 0;
    return slice_take(fields, SLICE("U")) ? marks : marks | MARK_REACHABLE;
}

/* Verilator names a branch by its kind, so a label that comes again is another branch. It is told
 * apart by a number after a line end, which no label holds and no tracefile is given. */
static covtab_status number_label(struct reader *reader, uint64_t place, struct slice text,
                                  uint32_t *branch)
{
    struct tracefile *tracefile = reader->state;
    struct dictionary_entry *times = dictionary_add_pair(&tracefile->labels, KEY_OF(place), text);
    TRY(memory_status(times));
    if (times->value++ == 0)
        return sink_label(reader->sink, text, branch);
    struct buffer label = {.allocator = reader->sink->runtime->allocator};
    buffer_append(&label, text);
    buffer_print(&label, "\n%010llu", (unsigned long long)times->value);
    covtab_status status =
        label.failed ? COVTAB_ERROR_MEMORY : sink_label(reader->sink, buffer_slice(&label), branch);
    buffer_release(&label);
    return status;
}

/* BRDA:<line>,[e|f][U]<block>,<branch>,<taken>    The branch may be text, with commas. */
static covtab_status read_branch(struct reader *reader, struct slice fields)
{
    uint64_t line, block = 0, number, count = 0;
    bool is_placed, sound = take_line(&fields, &line, &is_placed);
    uint32_t marks = take_marks(&fields);
    sound =
        sound && (slice_take(&fields, SLICE("None,")) || take_number(&fields, UINT32_MAX, &block));
    struct cut taken = slice_cut_last(fields, ',');
    if (!sound || !taken.found)
        return malformed(reader, "BRDA:LINE,BLOCK,BRANCH,TAKEN");
    if (!is_placed)
        return leave_out_unplaced(reader, "branch");

    uint32_t branch;
    if (count_parse(taken.before, LABELLED - 1, &number))
        branch = (uint32_t)number;
    else
        TRY(number_label(reader, counter_place(line, block), taken.before, &branch));
    if (!slice_equal(slice_trim(taken.after), SLICE("-"))) {
        TRY(reader_count(reader, slice_trim(taken.after), NUMBER_PLAIN, &count));
        marks |= MARK_EVALUATED;
    }
    return sink_branch(reader->sink, (uint32_t)line, (uint32_t)block, branch, marks, count);
}

/* MCDC:<line>,[U]<group size>,t|f,<count>,<index>,<text> */
static covtab_status read_condition(struct reader *reader, struct slice fields)
{
    static const char expected[] = "MCDC:LINE,SIZE,t|f,COUNT,INDEX,TEXT";
    uint64_t line, size, index;
    bool sound = take_number(&fields, LARGEST_LINE, &line);
    struct condition condition = {.is_unreachable = !(take_marks(&fields) & MARK_REACHABLE)};
    sound = sound && take_number(&fields, MOST_CONDITIONS, &size);
    condition.sense = slice_take(&fields, SLICE("t,"));
    if (!sound || !(condition.sense || slice_take(&fields, SLICE("f,"))))
        return malformed(reader, expected);
    TRY(take_count(reader, &fields, &condition.count));
    if (!take_number(&fields, MOST_CONDITIONS, &index))
        return malformed(reader, expected);

    condition.line = (uint32_t)line;
    condition.size = (uint32_t)size;
    condition.index = (uint32_t)index;
    condition.text = fields;
    return sink_condition(reader->sink, &condition);
}

/* VER:<text> */
static covtab_status read_version(struct reader *reader, struct slice text)
{
    text = slice_trim(text);
    return text.length > 0 ? sink_version(reader->sink, text) : COVTAB_OK;
}

/* Totals are often wrong, so one that is no number is no error. */
static uint64_t total_in(struct slice text)
{
    uint64_t total;
    return count_parse(slice_trim(text), UINT32_MAX, &total) ? total : 0;
}

/* FNF:<functions> */
static covtab_status read_functions_found(struct reader *reader, struct slice total)
{
    ((struct tracefile *)reader->state)->stated.total = total_in(total);
    return COVTAB_OK;
}

/* FNH:<functions that were called> */
static covtab_status read_functions_hit(struct reader *reader, struct slice total)
{
    ((struct tracefile *)reader->state)->stated.hit = total_in(total);
    return COVTAB_OK;
}

/* LF:<lines> */
static covtab_status read_lines_found(struct reader *reader, struct slice total)
{
    ((struct tracefile *)reader->state)->states_no_lines = total_in(total) == 0;
    return COVTAB_OK;
}

/* # covtab: unknown <metric>...    # covtab: untested
 * No record can say these things, so covtab's own tracefiles do it so. */
static void read_comment(struct reader *reader, struct slice comment)
{
    if (slice_equal(comment, SLICE(GUESSED_LINES)))
        reader->sink->section.account.traits |= TRAIT_GUESSED;
    if (!slice_take(&comment, SLICE(UNKNOWN_METRICS)))
        return;
    for (struct slice word; text_take_word(&comment, &word);) {
        for (covtab_metric metric = COVTAB_FUNCTIONS; metric < COVTAB_METRIC_COUNT; metric++) {
            if (slice_equal(word, slice_from(metric_name(metric))))
                reader->sink->section.account.claims[metric].kind = CLAIM_UNKNOWN;
        }
    }
}

static covtab_status unfinished_section(struct reader *reader)
{
    const struct tracefile *tracefile = reader->state;
    return reader_error(reader, "the section from line %llu has no end_of_record" CUT_SHORT,
                        (unsigned long long)tracefile->section_start);
}

/* SF:<path> */
static covtab_status read_source(struct reader *reader, struct slice path)
{
    struct tracefile *tracefile = reader->state;
    struct sink *sink = reader->sink;
    if (sink->section.open)
        return unfinished_section(reader);
    TRY(sink_source(sink, slice_trim(path)));
    tracefile->section_start = reader->line;
    tracefile->functions_kept = tracefile->calls_kept = tracefile->calls.rows.count =
        tracefile->members.count = 0;
    tracefile->stated = (struct claim){0};
    tracefile->states_no_lines = false;
    dictionary_clear(&tracefile->labels);
    counters_clear(&tracefile->groups);
    return COVTAB_OK;
}

/* Totals are recomputed wherever there are records. Without those, the section may still say that
 * there are none, or how many there are. */
static void make_claims(const struct tracefile *tracefile, struct section *section)
{
    struct claim *claims = section->account.claims;
    const struct rows *functions = &section->functions;
    if (functions->count == 0 && tracefile->stated.total > 0)
        claims[COVTAB_FUNCTIONS] =
            (struct claim){CLAIM_STATED, smaller(tracefile->stated.hit, tracefile->stated.total),
                           tracefile->stated.total};
    if (section->counters[LINE_COUNTERS].count > 0)
        return;
    bool has_none =
        tracefile->states_no_lines || (functions->count == 0 && tracefile->stated.total == 0);
    for (size_t i = 0; i < functions->count; i++)
        has_none &= functions->items[i].line > 0;
    if (!has_none)
        claims[COVTAB_LINES].kind = CLAIM_UNKNOWN;
}

static covtab_status end_section(struct reader *reader)
{
    struct tracefile *tracefile = reader->state;
    struct sink *sink = reader->sink;
    TRY(memory_status(counters_settle(sink->runtime->allocator, &tracefile->groups)));
    for (size_t i = 0; i < tracefile->members.count; i++) {
        const struct member *member = &tracefile->members.items[i];
        const struct counter *group = counters_find(&tracefile->groups, member->index);
        if (!group)
            return sink_fail(sink, member->line_in_file,
                             "FNA has the index %llu, which no FNL of its section has" GARBLED,
                             (unsigned long long)member->index);
        struct row *function = &sink->section.functions.items[member->declaration];
        function->line = group->item;
        function->end_line = (uint32_t)group->count;
    }
    TRY(calls_pair(&tracefile->calls, sink));
    make_claims(tracefile, &sink->section);
    return sink_end_source(sink);
}

static const struct record {
    char type[8];
    covtab_status (*read)(struct reader *reader, struct slice fields); /* NULL: not needed */
    bool needs_section;
} records[] = {
    {"FN", read_function, true},
    {"FNDA", read_function_hits, true},
    {"DA", read_line, true},
    {"BRDA", read_branch, true},
    {"FNL", read_group, true},
    {"FNA", read_member, true},
    {"MCDC", read_condition, true},
    {"SF", read_source, false},
    {"KF", read_source, false},
    {"VER", read_version, false},
    {"LF", read_lines_found, false},
    {"FNF", read_functions_found, false},
    {"FNH", read_functions_hit, false},
    {"TN", NULL, false},
    {"LH", NULL, false},
    {"BRF", NULL, false},
    {"BRH", NULL, false},
    {"MCF", NULL, false},
    {"MCH", NULL, false},
};

static covtab_status read_record(struct reader *reader, struct slice line);

/* What does not start with a record type. Files joined by `cat` bring their first bytes here. */
static covtab_status read_other(struct reader *reader, struct slice line)
{
    struct slice rest = slice_trim(line);
    while (slice_take(&rest, BYTE_ORDER_MARK) || slice_starts_with(rest, END_OF_RECORD)) {
        if (slice_take(&rest, END_OF_RECORD) && reader->sink->section.open)
            TRY(end_section(reader));
    }
    read_comment(reader, rest);
    if (rest.length == 0 || rest.bytes[0] == '#')
        return COVTAB_OK;
    if (rest.bytes != line.bytes && !is_space(rest.bytes[0]))
        return read_record(reader, rest);
    return reader_error(reader, "'%.*s' is no tracefile record" GARBLED, EXCERPT_ARGS(rest));
}

/* <TYPE>:<fields> */
static covtab_status read_record(struct reader *reader, struct slice line)
{
    size_t length = record_type_length(line);
    if (length == 0)
        return read_other(reader, line);

    uint64_t type = word_load_part(line.bytes, length);
    for (const struct record *record = records; record < records + COUNT_OF(records); record++) {
        if (word_load(record->type) != type)
            continue;
        if (!record->read)
            return COVTAB_OK;
        if (!reader->sink->section.open && record->needs_section)
            return reader_error(reader, "%s comes before any SF names its source" GARBLED,
                                record->type);
        return record->read(reader, slice_skip(line, length + 1));
    }
    return sink_warn(reader->sink, &unknown_record, reader->line,
                     "records of the unknown type %.*s are left out",
                     EXCERPT_ARGS(slice_head(line, length)));
}

ALWAYS_INLINE bool fits_lines_of_function(const char **at, struct row *row)
{
    return fits_place(at, "FN:", &row->line) &&
           (!is_digit((*at)[1]) || fits_place(at, ",", &row->end_line));
}

/* FN and FNDA just as tools spell them, which is nearly all that is no line or branch. */
static covtab_status read_plain_functions(struct reader *reader, struct slice *text)
{
    struct tracefile *tracefile = reader->state;
    for (const char *end = slice_end(*text);; reader->line++) {
        const char *at = text->bytes;
        struct row row = {0};
        bool is_call = fits_text(&at, "FNDA:");
        if (is_call ? !fits_count(&at, "", &row.hits) : !fits_lines_of_function(&at, &row))
            return COVTAB_OK;
        const char *stop = scan_find(at, end, '\n');
        if (stop == end || at[0] != ',' || (signed char)at[1] <= '9' ||
            (signed char)stop[-1] <= ' ')
            return COVTAB_OK;
        row.name = slice_between(at + 1, stop);
        TRY(sink_add_row(reader->sink,
                         is_call ? &tracefile->calls.rows : &reader->sink->section.functions, row));
        *text = slice_between(stop + 1, end);
    }
}

static covtab_status keep_names(struct sink *sink, struct rows *rows, size_t *kept)
{
    for (; *kept < rows->count; ++*kept)
        TRY(sink_keep(sink, &rows->items[*kept].name));
    return COVTAB_OK;
}

static covtab_status read_tracefile(struct reader *reader, struct slice *text)
{
    struct tracefile *tracefile = reader->state;
    struct sink *sink = reader->sink;
    for (struct slice line;; reader->line++) {
        if (sink->section.open) {
            TRY(read_plain_functions(reader, text));
            read_plain_counters(reader, tracefile->runs, text);
        }
        if (!reader_take_line(reader, text, &line))
            break;
        TRY(read_record(reader, line));
    }
    if (!sink->section.open)
        return COVTAB_OK;
    if (reader->last) {
        reader->line--;
        return unfinished_section(reader);
    }
    TRY(keep_names(sink, &sink->section.functions, &tracefile->functions_kept));
    return keep_names(sink, &tracefile->calls.rows, &tracefile->calls_kept);
}

static void start_tracefile(struct reader *reader)
{
    ((struct tracefile *)reader->state)->labels = dictionary_start(reader->sink->runtime);
}

static void release_tracefile(struct reader *reader)
{
    struct tracefile *tracefile = reader->state;
    const covtab_allocator *allocator = reader->sink->runtime->allocator;
    counters_release(allocator, &tracefile->groups);
    calls_release(allocator, &tracefile->calls);
    dictionary_release(&tracefile->labels);
    memory_release(allocator, tracefile->members.items);
}

/* Sections owe nothing to each other, so another thread can start after any end_of_record. */
static size_t whole_sections_length(struct slice text)
{
    enum { STRIDE = 8192, OVERLAP = 16 };
    for (size_t end = text.length; end > 0; end -= smaller(end, STRIDE)) {
        size_t found = 0;
        struct slice rest = slice_skip(slice_head(text, end + OVERLAP), end - smaller(end, STRIDE));
        for (struct cut cut; (cut = slice_cut_text(rest, SLICE("\nend_of_record"))).found;) {
            rest = cut.after;
            if (slice_take(&cut.after, SLICE("\n")) || slice_take(&cut.after, SLICE("\r\n")))
                found = (size_t)(cut.after.bytes - text.bytes);
        }
        if (found)
            return found;
    }
    return 0;
}

const struct format lcov_format = {
    .name = "LCOV tracefiles",
    .probe = probe_tracefile,
    .state_size = sizeof(struct tracefile),
    .read = read_tracefile,
    .start = start_tracefile,
    .release = release_tracefile,
    .split = whole_sections_length,
};
