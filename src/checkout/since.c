/* --since: the patch from git. Only its plumbing is used, which ignores most of a user's settings.
 */
#include "checkout/git.h"
#include "checkout/patch.h"
#include "platform/child.h"

struct inquiry {
    struct patch *patch;
    struct checkout *checkout;
    const char *revision;
    struct buffer answer;
    ARRAY(const char *) command;
};

#define ASK(inquiry, succeeded, ...) \
    ask(inquiry, (const char *const[]){__VA_ARGS__, NULL}, succeeded)

static covtab_status ask(struct inquiry *inquiry, const char *const *arguments, bool *succeeded)
{
    inquiry->answer.length = 0;
    int error = git_collect(inquiry->checkout, arguments, &inquiry->answer);
    *succeeded = error == 0;
    return memory_status(error != ENOMEM);
}

/* Gives a C string that lasts. */
static covtab_status keep(struct inquiry *inquiry, struct slice text, const char **kept)
{
    TRY(memory_status(!inquiry->answer.failed && arena_keep(inquiry->patch->arena, &text)));
    *kept = text.bytes;
    return COVTAB_OK;
}

static covtab_status keep_answer(struct inquiry *inquiry, const char **kept)
{
    return keep(inquiry, slice_trim(buffer_slice(&inquiry->answer)), kept);
}

static covtab_status refuse(const struct inquiry *inquiry, const char *problem, const char *remedy)
{
    runtime_say(inquiry->patch->runtime, COVTAB_ERROR, "--since '%.*s': %s; %s",
                EXCERPT_ARGS(slice_from(inquiry->revision)), problem, remedy);
    return COVTAB_ERROR_INPUT;
}

/* ---- The merge base ---- */

/* A clone of one branch fetches another only if it is told where to keep it. */
static covtab_status append_refspec(struct inquiry *inquiry)
{
    struct slice revision = slice_from(inquiry->revision);
    revision = slice_cut(slice_cut(revision, '~').before, '^').before;
    struct cut cut = slice_cut(revision, '/');
    const char *remote;
    bool is_remote;
    TRY(keep(inquiry, cut.before, &remote));
    TRY(ASK(inquiry, &is_remote, "remote", "get-url", remote));
    inquiry->answer.length = 0;
    if (is_remote && cut.found)
        buffer_print(&inquiry->answer, " %s +%.*s:refs/remotes/%.*s", remote,
                     EXCERPT_ARGS(cut.after), EXCERPT_ARGS(revision));
    else if (!slice_equal(revision, SLICE("HEAD")))
        buffer_print(&inquiry->answer, " origin %.*s:%.*s", EXCERPT_ARGS(revision),
                     EXCERPT_ARGS(revision));
    return COVTAB_OK;
}

static bool is_object_name(struct slice revision)
{
    size_t digits = 0;
    while (digits < revision.length && slice_has(SLICE("0123456789abcdef"), revision.bytes[digits]))
        digits++;
    return digits == revision.length && digits >= 7;
}

static covtab_status refuse_history(struct inquiry *inquiry, bool is_known)
{
    bool is_repository;
    TRY(ASK(inquiry, &is_repository, "rev-parse", "--is-shallow-repository"));
    if (!is_repository)
        return refuse(inquiry, "git finds no repository here, or is not installed",
                      "run covtab in the checkout, check that git status works there, or give "
                      "a diff with --patch");
    bool is_shallow = slice_starts_with(buffer_slice(&inquiry->answer), SLICE("true"));
    if (is_known && !is_shallow)
        return refuse(inquiry, "it has no history in common with HEAD",
                      "name the branch that this change started from");

    const char *refspec, *remedy;
    inquiry->answer.length = 0;
    if (!is_known && !is_object_name(slice_from(inquiry->revision)))
        TRY(append_refspec(inquiry));
    TRY(keep(inquiry, buffer_slice(&inquiry->answer), &refspec));
    inquiry->answer.length = 0;
    buffer_print(&inquiry->answer, "%srun: git fetch%s%s", is_shallow ? "" : "check its name, or ",
                 is_shallow ? " --unshallow" : "", refspec);
    TRY(keep_answer(inquiry, &remedy));
    return refuse(inquiry,
                  !is_shallow ? "git knows no such revision"
                  : is_known  ? "this clone is shallow, and lacks the merge base"
                              : "this clone is shallow, and lacks that revision",
                  remedy);
}

