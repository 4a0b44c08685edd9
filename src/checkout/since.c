/* Only git's plumbing is used, which ignores most of a user's settings. */
#include "checkout/since.h"

#include "checkout/state.h"

struct since {
    struct checkout *checkout;
    const char *revision;
    struct git differ, lister;
    struct buffer answer, untracked, text;
    bool has_listed; /* the untracked files */
    struct arena arena;
    ARRAY(const char *) command;
    size_t common_words; /* with which every diff starts */
};

static covtab_status ask(struct since *since, const char *const *words, bool *has_succeeded)
{
    struct git git;
    git_start(&git, since->checkout, words);
    return git_finish(&git, &since->answer, has_succeeded);
}

/* Moves `since->text` to a C string that lasts. */
static covtab_status keep_text(struct since *since, const char **kept)
{
    struct slice text = slice_trim(buffer_slice(&since->text));
    TRY(memory_status(!since->text.failed && arena_keep(&since->arena, &text)));
    since->text.length = 0;
    *kept = text.bytes;
    return COVTAB_OK;
}

static covtab_status refuse(const struct since *since, const char *problem, const char *remedy)
{
    runtime_say(since->checkout->runtime, COVTAB_ERROR, "--since '%.*s': %s; %s",
                EXCERPT_ARGS(slice_from(since->revision)), problem, remedy);
    return COVTAB_ERROR_INPUT;
}

/* ---- Why there is no merge base ---- */

static bool is_object_name(struct slice revision)
{
    size_t digits = 0;
    while (digits < revision.length && slice_has(SLICE("0123456789abcdef"), revision.bytes[digits]))
        digits++;
    return digits == revision.length && digits >= 7;
}

/* A clone of one branch fetches another only if it is told where to keep it. */
static covtab_status find_refspec(struct since *since, const char **refspec)
{
    struct slice name = slice_cut(slice_cut(slice_from(since->revision), '~').before, '^').before;
    struct cut cut = slice_cut(name, '/');
    const char *remote;
    buffer_append(&since->text, cut.before);
    TRY(keep_text(since, &remote));
    bool is_remote;
    TRY(ask(since, GIT_WORDS("remote", "get-url", "--", remote), &is_remote));
    if (is_remote && cut.found)
        buffer_print(&since->text, "%s +%.*s:refs/remotes/%.*s", remote, EXCERPT_ARGS(cut.after),
                     EXCERPT_ARGS(name));
    else if (!is_object_name(name) && !slice_equal(name, SLICE("HEAD")))
        buffer_print(&since->text, "origin %.*s:%.*s", EXCERPT_ARGS(name), EXCERPT_ARGS(name));
    return keep_text(since, refspec);
}

static covtab_status refuse_history(struct since *since)
{
    const char *peeled, *refspec = "", *remedy;
    bool is_known, is_repository;
    buffer_print(&since->text, "%s^{commit}", since->revision);
    TRY(keep_text(since, &peeled));
    TRY(ask(since, GIT_WORDS("rev-parse", "--verify", "--quiet", peeled), &is_known));
    TRY(ask(since, GIT_WORDS("rev-parse", "--is-shallow-repository"), &is_repository));
    if (!is_repository)
        return refuse(since, "git finds no repository here, or is not installed",
                      "run covtab in the checkout, check that git status works there, or give "
                      "a diff with --patch");
    bool is_shallow = slice_starts_with(buffer_slice(&since->answer), SLICE("true"));
    if (is_known && !is_shallow)
        return refuse(since, "it has no history in common with HEAD",
                      "name the branch that this change started from");
    if (!is_known)
        TRY(find_refspec(since, &refspec));
    buffer_print(&since->text, "%srun: git fetch %s%s", is_shallow ? "" : "check its name, or ",
                 is_shallow ? "--unshallow " : "", refspec);
    TRY(keep_text(since, &remedy));
    return refuse(since,
                  !is_shallow ? "git knows no such revision"
                  : is_known  ? "this clone is shallow, and lacks the merge base"
                              : "this clone is shallow, and lacks that revision",
                  remedy);
}

/* ---- The diff ---- */

static covtab_status add_words(struct since *since, const char *const *words)
{
    for (; *words; words++)
        TRY(memory_status(ARRAY_PUSH(since->arena.allocator, since->command, *words)));
    return COVTAB_OK;
}

/* git would pipe changed files through the programs that these settings name, and has no option
 * against that. So each setting is overruled with an empty value. */
static covtab_status turn_off_filters(struct since *since, struct slice names)
{
    for (struct cut cut; (cut = slice_cut(names, '\0')).found; names = cut.after) {
        const char *setting;
        if (slice_has(cut.before, '='))
            return refuse(since, "git has a filter with '=' in its name, which would be run",
                          "rename it, or give a diff with --patch");
        buffer_print(&since->text, "%.*s=", SLICE_ARGS(cut.before));
        TRY(keep_text(since, &setting));
        TRY(add_words(since, GIT_WORDS("-c", setting)));
    }
    return COVTAB_OK;
}

