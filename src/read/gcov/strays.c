/* Data that were written elsewhere keep the name and the stamp of their notes, and some of their
 * folders. Neither names nor stamps are unique. So of the notes that have both, those win whose
 * path has the longest ending in common with the data's; among them, the signatures of the
 * functions decide. Each step is a look-up, so that a thousand objects called main cost no more
 * than others. */
#include "read/gcov/object.h"
#include "read/gcov/pairs.h"

enum { STAMP_END = 3 * WORD_SIZE, LARGEST_FILE = 1 << 30 };

/* The notes that answer to a key. */
struct claimants {
    uint32_t first; /* its number, plus 1 */
    bool are_several;
    bool is_contested; /* there are several, and some data ask for them */
};

struct clues {
    uint64_t start;   /* the hash of the side and the stamp, from which those of endings follow */
    uint64_t ending;  /* of data: the longest that any notes have */
    uint64_t content; /* of notes: the same for copies that can stand in for each other */
};

struct matcher {
    struct plan *plan;
    struct halves *notes;
    struct clues *notes_clues, *data_clues;
    struct dictionary keys; /* numbers the claimants */
    ARRAY(struct claimants) claimants;
};

static struct claimants *find(const struct matcher *matcher, uint64_t key)
{
    const struct dictionary_entry *entry = dictionary_find(&matcher->keys, KEY_OF(key));
    return entry ? &matcher->claimants.items[dictionary_number(&matcher->keys, entry)] : NULL;
}

static covtab_status claim(struct matcher *matcher, uint64_t key, uint32_t number)
{
    struct claimants *claimants = find(matcher, key);
    if (!claimants)
        return memory_status(dictionary_add(&matcher->keys, KEY_OF(key)) &&
                             ARRAY_PUSH(matcher->plan->runtime->allocator, matcher->claimants,
                                        (struct claimants){.first = number + 1}));
    claimants->are_several |=
        matcher->notes_clues[claimants->first - 1].content != matcher->notes_clues[number].content;
    return COVTAB_OK;
}

/* The key of an ending that is longer by the last name of the path. */
static uint64_t lengthen(const struct matcher *matcher, uint64_t key, struct slice *path)
{
    return hash_with(key, hash_bytes(matcher->plan->runtime->seed, take_last_name(path)));
}

static uint64_t name_key(const struct matcher *matcher, const struct half *half)
{
    struct slice path = half->stem;
    return lengthen(matcher, half->item->is_baseline, &path);
}

static covtab_status peek_stamp(const struct matcher *matcher, const struct half *half,
                                struct clues *clues, struct slice *head)
{
    TRY(plan_peek(matcher->plan, half->item->path, STAMP_END, head));
    clues->start = hash_with(2 + half->item->is_baseline, header_read(*head).stamp);
    return COVTAB_OK;
}

static covtab_status claim_endings(struct matcher *matcher, uint32_t number)
{
    const struct half *notes = &matcher->notes->items[number];
    struct clues *clues = &matcher->notes_clues[number];
    struct slice head, path = notes->stem;
    clues->content = number;
    TRY(peek_stamp(matcher, notes, clues, &head));
    TRY(claim(matcher, name_key(matcher, notes), number));
    for (uint64_t key = clues->start; path.length > 0;)
        TRY(claim(matcher, key = lengthen(matcher, key, &path), number));
    return COVTAB_OK;
}

static covtab_status find_ending(struct matcher *matcher, const struct half *data,
                                 struct clues *clues)
{
    struct slice head, path = data->stem;
    TRY(peek_stamp(matcher, data, clues, &head));
    if (head.length == 0)
        return plan_warn(matcher->plan, data->item, &empty_data, EMPTY_DATA_PROBLEM);
    for (uint64_t key = clues->start;
         path.length > 0 && find(matcher, key = lengthen(matcher, key, &path));)
        clues->ending = key;
    struct claimants *claimants = find(matcher, clues->ending);
    if (claimants) {
        claimants->is_contested = claimants->are_several;
        return COVTAB_OK;
    }
    return plan_warn(matcher->plan, data->item, &broken_input, "%s",
                     find(matcher, name_key(matcher, data))
                         ? "unless the file is cut short or garbled, " STALE_PROBLEM
                         : "these data have no notes; name the folder that has their .gcno file "
                           "too, or delete them if their source is gone");
}

