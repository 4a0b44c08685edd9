#include "load/twins.h"

#include "base/dictionary.h"
#include "base/path.h"

/* The length of what precedes `.func` and its order in a twin's path, or 0 if it is none. */
static size_t stem_length(struct slice path)
{
    static const char *const orders[] = {"-sort-c", "-c", "-l", "-b", "-m"};
    size_t length = 0;
    for (struct cut cut = {.after = path_name(path)};
         (cut = slice_cut_text(cut.after, SLICE(".func"))).found;) {
        struct slice rest = cut.after;
        for (size_t i = 0; i < COUNT_OF(orders) && !slice_take(&rest, slice_from(orders[i])); i++)
            continue;
        if (rest.length == 0 || rest.bytes[0] == '.' || rest.bytes[0] == '_')
            length = (size_t)(slice_end(cut.before) - path.bytes);
    }
    return length;
}

struct chains {
    struct dictionary repeats; /* by side and path: how often it was named */
    struct dictionary lasts;   /* by side, stem and repeat: the last input of the chain, plus 1 */
    struct buffer key;
};

static void insert_in_order(struct inputs *inputs, struct input *input, uint64_t *last)
{
    struct input *head = *last ? &inputs->items[*last - 1] : NULL, **place = &head;
    while (*place && strcmp(path_name(slice_from((*place)->path)).bytes,
                            path_name(slice_from(input->path)).bytes) > 0)
        place = &(*place)->earlier_twin;
    input->earlier_twin = *place;
    *place = input;
    *last = (uint64_t)(head - inputs->items) + 1;
}

/* A file that is named twice counts twice, so its second naming starts another chain. */
static bool chain(struct chains *chains, struct inputs *inputs, struct input *input)
{
    struct buffer *key = &chains->key;
    path_join(key, SLICE(""), slice_from(input->path));
    size_t stem = stem_length(buffer_slice(key));
    buffer_append_byte(key, (char)input->side);
    struct dictionary_entry *repeats = dictionary_add(&chains->repeats, buffer_slice(key));
    if (!repeats || key->failed)
        return false;
    uint64_t turn = repeats->value++ * SIDES + input->side;
    key->length = stem;
    buffer_append(key, KEY_OF(turn));
    struct dictionary_entry *last = dictionary_add(&chains->lasts, buffer_slice(key));
    if (last)
        insert_in_order(inputs, input, &last->value);
    return last && !key->failed;
}

covtab_status twins_find(struct inputs *inputs, const struct runtime *runtime)
{
    struct chains chains = {
        dictionary_start(runtime), dictionary_start(runtime), {.allocator = runtime->allocator}};
    bool fits = true;
    for (size_t i = 0; fits && i < inputs->count; i++) {
        struct input *input = &inputs->items[i];
        if (input->kind == FILE_REGULAR && stem_length(slice_from(input->path)) > 0)
            fits = chain(&chains, inputs, input);
    }
    for (size_t i = 0; i < inputs->count; i++) {
        if (inputs->items[i].earlier_twin)
            inputs->items[i].has_twins = inputs->items[i].earlier_twin->has_twins = true;
    }
    dictionary_release(&chains.repeats);
    dictionary_release(&chains.lasts);
    buffer_release(&chains.key);
    return memory_status(fits);
}

static bool is_sound_table(const struct outcome *outcome)
{
    return outcome->is_report && !outcome->is_broken && !outcome->is_no_table;
}

bool twin_is_different(const struct input *input)
{
    if (!is_sound_table(&input->outcome))
        return input->outcome.is_report && !input->outcome.is_broken;
    for (const struct input *twin = input->earlier_twin; twin; twin = twin->earlier_twin) {
        if (is_sound_table(&twin->outcome) && twin->outcome.digest == input->outcome.digest)
            return false;
    }
    return true;
}
