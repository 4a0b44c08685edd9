/* What `gcov --json-format` writes: a document for each object.
 *
 * Some versions name a source after its lines, and the compiler's folder after all sources. So the
 * records wait in lists, where each owner notes how far its own reach. */
#include "read/syntax/json.h"
#include "read/gcov/gcov.h"

#define COMMAND "gcov -b --json-format"

struct tally {
    uint64_t count;
    uint32_t line;
    size_t branches_end, conditions_end;
};

struct file {
    struct slice name;
    size_t functions_end, tallies_end;
};

struct document {
    ARRAY(struct file) files;
    struct rows functions;
    ARRAY(struct tally) tallies;
    ARRAY(struct branch) branches;
    ARRAY(struct terms) conditions;
    struct arena names;
    struct buffer folder, path;
};

static struct slice read_name(struct json *json, struct document *document)
{
    struct slice name = slice_trim(json_text(json));
    json_check(json, memory_status(arena_keep(&document->names, &name)));
    return name;
}

/* {"name": SYMBOL, "start_line": 3, "end_line": 9, "execution_count": 2, ...} */
static void read_function(struct json *json, struct document *document)
{
    struct row function = {0};
    bool has_count = false;
    struct slice key;
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (JSON_IS(key, "name")) {
            function.name = read_name(json, document);
        } else if (JSON_IS(key, "start_line")) {
            function.line = json_line(json);
        } else if (JSON_IS(key, "end_line")) {
            function.end_line = json_line(json);
        } else if (JSON_IS(key, "execution_count")) {
            function.hits = json_count(json);
            has_count = true;
        } else {
            json_skip(json);
        }
    }
    if (function.name.length == 0 || !has_count)
        json_fail(json, "a function lacks its name or its execution_count");
    JSON_PUSH(json, document->functions, function);
}

/* {"count": 4, "throw": false, ...} */
static void read_branch(struct json *json, struct document *document, uint32_t position)
{
    struct branch branch = {.block = GCC_BLOCK, .position = position};
    bool has_count = false;
    struct slice key;
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (JSON_IS(key, "count")) {
            branch.count = json_count(json);
            has_count = true;
        } else if (JSON_IS(key, "throw")) {
            branch.is_exception = json_flag(json);
        } else {
            json_skip(json);
        }
    }
    if (!has_count)
        json_fail(json, "a branch lacks its count");
    JSON_PUSH(json, document->branches, branch);
}

/* [0, 2] */
static uint64_t read_terms(struct json *json)
{
    uint64_t mask = 0;
    for (json_enter_array(json); json_next_item(json);) {
        uint32_t term = json_line(json);
        mask |= term < MOST_TERMS ? UINT64_C(1) << term : 0;
    }
    return mask;
}

/* {"count": 6, "not_covered_true": TERMS, "not_covered_false": TERMS, ...} */
static void read_condition(struct json *json, struct document *document)
{
    struct terms terms = {0};
    struct slice key;
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (JSON_IS(key, "count"))
            terms.count = json_line(json) / 2;
        else if (JSON_IS(key, "not_covered_true"))
            terms.when_true = ~read_terms(json);
        else if (JSON_IS(key, "not_covered_false"))
            terms.when_false = ~read_terms(json);
        else
            json_skip(json);
    }
    if (terms.count > MOST_TERMS)
        json_fail(json, "a condition has more than the %d terms that gcc allows", MOST_TERMS);
    JSON_PUSH(json, document->conditions, terms);
}

/* {"line_number": 3, "count": 2, "branches": [BRANCH], "conditions": [CONDITION], ...} */
static void read_tally(struct json *json, struct document *document)
{
    struct tally tally = {0};
    bool has_line = false, has_count = false;
    struct slice key;
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (JSON_IS(key, "line_number")) {
            tally.line = json_line(json);
            has_line = true;
        } else if (JSON_IS(key, "count")) {
            tally.count = json_count(json);
            has_count = true;
        } else if (JSON_IS(key, "branches")) {
            json_enter_array(json);
            for (uint32_t position = 0; json_next_item(json); position++)
                read_branch(json, document, position);
        } else if (JSON_IS(key, "conditions")) {
            for (json_enter_array(json); json_next_item(json);)
                read_condition(json, document);
        } else {
            json_skip(json);
        }
    }
    if (!has_line || !has_count)
        json_fail(json, "a line lacks its line_number or its count");
    tally.branches_end = document->branches.count;
    tally.conditions_end = document->conditions.count;
    JSON_PUSH(json, document->tallies, tally);
}

