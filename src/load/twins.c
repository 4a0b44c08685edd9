#include "load/twins.h"

#include "base/dictionary.h"
#include "base/path.h"

/* The length of what precedes `.func` and its order in a twin's name, or 0 if it is none. */
static size_t stem_length(struct slice name)
{
    static const char *const orders[] = {"-sort-c", "-c", "-l", "-b", "-m"};
    size_t length = 0;
    for (struct cut cut = {.after = name};
         (cut = slice_cut_text(cut.after, SLICE(".func"))).found;) {
        struct slice rest = cut.after;
        for (size_t i = 0; i < COUNT_OF(orders) && !slice_take(&rest, slice_from(orders[i])); i++)
            continue;
        if (rest.length == 0 || rest.bytes[0] == '.')
            length = (size_t)(slice_end(cut.before) - name.bytes);
    }
    return length;
}

struct chains {
    struct dictionary repeats; /* by folder, side and name: how often it was named */
    struct dictionary lasts;   /* by folder, stem and repeat: the last input of the chain, plus 1 */
    struct buffer key, folder;
    struct file_identity folder_identity;
};

/* A page comes before any text made of it, which may have lost the source. */
static bool comes_later(const struct input *input, const struct input *other)
{
    struct slice a = path_name(slice_from(input->path)), b = path_name(slice_from(other->path));
    bool is_page = slice_ends_with(a, SLICE(".html"));
    return is_page == slice_ends_with(b, SLICE(".html")) ? slice_compare(a, b) > 0 : !is_page;
}

static void insert_in_order(struct inputs *inputs, struct input *input, uint64_t *last)
{
    struct input *head = *last ? &inputs->items[*last - 1] : NULL, **place = &head;
    while (*place && comes_later(*place, input))
        place = &(*place)->earlier_twin;
    input->earlier_twin = *place;
    *place = input;
    *last = (uint64_t)(head - inputs->items) + 1;
}

/* One folder has many spellings. Its files mostly come together, so the last is remembered. */
static bool identify_folder(struct chains *chains, struct slice folder)
{
    folder = folder.length > 0 ? folder : SLICE(".");
    if (slice_equal(folder, buffer_slice(&chains->folder)))
        return true;
    struct file_facts facts = {0};
    chains->folder.length = 0;
    buffer_append(&chains->folder, folder);
    if (buffer_string(&chains->folder))
        file_examine(chains->folder.bytes, &facts);
    chains->folder_identity = facts.identity;
    return !chains->folder.failed;
}

static struct dictionary_entry *look_up(struct chains *chains, struct dictionary *dictionary,
                                        uint64_t number, struct slice name)
{
    struct buffer *key = &chains->key;
    key->length = 0;
    buffer_append(key, KEY_OF(chains->folder_identity));
    buffer_append(key, KEY_OF(number));
    buffer_append(key, name);
    return key->failed ? NULL : dictionary_add(dictionary, buffer_slice(key));
}

/* A file that is named twice counts twice, so its second naming starts another chain. */
static bool chain(struct chains *chains, struct inputs *inputs, struct input *input)
{
    struct slice path = slice_from(input->path), name = path_name(path);
    size_t stem = stem_length(name);
    if (stem == 0)
        return true;
    struct dictionary_entry *repeats = identify_folder(chains, path_folder(path))
                                           ? look_up(chains, &chains->repeats, input->side, name)
                                           : NULL;
    struct dictionary_entry *last =
        repeats ? look_up(chains, &chains->lasts, repeats->value++ * SIDES + input->side,
                          slice_head(name, stem))
                : NULL;
    if (last)
        insert_in_order(inputs, input, &last->value);
    return last;
}

covtab_status twins_find(struct inputs *inputs, const struct runtime *runtime)
{
    struct chains chains = {dictionary_start(runtime), dictionary_start(runtime),
                            .key.allocator = runtime->allocator,
                            .folder.allocator = runtime->allocator};
    bool fits = true;
    for (size_t i = 0; fits && i < inputs->count; i++) {
        struct input *input = &inputs->items[i];
        if (input->kind == FILE_REGULAR)
            fits = chain(&chains, inputs, input);
    }
    for (size_t i = 0; i < inputs->count; i++) {
        if (inputs->items[i].earlier_twin)
            inputs->items[i].has_twins = inputs->items[i].earlier_twin->has_twins = true;
    }
    dictionary_release(&chains.repeats);
    dictionary_release(&chains.lasts);
    buffer_release(&chains.key);
    buffer_release(&chains.folder);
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
