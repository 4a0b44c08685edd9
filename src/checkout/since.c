/* --since: the patch from git. Only its plumbing is used, which ignores most of a user's settings.
 */
#include "checkout/git.h"
#include "checkout/patch.h"
#include "platform/child.h"

/* One run of git. */
struct question {
    const char *const *words;
    struct buffer answer;
    bool has_succeeded;
};

struct inquiry {
    struct patch *patch;
    struct checkout *checkout;
    const char *revision;
    struct question questions[2];
    struct buffer text;
    ARRAY(const char *) command;
};

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static covtab_status run_git(void *context, size_t index, unsigned worker)
{
    (void)worker;
    struct inquiry *inquiry = context;
    struct question *question = &inquiry->questions[index];
    question->answer.length = 0;
    int error = git_collect(inquiry->checkout, question->words, &question->answer);
    question->has_succeeded = error == 0;
    return memory_status(error != ENOMEM);
}

/* git takes most of a gate's time, so two run at once. `second` may be NULL. */
static covtab_status ask(struct inquiry *inquiry, const char *const *first,
                         const char *const *second)
{
    inquiry->questions[0].words = first;
    inquiry->questions[1].words = second;
    return runtime_run(inquiry->patch->runtime,
                       (struct job){.count = second ? 2 : 1, .run = run_git, .context = inquiry});
}

/* Moves `inquiry->text` to a C string that lasts. */
static covtab_status keep_text(struct inquiry *inquiry, const char **kept)
{
    struct slice text = slice_trim(buffer_slice(&inquiry->text));
    TRY(memory_status(!inquiry->text.failed && arena_keep(inquiry->patch->arena, &text)));
    inquiry->text.length = 0;
    *kept = text.bytes;
    return COVTAB_OK;
}

