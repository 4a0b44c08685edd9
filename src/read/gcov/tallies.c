/* A block mentions lines, and is attached to some of them. A line with attached blocks has their
 * count and their branches; any other has the plain sum of the blocks that mention it.
 *
 * Functions share a line's tally, except those of a group: ones that start on the same line, as the
 * instances of a template do. Each of those has tallies of its own. */
#include "read/gcov/tallies.h"

#include "base/hash.h"
#include "read/gcov/cycles.h"

/* What is kept takes memory, and so costs more than what is only looked at. */
enum { STEPS_PER_OUTCOME = 32 };

enum { NEAR_LINES = 64 };

/* Lists are chained by the numbers of their items, plus 1. */
struct chain {
    uint32_t first, last;
};

struct tally_key {
    uint32_t file, line;
    uint32_t owner; /* the function of a group, plus 1; 0 if the tally is shared */
};

struct tally {
    struct tally_key key;
    uint32_t next_of_file;
    uint64_t plain_sum, count;
    struct chain attached; /* in the function at hand */
    struct chain outcomes;
    bool has_blocks;
};

struct attachment {
    uint32_t block, next;
    bool gives_branches;
};

/* A branch, or a condition if it has terms. */
struct outcome {
    uint32_t next;
    bool is_exception;
    uint64_t count;
    struct terms terms;
};

struct file_entry {
    struct chain tallies, functions;
};

struct function_entry {
    uint64_t hits;
    uint32_t next_of_file;
    bool is_in_group;
};

struct tallier {
    struct object *object;
    struct graph graph;
    ARRAY(struct tally) tallies;
    struct index index;
    ARRAY(struct outcome) outcomes;
    struct function_entry *functions;
    struct file_entry *files;

    /* For the function at hand. */
    struct outline *function;
    uint32_t owner;
    uint32_t near[NEAR_LINES]; /* the tallies of its first lines, plus 1 */
    ARRAY(struct attachment) attachments;
    ARRAY(uint32_t) attached_tallies, attached_blocks;
};

/* Appends item `number` of `items`, whose links are their member `link`. */
#define CHAIN_APPEND(chain, items, link, number)                                        \
    (*((chain).last ? &(items)[(chain).last - 1].link : &(chain).first) = (number) + 1, \
     (chain).last = (number) + 1)

static inline bool has_key(const void *tallies, uint32_t item, const void *sought)
{
    const struct tally_key *a = &((const struct tally *)tallies)[item].key, *b = sought;
    return a->line == b->line && a->file == b->file && a->owner == b->owner;
}

static inline uint32_t hash_place(const struct tallier *tallier, uint32_t file, uint32_t line,
                                  uint32_t owner)
{
    return (uint32_t)hash_with(tallier->object->files.seed + owner, counter_place(file, line));
}

static inline uint32_t *slot_for(const struct tallier *tallier, const struct tally_key *key)
{
    return index_slot(&tallier->index, hash_place(tallier, key->file, key->line, key->owner),
                      has_key, tallier->tallies.items, key);
}

static bool grow_tallies(struct tallier *tallier)
{
    const covtab_allocator *allocator = tallier->object->allocator;
    if (!ARRAY_RESERVE(allocator, tallier->tallies, 8 * tallier->object->functions.count) ||
        !index_reset(allocator, &tallier->index, tallier->tallies.capacity))
        return false;
    for (uint32_t i = 0; i < tallier->tallies.count; i++)
        *slot_for(tallier, &tallier->tallies.items[i].key) = i + 1;
    return true;
}

/* Most lines are among the first of their function, which need the index once at most. */
static covtab_status find_tally(struct tallier *tallier, uint32_t file, uint32_t line,
                                uint32_t *number)
{
    const struct outline *function = tallier->function;
    bool is_own = file == function->file && line >= function->line && line <= function->end_line;
    uint32_t *near =
        is_own && line - function->line < NEAR_LINES ? &tallier->near[line - function->line] : NULL;
    if (near && *near > 0) {
        *number = *near - 1;
        return COVTAB_OK;
    }
    if (tallier->tallies.count == tallier->tallies.capacity)
        TRY(memory_status(grow_tallies(tallier)));
    struct tally_key key = {file, line, is_own ? tallier->owner : 0};
    uint32_t *slot = near && key.owner ? near : slot_for(tallier, &key);
    if (*slot == 0) {
        tallier->tallies.items[tallier->tallies.count++] =
            (struct tally){.key = {file, line, key.owner}};
        *slot = (uint32_t)tallier->tallies.count;
    }
    if (near)
        *near = *slot;
    *number = *slot - 1;
    return COVTAB_OK;
}

