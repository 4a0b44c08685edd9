/* What `coverage json` writes: for each source, lists of the lines and jumps that ran and that did
 * not, and the same again for each function and class. Names are those of `coverage lcov`. */
#include "base/order.h"
#include "base/search.h"
#include "read/syntax/json.h"

#define COMMAND "coverage json"

static const struct notice docstrings = {COVTAB_WARNING, 1, "listed docstrings as lines"};

struct jump {
    uint32_t from;
    bool is_taken;
    /* A line; or minus the first line of the function, class or module that it leaves. */
    int64_t to;
};

struct summary {
    uint64_t statements, covered_lines, branches, covered_branches;
    bool has_lines;
};

struct file {
    struct counters executed, excluded;
    ARRAY(struct jump) jumps;
    struct rows classes;
    struct buffer label;
};

/* {"num_statements": 4, "covered_lines": 3, ...} */
static struct summary read_summary(struct json *json)
{
    struct summary summary = {0};
    struct slice key;
    for (json_enter_object(json); json_next_member(json, &key);) {
        summary.has_lines |= JSON_IS(key, "covered_lines");
        uint64_t *total = JSON_IS(key, "num_statements")     ? &summary.statements
                          : JSON_IS(key, "covered_lines")    ? &summary.covered_lines
                          : JSON_IS(key, "num_branches")     ? &summary.branches
                          : JSON_IS(key, "covered_branches") ? &summary.covered_branches
                                                             : NULL;
        if (total)
            *total = json_count(json);
        else
            json_skip(json);
    }
    return summary;
}

/* {"executed_lines": [LINE], "missing_lines": [LINE], "summary": SUMMARY, "start_line": 3, ...}
 * It ends with its last statement. Without a start_line it also starts with its first. */
static struct summary read_region(struct json *json, struct row *region)
{
    struct summary summary = {0};
    uint32_t first = LARGEST_LINE;
    struct slice key;
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (JSON_IS(key, "summary")) {
            summary = read_summary(json);
        } else if (JSON_IS(key, "start_line")) {
            region->line = json_line(json);
        } else if (JSON_IS(key, "executed_lines") || JSON_IS(key, "missing_lines") ||
                   JSON_IS(key, "excluded_lines")) {
            for (json_enter_array(json); json_next_item(json);) {
                uint32_t line = json_line(json);
                first = line < first ? line : first;
                region->end_line = line > region->end_line ? line : region->end_line;
            }
        } else {
            json_skip(json);
        }
    }
    if (region->line == 0 && region->end_line > 0)
        region->line = first;
    return summary;
}

/* {NAME: REGION}    The name "" is for all code outside the others. */
static void read_regions(struct json *json, struct rows *regions, bool keeps_empty)
{
    struct slice name;
    for (json_enter_object(json); json_next_member(json, &name);) {
        struct row region = {.name = slice_trim(name)};
        if (region.name.length == 0) {
            json_skip(json);
            continue;
        }
        json_check(json, sink_keep(json->reader->sink, &region.name));
        struct summary summary = read_region(json, &region);
        region.hits = summary.covered_lines > 0;
        if (summary.statements > 0 || keeps_empty)
            JSON_PUSH(json, *regions, region);
    }
}

/* [LINE] */
static void read_lines(struct json *json, struct counters *lines)
{
    for (json_enter_array(json); json_next_item(json);) {
        uint32_t line = json_line(json);
        JSON_PUSH(json, *lines, line_counter(line, 0));
    }
}

/* [[FROM, TO]] */
static void read_jumps(struct json *json, struct file *file, bool is_taken)
{
    for (json_enter_array(json); json_next_item(json);) {
        int64_t ends[2] = {0};
        size_t count = 0;
        for (json_enter_array(json); json_next_item(json); count++)
            ends[count % 2] = json_signed_line(json);
        if (count != 2 || ends[0] <= 0)
            json_fail(json, "a branch is not a line and its target");
        if (ends[0] != ends[1]) /* old versions list turns within a line, which are no branches */
            JSON_PUSH(json, file->jumps, (struct jump){(uint32_t)ends[0], is_taken, ends[1]});
    }
}

/* ---- Branches ---- */

static int by_line(const void *first, const void *second)
{
    const struct row *a = first, *b = second;
    return a->line != b->line ? order_of_numbers(a->line, b->line)
                              : slice_compare(a->name, b->name);
}

