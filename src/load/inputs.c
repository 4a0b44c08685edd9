#include "load/inputs.h"

#include "base/path.h"
#include "load/walk.h"

enum { NAMES_PER_TASK = 256 };

static bool enlist(struct inputs *inputs, struct input *input)
{
    input->order = (uint32_t)inputs->count;
    return ARRAY_PUSH(inputs->arena.allocator, *inputs, input);
}

struct input *inputs_add(struct inputs *inputs, const struct input *input)
{
    struct input *added = arena_allocate(&inputs->arena, sizeof *added);
    if (!added)
        return NULL;
    *added = *input;
    return enlist(inputs, added) ? added : NULL;
}

/* The arguments of one side. */
struct arguments {
    covtab_strings paths;
    enum side side;
    uint32_t first_search;
    struct input *named;
};

static bool is_standard_input(const char *path)
{
    return strcmp(path, "-") == 0;
}

static covtab_status examine(void *context, size_t start, size_t end)
{
    const struct arguments *arguments = context;
    for (uint32_t i = (uint32_t)start; i < end; i++) {
        const char *path =
            is_standard_input(arguments->paths.items[i]) ? NULL : arguments->paths.items[i];
        struct file_facts facts = {.kind = path ? FILE_REGULAR : FILE_STREAM};
        int error = path ? file_examine(path, &facts) : 0;
        arguments->named[i] =
            (struct input){.item = {.path = path ? slice_from(path) : (struct slice){0},
                                    .is_baseline = arguments->side == BASELINE,
                                    .search = arguments->first_search + i},
                           .kind = facts.kind,
                           .error = error,
                           .size = facts.kind == FILE_STREAM ? UINT64_MAX : facts.size,
                           .argument = i};
    }
    return COVTAB_OK;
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

static covtab_status find_side(struct inputs *inputs, const struct runtime *runtime,
                               const covtab_load_options *options, enum side side)
{
    covtab_strings paths = side == BASELINE ? options->baseline : options->inputs;
    struct input *named = arena_allocate(&inputs->arena, paths.count * sizeof *named);
    TRY(memory_status(named));
    struct arguments arguments = {paths, side,
                                  side == BASELINE ? 0 : (uint32_t)options->baseline.count, named};
    runtime_run_ranges(runtime, paths.count, NAMES_PER_TASK, examine, &arguments);

    struct avoided avoided = {dictionary_start(runtime), dictionary_start(runtime)};
    bool has_folder = false;
    for (size_t i = 0; i < paths.count; i++)
        has_folder |= named[i].kind == FILE_FOLDER;
    /* The baseline is often restored into the folder of this run's shards. */
    covtab_strings other_side = side == BASELINE ? options->inputs : options->baseline;
    covtab_status status = memory_status(
        !has_folder || (avoid(&avoided, NULL) && avoid_all(&avoided, options->output_paths) &&
                        avoid_all(&avoided, other_side)));
    for (size_t i = 0; status == COVTAB_OK && i < paths.count; i++)
        status = named[i].kind == FILE_FOLDER ? walk_folder(inputs, runtime, &named[i], &avoided)
                                              : memory_status(enlist(inputs, &named[i]));
    dictionary_release(&avoided.identities);
    dictionary_release(&avoided.names);
    return status;
}

static size_t count_standard_inputs(covtab_strings paths)
{
    size_t count = 0;
    for (size_t i = 0; i < paths.count; i++)
        count += is_standard_input(paths.items[i]);
    return count;
}

covtab_status inputs_find(struct inputs *inputs, const struct runtime *runtime,
                          const covtab_load_options *options)
{
    *inputs = (struct inputs){.arena.allocator = runtime->allocator};
    if (count_standard_inputs(options->baseline) + count_standard_inputs(options->inputs) > 1) {
        runtime_say(runtime, COVTAB_ERROR, "standard input can be read only once; name '-' once");
        return COVTAB_ERROR_USAGE;
    }
    TRY(find_side(inputs, runtime, options, BASELINE));
    return find_side(inputs, runtime, options, CURRENT);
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