/* ---- Attaching a function's blocks ---- */

static covtab_status attach(struct tallier *tallier, uint32_t number, uint32_t block,
                            bool gives_branches)
{
    const covtab_allocator *allocator = tallier->object->allocator;
    struct tally *tally = &tallier->tallies.items[number];
    uint32_t attachment = (uint32_t)tallier->attachments.count;
    TRY(memory_status(
        (tally->attached.first || ARRAY_PUSH(allocator, tallier->attached_tallies, number)) &&
        ARRAY_PUSH(allocator, tallier->attachments,
                   (struct attachment){block, 0, gives_branches})));
    CHAIN_APPEND(tally->attached, tallier->attachments.items, next, attachment);
    return COVTAB_OK;
}

/* What has been read of a block's lines. */
struct mentions {
    uint32_t block, file;
    bool has_file;
    uint32_t highest_line; /* of the run, which is the lines after one file name */
    uint32_t tally;        /* of the latest run's highest line, plus 1 */
    uint32_t last_line;    /* of all the runs */
};

/* gcc attaches a block after each run, even an empty one, but never its first or last block. */
static covtab_status end_run(struct tallier *tallier, struct mentions *mentions)
{
    mentions->highest_line = 0;
    if (!mentions->tally || mentions->block == ENTRY ||
        mentions->block == tallier->graph.blocks.count - 1)
        return COVTAB_OK;
    return attach(tallier, mentions->tally - 1, mentions->block, true);
}

/* clang attaches a block at each mention, and has its branches on the line that it names last. */
static covtab_status mention(struct tallier *tallier, struct mentions *mentions, uint32_t line)
{
    uint32_t number;
    if (!mentions->has_file || line > LARGEST_LINE)
        return object_is_garbled(tallier->object);
    TRY(find_tally(tallier, mentions->file, line, &number));
    if (tallier->object->is_clang) {
        struct outline *function = tallier->function;
        if (mentions->file == function->file && line > function->end_line)
            function->end_line = line; /* the older layout has none */
        return attach(tallier, number, mentions->block, line == mentions->last_line);
    }
    tallier->tallies.items[number].plain_sum +=
        tallier->graph.blocks.items[mentions->block].outflow;
    if (line > mentions->highest_line) {
        mentions->highest_line = line;
        mentions->tally = number + 1;
    }
    return COVTAB_OK;
}

static uint32_t find_last_line(struct cursor body)
{
    uint32_t last = 0;
    while (body.left > 0) {
        uint32_t line = cursor_word(&body);
        if (line == 0)
            cursor_stored_string(&body);
        last = line ? line : last;
    }
    return last;
}

/* block (0 file line*)* 0 0 */
static covtab_status read_lines(struct tallier *tallier, struct cursor body)
{
    struct object *object = tallier->object;
    struct mentions mentions = {.block = cursor_word(&body)};
    if (mentions.block >= tallier->graph.blocks.count)
        return object_is_garbled(object);
    if (object->is_clang)
        mentions.last_line = find_last_line(body);
    for (;;) {
        for (uint32_t line; (line = cursor_word(&body)) > 0;)
            TRY(mention(tallier, &mentions, line));
        TRY(end_run(tallier, &mentions));
        struct slice spelling = cursor_stored_string(&body);
        if (spelling.length == 0)
            return body.overrun || body.left > 0 ? object_is_garbled(object) : COVTAB_OK;
        TRY(object_find_file(object, spelling, &mentions.file));
        mentions.has_file = true;
    }
}

/* ---- Counting a function's lines ---- */

static covtab_status add_outcome(struct tallier *tallier, struct tally *tally,
                                 struct outcome outcome)
{
    uint32_t number = (uint32_t)tallier->outcomes.count;
    TRY(object_spend(tallier->object, STEPS_PER_OUTCOME));
    TRY(memory_status(ARRAY_PUSH(tallier->object->allocator, tallier->outcomes, outcome)));
    CHAIN_APPEND(tally->outcomes, tallier->outcomes.items, next, number);
    return COVTAB_OK;
}

