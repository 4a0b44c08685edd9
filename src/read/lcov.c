/* LCOV tracefiles: one record to a line, in sections from SF to end_of_record. */
#include "base/hash.h"
#include "read/reader.h"

#define END_OF_RECORD SLICE("end_of_record")
#define GARBLED "; the file is garbled or cut short, so write it again"

static const struct notice unknown_record = {COVTAB_WARNING, 3, "had unknown records"};

/* An FNA, whose line comes from an FNL anywhere in its section. */
struct member {
    size_t declaration;
    uint64_t index, line_in_file;
};

struct tracefile {
    uint64_t section_start;
    struct rows calls;                 /* the FNDA records, which name their functions */
    size_t functions_kept, calls_kept; /* how many names no longer point into a block */
    struct index by_name;              /* each name's next function that lacks its FNDA */
    ARRAY(uint32_t) next_of_name;
    struct counters groups; /* place: an FNL's index; item: its line */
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
    uint64_t line;
    if (!take_number(&fields, LARGEST_LINE, &line))
        return malformed(reader, "FN:LINE,NAME");
    if (fields.length > 0 && is_digit(fields.bytes[0])) {
        struct cut end = slice_cut(fields, ',');
        if (end.found && slice_is_digits(end.before))
            fields = end.after;
    }
    return add_function(reader, &reader->sink->section.functions,
                        (struct row){.name = fields, .line = (uint32_t)line});
}

/* FNDA:<hits>,<name> */
static covtab_status read_function_hits(struct reader *reader, struct slice fields)
{
    struct tracefile *tracefile = reader->state;
    uint64_t hits;
    TRY(take_count(reader, &fields, &hits));
    return add_function(reader, &tracefile->calls, (struct row){.name = fields, .hits = hits});
}

