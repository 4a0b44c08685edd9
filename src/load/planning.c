#include "load/planning.h"

#include "base/hash.h"
#include "base/path.h"
#include "base/scan.h"
#include "load/findings.h"
#include "read/formats.h"

struct planner {
    struct plan plan; /* first, so that a plan can be taken for its planner */
    struct inputs *inputs;
    struct buffer path, peeked;
};

static const char *string_of(struct planner *planner, struct slice path)
{
    planner->path.length = 0;
    buffer_append(&planner->path, path);
    return buffer_string(&planner->path);
}

static covtab_status identify(struct plan *plan, struct slice path, struct identity *identity)
{
    const char *string = string_of((struct planner *)plan, path);
    struct file_facts facts = {0};
    TRY(memory_status(string));
    file_examine(string, &facts);
    *identity = (struct identity){facts.identity.device, facts.identity.inode};
    return COVTAB_OK;
}

static covtab_status peek(struct plan *plan, struct slice path, size_t most, struct slice *bytes)
{
    struct planner *planner = (struct planner *)plan;
    struct locator locator = {.path = string_of(planner, path), .size = UINT64_MAX};
    struct file_facts facts;
    TRY(memory_status(locator.path));
    if (file_examine(locator.path, &facts) != 0 || facts.kind != FILE_REGULAR)
        locator.error = EINVAL; /* what was read from a pipe would be lost */
    struct sink unheard = {.runtime = plan->runtime};
    struct stream stream;
    covtab_status status =
        stream_open(&stream, &locator, &unheard, &planner->peeked, smaller(most, HEAD_SIZE));
    while (status == COVTAB_OK && !stream.ended && planner->peeked.length < most)
        status = stream_fill(&stream, &unheard, &planner->peeked,
                             smaller(most, 2 * planner->peeked.length));
    stream_close(&stream);
    if (status == COVTAB_ERROR_INPUT) {
        planner->peeked.length = 0;
        buffer_append_repeated(&planner->peeked, '\0', SCAN_PADDING);
    }
    *bytes = slice_head(buffer_slice(&planner->peeked), status == COVTAB_OK ? most : 0);
    return memory_status(status != COVTAB_ERROR_MEMORY && !planner->peeked.failed);
}

static covtab_status add(struct plan *plan, const struct item *like, struct slice path,
                         struct item **added)
{
    struct inputs *inputs = ((struct planner *)plan)->inputs;
    struct input fresh = {
        .item = {path, like->is_baseline, like->search, .in_folder = like->in_folder},
        .size = UINT64_MAX,
        .argument = ((const struct input *)like)->argument};
    struct input *input =
        arena_keep(plan->arena, &fresh.item.path) ? inputs_add(inputs, &fresh) : NULL;
    TRY(memory_status(input));
    *added = &input->item;
    return memory_status(ARRAY_PUSH(plan->runtime->allocator, plan->items, *added));
}

static covtab_status warn(struct plan *plan, struct item *item, const struct finding *finding)
{
    return memory_status(findings_keep(plan->arena, &input_of(item)->planned, finding));
}

static covtab_status ask_formats(struct planner *planner)
{
    struct plan *plan = &planner->plan;
    for (size_t i = 0; i < planner->inputs->count; i++) {
        struct input *input = planner->inputs->items[i];
        if (input->kind == FILE_REGULAR && !input->error)
            TRY(memory_status(ARRAY_PUSH(plan->runtime->allocator, plan->items, &input->item)));
    }
    for (const struct format *const *format = input_formats; *format; format++) {
        if ((*format)->plan)
            TRY((*format)->plan(plan));
    }
    return COVTAB_OK;
}

static bool is_to_be_read(const struct input *input)
{
    return !input->item.passed_over && !input_is_broken(input);
}

static covtab_status find_inputs_beside_raw(const struct plan *plan, struct dictionary *searches)
{
    for (size_t i = 0; i < plan->items.count; i++) {
        const struct item *item = plan->items.items[i];
        if (item->is_raw && item->in_folder)
            TRY(memory_status(dictionary_add(searches, KEY_OF(item->search))));
    }
    for (size_t i = 0; searches->entries.count > 0 && i < plan->items.count; i++) {
        struct item *item = plan->items.items[i];
        input_of(item)->is_beside_raw =
            !item->is_raw && dictionary_find(searches, KEY_OF(item->search));
    }
    return COVTAB_OK;
}

