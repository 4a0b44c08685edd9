#include "read/llvm/branches.h"

#include "base/hash.h"
#include "base/order.h"
#include "base/search.h"

enum { EXPANSION_KIND = 1 };

/* Where something stands in its source. For a macro's code that is where the macro is used. */
struct site {
    uint32_t line, column;
    uint64_t route; /* a hash of the way through the macros; 0 outside them */
};

/* The two branches of a condition. */
struct pair {
    struct site site;
    uint32_t own_column;
    union {
        uint32_t file;    /* which of its function's files it lies in, while it is being placed */
        uint32_t arrival; /* its place in the report, once it is kept */
    };
    uint64_t counts[2];
};

/* A macro's use, which gives the macro's code a file number. */
struct expansion {
    struct site site;
    uint32_t file, expanded;
};

void branches_release(const covtab_allocator *allocator, struct branches *branches)
{
    memory_release(allocator, branches->pairs.items);
    memory_release(allocator, branches->expansions.items);
}

static inline struct site site_of(const uint64_t *tuple)
{
    return (struct site){(uint32_t)tuple[LINE], (uint32_t)tuple[COLUMN], 0};
}

static inline void read_branch(struct json *json, uint64_t *tuple)
{
    const char *at = json->at;
    uint32_t kind;
    if (fits_counted_span(&at, tuple) && fits_count(&at, ",", &tuple[FALSE_COUNT]) &&
        fits_item(&at, ",", &tuple[BRANCH_FILE]) && fits_place(&at, ",0,", &kind) &&
        fits_text(&at, "]"))
        json->at = at;
    else
        tuple_read(json, tuple, SHORTEST_BRANCH);
}

bool branches_read(struct json *json, struct branches *branches)
{
    bool has_macros = false;
    for (json_enter_array(json); json_next_item(json);) {
        uint64_t tuple[LONGEST_TUPLE];
        read_branch(json, tuple);
        has_macros |= tuple[BRANCH_FILE] > 0;
        JSON_PUSH(json, branches->pairs,
                  (struct pair){site_of(tuple),
                                (uint32_t)tuple[COLUMN],
                                {tuple_clamped(tuple[BRANCH_FILE])},
                                {tuple[TRUE_COUNT], tuple[FALSE_COUNT]}});
    }
    return has_macros;
}

/* ---- Macros ---- */

/* The site of what stands at `inner` in a macro that is used at `outer`. Sites are sorted by their
 * routes, so the hash has no seed. */
static struct site site_within(struct site outer, struct site inner)
{
    uint64_t route = (outer.route ^ counter_place(inner.line, inner.column)) * HASH_ODD;
    outer.route = route ^ route >> 32;
    return outer;
}

/* {"source_region": REGION, "branches": PAIRS, ...}    The pairs are those of the macro's code. */
void branches_read_expansion(struct json *json, struct branches *branches)
{
    size_t first = branches->pairs.count;
    uint64_t region[LONGEST_TUPLE] = {0};
    struct slice key;
    for (json_enter_object(json); json_next_member(json, &key);) {
        if (JSON_IS(key, "source_region"))
            tuple_read_region(json, region);
        else if (JSON_IS(key, "branches"))
            branches_read(json, branches);
        else
            json_skip(json);
    }
    struct site use = site_of(region);
    for (size_t i = first; use.line > 0 && i < branches->pairs.count; i++) {
        struct pair *pair = &branches->pairs.items[i];
        use.route = pair->file; /* a macro may use another one several times */
        pair->site = site_within(use, pair->site);
        pair->file = 0;
    }
}

void branches_add_region(struct json *json, struct branches *branches, const uint64_t *region)
{
    if (region[REGION_KIND] == EXPANSION_KIND)
        JSON_PUSH(json, branches->expansions,
                  (struct expansion){site_of(region), tuple_clamped(region[REGION_FILE]),
                                     tuple_clamped(region[EXPANDED_FILE])});
}

static int by_expanded_file(const void *first, const void *second)
{
    const struct expansion *a = first, *b = second;
    return order_of_numbers(a->expanded, b->expanded);
}

static bool expands_before(const void *expansions, size_t index, const void *file)
{
    return ((const struct expansion *)expansions)[index].expanded < *(const uint32_t *)file;
}

/* Moves a site from a macro's code to the source, by one of the first `count` expansions. */
static void leave_macro(const struct expansion *expansions, size_t count, struct site *site,
                        uint32_t *file)
{
    size_t index = *file > 0 ? search_first(count, expands_before, expansions, file) : count;
    if (index < count && expansions[index].expanded == *file) {
        *site = site_within(expansions[index].site, *site);
        *file = expansions[index].file;
    }
}

/* A macro's code has a higher file number than the code that uses it. */
static void place_macros(struct branches *branches)
{
    struct expansion *expansions = branches->expansions.items;
    struct pair *pairs = branches->pairs.items;
    size_t count = branches->expansions.count;
    ARRAY_ORDER(branches->expansions, by_expanded_file);
    for (size_t i = 0; i < count; i++)
        leave_macro(expansions, i, &expansions[i].site, &expansions[i].file);
    for (size_t i = 0; count > 0 && i < branches->pairs.count; i++)
        leave_macro(expansions, count, &pairs[i].site, &pairs[i].file);
}

/* Those that are still in a macro are not in this source. */
void branches_keep(struct json *json, struct branches *branches, struct pairs *kept)
{
    const covtab_allocator *allocator = json->reader->sink->runtime->allocator;
    if (!json_check(json, memory_status(ARRAY_RESERVE(allocator, *kept, branches->pairs.count))))
        return;
    place_macros(branches);
    for (size_t i = 0; i < branches->pairs.count; i++) {
        if (branches->pairs.items[i].file > 0)
            continue;
        kept->items[kept->count] = branches->pairs.items[i];
        kept->items[kept->count].arrival = (uint32_t)kept->count;
        kept->count++;
    }
    branches->pairs.count = branches->expansions.count = 0;
}

/* ---- Handing on ---- */

static int by_site(const void *first, const void *second)
{
    const struct site *a = first, *b = second;
    int order =
        order_of_numbers(counter_place(a->line, a->column), counter_place(b->line, b->column));
    return order ? order : order_of_numbers(a->route, b->route);
}

static int by_own_column(const void *first, const void *second)
{
    const struct pair *a = first, *b = second;
    int order = order_of_numbers(counter_place(a->site.line, a->own_column),
                                 counter_place(b->site.line, b->own_column));
    return order ? order : order_of_numbers(a->arrival, b->arrival);
}

/* From version 3, the instances of a template share their branches. */
static void add_up_instances(struct pairs *pairs)
{
    ARRAY_ORDER(*pairs, by_site);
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
covtab_status pairs_give(struct sink *sink, struct pairs *pairs, bool instances_share,
                         bool *any_idle)
{
    if (instances_share)
        add_up_instances(pairs);
    else
        ARRAY_ORDER(*pairs, by_own_column);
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
