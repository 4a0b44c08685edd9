/* What `llvm-cov export` writes: the sources with their segments, then the functions with their
 * branches. The figures are those of its LCOV export, which counts unlike its summaries.
 *
 * How branches are numbered depends on the version, which comes last. So every source waits until
 * its document ends, with its lines as stretches of one count. */
#include "base/hash.h"
#include "base/search.h"
#include "read/allowance.h"
#include "read/syntax/json.h"

#include <stdlib.h>

#define COMMAND "llvm-cov export"

static const struct notice constant_conditions = {COVTAB_NOTE, 1, "had no functions"};

/* The first numbers of the three kinds of rows, and how many each must have. */
enum { LINE, COLUMN, END_LINE, LONGEST_ROW = 8 };
enum { SEGMENT_COUNT = 2, HAS_COUNT, IS_ENTRY, IS_GAP, SHORTEST_SEGMENT = 5 };
enum { REGION_FILE = 5, EXPANDED_FILE, REGION_KIND, SHORTEST_REGION, EXPANSION_KIND = 1 };
enum { TRUE_COUNT = 4, FALSE_COUNT, BRANCH_FILE, SHORTEST_BRANCH };

struct stretch {
    uint32_t first, last;
    uint64_t count;
};

/* Where something stands in its source. For a macro's code that is where the macro is used. */
struct site {
    uint32_t line, column;
    uint64_t route; /* a hash of the way through the macros; 0 outside them */
};

/* The two branches of a condition. */
struct pair {
    struct site site;
    uint32_t own_column;
    uint32_t file; /* which of its function's; once the site is known, its order of arrival */
    uint64_t counts[2];
};

struct pairs {
    struct pair *items;
    size_t count, capacity;
};

/* A macro's use, which gives the macro's code a file number. */
struct expansion {
    struct site site;
    uint32_t file, expanded;
};

struct source {
    struct slice path; /* empty unless `files` lists it */
    ARRAY(struct stretch) stretches;
    struct rows functions;
    struct pairs pairs;
};

struct export
{
    ARRAY(struct source) sources;
    struct dictionary numbers; /* of the sources of one item of `data`, plus 1 */
    struct arena texts;
    bool has_functions;
    uint64_t claimed; /* for the allowance */

    /* Of the source or function being read. */
    ARRAY(struct stretch) stretches;
    struct pairs pairs;
    ARRAY(struct expansion) expansions;
};

static void sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    const char *bytes = items;
    for (size_t i = 1; i < count; i++) {
        if (compare(bytes + (i - 1) * size, bytes + i * size) > 0) {
            qsort(items, count, size, compare);
            return;
        }
    }
}

