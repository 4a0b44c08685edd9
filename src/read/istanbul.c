/* istanbul's JSON, as nyc, jest, vitest and c8 write it: an entry for each source.
 *
 * An entry has the places of statements, functions and branches in three maps, and their counts in
 * three more, under the same ids. The figures are those of istanbul's own LCOV. */
#include "read/lines.h"
#include "read/syntax/json.h"

#define COMMAND "nyc report --reporter=json"

static const struct notice no_place = {COVTAB_WARNING, 3, "had records without a line"};

/* The statements, the functions or the branches. In both lists a counter's place is an id. */
struct metric {
    struct counters places; /* item: the line; for a function, the index of its row */
    struct counters counts; /* item: which of the branches of that id */
    bool has_counts;
};

#define NO_BRANCH UINT32_MAX /* the item of an id whose list of counts is empty */

enum { STATEMENTS, FUNCTIONS, BRANCHES, MAP_COUNT };

struct entry {
    struct metric metrics[MAP_COUNT];
    struct line_records lines;
};

struct span {
    uint32_t first, last; /* lines; 0 if unknown */
};

/* ---- Places ---- */

static uint32_t read_line(struct json *json)
{
    return json_take_null(json) ? 0 : json_line(json);
}

/* {"line": 3, "column": 0} */
static uint32_t read_position(struct json *json)
{
    uint32_t line = 0;
    struct slice key;
    if (json_take_null(json))
        return 0;
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (JSON_IS(key, "line"))
            line = read_line(json);
        else
            json_skip(json);
    }
    return line;
}

ALWAYS_INLINE bool fits_span(const char **at, struct span *span)
{
    uint32_t column;
    return fits_place(at, "{\"start\":{\"line\":", &span->first) &&
           fits_place(at, ",\"column\":", &column) &&
           fits_place(at, "},\"end\":{\"line\":", &span->last) && fits_text(at, ",\"column\":") &&
           (fits_text(at, "null") || fits_place(at, "", &column)) && fits_text(at, "}}");
}

/* {"start": POSITION, "end": POSITION} */
static struct span read_span(struct json *json)
{
    struct span span;
    const char *at = json->at;
    if (fits_span(&at, &span)) {
        json->at = at;
        return span;
    }
    span = (struct span){0};
    struct slice key;
    if (json_take_null(json))
        return span;
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (JSON_IS(key, "start"))
            span.first = read_position(json);
        else if (JSON_IS(key, "end"))
            span.last = read_position(json);
        else
            json_skip(json);
    }
    return span;
}

static uint32_t read_statement(struct json *json)
{
    return read_span(json).first;
}

/* {"name": NAME, "decl": SPAN, "line": 3, "loc": SPAN, ...}    Old files have no `decl`. */
static uint32_t read_function(struct json *json)
{
    struct sink *sink = json->reader->sink;
    struct span declaration = {0}, body = {0};
    uint32_t line = 0;
    struct slice key, name = {0};
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (JSON_IS(key, "name")) {
            name = slice_trim(json_text(json));
            json_check(json, sink_keep(sink, &name));
        } else if (JSON_IS(key, "decl")) {
            declaration = read_span(json);
        } else if (JSON_IS(key, "loc")) {
            body = read_span(json);
        } else if (JSON_IS(key, "line")) {
            line = read_line(json);
        } else {
            json_skip(json);
        }
    }
    struct row function = {.name = name.length > 0 ? name : UNNAMED_FUNCTION,
                           .line = declaration.first ? declaration.first
                                   : line            ? line
                                                     : body.first,
                           .end_line = body.last};
    json_check(json, sink_function(sink, function));
    return (uint32_t)sink->section.functions.count - 1;
}

/* {"loc": SPAN, "line": 3, ...}    Old files have no `loc`. */
static uint32_t read_branch(struct json *json)
{
    uint32_t start = 0, line = 0;
    struct slice key;
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (JSON_IS(key, "loc"))
            start = read_span(json).first;
        else if (JSON_IS(key, "line"))
            line = read_line(json);
        else
            json_skip(json);
        if (start) {
            json_leave(json);
            break;
        }
    }
    return start ? start : line;
}

/* ---- Maps ---- */

static inline bool next_id(struct json *json, uint32_t *id)
{
    const char *at = json->at;
    if (!json->is_first && fits_place(&at, ",\"", id) && fits_text(&at, "\":")) {
        json->at = at;
        return true;
    }
    struct slice key;
    uint64_t number = 0;
    if (!json_next_member(json, &key))
        return false;
    if (!count_parse(key, LABELLED - 1, &number))
        json_fail(json, "the id '%.*s' is no number below 2^31", EXCERPT_ARGS(key));
    *id = (uint32_t)number;
    return true;
}

/* {ID: PLACE} */
static inline void read_places(struct json *json, struct metric *metric,
                               uint32_t (*read_place)(struct json *json))
{
    uint32_t id;
    for (json_enter_object(json); next_id(json, &id);) {
        uint32_t place = read_place(json);
        JSON_PUSH(json, metric->places, (struct counter){.place = id, .item = place});
    }
}