static covtab_status find_merge_base(struct inquiry *inquiry, const char **base)
{
    const char *commit;
    bool is_known, has_base = false;
    if (inquiry->revision[0] == '-' || inquiry->revision[0] == '\0')
        return refuse(inquiry, "that is no revision", "name a branch, a tag or a commit");
    buffer_print(&inquiry->answer, "%s^{commit}", inquiry->revision);
    TRY(keep(inquiry, buffer_slice(&inquiry->answer), &commit));
    TRY(ASK(inquiry, &is_known, "rev-parse", "--verify", "--quiet", commit));
    TRY(keep_answer(inquiry, &commit));
    if (is_known)
        TRY(ASK(inquiry, &has_base, "merge-base", commit, "HEAD"));
    return has_base ? keep_answer(inquiry, base) : refuse_history(inquiry, is_known);
}

/* ---- The diff ---- */

static covtab_status add_words(struct inquiry *inquiry, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        TRY(memory_status(
            ARRAY_PUSH(inquiry->patch->runtime->allocator, inquiry->command, words[i])));
    return COVTAB_OK;
}

/* git would pipe changed files through the programs that these settings name, and has no option
 * against that. So each setting is overruled with an empty value. */
static covtab_status turn_off_filters(struct inquiry *inquiry)
{
    bool has_any;
    TRY(ASK(inquiry, &has_any, "config", "-z", "--name-only", "--get-regexp", "^filter\\."));
    struct slice names = buffer_slice(&inquiry->answer);
    TRY(memory_status(arena_keep(inquiry->patch->arena, &names)));
    for (struct cut cut; (cut = slice_cut(names, '\0')).found; names = cut.after) {
        const char *words[2] = {"-c"};
        if (slice_has(cut.before, '='))
            return refuse(inquiry, "git has a filter with '=' in its name, which would be run",
                          "rename it, or give a diff with --patch");
        inquiry->answer.length = 0;
        buffer_print(&inquiry->answer, "%.*s=", SLICE_ARGS(cut.before));
        TRY(keep_answer(inquiry, &words[1]));
        TRY(add_words(inquiry, words, COUNT_OF(words)));
    }
    return COVTAB_OK;
}

static covtab_status read_diff(struct inquiry *inquiry, const char *base, bool as_text)
{
    static const char *const diff[] = {"diff-index",
                                       "--patch",
                                       "--unified=0",
                                       "--relative",
                                       "--find-renames",
                                       "-l1000",
                                       "--diff-algorithm=myers",
                                       "--indent-heuristic",
                                       "--no-ext-diff",
                                       "--no-textconv",
                                       "--no-color",
                                       "--ignore-submodules=all"};
    const char *const end[] = {"--text", base, "--", NULL};
    bool succeeded;
    TRY(turn_off_filters(inquiry));
    TRY(add_words(inquiry, diff, COUNT_OF(diff)));
    TRY(add_words(inquiry, end + !as_text, COUNT_OF(end) - !as_text));
    TRY(ask(inquiry, inquiry->command.items, &succeeded));
    if (!succeeded)
        return refuse(inquiry, "git cannot compare the work tree with the merge base",
                      "check that git diff can; in a partial clone that also fetches the old "
                      "files, which covtab never does");
    return patch_parse(inquiry->patch, buffer_slice(&inquiry->answer), "git diff");
}

static covtab_status add_untracked_files(struct inquiry *inquiry)
{
    struct patch *patch = inquiry->patch;
    bool succeeded, is_tracked;
    TRY(ASK(inquiry, &succeeded, "ls-files", "-z", "--others", "--exclude-standard"));
    TRY(checkout_is_tracked(inquiry->checkout, &is_tracked));
    struct slice list = buffer_slice(&inquiry->answer);
    if (!succeeded || (!is_tracked && list.length == 0))
        return refuse(inquiry, "git lists no file in this folder, and so would see no change",
                      "name the top of the checkout with --source-root");
    for (struct cut cut; (cut = slice_cut(list, '\0')).found; list = cut.after) {
        struct patched_file file = {cut.before, cut.before.length, .extent = FILE_UNTRACKED};
        if (!slice_ends_with(file.path, SLICE("/"))) /* that is another checkout */
            TRY(memory_status(arena_keep(patch->arena, &file.path) &&
                              ARRAY_PUSH(patch->runtime->allocator, patch->files, file)));
    }
    return COVTAB_OK;
}

static covtab_status inquire(struct inquiry *inquiry, bool as_text)
{
    const char *base = NULL;
    TRY(find_merge_base(inquiry, &base));
    TRY(read_diff(inquiry, base, as_text));
    return add_untracked_files(inquiry);
}

covtab_status patch_since(struct patch *patch, struct checkout *checkout, const char *revision,
                          bool as_text)
{
    const covtab_allocator *allocator = patch->runtime->allocator;
    struct inquiry inquiry = {patch, checkout, revision, .answer.allocator = allocator};
    covtab_status status = inquire(&inquiry, as_text);
    buffer_release(&inquiry.answer);
    memory_release(allocator, (void *)inquiry.command.items);
    return status;
}