static int compare_numbers(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

/* ---- Rows ---- */

/* [NUMBER or FLAG, ...]    Newer versions add numbers at the end. */
static void read_row(struct json *json, uint64_t *row, size_t shortest)
{
    size_t count = 0;
    memset(row, 0, LONGEST_ROW * sizeof *row);
    for (json_enter_array(json); json_next_item(json); count++) {
        if (count < LONGEST_ROW)
            row[count] = count <= COLUMN              ? json_line(json)
                         : is_letter(json_peek(json)) ? json_flag(json)
                                                      : json_count(json);
        else
            json_skip(json);
    }
    if (count < shortest)
        json_fail(json, "the list that ends here has fewer than %zu items", shortest);
}

static inline bool fits_place(const char **at, uint64_t *number)
{
    uint32_t place;
    bool fits = json_fits_place(at, &place) && JSON_FITS(at, ",");
    *number = place;
    return fits;
}

static inline bool fits_flag(const char **at, uint64_t *flag)
{
    *flag = JSON_FITS(at, ",true");
    return *flag || JSON_FITS(at, ",false");
}

static inline void read_segment(struct json *json, uint64_t *row)
{
    const char *at = json->at;
    if (JSON_FITS(&at, "[") && fits_place(&at, &row[LINE]) && fits_place(&at, &row[COLUMN]) &&
        number_take_digits(&at, &row[SEGMENT_COUNT]) && fits_flag(&at, &row[HAS_COUNT]) &&
        fits_flag(&at, &row[IS_ENTRY]) && fits_flag(&at, &row[IS_GAP]) && JSON_FITS(&at, "]"))
        json->at = at;
    else
        read_row(json, row, SHORTEST_SEGMENT);
}

static inline void read_branch(struct json *json, uint64_t *row)
{
    const char *at = json->at;
    uint64_t unused;
    if (JSON_FITS(&at, "[") && fits_place(&at, &row[LINE]) && fits_place(&at, &row[COLUMN]) &&
        fits_place(&at, &unused) && fits_place(&at, &unused) &&
        number_take_digits(&at, &row[TRUE_COUNT]) && JSON_FITS(&at, ",") &&
        number_take_digits(&at, &row[FALSE_COUNT]) && JSON_FITS(&at, ",") &&
        fits_place(&at, &row[BRANCH_FILE]) && JSON_FITS(&at, "0,") && is_digit(*at++) &&
        JSON_FITS(&at, "]"))
        json->at = at;
    else
        read_row(json, row, SHORTEST_BRANCH);
}

static uint32_t clamped(uint64_t number)
{
    return number < LARGEST_LINE ? (uint32_t)number : LARGEST_LINE;
}

/* ---- Lines ---- */

/* What the segments so far say of their last line. */
struct walk {
    uint32_t line;
    bool is_measured, is_open; /* is_open: the last segment has a count, which runs on */
    uint64_t count, open_count;
};

static inline void add_stretch(struct json *json, struct export *export, struct stretch stretch)
{
    JSON_PUSH(json, export->stretches, stretch);
}

/* A line takes the count that runs into it, unless it starts with skipped code, or the largest
 * count that starts on it. */
static inline void walk_segment(struct json *json, struct export *export, struct walk *walk,
                                const uint64_t *row)
{
    uint32_t line = (uint32_t)row[LINE];
    bool has_count = row[HAS_COUNT], is_entry = row[IS_ENTRY];
    if (line < walk->line)
        json_fail(json, "the segments of a source are out of order");
    if (line > walk->line) {
        if (walk->is_measured)
            add_stretch(json, export, (struct stretch){walk->line, walk->line, walk->count});
        if (walk->is_open && line - walk->line > 1)
            add_stretch(json, export, (struct stretch){walk->line + 1, line - 1, walk->open_count});
        walk->line = line;
        walk->is_measured = walk->is_open && (has_count || !is_entry);
        walk->count = walk->open_count;
    }
    walk->is_measured |= has_count && is_entry;
    if (has_count && is_entry && !row[IS_GAP] && row[SEGMENT_COUNT] > walk->count)
        walk->count = row[SEGMENT_COUNT];
    walk->is_open = has_count;
    walk->open_count = row[SEGMENT_COUNT];
}

/* [[LINE, COLUMN, COUNT, HAS_COUNT, IS_ENTRY, IS_GAP]] */
static void read_segments(struct json *json, struct export *export)
{
    struct walk walk = {0};
    for (json_enter_array(json); json_next_item(json);) {
        uint64_t row[LONGEST_ROW];
        read_segment(json, row);
        walk_segment(json, export, &walk, row);
    }
    if (walk.is_measured)
        add_stretch(json, export, (struct stretch){walk.line, walk.line, walk.count});
}

/* ---- Branches ---- */

/* [[LINE, COLUMN, END_LINE, END_COLUMN, TRUE_COUNT, FALSE_COUNT, FILE, ...]]
 * Returns true if one lies in a macro. */
static bool read_pairs(struct json *json, struct pairs *pairs)
{
    bool has_macros = false;
    for (json_enter_array(json); json_next_item(json);) {
        uint64_t row[LONGEST_ROW];
        read_branch(json, row);
        has_macros |= row[BRANCH_FILE] > 0;
        JSON_PUSH(json, *pairs,
                  (struct pair){{(uint32_t)row[LINE], (uint32_t)row[COLUMN], 0},
                                (uint32_t)row[COLUMN],
                                clamped(row[BRANCH_FILE]),
                                {row[TRUE_COUNT], row[FALSE_COUNT]}});
    }
    return has_macros;
}

/* The site of what stands at `inner` in a macro that is used at `outer`. Sites are sorted by their
 * routes, so the hash has no seed. */
static struct site site_within(struct site outer, struct site inner)
{
    uint64_t route = (outer.route ^ counter_place(inner.line, inner.column)) * HASH_ODD;
    outer.route = route ^ route >> 32;
    return outer;
}

static int by_expanded_file(const void *first, const void *second)
{
    return compare_numbers(((const struct expansion *)first)->expanded,
                           ((const struct expansion *)second)->expanded);
}

static bool expands_before(const void *expansions, size_t index, const void *file)
{
    return ((const struct expansion *)expansions)[index].expanded < *(const uint32_t *)file;
}

/* Moves a site from a macro's code to the source, by one of the first `count` expansions. */
static void leave_macro(const struct export *export, size_t count, struct site *site,
                        uint32_t *file)
{
    const struct expansion *expansions = export->expansions.items;
    size_t index = *file > 0 ? search_first(count, expands_before, expansions, file) : count;
    if (index < count && expansions[index].expanded == *file) {
        *site = site_within(expansions[index].site, *site);
        *file = expansions[index].file;
    }
}

/* A macro's code has a higher file number than the code that uses it. */
static void place_macros(struct export *export)
{
    struct expansion *expansions = export->expansions.items;
    size_t count = export->expansions.count;
    sort(expansions, count, sizeof *expansions, by_expanded_file);
    for (size_t i = 0; i < count; i++)
        leave_macro(export, i, &expansions[i].site, &expansions[i].file);
    for (size_t i = 0; count > 0 && i < export->pairs.count; i++)
        leave_macro(export, count, &export->pairs.items[i].site, &export->pairs.items[i].file);
}

/* Those that are still in a macro are not in this source. */
static void keep_pairs(struct json *json, const struct export *export, struct source *source)
{
    struct pairs *kept = &source->pairs;
    const covtab_allocator *allocator = export->texts.allocator;
    if (!json_check(json, memory_status(ARRAY_RESERVE(allocator, *kept, export->pairs.count))))
        return;
    for (size_t i = 0; i < export->pairs.count; i++) {
        if (export->pairs.items[i].file > 0)
            continue;
        kept->items[kept->count] = export->pairs.items[i];
        kept->items[kept->count].file = (uint32_t)kept->count;
        kept->count++;
    }
}

/* ---- Sources and functions ---- */

/* Gives the index of the source whose path comes next. */
static size_t read_path(struct json *json, struct export *export, bool is_listed)
{
    struct dictionary_entry *entry = dictionary_add(&export->numbers, json_text(json));
    if (entry && entry->value == 0) {
        JSON_PUSH(json, export->sources, (struct source){0});
        entry->value = export->sources.count;
    }
    if (!json_check(json, memory_status(entry)))
        return SIZE_MAX;
    struct source *source = &export->sources.items[entry->value - 1];
    if (is_listed && source->path.length > 0)
        json_fail(json, "%.*s is listed twice", EXCERPT_ARGS(source->path));
    if (is_listed) {
        source->path = entry->text;
        json_check(json, memory_status(arena_keep(&export->texts, &source->path)));
    }
    return (size_t)entry->value - 1;
}

/* {"source_region": REGION, "branches": PAIRS, ...}    The pairs are those of the macro's code. */
static void read_expansion(struct json *json, struct export *export)
{
    size_t first = export->pairs.count;
    uint64_t row[LONGEST_ROW] = {0};
    struct slice key;
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (JSON_IS(key, "source_region"))
            read_row(json, row, SHORTEST_REGION);
        else if (JSON_IS(key, "branches"))
            read_pairs(json, &export->pairs);
        else
            json_skip(json);
    }
    struct site use = {(uint32_t)row[LINE], (uint32_t)row[COLUMN], 0};
    for (size_t i = first; use.line > 0 && i < export->pairs.count; i++) {
        struct pair *pair = &export->pairs.items[i];
        use.route = pair->file; /* a macro may use another one several times */
        pair->site = site_within(use, pair->site);
        pair->file = 0;
    }
}