static covtab_status refuse(const struct inquiry *inquiry, const char *problem, const char *remedy)
{
    runtime_say(inquiry->patch->runtime, COVTAB_ERROR, "--since '%.*s': %s; %s",
                EXCERPT_ARGS(slice_from(inquiry->revision)), problem, remedy);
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
static covtab_status find_refspec(struct inquiry *inquiry, const char **refspec)
{
    struct slice name = slice_cut(slice_cut(slice_from(inquiry->revision), '~').before, '^').before;
    struct cut cut = slice_cut(name, '/');
    const char *remote;
    buffer_append(&inquiry->text, cut.before);
    TRY(keep_text(inquiry, &remote));
    TRY(ask(inquiry, WORDS("remote", "get-url", "--", remote), NULL));
    if (inquiry->questions[0].has_succeeded && cut.found)
        buffer_print(&inquiry->text, "%s +%.*s:refs/remotes/%.*s", remote, EXCERPT_ARGS(cut.after),
                     EXCERPT_ARGS(name));
    else if (!is_object_name(name) && !slice_equal(name, SLICE("HEAD")))
        buffer_print(&inquiry->text, "origin %.*s:%.*s", EXCERPT_ARGS(name), EXCERPT_ARGS(name));
    return keep_text(inquiry, refspec);
}

static covtab_status refuse_history(struct inquiry *inquiry)
{
    const struct question *shallow = &inquiry->questions[0], *commit = &inquiry->questions[1];
    const char *peeled, *refspec = "", *remedy;
    buffer_print(&inquiry->text, "%s^{commit}", inquiry->revision);
    TRY(keep_text(inquiry, &peeled));
    TRY(ask(inquiry, WORDS("rev-parse", "--is-shallow-repository"),
            WORDS("rev-parse", "--verify", "--quiet", peeled)));
    if (!shallow->has_succeeded)
        return refuse(inquiry, "git finds no repository here, or is not installed",
                      "run covtab in the checkout, check that git status works there, or give "
                      "a diff with --patch");
    bool is_shallow = slice_starts_with(buffer_slice(&shallow->answer), SLICE("true"));
    bool is_known = commit->has_succeeded;
    if (is_known && !is_shallow)
        return refuse(inquiry, "it has no history in common with HEAD",
                      "name the branch that this change started from");
    if (!is_known)
        TRY(find_refspec(inquiry, &refspec));
    buffer_print(&inquiry->text, "%srun: git fetch %s%s", is_shallow ? "" : "check its name, or ",
                 is_shallow ? "--unshallow " : "", refspec);
    TRY(keep_text(inquiry, &remedy));
    return refuse(inquiry,
                  !is_shallow ? "git knows no such revision"
                  : is_known  ? "this clone is shallow, and lacks the merge base"
                              : "this clone is shallow, and lacks that revision",
                  remedy);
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
static covtab_status turn_off_filters(struct inquiry *inquiry, struct slice names)
{
    for (struct cut cut; (cut = slice_cut(names, '\0')).found; names = cut.after) {
        const char *words[2] = {"-c"};
        if (slice_has(cut.before, '='))
            return refuse(inquiry, "git has a filter with '=' in its name, which would be run",
                          "rename it, or give a diff with --patch");
        buffer_print(&inquiry->text, "%.*s=", SLICE_ARGS(cut.before));
        TRY(keep_text(inquiry, &words[1]));
        TRY(add_words(inquiry, words, COUNT_OF(words)));
    }
    return COVTAB_OK;
}

static covtab_status write_diff_command(struct inquiry *inquiry, bool as_text)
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
    const struct question *base = &inquiry->questions[0], *filters = &inquiry->questions[1];
    const char *end[] = {"--text", NULL, "--", NULL};
    TRY(ask(inquiry, WORDS("merge-base", inquiry->revision, "HEAD"),
            WORDS("config", "-z", "--name-only", "--get-regexp", "^filter\\.")));
    if (!base->has_succeeded)
        return refuse_history(inquiry);
    buffer_append(&inquiry->text, buffer_slice(&base->answer));
    TRY(keep_text(inquiry, &end[1]));
    TRY(turn_off_filters(inquiry, buffer_slice(&filters->answer)));
    TRY(add_words(inquiry, diff, COUNT_OF(diff)));
    return add_words(inquiry, end + !as_text, COUNT_OF(end) - !as_text);
}

static covtab_status add_untracked_files(struct inquiry *inquiry, const struct question *question)
{
    struct patch *patch = inquiry->patch;
    bool is_tracked;
    TRY(checkout_is_tracked(inquiry->checkout, &is_tracked));
    struct slice list = buffer_slice(&question->answer);
    if (!question->has_succeeded || (!is_tracked && list.length == 0))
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
    const struct question *diff = &inquiry->questions[0], *untracked = &inquiry->questions[1];
    if (inquiry->revision[0] == '-' || inquiry->revision[0] == '\0')
        return refuse(inquiry, "that is no revision", "name a branch, a tag or a commit");
    TRY(write_diff_command(inquiry, as_text));
    TRY(ask(inquiry, inquiry->command.items,
            WORDS("ls-files", "-z", "--others", "--exclude-standard")));
    if (!diff->has_succeeded)
        return refuse(inquiry, "git cannot compare the work tree with the merge base",
                      "check that git diff can; in a partial clone that also fetches the old "
                      "files, which covtab never does");
    TRY(patch_parse(inquiry->patch, buffer_slice(&diff->answer), "git diff"));
    return add_untracked_files(inquiry, untracked);
}

covtab_status patch_since(struct patch *patch, struct checkout *checkout, const char *revision,
                          bool as_text)
{
    const struct buffer empty = {.allocator = patch->runtime->allocator};
    struct inquiry inquiry = {
        patch, checkout, revision, {{.answer = empty}, {.answer = empty}}, .text = empty};
    covtab_status status = inquire(&inquiry, as_text);
    buffer_release(&inquiry.questions[0].answer);
    buffer_release(&inquiry.questions[1].answer);
    buffer_release(&inquiry.text);
    memory_release(empty.allocator, (void *)inquiry.command.items);
    return status;
}
