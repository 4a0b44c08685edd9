#include "load/digest.h"

#include "base/hash.h"
#include "base/path.h"

uint64_t digest_file(const struct runtime *runtime, struct slice path)
{
    return hash_bytes(runtime->seed, path_name(path)) | 1;
}

bool digest_add_file(const struct runtime *runtime, struct digest *digest, uint64_t file)
{
    struct counter name = {.place = file};
    return counters_add(runtime->allocator, &digest->files, &(struct counters){&name, 1, 1, 1});
}

bool digest_add_section(const struct runtime *runtime, struct digest *digest, struct slice path,
                        const struct section *section)
{
    const struct counters *lines = &section->counters[LINE_COUNTERS];
    uint64_t file = digest_file(runtime, path);
    digest->has_sections = true;
    for (size_t i = 0; i < section->functions.count; i++)
        digest->calls += file * section->functions.items[i].hits;
    for (size_t i = 0; i < lines->count; i++) {
        uint64_t line = hash_with(file, lines->items[i].place) | 1;
        digest->lines += line * lines->items[i].count;
        digest->measured += line;
    }
    return lines->count + section->functions.count == 0 || digest_add_file(runtime, digest, file);
}

bool digest_add(const struct runtime *runtime, struct digest *digest, struct digest *more)
{
    digest->rows += more->rows;
    digest->paths += more->paths;
    digest->calls += more->calls;
    digest->lines += more->lines;
    digest->measured += more->measured;
    digest->has_sections |= more->has_sections;
    return counters_settle(runtime->allocator, &more->files) &&
           counters_add(runtime->allocator, &digest->files, &more->files);
}

bool digest_sum_files(const struct runtime *runtime, struct digest *digest, uint64_t *sum)
{
    if (!counters_settle(runtime->allocator, &digest->files))
        return false;
    *sum = 0;
    for (size_t i = 0; i < digest->files.count; i++)
        *sum += digest->files.items[i].place;
    return true;
}

void digest_release(const covtab_allocator *allocator, struct digest *digest)
{
    counters_release(allocator, &digest->files);
    *digest = (struct digest){0};
}