/* {"filename": PATH, "segments": SEGMENTS, "branches": PAIRS, "expansions": [EXPANSION], ...}
 * Its branches include constant conditions, so they serve only if no functions follow. */
static void read_file(struct json *json, struct export *export)
{
    size_t index = SIZE_MAX;
    bool has_segments = false;
    export->stretches.count = export->pairs.count = 0;
    struct slice key;
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (JSON_IS(key, "filename")) {
            index = read_path(json, export, true);
        } else if (JSON_IS(key, "segments")) {
            read_segments(json, export);
            has_segments = true;
        } else if (JSON_IS(key, "branches") && !export->has_functions) {
            read_pairs(json, &export->pairs);
        } else if (JSON_IS(key, "expansions") && !export->has_functions) {
            for (json_enter_array(json); json_next_item(json);)
                read_expansion(json, export);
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
    struct source *source = &export->sources.items[index];
    size_t count = export->stretches.count;
    if (count > 0 && json_check(json, memory_status(ARRAY_RESERVE(export->texts.allocator,
                                                                  source->stretches, count)))) {
        memcpy(source->stretches.items, export->stretches.items, count * sizeof(struct stretch));
        source->stretches.count = count;
    }
    keep_pairs(json, export, source);
}

/* [[LINE, COLUMN, END_LINE, END_COLUMN, COUNT, FILE, EXPANDED_FILE, KIND]]    The first is the
 * body.
 */
static void read_regions(struct json *json, struct export *export, struct row *function,
                         bool needs_macros)
{
    for (json_enter_array(json); json_next_item(json);) {
        uint64_t row[LONGEST_ROW];
        read_row(json, row, SHORTEST_REGION);
        if (function->line == 0) {
            function->line = (uint32_t)row[LINE];
            function->end_line = clamped(row[END_LINE]);
        }
        if (!needs_macros) {
            json_leave(json);
            return;
        }
        if (row[REGION_KIND] == EXPANSION_KIND)
            JSON_PUSH(json, export->expansions,
                      (struct expansion){{(uint32_t)row[LINE], (uint32_t)row[COLUMN], 0},
                                         clamped(row[REGION_FILE]),
                                         clamped(row[EXPANDED_FILE])});
    }
}

/* [PATH, ...]    The first is the function's own. */
static size_t read_own_path(struct json *json, struct export *export)
{
    json_enter_array(json);
    if (!json_next_item(json))
        return SIZE_MAX;
    size_t index = read_path(json, export, false);
    if (json_next_item(json))
        json_leave(json);
    return index;
}

/* {"name": SYMBOL, "count": 2, "filenames": PATHS, "regions": REGIONS, "branches": PAIRS, ...} */
static void read_function(struct json *json, struct export *export)
{
    struct row function = {0};
    size_t index = SIZE_MAX;
    bool has_count = false, may_have_macros = true;
    export->pairs.count = export->expansions.count = 0;
    struct slice key;
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (JSON_IS(key, "branches")) {
            may_have_macros = read_pairs(json, &export->pairs);
        } else if (JSON_IS(key, "count")) {
            function.hits = json_count(json);
            has_count = true;
        } else if (JSON_IS(key, "filenames")) {
            index = read_own_path(json, export);
        } else if (JSON_IS(key, "name")) {
            function.name = slice_trim(json_text(json));
            json_check(json, memory_status(arena_keep(&export->texts, &function.name)));
        } else if (JSON_IS(key, "regions")) {
            read_regions(json, export, &function, may_have_macros);
        } else {
            json_skip(json);
        }
    }
    if (function.name.length == 0 || !has_count || index == SIZE_MAX)
        json_fail(json, "a function lacks its name, its count or its filenames");
    if (json->status != COVTAB_OK)
        return;
    place_macros(export);
    keep_pairs(json, export, &export->sources.items[index]);
    JSON_PUSH(json, export->sources.items[index].functions, function);
}