/* JavaScript writes NaN as null. */
static inline uint64_t read_count(struct json *json)
{
    return json_peek(json) == 'n' && json_take_null(json) ? 0 : json_count(json);
}

static inline void add_count(struct json *json, struct metric *metric, uint32_t id, uint32_t index)
{
    uint64_t count = read_count(json);
    JSON_PUSH(json, metric->counts, (struct counter){.place = id, .item = index, .count = count});
}

/* {ID: COUNT} */
static void read_counts(struct json *json, struct metric *metric)
{
    uint32_t id;
    for (json_enter_object(json); next_id(json, &id);)
        add_count(json, metric, id, 0);
    metric->has_counts = true;
}

/* {ID: [COUNT]} */
static void read_branch_counts(struct json *json, struct metric *metric)
{
    uint32_t id;
    for (json_enter_object(json); next_id(json, &id);) {
        uint32_t index = 0;
        for (json_enter_array(json); json_next_item(json); index++)
            add_count(json, metric, id, index);
        if (index == 0) /* `switch (x) {}` */
            JSON_PUSH(json, metric->counts, (struct counter){.place = id, .item = NO_BRANCH});
    }
    metric->has_counts = true;
}

/* {LINE: COUNT}    Old files have it, and solidity-coverage lists lines here that no statement
 * starts on. Tools that merge files may leave it stale, so statements count too. */
static void read_line_counts(struct json *json, struct line_records *lines)
{
    uint32_t line;
    for (json_enter_object(json); next_id(json, &line);) {
        struct line_record record = {.count = read_count(json), .line = line};
        if (line > 0)
            json_check(json, lines_add(json->reader->sink->runtime->allocator, lines, record));
    }
}

/* ---- Joining places and counts ---- */

/* The counts of an id, for ids that are asked for in rising order. Like istanbul, this passes over
 * counts that have no place. */
static inline struct counters counts_of(struct json *json, const struct metric *metric, uint64_t id,
                                        size_t *next)
{
    const struct counters *counts = &metric->counts;
    while (*next < counts->count && counts->items[*next].place < id)
        ++*next;
    size_t start = *next;
    while (*next < counts->count && counts->items[*next].place == id)
        ++*next;
    if (*next > start)
        return (struct counters){.items = &counts->items[start], .count = *next - start};
    json_fail(json, "the entry that ends here has no count for the id %u", (unsigned)id);
    return (struct counters){0};
}

static inline uint64_t count_of(struct json *json, const struct metric *metric, uint64_t id,
                                size_t *next)
{
    struct counters counts = counts_of(json, metric, id, next);
    return counts.count > 0 ? counts.items->count : 0;
}

static covtab_status leave_out_unplaced(struct sink *sink, const char *what)
{
    return sink_warn(sink, &no_place, 0,
                     "a %s of %.*s has no line, and is left out; check its source maps", what,
                     EXCERPT_ARGS(sink->section.account.path));
}

/* A line has the largest count of the statements that start on it. */
static covtab_status give_lines(struct json *json, struct entry *entry)
{
    struct sink *sink = json->reader->sink;
    const struct counters *places = &entry->metrics[STATEMENTS].places;
    for (size_t i = 0, next = 0; i < places->count; i++) {
        struct line_record record = {.line = places->items[i].item};
        record.count = count_of(json, &entry->metrics[STATEMENTS], places->items[i].place, &next);
        TRY(record.line > 0 ? lines_add(sink->runtime->allocator, &entry->lines, record)
                            : leave_out_unplaced(sink, "statement"));
    }
    return lines_give(json->reader, &(uint64_t){0}, &entry->lines);
}

/* The id is the block, as in istanbul's LCOV, so that the two unite. */
static covtab_status give_branches(struct json *json, const struct metric *branches)
{
    struct sink *sink = json->reader->sink;
    for (size_t i = 0, next = 0; i < branches->places.count; i++) {
        const struct counter *place = &branches->places.items[i];
        struct counters counts = counts_of(json, branches, place->place, &next);
        if (counts.count == 0 || counts.items->item == NO_BRANCH)
            continue;
        if (place->item == 0)
            TRY(leave_out_unplaced(sink, "branch"));
        for (size_t j = 0; place->item > 0 && j < counts.count; j++)
            TRY(sink_branch(sink, place->item, (uint32_t)place->place, counts.items[j].item,
                            MARK_REACHABLE | MARK_EVALUATED, counts.items[j].count));
    }
    return COVTAB_OK;
}

