#include "analysis/untested_lines.h"

static covtab_status refuse(const struct model *model, const struct untested_file *file,
                            const char *problem)
{
    runtime_say(model->runtime, COVTAB_ERROR, "cannot count the lines of %.*s: %s, or --exclude it",
                EXCERPT_ARGS(file->source->from_top), problem);
    return COVTAB_ERROR_INPUT;
}

/* One that is in the change under its own name is another file. */
static bool has_lookalike(const struct untested_file *file)
{
    return file->lookalike && !file->lookalike->excluded && file->lookalike->change.count == 0;
}

static void tell_of_lookalike(const struct model *model, const struct untested_file *file)
{
    runtime_say(model->runtime, file->is_doubtful ? COVTAB_ERROR : COVTAB_WARNING,
                "no input has %.*s, but one has %.*s; if they are one file, run covtab in the "
                "checkout, or make the paths equal with --substitute%s",
                EXCERPT_ARGS(file->source->from_top), EXCERPT_ARGS(file->lookalike->from_top),
                file->is_doubtful ? "; if not, --exclude either" : "");
}

static covtab_status miss_lines(const struct model *model, struct coverage *coverage,
                                struct line_ranges ranges)
{
    struct counters *lines = &coverage->counters[LINE_COUNTERS];
    for (size_t i = 0; i < ranges.count; i++) {
        for (uint32_t line = ranges.items[i].first; line <= ranges.items[i].last; line++)
            TRY(memory_status(
                ARRAY_PUSH(model->runtime->allocator, *lines, line_counter(line, 0))));
    }
    lines->settled = lines->count;
    coverage->had_records[COVTAB_LINES] = true;
    return COVTAB_OK;
}

/* `read` is room for the lines of a file on disk. */
static covtab_status count_file(const struct model *model, const struct untested_file *file,
                                struct line_ranges *read)
{
    struct source *source = file->source;
    if (file->extent == FILE_BINARY)
        return refuse(model, file,
                      "the patch calls it binary; write the patch with git diff --text");
    if (file->extent == FILE_ONLY_NAMED)
        return refuse(model, file, "the patch only names it; write the patch with diff -ruN");
    if (file->is_doubtful && has_lookalike(file)) {
        tell_of_lookalike(model, file);
        return COVTAB_ERROR_INPUT;
    }
    enum text_state state = TEXT_READ;
    bool is_on_disk = file->extent != LINES_LISTED;
    if (is_on_disk)
        TRY(checkout_worded_lines(model->checkout, file->path, read, &state));
    if (state == TEXT_ABSENT && file->extent == FILE_COPIED)
        return refuse(model, file, "the patch only copies it; write the patch with --no-renames");
    if (state == TEXT_TOO_LARGE || state == TEXT_UNREADABLE)
        return refuse(model, file,
                      "it may not be read, is UTF-16 or is larger than 64 MiB; mend that");
    struct line_ranges worded = is_on_disk ? *read : file->worded;
    source->excluded = worded.count == 0 || file->is_doubtful;
    source->untouched = source->excluded && model->is_limited_to_change;
    return source->excluded ? COVTAB_OK : miss_lines(model, source->coverage[CURRENT], worded);
}

static void tell_of_files(const struct model *model, const struct untested *untested)
{
    enum { MOST_NAMED = 10, LONGEST_LIST = 500 };
    char room[MESSAGE_SIZE];
    struct buffer names = {.bytes = room, .capacity = sizeof room};
    const struct untested_file *with_lookalike = NULL;
    size_t count = 0, named = 0;
    for (size_t i = 0; i < untested->count; i++) {
        const struct untested_file *file = &untested->files[i];
        if (file->source->excluded)
            continue;
        if (!with_lookalike && has_lookalike(file))
            with_lookalike = file;
        if (count++ < MOST_NAMED && names.length < LONGEST_LIST)
            buffer_print(&names, "%s%.*s", named++ ? ", " : "",
                         EXCERPT_ARGS(file->source->from_top));
    }
    if (count > named)
        buffer_print(&names, " and %zu more", count - named);
    if (count > 0)
        runtime_say(model->runtime, COVTAB_NOTE,
                    "no test loaded %.*s, so %s lines count as missed; --exclude leaves a file out",
                    SLICE_ARGS(buffer_slice(&names)), count == 1 ? "its" : "their");
    if (with_lookalike)
        tell_of_lookalike(model, with_lookalike);
}

covtab_status count_untested(struct model *model, const struct untested *untested)
{
    struct line_ranges read = {0};
    covtab_status status = COVTAB_OK;
    for (size_t i = 0; status == COVTAB_OK && i < untested->count; i++) {
        if (!untested->files[i].source->excluded)
            status = count_file(model, &untested->files[i], &read);
    }
    memory_release(model->runtime->allocator, read.items);
    if (status == COVTAB_OK)
        tell_of_files(model, untested);
    return status;
}