/* {"files": [FILE], "functions": [FUNCTION], ...} */
static void read_data(struct json *json, struct export *export)
{
    size_t first = export->sources.count;
    bool has_files = false;
    export->has_functions = false;
    dictionary_clear(&export->numbers);
    struct slice key;
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (JSON_IS(key, "files")) {
            for (json_enter_array(json); json_next_item(json);)
                read_file(json, export);
            has_files = true;
        } else if (JSON_IS(key, "functions")) {
            for (json_enter_array(json); json_next_item(json);) {
                for (; first < export->sources.count && !export->has_functions; first++)
                    export->sources.items[first].pairs.count = 0;
                export->has_functions = true;
                read_function(json, export);
            }
        } else {
            json_skip(json);
        }
    }
    if (!has_files)
        json_fail(json, "the data lack their files");
}

/* ---- Handing on ---- */

static int by_site(const void *first, const void *second)
{
    const struct site *a = first, *b = second;
    int order =
        compare_numbers(counter_place(a->line, a->column), counter_place(b->line, b->column));
    return order ? order : compare_numbers(a->route, b->route);
}

static int by_own_column(const void *first, const void *second)
{
    const struct pair *a = first, *b = second;
    int order = compare_numbers(counter_place(a->site.line, a->own_column),
                                counter_place(b->site.line, b->own_column));
    return order ? order : compare_numbers(a->file, b->file);
}