static bool may_have_rivals(const struct input *input)
{
    const struct item *item = &input->item;
    return is_to_be_read(input) && !item->is_raw && !item->leader && !input->has_twins;
}

/* Files whose names differ in digits alone are shards of one format. So are those of one extension,
 * unless several formats share it. The hash is odd. */
static uint64_t hash_kind_of_name(uint64_t seed, struct slice name)
{
    struct slice extension = slice_cut_last(name, '.').after;
    for (size_t i = 0; slice_equal_caseless(extension, SLICE("xml")) && i < name.length; i++)
        seed = is_digit(name.bytes[i]) ? seed : hash_with(seed, (unsigned char)name.bytes[i]);
    return hash_bytes(seed, extension) | 1;
}

/* Comparing costs time, so it is left out where a folder plainly holds one format. The value of a
 * folder is the kind of its files' names, or MIXED. */
static covtab_status find_rivals(const struct plan *plan, struct dictionary *folders)
{
    enum { MIXED = 2 };
    for (size_t i = 0; i < plan->items.count; i++) {
        struct item *item = plan->items.items[i];
        if (!may_have_rivals(input_of(item)))
            continue;
        struct dictionary_entry *folder =
            dictionary_add_pair(folders, KEY_OF(item->is_baseline), path_folder(item->path));
        TRY(memory_status(folder));
        uint64_t kind = hash_kind_of_name(plan->runtime->seed, path_name(item->path));
        folder->value = folder->value == 0 || folder->value == kind ? kind : MIXED;
        input_of(item)->rivals = dictionary_number(folders, folder) + 1;
    }
    for (size_t i = 0; i < plan->items.count; i++) {
        struct input *input = input_of(plan->items.items[i]);
        if (input->rivals && folders->entries.items[input->rivals - 1].value != MIXED)
            input->rivals = 0;
        input->is_compared |= input->rivals;
    }
    return COVTAB_OK;
}

static void find_twins(const struct plan *plan)
{
    for (size_t i = 0; i < plan->items.count; i++) {
        struct item *item = plan->items.items[i];
        if (item->twin)
            input_of(item)->has_twins = input_of(item->twin)->has_twins = true;
    }
}

static uint32_t round_of_twin(const struct item *item)
{
    uint32_t round = ROUND_TWINS;
    for (; item->twin; item = item->twin)
        round++;
    return round;
}

/* A run that may be a repeat is judged as a whole, so its leader brings all its pages along. */
static void choose_round(struct input *input)
{
    const struct item *item = &input->item;
    struct input *leader = item->leader ? input_of(item->leader) : NULL;
    input->round = !is_to_be_read(input)        ? NO_ROUND
                   : input->kind == FILE_STREAM ? ROUND_PIPES
                   : item->twin                 ? round_of_twin(item)
                   : input->is_beside_raw       ? ROUND_BESIDE_RAW
                                                : ROUND_FIRST;
    if (!leader || input->round > ROUND_BESIDE_RAW || !is_to_be_read(leader) || leader->item.twin ||
        !(leader->item.original || input->is_beside_raw))
        return;
    input->round = input == leader ? ROUND_SITES : NO_ROUND;
    input->is_compared = leader->item.original;
    if (input == leader && leader->item.original)
        input_of(leader->item.original)->is_compared = true;
    if (input != leader) {
        input->next_page = leader->next_page;
        leader->next_page = input;
    }
}

covtab_status plan_inputs(struct inputs *inputs, const struct runtime *runtime)
{
    static const struct plan_calls calls = {identify, peek, add, warn};
    struct planner planner = {
        .plan = {.runtime = runtime, .arena = &inputs->arena, .calls = &calls},
        .inputs = inputs,
        .path.allocator = runtime->allocator,
        .peeked.allocator = runtime->allocator};
    struct dictionary searches = dictionary_start(runtime), folders = searches;
    covtab_status status = ask_formats(&planner);
    find_twins(&planner.plan);
    if (status == COVTAB_OK)
        status = find_inputs_beside_raw(&planner.plan, &searches);
    if (status == COVTAB_OK)
        status = find_rivals(&planner.plan, &folders);
    for (size_t i = 0; i < inputs->count; i++)
        choose_round(inputs->items[i]);
    dictionary_release(&searches);
    dictionary_release(&folders);
    buffer_release(&planner.path);
    buffer_release(&planner.peeked);
    memory_release(runtime->allocator, planner.plan.items.items);
    return status;
}
