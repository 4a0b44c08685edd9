#include "load/inputs.h"

#include "load/twins.h"
#include "load/walk.h"

enum { NAMES_PER_TASK = 256 };

static covtab_status examine(void *context, size_t start, size_t end)
{
    struct input *named = context;
    for (struct input *input = named + start; input < named + end; input++) {
        struct file_facts facts = {.kind = input->path ? FILE_REGULAR : FILE_STREAM};
        if (input->path)
            input->error = file_examine(input->path, &facts);
        input->kind = facts.kind;
        input->size = facts.kind == FILE_STREAM ? UINT32_MAX : facts.size;
    }
    return COVTAB_OK;
}

static size_t name_side(struct input *named, covtab_strings paths, enum side side)
{
    size_t from_standard_input = 0;
    for (uint32_t i = 0; i < paths.count; i++) {
        bool is_dash = strcmp(paths.items[i], "-") == 0;
        from_standard_input += is_dash;
        named[i] =
            (struct input){.path = is_dash ? NULL : paths.items[i], .side = side, .argument = i};
    }
    return from_standard_input;
}

static covtab_status expand(struct inputs *inputs, const struct runtime *runtime,
                            const covtab_load_options *options, struct input *named, size_t count)
{
    if (name_side(named, options->baseline, BASELINE) +
            name_side(named + options->baseline.count, options->inputs, CURRENT) >
        1) {
        runtime_say(runtime, COVTAB_ERROR, "standard input can be read only once; name '-' once");
        return COVTAB_ERROR_USAGE;
    }
    runtime_run_ranges(runtime, count, NAMES_PER_TASK, examine, named);
    TRY(memory_status(ARRAY_RESERVE(runtime->allocator, *inputs, count)));
    for (size_t i = 0; i < count; i++) {
        if (named[i].kind == FILE_FOLDER)
            TRY(walk_folder(inputs, runtime, &named[i], options->output_path));
        else
            TRY(memory_status(ARRAY_PUSH(runtime->allocator, *inputs, named[i])));
    }
    return twins_find(inputs, runtime);
}

covtab_status inputs_find(struct inputs *inputs, const struct runtime *runtime,
                          const covtab_load_options *options)
{
    *inputs = (struct inputs){.arena.allocator = runtime->allocator};
    size_t count = options->baseline.count + options->inputs.count;
    struct input *named = memory_allocate(runtime->allocator, count, sizeof *named);
    covtab_status status =
        named ? expand(inputs, runtime, options, named, count) : COVTAB_ERROR_MEMORY;
    memory_release(runtime->allocator, named);
    return status;
}

void inputs_release(struct inputs *inputs)
{
    memory_release(inputs->arena.allocator, inputs->items);
    arena_release(&inputs->arena);
}