/* Takes records up to the next function, and gives its key among the notes of one ending. */
static bool take_function_key(struct cursor *records, uint64_t ending, uint64_t *key)
{
    for (struct record record; record_take(records, &record);) {
        if (record.tag == TAG_FUNCTION && record.size > 0) {
            struct cursor body = cursor_over(records, record.body);
            struct signature signature = cursor_signature(&body);
            *key = signature_hash(ending, &signature);
            return true;
        }
    }
    return false;
}

/* Equal notes in two folders may be of two sources, unless they name theirs in full. */
static bool names_sources_in_full(struct header header)
{
    struct record record;
    if (path_is_absolute(header.folder) || !record_take(&header.records, &record))
        return true;
    struct cursor body = cursor_over(&header.records, record.body);
    cursor_signature(&body);
    cursor_stored_string(&body);
    if (header.major >= 8)
        cursor_word(&body);
    return path_is_absolute(cursor_string(&body));
}

static covtab_status claim_functions(struct matcher *matcher, uint32_t number)
{
    const struct half *notes = &matcher->notes->items[number];
    struct clues *clues = &matcher->notes_clues[number];
    struct slice bytes = {0}, path = notes->stem;
    for (uint64_t ending = clues->start, key; path.length > 0;) {
        if (!find(matcher, ending = lengthen(matcher, ending, &path))->is_contested)
            continue;
        if (bytes.length == 0)
            TRY(plan_peek(matcher->plan, notes->item->path, LARGEST_FILE, &bytes));
        struct header header = header_read(bytes);
        if (names_sources_in_full(header))
            clues->content = hash_bytes(matcher->plan->runtime->seed, bytes);
        while (take_function_key(&header.records, ending, &key))
            TRY(claim(matcher, key, number));
    }
    return COVTAB_OK;
}

/* Data without functions fit any of the notes. The reader refuses those that fit none. */
static covtab_status choose_by_functions(const struct matcher *matcher, const struct half *data,
                                         uint64_t ending, struct claimants *chosen)
{
    struct slice bytes;
    TRY(plan_peek(matcher->plan, data->item->path, LARGEST_FILE, &bytes));
    struct cursor records = header_read(bytes).records;
    chosen->are_several = false;
    for (uint64_t key; take_function_key(&records, ending, &key);) {
        const struct claimants *claimants = find(matcher, key);
        if (claimants)
            *chosen = *claimants;
        if (claimants && !claimants->are_several)
            break;
    }
    return COVTAB_OK;
}

static covtab_status choose_notes(struct matcher *matcher, const struct half *data, uint64_t ending)
{
    const struct claimants *claimants = find(matcher, ending);
    if (!claimants)
        return COVTAB_OK;
    struct claimants chosen = *claimants;
    if (chosen.are_several)
        TRY(choose_by_functions(matcher, data, ending, &chosen));
    struct half *notes = &matcher->notes->items[chosen.first - 1];
    if (chosen.are_several)
        return plan_warn(matcher->plan, data->item, &broken_input,
                         "these data fit %s and other notes alike; move them beside their own, or "
                         "keep their folders with a lower GCOV_PREFIX_STRIP",
                         notes->item->path.bytes);
    join_halves(notes, data->item);
    return COVTAB_OK;
}

static covtab_status match(struct matcher *matcher, const struct halves *strays)
{
    for (uint32_t i = 0; i < matcher->notes->count; i++)
        TRY(claim_endings(matcher, i));
    for (size_t i = 0; i < strays->count; i++)
        TRY(find_ending(matcher, &strays->items[i], &matcher->data_clues[i]));
    for (uint32_t i = 0; i < matcher->notes->count; i++)
        TRY(claim_functions(matcher, i));
    for (size_t i = 0; i < strays->count; i++)
        TRY(choose_notes(matcher, &strays->items[i], matcher->data_clues[i].ending));
    return COVTAB_OK;
}

covtab_status pair_strays(struct plan *plan, struct halves *notes, const struct halves *strays)
{
    const covtab_allocator *allocator = plan->runtime->allocator;
    struct clues *clues =
        memory_allocate_zeroed(allocator, notes->count + strays->count, sizeof *clues);
    TRY(memory_status(clues));
    struct matcher matcher = {.plan = plan,
                              .notes = notes,
                              .notes_clues = clues,
                              .data_clues = clues + notes->count,
                              .keys = dictionary_start(plan->runtime)};
    covtab_status status = match(&matcher, strays);
    memory_release(allocator, clues);
    memory_release(allocator, matcher.claimants.items);
    dictionary_release(&matcher.keys);
    return status;
}
