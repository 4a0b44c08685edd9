/* Windows and macOS let tools spell one file in different cases. Linux lets those be two files. */
#include "base/ending.h"
#include "base/group.h"
#include "resolve/paths/likeness.h"
#include "resolve/paths/refusals.h"

struct spellings {
    const struct copies *copies;
    uint64_t seed;
};

static uint32_t hash_copy(const void *context, size_t index)
{
    const struct spellings *spellings = context;
    return path_hash_caseless(spellings->seed, spellings->copies->items[index].place.path);
}

/* A relative path in the wrong case names no file, so it has not been placed at the top. */
static bool are_spelled_alike(const void *context, size_t index, size_t other)
{
    const struct copy *copies = ((const struct spellings *)context)->copies->items;
    return (copies[index].place.zone == ABSOLUTE) == (copies[other].place.zone == ABSOLUTE) &&
           slice_equal_caseless(copies[index].place.path, copies[other].place.path);
}

static covtab_status join_spellings(struct resolver *resolver, struct copy *copy,
                                    struct copy *target, size_t files)
{
    struct likeness likeness = {.weight = 1};
    if ((files > 1 && copy_is_file(copy)) || slice_equal(copy->place.path, target->place.path))
        return COVTAB_OK;
    if (files != 1)
        TRY(copies_compare(resolver, copy, target, &likeness));
    if (likeness.verdict == UNSURE)
        return refuse_letter_case(resolver, target, copy);
    return likeness.weight > 0 ? copy_join(resolver, copy, target) : COVTAB_OK;
}

covtab_status join_letter_cases(struct resolver *resolver, enum side side)
{
    const struct runtime *runtime = resolver->model->runtime;
    const struct copies *copies = &resolver->copies[side];
    TRY(copies_gather(resolver, side));
    /* For the first of each group: how many of its spellings are files, and which is kept. */
    struct group {
        uint32_t files, kept;
    } *groups = memory_allocate_zeroed(resolver->allocator, copies->count, sizeof *groups);
    TRY(memory_status(groups));
    uint32_t *firsts =
        group_equal_items(runtime, &(struct grouping){copies->count, hash_copy, are_spelled_alike,
                                                      &(struct spellings){copies, runtime->seed}});
    TRY(memory_status(firsts));
    for (uint32_t i = 0; i < copies->count; i++) {
        struct group *group = &groups[firsts[i]];
        bool is_file = copy_is_file(&copies->items[i]);
        group->kept = firsts[i] == i || (is_file && group->files == 0) ? i : group->kept;
        group->files += is_file;
    }
    covtab_status status = COVTAB_OK;
    for (uint32_t i = 0; status == COVTAB_OK && i < copies->count; i++) {
        struct group group = groups[firsts[i]];
        if (group.kept != i)
            status = join_spellings(resolver, &copies->items[i], &copies->items[group.kept],
                                    group.files);
    }
    memory_release(runtime->allocator, firsts);
    return status;
}
