#include "checkout/git.h"

#include "checkout/state.h"

void git_start(struct git *git, const struct checkout *checkout, const char *const *words)
{
    /* Inside a hook, the first three name another repository's files. A partial clone fetches what
     * it lacks through any program that its settings name, and only the environment overrules
     * those. */
    static const char *const settings[] = {
        "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_ALLOW_PROTOCOL=", "GIT_OPTIONAL_LOCKS=0",
        NULL};
    const char *const start[] = {"git",
                                 "-C",
                                 checkout->top.bytes,
                                 "-c",
                                 "core.fsmonitor=",
                                 "-c",
                                 "core.hooksPath=/dev/null"};
    size_t count = 1;
    while (words[count - 1])
        count++;
    const covtab_allocator *allocator = checkout->runtime->allocator;
    const char **all = memory_allocate(allocator, COUNT_OF(start) + count, sizeof *all);
    *git = (struct git){.error = ENOMEM};
    if (!all)
        return;
    memcpy((void *)all, (const void *)start, sizeof start);
    memcpy((void *)(all + COUNT_OF(start)), (const void *)words, count * sizeof *all);
    git->error = child_launch(&git->child, all, settings, allocator);
    memory_release(allocator, (void *)all);
}

covtab_status git_finish(struct git *git, struct buffer *answer, bool *has_succeeded)
{
    answer->length = 0;
    int error = git->error ? git->error : child_collect(&git->child, answer);
    *has_succeeded = error == 0;
    return memory_status(error != ENOMEM);
}

void git_abandon(struct git *git)
{
    child_finish(&git->child);
}
