#include "load/repeats.h"

#include "base/hash.h"
#include "base/path.h"
#include "load/findings.h"

static const struct notice same_run = {COVTAB_NOTE, 3, "repeated a run that is read too"};

struct raw_source {
    const struct source *source;
    size_t previous; /* of the same search and file name, plus 1 */
};

struct run_key {
    uint64_t rivals, files, lines, measured;
};

struct repeats repeats_start(const struct runtime *runtime, const struct inputs *inputs)
{
    struct dictionary empty = dictionary_start(runtime);
    return (struct repeats){runtime, inputs, empty, empty, empty, {0}};
}

void repeats_release(struct repeats *repeats)
{
    dictionary_release(&repeats->folders);
    dictionary_release(&repeats->runs);
    dictionary_release(&repeats->raw);
    memory_release(repeats->runtime->allocator, repeats->raw_sources.items);
    *repeats = repeats_start(repeats->runtime, repeats->inputs);
}

static bool is_sound_report(const struct input *input)
{
    return input->outcome.format && !input_is_broken(input);
}

static bool make_run_key(const struct repeats *repeats, struct input *input, struct run_key *key)
{
    struct digest *digest = &input->outcome.digest;
    *key = (struct run_key){input->rivals, 0, digest->lines, digest->measured};
    return digest_sum_files(repeats->runtime, digest, &key->files);
}

static uint64_t raw_key(const struct repeats *repeats, const struct input *input, struct slice path)
{
    return hash_with(digest_file(repeats->runtime, path), input->item.search);
}

static covtab_status learn_raw_run(struct repeats *repeats, struct model *model,
                                   const struct run *run)
{
    const covtab_allocator *allocator = repeats->runtime->allocator;
    for (size_t i = 0; i < run->sources.count; i++) {
        const struct source *source = model->sources.items[run->sources.items[i]];
        uint64_t key = raw_key(repeats, repeats->inputs->items[run->order], source->written);
        struct dictionary_entry *last = dictionary_add(&repeats->raw, KEY_OF(key));
        TRY(memory_status(last));
        if (last->value && repeats->raw_sources.items[last->value - 1].source == source)
            continue;
        TRY(memory_status(
            counters_settle(allocator, &source->coverage[run->side]->counters[LINE_COUNTERS]) &&
            ARRAY_PUSH(allocator, repeats->raw_sources,
                       (struct raw_source){source, (size_t)last->value})));
        last->value = repeats->raw_sources.count;
    }
    return COVTAB_OK;
}

/* Settling the raw data also leaves those of an original as they are while threads compare. */
static covtab_status learn_input(struct repeats *repeats, struct input *input)
{
    struct run_key key;
    TRY(memory_status(make_run_key(repeats, input, &key)));
    if (!input->rivals || key.measured == 0 || input->outcome.is_repeat)
        return COVTAB_OK;
    struct dictionary_entry *run = dictionary_add(&repeats->runs, KEY_OF(key));
    TRY(memory_status(run && dictionary_add(&repeats->folders, KEY_OF(input->rivals))));
    run->value = input->order;
    return COVTAB_OK;
}

covtab_status repeats_learn(struct repeats *repeats, struct model *model, uint32_t round)
{
    bool any_beside_raw = false;
    for (size_t i = 0; i < repeats->inputs->count; i++) {
        struct input *input = repeats->inputs->items[i];
        any_beside_raw |= input->is_beside_raw && input->round != NO_ROUND;
        if (input->round == round && input->is_compared && is_sound_report(input))
            TRY(learn_input(repeats, input));
    }
    for (size_t i = 0; round == ROUND_FIRST && any_beside_raw && i < model->runs.count; i++) {
        const struct run *run = &model->runs.items[i];
        if (repeats->inputs->items[run->order]->item.is_raw)
            TRY(learn_raw_run(repeats, model, run));
    }
    return COVTAB_OK;
}

bool may_be_repeat(const struct repeats *repeats, const struct input *input)
{
    return input->item.twin || input->is_beside_raw || input->round == ROUND_SITES ||
           (input->outcome.format && is_rival(input, input->outcome.format) &&
            dictionary_find(&repeats->folders, KEY_OF(input->rivals)));
}

