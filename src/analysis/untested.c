#include "analysis/untested.h"

#include "base/glob.h"
#include "base/path.h"

/* ---- Which files count ---- */

static bool is_header(struct slice path)
{
    static const char *const endings[] = {".h", ".hh", ".hpp", ".hxx", ".d.ts"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (slice_ends_with(path, slice_from(endings[i])))
            return true;
    }
    return false;
}

static bool is_test(struct slice path)
{
    for (size_t length; path.length > 0; path = slice_skip(path, length + 1)) {
        length = 0;
        while (length < path.length && is_letter(path.bytes[length]))
            length++;
        struct slice word = slice_head(path, length);
        if (slice_equal_caseless(word, SLICE("test")) ||
            slice_equal_caseless(word, SLICE("tests")) || slice_equal_caseless(word, SLICE("spec")))
            return true;
    }
    return false;
}

/* Like --include, a glob sees a path from the top, and as the inputs would write it. */
static bool matches(const struct neighbours *neighbours, const char *glob, struct slice path)
{
    struct slice pattern = slice_from(glob);
    struct buffer *written = &neighbours->lineup->path;
    slice_take(&pattern, SLICE("./"));
    if (glob_match(pattern, path))
        return true;
    neighbours_spell_written(neighbours, path, written);
    return neighbours->lineup->is_placed && glob_match(pattern, buffer_slice(written));
}

static bool any_matches(const struct neighbours *neighbours, covtab_strings globs,
                        struct slice path)
{
    for (size_t i = 0; i < globs.count; i++) {
        if (matches(neighbours, globs.items[i], path))
            return true;
    }
    return false;
}

bool may_be_code(const struct neighbours *neighbours, covtab_strings globs, struct slice path)
{
    return neighbours_have_extension(neighbours, path) || any_matches(neighbours, globs, path);
}

covtab_status list_untested(const struct neighbours *neighbours, covtab_strings globs,
                            struct pairing **pairings, size_t *count)
{
    const struct runtime *runtime = neighbours->lineup->runtime;
    ARRAY(struct pairing) found = {0};
    const struct slice *files;
    size_t file_count;
    TRY(checkout_files(neighbours->lineup->model->checkout, &files, &file_count));
    for (size_t i = 0; i < file_count; i++) {
        struct pairing pairing = {
            {.path = files[i], .extent = FILE_UNTRACKED}, files[i], .is_located = true};
        if (any_matches(neighbours, globs, files[i]))
            TRY(memory_status(ARRAY_PUSH(runtime->allocator, found, pairing)));
    }
    for (size_t i = 0, at; i < globs.count; i++) {
        at = 0;
        while (at < found.count && !matches(neighbours, globs.items[i], found.items[at].path))
            at++;
        if (at == found.count)
            runtime_say(runtime, COVTAB_WARNING,
                        "--untested '%s' matches no file of the checkout; a pattern must match a "
                        "whole path from its top, and git must track the file",
                        globs.items[i]);
    }
    *pairings = found.items;
    *count = found.count;
    return COVTAB_OK;
}

/* A name without an extension is seldom code, but one that `diff -r` only names may be a folder. */
static bool is_code(const struct neighbours *neighbours, const struct pairing *pairing)
{
    return !is_test(pairing->path) && (path_extension(pairing->path).length > 0
                                           ? neighbours_have_extension(neighbours, pairing->path)
                                           : pairing->file.extent == FILE_ONLY_NAMED);
}

/* ---- Their sources ---- */

/* Two sources that are shown alike would be added up, so a path that is taken is given in full. */
static covtab_status add_source(const struct neighbours *neighbours, struct dictionary *shown,
                                struct pairing *pairing)
{
    struct model *model = neighbours->lineup->model;
    struct buffer *spelling = &neighbours->lineup->path;
    neighbours_spell_written(neighbours, pairing->path, spelling);
    struct source *source = pairing->source = model_add_source(model, buffer_slice(spelling));
    TRY(memory_status(source));

    neighbours_spell_shown(neighbours, pairing->path, spelling);
    if (dictionary_find(shown, buffer_slice(spelling)))
        path_join(spelling, checkout_top(model->checkout), pairing->path);
    source->path = buffer_slice(spelling);
    TRY(memory_status(arena_keep(&model->arena, &source->path) &&
                      dictionary_add(shown, source->path)));

    path_join(spelling, SLICE(""), pairing->path);
    pairing->path = buffer_slice(spelling);
    TRY(memory_status(!spelling->failed && arena_keep(&model->arena, &pairing->path)));
    source->from_top = pairing->path;
    source->in_checkout = pairing->is_located;
    source->traits = TRAIT_GUESSED;
    return COVTAB_OK;
}

covtab_status add_untested(const struct neighbours *neighbours, covtab_strings globs,
                           struct pairing *pairings, size_t count, struct untested *untested)
{
    const struct lineup *lineup = neighbours->lineup;
    struct dictionary shown = dictionary_start(lineup->runtime);
    for (size_t i = 0; i < lineup->by_ending.count; i++) {
        if (lineup->by_ending.items[i]->home)
            TRY(memory_status(dictionary_add(&shown, lineup->by_ending.items[i]->path)));
    }
    untested->files = arena_allocate(&lineup->model->arena, count * sizeof *untested->files);
    TRY(memory_status(untested->files));
    for (size_t i = 0; i < count; i++) {
        struct pairing *pairing = &pairings[i];
        struct untested_file file = {
            .path = pairing->path, .worded = pairing->file.worded, .extent = pairing->file.extent};
        if (!pairing->source) {
            bool is_named = any_matches(neighbours, globs, pairing->path);
            if (!is_named && !is_code(neighbours, pairing))
                continue;
            file.lookalike = lineup_find_lookalike(lineup, pairing->path);
            file.is_doubtful = !is_named && is_header(pairing->path);
            if (file.is_doubtful && !file.lookalike)
                continue;
            TRY(add_source(neighbours, &shown, pairing));
        } else if (!pairing->source->home ||
                   (file.extent != FILE_BINARY && file.extent != FILE_ONLY_NAMED)) {
            continue;
        }
        file.source = pairing->source;
        untested->files[untested->count++] = file;
    }
    return buffer_status(&lineup->path);
}