static covtab_status give_entry(struct json *json, struct entry *entry)
{
    struct sink *sink = json->reader->sink;
    for (struct metric *metric = entry->metrics; metric < entry->metrics + MAP_COUNT; metric++) {
        if (!metric->has_counts || (metric->places.count == 0 && metric->counts.count > 0))
            json_fail(json, "the entry that ends here lacks one of s, f, b and their maps");
        TRY(memory_status(counters_settle(sink->runtime->allocator, &metric->places) &&
                          counters_settle(sink->runtime->allocator, &metric->counts)));
    }
    for (size_t i = 0, next = 0; i < entry->metrics[FUNCTIONS].places.count; i++) {
        const struct counter *place = &entry->metrics[FUNCTIONS].places.items[i];
        sink->section.functions.items[place->item].hits =
            count_of(json, &entry->metrics[FUNCTIONS], place->place, &next);
    }
    TRY(give_lines(json, entry));
    TRY(give_branches(json, &entry->metrics[BRANCHES]));
    return json->status == COVTAB_OK ? sink_end_source(sink) : json->status;
}

/* ---- Entries ---- */

/* {"path": PATH, "statementMap": ..., "s": ..., ...}    Some tools wrap that in {"data": ...}. */
static void read_entry(struct json *json, struct entry *entry, bool is_wrapped)
{
    struct sink *sink = json->reader->sink;
    struct slice key;
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (JSON_IS(key, "path")) {
            sink->section.account.path = json_text(json);
            json_check(json, sink_keep(sink, &sink->section.account.path));
        } else if (JSON_IS(key, "statementMap")) {
            read_places(json, &entry->metrics[STATEMENTS], read_statement);
        } else if (JSON_IS(key, "fnMap")) {
            read_places(json, &entry->metrics[FUNCTIONS], read_function);
        } else if (JSON_IS(key, "branchMap")) {
            read_places(json, &entry->metrics[BRANCHES], read_branch);
        } else if (JSON_IS(key, "s")) {
            read_counts(json, &entry->metrics[STATEMENTS]);
        } else if (JSON_IS(key, "f")) {
            read_counts(json, &entry->metrics[FUNCTIONS]);
        } else if (JSON_IS(key, "b")) {
            read_branch_counts(json, &entry->metrics[BRANCHES]);
        } else if (JSON_IS(key, "l")) {
            read_line_counts(json, &entry->lines);
        } else if (JSON_IS(key, "data") && !is_wrapped) {
            read_entry(json, entry, true);
        } else if (JSON_IS(key, "inputSourceMap")) {
            if (json_peek(json) == '{')
                json_fail(json,
                          "%.*s has the lines of generated code, with a source map that is yet to "
                          "be applied",
                          EXCERPT_ARGS(sink->section.account.path));
            json_skip(json);
        } else {
            json_skip(json);
        }
    }
}

static void clear_metric(struct metric *metric)
{
    counters_clear(&metric->places);
    counters_clear(&metric->counts);
    metric->has_counts = false;
}

/* {PATH: ENTRY} */
static void read_entries(struct json *json)
{
    struct entry *entry = json->reader->state;
    struct slice path;
    for (json_enter_object(json); json_next_member(json, &path);) {
        for (size_t i = 0; i < MAP_COUNT; i++)
            clear_metric(&entry->metrics[i]);
        json_check(json, sink_source(json->reader->sink, path));
        read_entry(json, entry, false);
        if (json->status == COVTAB_OK)
            json_check(json, give_entry(json, entry));
    }
}

static covtab_status read_report(struct reader *reader, struct slice *text)
{
    struct entry *entry = reader->state;
    const covtab_allocator *allocator = reader->sink->runtime->allocator;
    covtab_status status = json_read(reader, *text, COMMAND, read_entries);
    for (size_t i = 0; i < MAP_COUNT; i++) {
        counters_release(allocator, &entry->metrics[i].places);
        counters_release(allocator, &entry->metrics[i].counts);
    }
    memory_release(allocator, entry->lines.items);
    return status;
}

/* A process that loaded no source leaves `{}`, which only its name tells from other empty JSON.
 * nyc names such a file by a UUID. */
static bool is_empty_report(const struct head *head)
{
    struct slice name = head->name;
    return JSON_IS(slice_trim(head->text), "{}") &&
           (name.length == 0 || slice_contains(name, SLICE("cov")) || scan_count(name, '-') == 4);
}

/* The maps of the first source may be longer than the head, so any one of them will do. So will
 * counts that fill the head: `s` comes first in old files, and `b` once the keys are sorted. */
static struct probe probe_report(const struct head *head)
{
    static const char *const signs[] = {"* statementMap", "* branchMap", "* fnMap",
                                        "* data statementMap"};
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (json_has_keys(head->text, signs[i]))
            return (struct probe){.match = MATCH_SURE};
    }
    bool has_counts_first =
        (json_has_keys(head->text, "* path") && json_has_keys(head->text, "* s 1")) ||
        json_has_keys(head->text, "* b 100 *");
    return (struct probe){.match =
                              has_counts_first || is_empty_report(head) ? MATCH_SURE : MATCH_NONE};
}

const struct format istanbul_format = {
    .name = "istanbul's JSON",
    .framing = FRAMING_STREAM,
    .traits = TRAIT_ONE_CHECKOUT | TRAIT_OWN_NAMES,
    .probe = probe_report,
    .state_size = sizeof(struct entry),
    .read = read_report,
};