static covtab_status start_diff(struct since *since, const char *const *last_words)
{
    since->command.count = since->common_words;
    TRY(add_words(since, last_words));
    TRY(memory_status(ARRAY_PUSH(since->arena.allocator, since->command, NULL)));
    git_start(&since->differ, since->checkout, since->command.items);
    return COVTAB_OK;
}

/* The diff is the slowest, but must wait for the names of the filters. */
static covtab_status start(struct since *since)
{
    if (since->revision[0] == '-' || since->revision[0] == '\0' || strstr(since->revision, ".."))
        return refuse(since, "that is no revision", "name one branch, tag or commit, such as main");
    bool has_filters;
    git_start(&since->differ, since->checkout,
              GIT_WORDS("config", "-z", "--name-only", "--get-regexp", "^filter\\."));
    git_start(&since->lister, since->checkout,
              GIT_WORDS("ls-files", "-z", "--others", "--exclude-standard"));
    TRY(git_finish(&since->differ, &since->answer, &has_filters));
    TRY(turn_off_filters(since, buffer_slice(&since->answer)));
    TRY(add_words(since, GIT_WORDS("diff-index", "--patch", "--unified=0", "--relative",
                                   "--diff-filter=d", "--find-renames", "-l1000",
                                   "--diff-algorithm=myers", "--indent-heuristic", "--no-ext-diff",
                                   "--no-textconv", "--no-color", "--ignore-submodules=all")));
    since->common_words = since->command.count;
    return start_diff(since, GIT_WORDS("--merge-base", since->revision, "--"));
}

covtab_status since_open(struct since **since, struct checkout *checkout, const char *revision)
{
    const struct buffer empty = {.allocator = checkout->runtime->allocator};
    *since = memory_allocate(empty.allocator, 1, sizeof **since);
    TRY(memory_status(*since));
    **since = (struct since){checkout,           revision,      .answer = empty,
                             .untracked = empty, .text = empty, .arena.allocator = empty.allocator};
    return start(*since);
}

void since_close(struct since *since)
{
    if (!since)
        return;
    const covtab_allocator *allocator = since->arena.allocator;
    git_abandon(&since->differ);
    git_abandon(&since->lister);
    buffer_release(&since->answer);
    buffer_release(&since->untracked);
    buffer_release(&since->text);
    arena_release(&since->arena);
    memory_release(allocator, (void *)since->command.items);
    memory_release(allocator, since);
}

/* The slow way, which also works before git 2.30 and where there are several merge bases. */
static covtab_status diff_in_two_steps(struct since *since, bool as_text)
{
    bool has_succeeded;
    const char *base;
    TRY(ask(since, GIT_WORDS("merge-base", since->revision, "HEAD"), &has_succeeded));
    if (!has_succeeded)
        return refuse_history(since);
    buffer_append(&since->text, buffer_slice(&since->answer));
    TRY(keep_text(since, &base));
    TRY(start_diff(since, as_text ? GIT_WORDS("--text", base, "--") : GIT_WORDS(base, "--")));
    TRY(git_finish(&since->differ, &since->answer, &has_succeeded));
    return has_succeeded
               ? COVTAB_OK
               : refuse(since, "git cannot compare the work tree with the merge base",
                        "check that git diff can; in a partial clone that also fetches the old "
                        "files, which covtab never does");
}

static covtab_status fill_patch(struct since *since, struct patch *patch)
{
    bool is_tracked;
    TRY(patch_parse(patch, buffer_slice(&since->answer), "git diff"));
    TRY(checkout_is_tracked(since->checkout, &is_tracked));
    struct slice list = buffer_slice(&since->untracked);
    if (!since->has_listed || (!is_tracked && list.length == 0))
        return refuse(since, "git lists no file in this folder, and so would see no change",
                      "name the top of the checkout with --source-root");
    for (struct cut cut; (cut = slice_cut(list, '\0')).found; list = cut.after) {
        struct patched_file file = {cut.before, cut.before.length, .extent = FILE_UNTRACKED};
        if (!slice_ends_with(file.path, SLICE("/"))) /* that is another checkout */
            TRY(memory_status(arena_keep(patch->arena, &file.path) &&
                              ARRAY_PUSH(patch->runtime->allocator, patch->files, file)));
    }
    return COVTAB_OK;
}

covtab_status since_read(struct since *since, struct patch *patch)
{
    bool has_diff;
    TRY(git_finish(&since->differ, &since->answer, &has_diff));
    TRY(git_finish(&since->lister, &since->untracked, &since->has_listed));
    if (!has_diff)
        TRY(diff_in_two_steps(since, false));
    return fill_patch(since, patch);
}

covtab_status since_read_as_text(struct since *since, struct patch *patch)
{
    TRY(diff_in_two_steps(since, true));
    return fill_patch(since, patch);
}
