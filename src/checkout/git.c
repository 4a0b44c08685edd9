#include "checkout/git.h"

#include "checkout/state.h"
#include "platform/child.h"

int git_collect(const struct checkout *checkout, const char *const *arguments,
                struct buffer *printed)
{
    /* A partial clone fetches what it lacks, through any program that its settings name. Only the
     * environment can overrule those. Inside a hook, it names another repository's files. */
    const char *const start[] = {"env",
                                 "-uGIT_DIR",
                                 "-uGIT_WORK_TREE",
                                 "-uGIT_INDEX_FILE",
                                 "GIT_ALLOW_PROTOCOL=",
                                 "GIT_OPTIONAL_LOCKS=0",
                                 "git",
                                 "-C",
                                 checkout->top.bytes,
                                 "-c",
                                 "core.fsmonitor=",
                                 "-c",
                                 "core.hooksPath=/dev/null"};
    size_t count = 1;
    while (arguments[count - 1])
        count++;
    const covtab_allocator *allocator = checkout->runtime->allocator;
    const char **all = memory_allocate(allocator, COUNT_OF(start) + count, sizeof *all);
    if (!all)
        return ENOMEM;
    memcpy((void *)all, (const void *)start, sizeof start);
    memcpy((void *)(all + COUNT_OF(start)), (const void *)arguments, count * sizeof *all);
    int error = child_collect(all, printed);
    memory_release(allocator, (void *)all);
    return error;
}