/* A fake arc stands for a call that may not return. Beside one, an arc that does not fall through
 * leads to a handler of exceptions. */
static covtab_status add_outcomes(struct tallier *tallier, struct tally *tally,
                                  const struct block *block)
{
    const struct arc *begin = arcs_begin(&tallier->graph, block), *end = begin + block->arc_count;
    if (block->terms.count > 0)
        TRY(add_outcome(tallier, tally, (struct outcome){.terms = block->terms}));
    if (block->arc_count - block->fake_count < 2)
        return COVTAB_OK;
    TRY(object_spend(tallier->object, block->arc_count));
    for (const struct arc *arc = begin; arc < end; arc++) {
        struct outcome branch = {.is_exception =
                                     block->fake_count > 0 && !(arc->flags & FALLS_THROUGH),
                                 .count = arc->count};
        if (!(arc->flags & FAKE))
            TRY(add_outcome(tallier, tally, branch));
    }
    return COVTAB_OK;
}

/* No arc joins two functions, so each can add its share of a tally alone. */
static covtab_status count_tally(struct tallier *tallier, struct tally *tally)
{
    uint32_t *blocks = tallier->attached_blocks.items;
    size_t count = 0;
    for (uint32_t at = tally->attached.first; at > 0;) {
        const struct attachment *attachment = &tallier->attachments.items[at - 1];
        blocks[count++] = attachment->block;
        if (attachment->gives_branches)
            TRY(add_outcomes(tallier, tally, &tallier->graph.blocks.items[attachment->block]));
        at = attachment->next;
    }
    tally->attached = (struct chain){0};
    tally->has_blocks = true;
    return tallier->graph.has_run
               ? count_line(&tallier->graph, tallier->object, blocks, count, &tally->count)
               : COVTAB_OK;
}

static covtab_status tally_function(struct tallier *tallier, uint32_t number)
{
    struct object *object = tallier->object;
    tallier->function = &object->functions.items[number];
    tallier->owner = tallier->functions[number].is_in_group ? number + 1 : 0;
    tallier->attachments.count = tallier->attached_tallies.count = 0;
    memset(tallier->near, 0, sizeof tallier->near);
    TRY(graph_solve(&tallier->graph, object, tallier->function));
    tallier->functions[number].hits = tallier->graph.blocks.items[ENTRY].outflow;
    struct cursor records = object_cursor(object, tallier->function->lines);
    for (struct record record; record_take(&records, &record);) {
        if (record.tag == TAG_LINES)
            TRY(read_lines(tallier, cursor_over(&records, record.body)));
    }
    TRY(memory_status(
        ARRAY_RESERVE(object->allocator, tallier->attached_blocks, tallier->attachments.count)));
    for (size_t i = 0; i < tallier->attached_tallies.count; i++)
        TRY(count_tally(tallier, &tallier->tallies.items[tallier->attached_tallies.items[i]]));
    return COVTAB_OK;
}

/* ---- Groups ---- */

static bool starts_alike(const void *functions, uint32_t item, const void *sought)
{
    const struct outline *a = (const struct outline *)functions + item, *b = sought;
    return a->file == b->file && a->line == b->line;
}

static covtab_status find_groups(struct tallier *tallier)
{
    const struct object *object = tallier->object;
    TRY(memory_status(index_reset(object->allocator, &tallier->index, object->functions.count)));
    for (uint32_t i = 0; i < object->functions.count; i++) {
        const struct outline *function = &object->functions.items[i];
        if (function->is_artificial)
            continue;
        uint32_t hash = hash_place(tallier, function->file, function->line, 0);
        uint32_t *slot =
            index_slot(&tallier->index, hash, starts_alike, object->functions.items, function);
        if (*slot)
            tallier->functions[i].is_in_group = tallier->functions[*slot - 1].is_in_group = true;
        *slot = i + 1;
    }
    return COVTAB_OK;
}

/* ---- Handing on ---- */