/* Text that was made of a page may have lost the source. */
static bool has_equal_twin(const struct input *input)
{
    const struct digest *own = &input->outcome.digest;
    for (struct item *twin = input->item.twin; twin && !own->has_sections; twin = twin->twin) {
        const struct digest *other = &input_of(twin)->outcome.digest;
        if (is_sound_report(input_of(twin)) && !other->has_sections && other->rows == own->rows &&
            (other->paths == own->paths || other->paths == 0 || own->paths == 0))
            return true;
    }
    return false;
}

static covtab_status equals_original(const struct repeats *repeats, struct input *leader,
                                     bool *is_equal)
{
    const struct runtime *runtime = repeats->runtime;
    struct input *original = input_of(leader->item.original);
    struct digest site = {0}, *other = &original->outcome.digest;
    uint64_t files = 0, other_files = 0;
    bool is_read = original->round < ROUND_SITES && is_sound_report(original), fits = true;
    for (struct input *page = leader; fits && page; page = page->next_page)
        fits = digest_add(runtime, &site, &page->outcome.digest);
    fits = fits && digest_sum_files(runtime, &site, &files) &&
           (!is_read || digest_sum_files(runtime, other, &other_files));
    *is_equal = is_read && files == other_files &&
                (site.has_sections ? site.lines == other->lines : site.calls == other->calls);
    digest_release(runtime->allocator, &site);
    return memory_status(fits);
}

/* Tools write the folders differently, so it is enough that one path ends with the other. */
static bool may_be_one_file(struct slice a, struct slice b)
{
    while (slice_take(&a, SLICE("../")) || slice_take(&b, SLICE("../")))
        continue;
    if (a.length < b.length)
        return may_be_one_file(b, a);
    return slice_take_last(&a, b) &&
           (a.length == 0 || slice_ends_with(a, SLICE("/")) || path_is_absolute(b));
}

/* Does the section hit a line that this source misses? */
static bool hits_more(const struct counters *lines, const struct counters *raw)
{
    for (size_t i = 0; i < lines->count; i++) {
        const struct counter *line =
            lines->items[i].count ? counters_find(raw, lines->items[i].place) : NULL;
        if (line && line->count == 0)
            return true;
    }
    return false;
}

static bool is_made_from_raw(const struct repeats *repeats, const struct input *input,
                             const struct hold *hold)
{
    size_t known = 0;
    for (size_t i = 0; i < hold->accounts.count; i++) {
        const struct held *held = &hold->accounts.items[i];
        uint64_t key = raw_key(repeats, input, held->origin.path);
        const struct dictionary_entry *last = dictionary_find(&repeats->raw, KEY_OF(key));
        bool is_known = false, is_explained = false;
        for (size_t at = last ? (size_t)last->value : 0; at > 0 && !is_explained;
             at = repeats->raw_sources.items[at - 1].previous) {
            const struct source *source = repeats->raw_sources.items[at - 1].source;
            if (!may_be_one_file(held->origin.path, source->written))
                continue;
            is_known = true;
            is_explained =
                !hits_more(&held->section.counters[LINE_COUNTERS],
                           &source->coverage[input_side(input)]->counters[LINE_COUNTERS]);
        }
        if (is_known && !is_explained)
            return false;
        known += is_known;
    }
    return 2 * known > hold->accounts.count;
}

covtab_status judge_repeat(const struct repeats *repeats, struct input *input,
                           const struct hold *hold, struct sink *sink, bool *is_repeat)
{
    if ((*is_repeat = has_equal_twin(input)))
        return COVTAB_OK;
    if (input->round == ROUND_SITES && input->item.original)
        TRY(equals_original(repeats, input, is_repeat));
    if (*is_repeat)
        return sink_warn(sink, &same_run, 0,
                         "its site is passed over, since it was made from %s, which is read too",
                         input->item.original->path.bytes);
    if ((*is_repeat = input->is_beside_raw && is_made_from_raw(repeats, input, hold)))
        return sink_warn(sink, &same_run, 0,
                         "%s is passed over, since it was made from the objects that are read "
                         "too; name it outright to count it",
                         input->round == ROUND_SITES ? "its site" : "it");
    if (!input->outcome.format || !is_rival(input, input->outcome.format))
        return COVTAB_OK;
    struct run_key key;
    TRY(memory_status(make_run_key(repeats, input, &key)));
    const struct dictionary_entry *run = dictionary_find(&repeats->runs, KEY_OF(key));
    *is_repeat = run;
    return run ? sink_warn(sink, &same_run, 0,
                           "it is passed over, since %s is the same run in a richer format",
                           input_name(repeats->inputs->items[run->value]))
               : COVTAB_OK;
}
