#include "load/inputs.h"

#include "base/path.h"
#include "load/walk.h"

enum { NAMES_PER_TASK = 256 };

struct input *inputs_add(struct inputs *inputs, const struct input *input)
{
    struct input *added = arena_allocate(&inputs->arena, sizeof *added);
    if (!added || !ARRAY_PUSH(inputs->arena.allocator, *inputs, added))
        return NULL;
    *added = *input;
    added->order = (uint32_t)inputs->count - 1;
    return added;
}

static covtab_status examine(void *context, size_t start, size_t end)
{
    struct input *named = context;
    for (struct input *input = named + start; input < named + end; input++) {
        const char *path = input->item.path.bytes;
        struct file_facts facts = {.kind = path ? FILE_REGULAR : FILE_STREAM};
        if (path)
            input->error = file_examine(path, &facts);
        input->kind = facts.kind;
        input->size = facts.kind == FILE_STREAM ? UINT64_MAX : facts.size;
    }
    return COVTAB_OK;
}

/* Returns how many of them are standard input. */
static size_t name_side(struct input *named, size_t first, covtab_strings paths, enum side side)
{
    size_t dashes = 0;
    for (uint32_t i = 0; i < paths.count; i++) {
        bool is_dash = strcmp(paths.items[i], "-") == 0;
        dashes += is_dash;
        named[first + i] = (struct input){
            .item = {.path = is_dash ? (struct slice){0} : slice_from(paths.items[i]),
                     .is_baseline = side == BASELINE,
                     .search = (uint32_t)first + i},
            .argument = i};
    }
    return dashes;
}

/* A NULL path is standard output. */
static bool avoid(struct avoided *avoided, const char *path)
{
    struct file_facts facts;
    return file_examine(path, &facts) != 0 ||
           (dictionary_add(&avoided->identities, KEY_OF(facts.identity)) &&
            (!path || dictionary_add(&avoided->names, path_name(slice_from(path)))));
}

static bool avoid_all(struct avoided *avoided, covtab_strings paths)
{
    for (size_t i = 0; i < paths.count; i++) {
        if (!avoid(avoided, paths.items[i]))
            return false;
    }
    return true;
}

static covtab_status expand_side(struct inputs *inputs, const struct runtime *runtime,
                                 const covtab_load_options *options, const struct input *named,
                                 size_t count)
{
    struct avoided avoided = {dictionary_start(runtime), dictionary_start(runtime)};
    bool has_folder = false;
    for (size_t i = 0; i < count; i++)
        has_folder |= named[i].kind == FILE_FOLDER;
    /* The baseline is often restored into the folder of this run's shards. */
    covtab_strings other_side =
        has_folder && named->item.is_baseline ? options->inputs : options->baseline;
    covtab_status status = memory_status(
        !has_folder || (avoid(&avoided, NULL) && avoid_all(&avoided, options->output_paths) &&
                        avoid_all(&avoided, other_side)));
    for (size_t i = 0; status == COVTAB_OK && i < count; i++)
        status = named[i].kind == FILE_FOLDER ? walk_folder(inputs, runtime, &named[i], &avoided)
                                              : memory_status(inputs_add(inputs, &named[i]));
    dictionary_release(&avoided.identities);
    dictionary_release(&avoided.names);
    return status;
}

static covtab_status expand(struct inputs *inputs, const struct runtime *runtime,
                            const covtab_load_options *options, struct input *named)
{
    size_t earlier = options->baseline.count;
    if (name_side(named, 0, options->baseline, BASELINE) +
            name_side(named, earlier, options->inputs, CURRENT) >
        1) {
        runtime_say(runtime, COVTAB_ERROR, "standard input can be read only once; name '-' once");
        return COVTAB_ERROR_USAGE;
    }
    runtime_run_ranges(runtime, earlier + options->inputs.count, NAMES_PER_TASK, examine, named);
    TRY(expand_side(inputs, runtime, options, named, earlier));
    return expand_side(inputs, runtime, options, named + earlier, options->inputs.count);
}

covtab_status inputs_find(struct inputs *inputs, const struct runtime *runtime,
                          const covtab_load_options *options)
{
    *inputs = (struct inputs){.arena.allocator = runtime->allocator};
    struct input *named = memory_allocate(
        runtime->allocator, options->baseline.count + options->inputs.count, sizeof *named);
    covtab_status status = named ? expand(inputs, runtime, options, named) : COVTAB_ERROR_MEMORY;
    memory_release(runtime->allocator, named);
    return status;
}

void input_forget_outcome(const struct inputs *inputs, struct input *input)
{
    digest_release(inputs->arena.allocator, &input->outcome.digest);
    input->outcome = (struct outcome){0};
}

void inputs_release(struct inputs *inputs)
{
    for (size_t i = 0; i < inputs->count; i++)
        input_forget_outcome(inputs, inputs->items[i]);
    memory_release(inputs->arena.allocator, inputs->items);
    arena_release(&inputs->arena);
}