/* FNL:<index>,<line>[,<end line>] */
static covtab_status read_group(struct reader *reader, struct slice fields)
{
    struct tracefile *tracefile = reader->state;
    uint64_t index, line;
    if (!take_number(&fields, UINT32_MAX, &index) || !take_number(&fields, LARGEST_LINE, &line))
        return malformed(reader, "FNL:INDEX,LINE");
    return memory_status(ARRAY_PUSH(reader->sink->runtime->allocator, tracefile->groups,
                                    (struct counter){.place = index, .item = (uint32_t)line}));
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
    if (!take_number(&fields, LARGEST_LINE, &line) || fields.length == 0)
        return malformed(reader, "DA:LINE,COUNT with a line below 2^32");
    TRY(take_count(reader, &fields, &count));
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

/* BRDA:<line>,[e|f][U]<block>,<branch>,<taken>    The branch may be text, with commas. */
static covtab_status read_branch(struct reader *reader, struct slice fields)
{
    uint64_t line, block, number, count = 0;
    bool sound = take_number(&fields, LARGEST_LINE, &line);
    uint32_t marks = take_marks(&fields);
    sound = sound && take_number(&fields, UINT32_MAX, &block);
    struct cut taken = slice_cut_last(fields, ',');
    if (!sound || !taken.found)
        return malformed(reader, "BRDA:LINE,BLOCK,BRANCH,TAKEN");

    uint32_t branch;
    if (count_parse(taken.before, LABELLED - 1, &number))
        branch = (uint32_t)number;
    else
        TRY(sink_label(reader->sink, taken.before, &branch));
    if (!slice_equal(slice_trim(taken.after), SLICE("-"))) {
        TRY(reader_count(reader, taken.after, NUMBER_PLAIN, &count));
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
    tracefile->functions_kept = tracefile->calls_kept = tracefile->calls.count =
        tracefile->members.count = 0;
    tracefile->groups.count = tracefile->groups.settled = 0;
    return COVTAB_OK;
}

static bool has_name(const void *functions, uint32_t item, const void *name)
{
    return slice_equal(((const struct row *)functions)[item].name, *(const struct slice *)name);
}

static uint32_t *slot_of_name(const struct tracefile *tracefile, const struct sink *sink,
                              struct slice name)
{
    return index_slot(&tracefile->by_name, (uint32_t)hash_bytes(sink->runtime->seed, name),
                      has_name, sink->section.functions.items, &name);
}

/* Most tools write FN and FNDA in one order. */
static bool pair_in_order(const struct rows *calls, struct rows *functions)
{
    for (size_t i = 0; i < calls->count; i++) {
        if (i == functions->count || !slice_equal(calls->items[i].name, functions->items[i].name))
            return false;
    }
    for (size_t i = 0; i < calls->count; i++)
        functions->items[i].hits = count_add(functions->items[i].hits, calls->items[i].hits);
    return true;
}

/* The nth FNDA of a name belongs to its nth FN, or else to its last, or else stands alone. */
static covtab_status pair_calls(struct tracefile *tracefile, struct sink *sink)
{
    struct rows *functions = &sink->section.functions;
    if (pair_in_order(&tracefile->calls, functions))
        return COVTAB_OK;
    const covtab_allocator *allocator = sink->runtime->allocator;
    TRY(memory_status(index_reset(allocator, &tracefile->by_name, functions->count) &&
                      ARRAY_RESERVE(allocator, tracefile->next_of_name, functions->count)));
    for (uint32_t number = (uint32_t)functions->count; number > 0; number--) {
        uint32_t *slot = slot_of_name(tracefile, sink, functions->items[number - 1].name);
        tracefile->next_of_name.items[number - 1] = *slot ? *slot : number;
        *slot = number;
    }
    for (size_t i = 0; i < tracefile->calls.count; i++) {
        const struct row *call = &tracefile->calls.items[i];
        uint32_t *slot = slot_of_name(tracefile, sink, call->name);
        if (*slot == 0) {
            TRY(sink_function(sink, *call));
            continue;
        }
        struct row *function = &functions->items[*slot - 1];
        function->hits = count_add(function->hits, call->hits);
        *slot = tracefile->next_of_name.items[*slot - 1];
    }
    return COVTAB_OK;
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
        sink->section.functions.items[member->declaration].line = group->item;
    }
    TRY(pair_calls(tracefile, sink));
    return sink_end_source(sink);
}

static const struct record {
    char type[8];
    covtab_status (*read)(struct reader *reader, struct slice fields); /* NULL: not needed */
} records[] = {
    {"FN", read_function},
    {"FNDA", read_function_hits},
    {"DA", read_line},
    {"BRDA", read_branch},
    {"FNL", read_group},
    {"FNA", read_member},
    {"SF", read_source},
    {"KF", read_source},
    {"MCDC", read_condition},
    {"TN", NULL},
    {"VER", NULL},
    {"LF", NULL},
    {"LH", NULL},
    {"FNF", NULL},
    {"FNH", NULL},
    {"BRF", NULL},
    {"BRH", NULL},
    {"MCF", NULL},
    {"MCH", NULL},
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
    if (rest.length == 0 || rest.bytes[0] == '#')
        return COVTAB_OK;
    if (rest.bytes != line.bytes && !is_space(rest.bytes[0]))
        return read_record(reader, rest);
    return reader_error(reader, "'%.*s' is no tracefile record" GARBLED, EXCERPT_ARGS(rest));
}

/* <TYPE>:<fields> */
static covtab_status read_record(struct reader *reader, struct slice line)
{
    size_t length = 0;
    while (length < line.length &&
           (line.bytes[length] == '_' || (length > 0 && is_digit(line.bytes[length])) ||
            (line.bytes[length] >= 'A' && line.bytes[length] <= 'Z')))
        length++;
    if (length == 0 || length == line.length || line.bytes[length] != ':')
        return read_other(reader, line);

    uint64_t type = word_load_part(line.bytes, length);
    for (const struct record *record = records; record < records + COUNT_OF(records); record++) {
        if (word_load(record->type) != type)
            continue;
        if (!record->read)
            return COVTAB_OK;
        if (!reader->sink->section.open && record->read != read_source)
            return reader_error(reader, "%s comes before any SF names its source" GARBLED,
                                record->type);
        return record->read(reader, slice_skip(line, length + 1));
    }
    return sink_warn(reader->sink, &unknown_record, reader->line,
                     "records of the unknown type %.*s are left out",
                     EXCERPT_ARGS(slice_head(line, length)));
}

/* Places are short and change little from line to line, so a loop over their digits is foreseen. */
static inline bool take_plain_place(const char **at, uint32_t *number)
{
    const char *start = *at, *next = start;
    uint32_t sum = (unsigned char)*next++ - (uint32_t)'0';
    if (sum > 9)
        return false;
    for (uint32_t digit; (digit = (unsigned char)*next++ - (uint32_t)'0') <= 9;)
        sum = sum * 10 + digit;
    *number = sum;
    *at = next;
    return next[-1] == ',' && next - start <= 10;
}

/* Gives the start of the next line, or NULL. */
static inline const char *after_line_end(const char *at)
{
    return *at == '\n' ? at + 1 : at[0] == '\r' && at[1] == '\n' ? at + 2 : NULL;
}

static inline const char *take_plain_line(const char *at, struct counter *counter)
{
    uint32_t line;
    uint64_t count;
    if (!take_plain_place(&at, &line) || !number_take_digits(&at, &count))
        return NULL;
    *counter = line_counter(line, count);
    return after_line_end(at);
}

static inline const char *take_plain_branch(const char *at, struct counter *counter)
{
    uint32_t line, block, branch, marks = MARK_REACHABLE;
    uint64_t count = 0;
    if (!take_plain_place(&at, &line) || !take_plain_place(&at, &block) ||
        !take_plain_place(&at, &branch))
        return NULL;
    if (number_take_digits(&at, &count))
        marks |= MARK_EVALUATED;
    else if (*at++ != '-')
        return NULL;
    *counter = (struct counter){counter_place(line, block), branch, marks, count};
    return after_line_end(at);
}

/* Nine lines in ten are a DA or a BRDA of digits alone, and they come in long runs. This reads a
 * run straight into its list, as far as that has room, and leaves any other line alone. */
static inline void read_plain_run(struct reader *reader, struct slice *text, struct slice type,
                                  enum counter_kind kind)
{
    struct counters *list = &reader->sink->section.counters[kind];
    const char *at = text->bytes, *end = slice_end(*text);
    struct counter *items = list->items;
    size_t count = list->count;
    for (size_t capacity = list->capacity;
         count < capacity && memcmp(at, type.bytes, type.length) == 0; count++) {
        const char *next = kind == LINE_COUNTERS
                               ? take_plain_line(at + type.length, &items[count])
                               : take_plain_branch(at + type.length, &items[count]);
        if (!next || next > end)
            break;
        at = next;
    }
    reader->line += count - list->count;
    list->count = count;
    *text = slice_between(at, end);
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
            read_plain_run(reader, text, SLICE("BRDA:"), BRANCH_COUNTERS);
            read_plain_run(reader, text, SLICE("DA:"), LINE_COUNTERS);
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
    return keep_names(sink, &tracefile->calls, &tracefile->calls_kept);
}

static void release_tracefile(struct reader *reader)
{
    struct tracefile *tracefile = reader->state;
    const covtab_allocator *allocator = reader->sink->runtime->allocator;
    counters_release(allocator, &tracefile->groups);
    index_release(allocator, &tracefile->by_name);
    memory_release(allocator, tracefile->calls.items);
    memory_release(allocator, tracefile->next_of_name.items);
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

static bool is_tracefile(struct slice text)
{
    text = slice_trim(text);
    for (struct cut cut = {.after = text}; (cut = slice_cut_text(cut.after, SLICE("F:"))).found;) {
        struct slice before = slice_between(text.bytes, slice_end(cut.before));
        if ((slice_take_last(&before, SLICE("S")) || slice_take_last(&before, SLICE("K"))) &&
            (before.length == 0 || slice_ends_with(before, SLICE("\n"))))
            return true;
    }
    return slice_starts_with(text, SLICE("TN:"));
}

static struct probe probe_tracefile(const struct head *head)
{
    bool is_markup = slice_starts_with(slice_trim(head->text), SLICE("<"));
    return (struct probe){.match =
                              !is_markup && is_tracefile(head->text) ? MATCH_LIKELY : MATCH_NONE};
}

const struct format lcov_format = {
    .name = "LCOV tracefiles",
    .probe = probe_tracefile,
    .state_size = sizeof(struct tracefile),
    .read = read_tracefile,
    .release = release_tracefile,
    .split = whole_sections_length,
};