static bool starts_before(const void *regions, size_t index, const void *line)
{
    return ((const struct row *)regions)[index].line < *(const uint32_t *)line;
}

static const struct row *first_region_from(const struct rows *regions, uint32_t line)
{
    size_t index = search_first(regions->count, starts_before, regions->items, &line);
    return index < regions->count ? &regions->items[index] : NULL;
}

static void append_own_name(struct buffer *label, const char *before, const struct row *region)
{
    struct cut dot = slice_cut_last(region->name, '.');
    buffer_print(label, "%s '%.*s'", before, SLICE_ARGS(dot.found ? dot.after : region->name));
}

/* A line such as `def f(): pass` may leave several scopes, and each needs a label of its own.
 * `inner` is the next of them, if any. Old reports name no functions, and no report names lambdas.
 */
static void describe_exit(struct file *file, const struct rows *functions, const struct jump *jump,
                          const struct jump *inner, bool is_outermost)
{
    uint32_t start = (uint32_t)-jump->to;
    const struct row *function = first_region_from(functions, start);
    const struct row *class = first_region_from(&file->classes, start);
    if (function && function->line <= jump->from && jump->from <= function->end_line &&
        (!inner || -inner->to > function->line))
        append_own_name(&file->label, "return from function", function);
    else if (class && class->line == start && start > 1)
        append_own_name(&file->label, "exit class", class);
    else if (is_outermost)
        buffer_append(&file->label, SLICE("exit the module"));
    else
        buffer_print(&file->label, "exit the scope of line %lu", (unsigned long)start);
}

/* A line's jumps to other lines come first, and then its exits, from the outermost scope inward. */
static int by_origin_then_target(const void *first, const void *second)
{
    const struct jump *a = first, *b = second;
    return a->from != b->from ? order_of_numbers(a->from, b->from)
                              : (a->to < b->to) - (a->to > b->to);
}

static covtab_status give_jumps_of_line(struct sink *sink, struct file *file,
                                        const struct jump *first, const struct jump *end)
{
    uint32_t marks = MARK_REACHABLE, label;
    for (const struct jump *jump = first; jump < end; jump++)
        marks |= jump->is_taken ? MARK_EVALUATED : 0;
    for (const struct jump *jump = first; jump < end; jump++) {
        file->label.length = 0;
        if (jump->to >= 0) {
            buffer_append(&file->label, SLICE("jump to line "));
            buffer_append_number(&file->label, (uint64_t)jump->to);
        } else {
            describe_exit(file, &sink->section.functions, jump, jump + 1 < end ? jump + 1 : NULL,
                          jump == first || jump[-1].to >= 0);
        }
        TRY(buffer_status(&file->label));
        TRY(sink_label(sink, buffer_slice(&file->label), &label));
        TRY(sink_branch(sink, jump->from, 0, label, marks, jump->is_taken));
    }
    return COVTAB_OK;
}

static covtab_status give_jumps(struct sink *sink, struct file *file)
{
    ARRAY_ORDER(sink->section.functions, by_line);
    ARRAY_ORDER(file->classes, by_line);
    ARRAY_ORDER(file->jumps, by_origin_then_target);
    const struct jump *jumps = file->jumps.items;
    for (size_t first = 0, end = 0; first < file->jumps.count; first = end) {
        while (end < file->jumps.count && jumps[end].from == jumps[first].from)
            end++;
        TRY(give_jumps_of_line(sink, file, jumps + first, jumps + end));
    }
    return COVTAB_OK;
}

/* Versions before 6.5 list no jumps. Some later ones also list jumps that they do not count as
 * branches, and do not say which. Then only the summary is right. */
static covtab_status give_branches(struct sink *sink, struct file *file,
                                   const struct summary *summary)
{
    if (summary->branches == 0 || (file->jumps.count > 0 && file->jumps.count <= summary->branches))
        return give_jumps(sink, file);
    sink->section.account.claims[COVTAB_BRANCHES] = (struct claim){
        CLAIM_STATED, smaller(summary->covered_branches, summary->branches), summary->branches};
    return COVTAB_OK;
}

/* ---- Sources ---- */

