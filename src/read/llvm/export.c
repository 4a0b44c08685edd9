/* What `llvm-cov export` writes: the sources with their segments, then the functions with their
 * branches. The figures are those of its LCOV export, which counts unlike its summaries.
 *
 * How branches are numbered depends on the version, which comes last. So every source waits until
 * its document ends, with its lines as stretches of one count. */
#include "read/llvm/branches.h"
#include "read/llvm/segments.h"

#define COMMAND "llvm-cov export"

static const struct notice constant_conditions = {COVTAB_NOTE, 1, "had no functions"};

struct source {
    struct slice path; /* empty unless `files` lists it */
    struct stretches stretches;
    struct rows functions;
    struct pairs pairs;
};

struct document {
    ARRAY(struct source) sources;
    struct dictionary numbers; /* of the sources of one item of `data`, plus 1 */
    size_t last_number;        /* that was looked up; 0 at first */
    struct arena texts;
    bool has_functions;
    uint64_t claimed; /* lines, by the whole input */

    /* Of the source or function being read. */
    struct stretches stretches;
    struct branches branches;
};

/* ---- Sources and functions ---- */

/* Gives the index of the source whose path comes next. */
static size_t read_path(struct json *json, struct document *document, bool is_listed)
{
    struct slice path = json_text(json);
    size_t last = document->last_number;
    if (!is_listed && last > 0 && path.length > 0 &&
        slice_equal(path, document->sources.items[last - 1].path))
        return last - 1;
    struct dictionary_entry *entry = dictionary_add(&document->numbers, path);
    if (entry && entry->value == 0) {
        JSON_PUSH(json, document->sources, (struct source){0});
        entry->value = document->sources.count;
    }
    if (!json_check(json, memory_status(entry)) || !entry)
        return SIZE_MAX;
    struct source *source = &document->sources.items[entry->value - 1];
    if (is_listed && source->path.length > 0)
        json_fail(json, "%.*s is listed twice", EXCERPT_ARGS(source->path));
    if (is_listed) {
        source->path = entry->text;
        json_check(json, memory_status(arena_keep(&document->texts, &source->path)));
    }
    document->last_number = (size_t)entry->value;
    return document->last_number - 1;
}

/* The copy has just the room that it needs. */
static void keep_stretches(struct json *json, const struct document *document,
                           struct source *source)
{
    size_t count = document->stretches.count;
    if (count == 0 || !json_check(json, memory_status(ARRAY_RESERVE(document->texts.allocator,
                                                                    source->stretches, count))))
        return;
    memcpy(source->stretches.items, document->stretches.items, count * sizeof(struct stretch));
    source->stretches.count = count;
}

/* {"filename": PATH, "segments": SEGMENTS, "branches": PAIRS, "expansions": [EXPANSION], ...}
 * Its branches include constant conditions, so they serve only if no functions follow. */
static void read_file(struct json *json, struct document *document)
{
    size_t index = SIZE_MAX;
    bool has_segments = false;
    struct slice key;
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (JSON_IS(key, "filename")) {
            index = read_path(json, document, true);
        } else if (JSON_IS(key, "segments")) {
            segments_read(json, &document->stretches);
            has_segments = true;
        } else if (JSON_IS(key, "branches") && !document->has_functions) {
            branches_read(json, &document->branches);
        } else if (JSON_IS(key, "expansions") && !document->has_functions) {
            for (json_enter_array(json); json_next_item(json);)
                branches_read_expansion(json, &document->branches);
        } else {
            json_skip(json);
        }
    }
    if (!has_segments)
        json_fail(json, "a source has no lines, since the option -summary-only leaves them out");
    if (index == SIZE_MAX)
        json_fail(json, "a source lacks its filename");
    if (json->status != COVTAB_OK)
        return;
    keep_stretches(json, document, &document->sources.items[index]);
    branches_keep(json, &document->branches, &document->sources.items[index].pairs);
}

/* [REGION]    The first is the function's body. The others serve only to place macros. */
static void read_regions(struct json *json, struct document *document, struct row *function,
                         bool needs_macros)
{
    for (json_enter_array(json); json_next_item(json);) {
        uint64_t region[LONGEST_TUPLE];
        tuple_read_region(json, region);
        if (function->line == 0) {
            function->line = (uint32_t)region[LINE];
            function->end_line = tuple_clamped(region[END_LINE]);
        }
        if (!needs_macros) {
            json_leave(json);
            return;
        }
        branches_add_region(json, &document->branches, region);
    }
}

/* [PATH, ...]    The first is the function's own. */
static size_t read_own_path(struct json *json, struct document *document)
{
    json_enter_array(json);
    if (!json_next_item(json))
        return SIZE_MAX;
    size_t index = read_path(json, document, false);
    if (json_next_item(json))
        json_leave(json);
    return index;
}