/* From version 3, the instances of a template share their branches. */
static void add_up_instances(struct pairs *pairs)
{
    sort(pairs->items, pairs->count, sizeof *pairs->items, by_site);
    size_t kept = pairs->count > 0;
    for (size_t i = 1; i < pairs->count; i++) {
        struct pair *last = &pairs->items[kept - 1], *pair = &pairs->items[i];
        if (by_site(last, pair) != 0) {
            pairs->items[kept++] = *pair;
            continue;
        }
        last->counts[0] = count_add(last->counts[0], pair->counts[0]);
        last->counts[1] = count_add(last->counts[1], pair->counts[1]);
    }
    pairs->count = kept;
}

/* As in the LCOV export, so that the two unite: a line's nth pair is block n, with the branches
 * 2n and 2n + 1. */
static covtab_status give_pairs(struct sink *sink, const struct pairs *pairs, bool *any_idle)
{
    for (uint32_t i = 0, block = 0; i < pairs->count; i++) {
        const struct pair *pair = &pairs->items[i];
        block = i > 0 && pair[-1].site.line == pair->site.line ? block + 1 : 0;
        bool has_run = pair->counts[0] > 0 || pair->counts[1] > 0;
        *any_idle |= !has_run;
        for (uint32_t sense = 0; sense < 2; sense++)
            TRY(sink_branch(sink, pair->site.line, block, 2 * block + sense,
                            MARK_REACHABLE | (has_run ? MARK_EVALUATED : 0), pair->counts[sense]));
    }
    return COVTAB_OK;
}