/* The missing lines are in the section already. */
static covtab_status give_file(struct sink *sink, struct file *file, const struct summary *summary)
{
    TRY(memory_status(counters_settle(sink->runtime->allocator, &file->executed) &&
                      counters_settle(sink->runtime->allocator, &file->excluded)));
    size_t covered = 0;
    for (size_t i = 0; i < file->executed.count; i++) {
        const struct counter *line = &file->executed.items[i];
        if (counter_line(line) == 0 || counters_find(&file->excluded, line->place))
            continue;
        TRY(sink_line(sink, counter_line(line), 1));
        covered++;
    }
    if (summary->has_lines && covered > summary->covered_lines)
        TRY(sink_warn(sink, &docstrings, 0,
                      "this version of coverage.py lists docstrings as lines that ran, as in %.*s, "
                      "so the share is above that of `coverage report`; `coverage xml` has no "
                      "such lines",
                      EXCERPT_ARGS(sink->section.account.path)));
    TRY(give_branches(sink, file, summary));
    return sink_end_source(sink);
}

/* {"executed_lines": ..., "missing_lines": ..., "functions": REGIONS, ...} */
static void read_file(struct json *json, struct file *file)
{
    struct sink *sink = json->reader->sink;
    struct summary summary = {0};
    bool has_executed = false, has_missing = false;
    struct slice key;
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (JSON_IS(key, "executed_lines")) {
            read_lines(json, &file->executed);
            has_executed = true;
        } else if (JSON_IS(key, "missing_lines")) {
            read_lines(json, &sink->section.counters[LINE_COUNTERS]);
            has_missing = true;
        } else if (JSON_IS(key, "excluded_lines")) {
            read_lines(json, &file->excluded);
        } else if (JSON_IS(key, "executed_branches") || JSON_IS(key, "missing_branches")) {
            read_jumps(json, file, JSON_IS(key, "executed_branches"));
        } else if (JSON_IS(key, "functions")) {
            read_regions(json, &sink->section.functions, false);
        } else if (JSON_IS(key, "classes")) {
            read_regions(json, &file->classes, true);
        } else if (JSON_IS(key, "summary")) {
            summary = read_summary(json);
        } else {
            json_skip(json);
        }
    }
    if (!has_executed || !has_missing)
        json_fail(json, "a source lacks its executed_lines or its missing_lines");
    if (json->status == COVTAB_OK)
        json_check(json, give_file(sink, file, &summary));
}

/* {"meta": ..., "files": {PATH: FILE}, "totals": ...} */
static void read_document(struct json *json)
{
    struct file *file = json->reader->state;
    bool has_files = false;
    struct slice key;
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (!JSON_IS(key, "files")) {
            json_skip(json);
            continue;
        }
        has_files = true;
        for (json_enter_object(json); json_next_member(json, &key);) {
            counters_clear(&file->executed);
            counters_clear(&file->excluded);
            file->jumps.count = file->classes.count = 0;
            json_check(json, sink_source(json->reader->sink, key));
            read_file(json, file);
        }
    }
    if (!has_files)
        json_fail(json, "the document that ends here is not coverage.py's");
}

static covtab_status read_report(struct reader *reader, struct slice *text)
{
    struct file *file = reader->state;
    const covtab_allocator *allocator = reader->sink->runtime->allocator;
    file->label.allocator = allocator;
    covtab_status status = json_read(reader, *text, COMMAND, read_document);
    counters_release(allocator, &file->executed);
    counters_release(allocator, &file->excluded);
    memory_release(allocator, file->jumps.items);
    memory_release(allocator, file->classes.items);
    buffer_release(&file->label);
    return status;
}

/* `meta` comes first, unless a tool has sorted the keys. */
static struct probe probe_report(const struct head *head)
{
    bool is_report = json_has_keys(head->text, "meta branch_coverage") ||
                     json_has_keys(head->text, "files * executed_lines") ||
                     json_has_keys(head->text, "files * classes * executed_lines");
    return (struct probe){.match = is_report ? MATCH_SURE : MATCH_NONE};
}

const struct format coveragepy_format = {
    .name = "coverage.py's JSON",
    .framing = FRAMING_STREAM,
    .traits = TRAIT_ONE_CHECKOUT | TRAIT_OWN_NAMES,
    .probe = probe_report,
    .state_size = sizeof(struct file),
    .read = read_report,
};