/* {"name": SYMBOL, "count": 2, "filenames": PATHS, "regions": REGIONS, "branches": PAIRS, ...} */
static void read_function(struct json *json, struct document *document)
{
    struct row function = {0};
    size_t index = SIZE_MAX;
    bool has_count = false, may_have_macros = true;
    struct slice key;
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (JSON_IS(key, "branches")) {
            may_have_macros = branches_read(json, &document->branches);
        } else if (JSON_IS(key, "count")) {
            function.hits = json_count(json);
            has_count = true;
        } else if (JSON_IS(key, "filenames")) {
            index = read_own_path(json, document);
        } else if (JSON_IS(key, "name")) {
            function.name = slice_trim(json_text(json));
            json_check(json, memory_status(arena_keep(&document->texts, &function.name)));
        } else if (JSON_IS(key, "regions")) {
            read_regions(json, document, &function, may_have_macros);
        } else {
            json_skip(json);
        }
    }
    if (function.name.length == 0 || !has_count || index == SIZE_MAX)
        json_fail(json, "a function lacks its name, its count or its filenames");
    if (json->status != COVTAB_OK)
        return;
    branches_keep(json, &document->branches, &document->sources.items[index].pairs);
    JSON_PUSH(json, document->sources.items[index].functions, function);
}

/* {"files": [FILE], "functions": [FUNCTION], ...} */
static void read_data(struct json *json, struct document *document)
{
    size_t first = document->sources.count;
    bool has_files = false;
    document->has_functions = false;
    document->last_number = 0;
    dictionary_clear(&document->numbers);
    struct slice key;
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (JSON_IS(key, "files")) {
            for (json_enter_array(json); json_next_item(json);)
                read_file(json, document);
            has_files = true;
        } else if (JSON_IS(key, "functions")) {
            for (json_enter_array(json); json_next_item(json);) {
                for (; first < document->sources.count && !document->has_functions; first++)
                    document->sources.items[first].pairs.count = 0;
                document->has_functions = true;
                read_function(json, document);
            }
        } else {
            json_skip(json);
        }
    }
    if (!has_files)
        json_fail(json, "the data lack their files");
}

/* ---- Handing on ---- */

static covtab_status give_source(struct reader *reader, struct source *source, bool instances_share)
{
    struct document *document = reader->state;
    struct sink *sink = reader->sink;
    TRY(sink_source(sink, source->path));
    for (size_t i = 0; i < source->functions.count; i++)
        TRY(sink_function(sink, source->functions.items[i]));
    TRY(lines_give_stretches(reader, &document->claimed, source->stretches.items,
                             source->stretches.count));
    bool any_idle = false;
    TRY(pairs_give(sink, &source->pairs, instances_share, &any_idle));
    if (any_idle && source->functions.count == 0)
        TRY(sink_warn(sink, &constant_conditions, 0,
                      "the share of branches is a lower bound, since constant conditions look "
                      "like missed ones; export without -skip-functions"));
    return sink_end_source(sink);
}

/* Also after an error, which leaves only the releasing. A source that has functions, but is not
 * listed, was left out by -ignore-filename-regex. */
static void give_sources(struct json *json, struct document *document, bool instances_share)
{
    json->reader->position = json->status == COVTAB_OK ? json->at : json->reader->position;
    for (size_t i = 0; i < document->sources.count; i++) {
        struct source *source = &document->sources.items[i];
        if (json->status == COVTAB_OK && source->path.length > 0)
            json_check(json, give_source(json->reader, source, instances_share));
        memory_release(document->texts.allocator, source->stretches.items);
        memory_release(document->texts.allocator, source->functions.items);
        memory_release(document->texts.allocator, source->pairs.items);
    }
    document->sources.count = 0;
    arena_reset(&document->texts);
}

/* {"data": [DATA], "type": "llvm.coverage.json.export", "version": "2.0.1"} */
static void read_document(struct json *json)
{
    struct document *document = json->reader->state;
    bool has_data = false;
    uint64_t version = 0;
    struct slice key;
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (JSON_IS(key, "data")) {
            for (json_enter_array(json); json_next_item(json);)
                read_data(json, document);
            has_data = true;
        } else if (JSON_IS(key, "version")) {
            count_parse(slice_cut(json_text(json), '.').before, UINT32_MAX, &version);
        } else {
            json_skip(json);
        }
    }
    if (!has_data)
        json_fail(json, "the document that ends here is not llvm-cov's");
    give_sources(json, document, version >= 3);
}

static covtab_status read_export(struct reader *reader, struct slice *text)
{
    struct document *document = reader->state;
    const covtab_allocator *allocator = document->texts.allocator =
        reader->sink->runtime->allocator;
    document->numbers = dictionary_start(reader->sink->runtime);
    covtab_status status = json_read(reader, *text, COMMAND, read_document);
    memory_release(allocator, document->sources.items);
    memory_release(allocator, document->stretches.items);
    branches_release(allocator, &document->branches);
    dictionary_release(&document->numbers);
    arena_release(&document->texts);
    return status;
}

/* The type comes last, so it shows only in a short file. */
static struct probe probe_export(const struct head *head)
{
    static const char *const signs[] = {
        "data * files * branches",      "data * files * expansions",  "data * files * segments",
        "data * files * summary lines", "data * functions * regions", "data * totals regions"};
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (json_has_keys(head->text, signs[i]))
            return (struct probe){.match = MATCH_SURE};
    }
    return (struct probe){0};
}

const struct format llvm_json_format = {
    .name = "llvm-cov's JSON",
    .framing = FRAMING_STREAM,
    .traits = TRAIT_ONE_CHECKOUT | TRAIT_OWN_NAMES | TRAIT_UNFILTERED,
    .probe = probe_export,
    .state_size = sizeof(struct document),
    .read = read_export,
};