static covtab_status give_tally(struct tallier *tallier, const struct tally *tally)
{
    struct reader *reader = tallier->object->reader;
    struct branch branch = {.block = tallier->object->is_clang ? CLANG_BLOCK : GCC_BLOCK};
    uint64_t count;
    TRY(reader_clamped(reader, (int64_t)(tally->has_blocks ? tally->count : tally->plain_sum),
                       &count));
    TRY(sink_line(reader->sink, tally->key.line, count));
    for (uint32_t at = tally->outcomes.first; at > 0; at = tallier->outcomes.items[at - 1].next) {
        const struct outcome *outcome = &tallier->outcomes.items[at - 1];
        if (outcome->terms.count > 0) {
            TRY(object_spend(tallier->object, (uint64_t)STEPS_PER_OUTCOME * outcome->terms.count));
            TRY(gcov_add_condition(reader->sink, tally->key.line, outcome->terms));
            continue;
        }
        branch.is_exception = outcome->is_exception;
        TRY(reader_clamped(reader, (int64_t)outcome->count, &branch.count));
        TRY(gcov_add_branch(reader->sink, tally->key.line, count > 0, branch));
        branch.position++;
    }
    return COVTAB_OK;
}

static covtab_status give_file(struct tallier *tallier, size_t number)
{
    const struct object *object = tallier->object;
    const struct file_entry *file = &tallier->files[number];
    struct sink *sink = object->reader->sink;
    if (!file->functions.first && !file->tallies.first)
        return COVTAB_OK;
    TRY(sink_source(sink, object->files.entries.items[number].text));
    for (uint32_t at = file->functions.first; at > 0;
         at = tallier->functions[at - 1].next_of_file) {
        const struct outline *function = &object->functions.items[at - 1];
        struct row row = {.name = function->symbol, .line = function->line};
        row.end_line =
            (uint32_t)larger(function->line, function->end_line); /* #line may lower it */
        TRY(reader_clamped(object->reader, (int64_t)tallier->functions[at - 1].hits, &row.hits));
        TRY(sink_function(sink, row));
    }
    const struct tally *tallies = tallier->tallies.items;
    for (uint32_t at = file->tallies.first; tallies && at > 0; at = tallies[at - 1].next_of_file)
        TRY(give_tally(tallier, &tallies[at - 1]));
    return sink_end_source(sink);
}

static covtab_status give_files(struct tallier *tallier)
{
    const struct object *object = tallier->object;
    size_t count = object->files.entries.count;
    struct file_entry *files = memory_allocate_zeroed(object->allocator, count, sizeof *files);
    tallier->files = files;
    TRY(memory_status(files));
    for (uint32_t i = 0; i < object->functions.count; i++) {
        const struct outline *function = &object->functions.items[i];
        if (!function->is_artificial && function->line > 0)
            CHAIN_APPEND(files[function->file].functions, tallier->functions, next_of_file, i);
    }
    struct tally *tallies = tallier->tallies.items;
    for (uint32_t i = 0; i < tallier->tallies.count; i++)
        CHAIN_APPEND(files[tallies[i].key.file].tallies, tallies, next_of_file, i);
    for (size_t i = 0; i < count; i++)
        TRY(give_file(tallier, i));
    return COVTAB_OK;
}

static covtab_status tally_all(struct tallier *tallier)
{
    const struct object *object = tallier->object;
    tallier->functions = memory_allocate_zeroed(object->allocator, object->functions.count,
                                                sizeof *tallier->functions);
    TRY(memory_status(tallier->functions));
    if (!object->is_clang)
        TRY(find_groups(tallier));
    for (uint32_t i = 0; i < object->functions.count; i++) {
        if (!object->functions.items[i].is_artificial)
            TRY(tally_function(tallier, i));
    }
    return give_files(tallier);
}

covtab_status tally_object(struct object *object)
{
    struct tallier tallier = {.object = object};
    covtab_status status = tally_all(&tallier);
    void *blocks[] = {tallier.tallies.items,
                      tallier.outcomes.items,
                      tallier.functions,
                      tallier.files,
                      tallier.attachments.items,
                      tallier.attached_tallies.items,
                      tallier.attached_blocks.items};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        memory_release(object->allocator, blocks[i]);
    index_release(object->allocator, &tallier.index);
    graph_release(&tallier.graph, object->allocator);
    return status;
}