static covtab_status give_source(struct reader *reader, struct source *source, bool instances_share)
{
    struct export *export = reader->state;
    struct sink *sink = reader->sink;
    TRY(sink_source(sink, source->path));
    for (size_t i = 0; i < source->functions.count; i++)
        TRY(sink_function(sink, source->functions.items[i]));
    for (size_t i = 0; i < source->stretches.count; i++) {
        const struct stretch *stretch = &source->stretches.items[i];
        TRY(allowance_take(reader, &export->claimed, stretch->last - stretch->first + 1));
        for (uint32_t line = stretch->first; line <= stretch->last; line++)
            TRY(sink_line(sink, line, stretch->count));
    }
    if (instances_share)
        add_up_instances(&source->pairs);
    else
        sort(source->pairs.items, source->pairs.count, sizeof(struct pair), by_own_column);
    bool any_idle = false;
    TRY(give_pairs(sink, &source->pairs, &any_idle));
    if (any_idle && source->functions.count == 0)
        TRY(sink_warn(sink, &constant_conditions, 0,
                      "the share of branches is a lower bound, since constant conditions look "
                      "like missed ones; export without -skip-functions"));
    return sink_end_source(sink);
}

/* Also after an error, which leaves only the releasing. A source that has functions, but is not
 * listed, was left out by -ignore-filename-regex. */
static void give_sources(struct json *json, struct export *export, bool instances_share)
{
    json->reader->position = json->status == COVTAB_OK ? json->at : json->reader->position;
    for (size_t i = 0; i < export->sources.count; i++) {
        struct source *source = &export->sources.items[i];
        if (json->status == COVTAB_OK && source->path.length > 0)
            json_check(json, give_source(json->reader, source, instances_share));
        memory_release(export->texts.allocator, source->stretches.items);
        memory_release(export->texts.allocator, source->functions.items);
        memory_release(export->texts.allocator, source->pairs.items);
    }
    export->sources.count = 0;
    arena_reset(&export->texts);
}

/* {"data": [DATA], "type": "llvm.coverage.json.export", "version": "2.0.1"} */
static void read_document(struct json *json)
{
    struct export *export = json->reader->state;
    bool has_data = false;
    uint64_t version = 0;
    struct slice key;
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (JSON_IS(key, "data")) {
            for (json_enter_array(json); json_next_item(json);)
                read_data(json, export);
            has_data = true;
        } else if (JSON_IS(key, "version")) {
            count_parse(slice_cut(json_text(json), '.').before, UINT32_MAX, &version);
        } else {
            json_skip(json);
        }
    }
    if (!has_data)
        json_fail(json, "the document that ends here is not llvm-cov's");
    give_sources(json, export, version >= 3);
}

static covtab_status read_export(struct reader *reader, struct slice *text)
{
    struct export *export = reader->state;
    const covtab_allocator *allocator = export->texts.allocator = reader->sink->runtime->allocator;
    export->numbers = dictionary_start(reader->sink->runtime);
    covtab_status status = json_read(reader, *text, COMMAND, read_document);
    memory_release(allocator, export->sources.items);
    memory_release(allocator, export->stretches.items);
    memory_release(allocator, export->pairs.items);
    memory_release(allocator, export->expansions.items);
    dictionary_release(&export->numbers);
    arena_release(&export->texts);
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
    if (slice_starts_with(head->text, SLICE("warning: ")) &&
        slice_contains(head->text, SLICE("\n{\"data\":[{\"files\":")))
        return (struct probe){MATCH_BROKEN,
                              "llvm-cov's warnings precede its JSON; write the report again, and "
                              "keep standard error apart",
                              1};
    return (struct probe){0};
}

const struct format llvm_json_format = {
    .name = "llvm-cov's JSON",
    .framing = FRAMING_STREAM,
    .traits = TRAIT_ONE_CHECKOUT | TRAIT_OWN_NAMES | TRAIT_UNFILTERED,
    .probe = probe_export,
    .state_size = sizeof(struct export),
    .read = read_export,
};