/* {"file": PATH, "functions": [FUNCTION], "lines": [TALLY]} */
static void read_file(struct json *json, struct document *document)
{
    struct slice key, name = {0};
    bool has_lines = false;
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (JSON_IS(key, "file")) {
            name = read_name(json, document);
        } else if (JSON_IS(key, "functions")) {
            for (json_enter_array(json); json_next_item(json);)
                read_function(json, document);
        } else if (JSON_IS(key, "lines")) {
            for (json_enter_array(json); json_next_item(json);)
                read_tally(json, document);
            has_lines = true;
        } else {
            json_skip(json);
        }
    }
    if (name.length == 0 || !has_lines)
        json_fail(json, "a source lacks its name or its lines");
    JSON_PUSH(json, document->files,
              (struct file){name, document->functions.count, document->tallies.count});
}

static covtab_status give_tally(struct sink *sink, const struct document *document, size_t index)
{
    const struct tally *tally = &document->tallies.items[index];
    struct tally before = index > 0 ? tally[-1] : (struct tally){0};
    for (size_t i = before.branches_end; i < tally->branches_end; i++)
        TRY(gcov_add_branch(sink, tally->line, tally->count > 0, document->branches.items[i]));
    for (size_t i = before.conditions_end; i < tally->conditions_end; i++)
        TRY(gcov_add_condition(sink, tally->line, document->conditions.items[i]));
    return sink_line(sink, tally->line, tally->count);
}

/* Empties the lists into the sink. */
static covtab_status give_files(struct sink *sink, struct document *document)
{
    for (size_t i = 0, function = 0, tally = 0; i < document->files.count; i++) {
        const struct file *file = &document->files.items[i];
        gcov_source_path(&document->path, buffer_slice(&document->folder), file->name);
        TRY(memory_status(!document->path.failed && !document->folder.failed));
        TRY(sink_source(sink, buffer_slice(&document->path)));
        for (; function < file->functions_end; function++)
            TRY(sink_function(sink, document->functions.items[function]));
        for (; tally < file->tallies_end; tally++)
            TRY(give_tally(sink, document, tally));
        TRY(sink_end_source(sink));
    }
    document->files.count = document->functions.count = document->tallies.count = 0;
    document->branches.count = document->conditions.count = 0;
    arena_reset(&document->names);
    return COVTAB_OK;
}

/* {"gcc_version": "12.2.0", "current_working_directory": FOLDER, "files": [FILE], ...} */
static void read_document(struct json *json)
{
    struct document *document = json->reader->state;
    struct sink *sink = json->reader->sink;
    bool has_files = false;
    document->folder.length = 0;
    struct slice key;
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (JSON_IS(key, "current_working_directory")) {
            buffer_append(&document->folder, json_text(json));
        } else if (JSON_IS(key, "files")) {
            for (json_enter_array(json); json_next_item(json);) {
                read_file(json, document);
                if (json->status == COVTAB_OK && document->folder.length > 0)
                    json_check(json, give_files(sink, document));
            }
            has_files = true;
        } else {
            json_skip(json);
        }
    }
    if (!has_files)
        json_fail(json, "the document that ends here is not gcov's");
    if (json->status == COVTAB_OK)
        json_check(json, give_files(sink, document));
}

static covtab_status read_documents(struct reader *reader, struct slice *text)
{
    struct document *document = reader->state;
    const covtab_allocator *allocator = reader->sink->runtime->allocator;
    document->names.allocator = document->folder.allocator = document->path.allocator = allocator;
    covtab_status status = json_read(reader, *text, COMMAND, read_document);
    memory_release(allocator, document->files.items);
    memory_release(allocator, document->functions.items);
    memory_release(allocator, document->tallies.items);
    memory_release(allocator, document->branches.items);
    memory_release(allocator, document->conditions.items);
    arena_release(&document->names);
    buffer_release(&document->folder);
    buffer_release(&document->path);
    return status;
}

/* The version comes first, unless a tool has sorted the keys. */
static struct probe probe_documents(const struct head *head)
{
    bool is_gcov =
        (json_has_keys(head->text, "gcc_version") ||
         json_has_keys(head->text, "current_working_directory")) &&
        (json_has_keys(head->text, "files * lines") ||
         json_has_keys(head->text, "files * functions") || json_has_keys(head->text, "data_file"));
    return (struct probe){.match = is_gcov ? MATCH_SURE : MATCH_NONE};
}

const struct format gcov_json_format = {
    .name = "gcov's JSON",
    .framing = FRAMING_STREAM,
    .traits = GCOV_TRAITS,
    .probe = probe_documents,
    .state_size = sizeof(struct document),
    .read = read_documents,
};
