/* A unified diff:
 *
 *     patch = { text | file }
 *     file  = [ "diff --git" OLD NEW { trait } ] [ "---" OLD "+++" NEW hunk { hunk } ]
 *     hunk  = "@@ -" START [ "," COUNT ] " +" START [ "," COUNT ] " @@" { line }
 *
 * Only its counts say where a hunk ends, since code may look like a header. */
#include "checkout/patch.h"

#include "base/dictionary.h"
#include "base/path.h"
#include "checkout/patch_names.h"

struct parser {
    struct patch *patch;
    const char *name;
    struct slice line, rest;
    uint64_t number;
    char line_end;
    bool has_ended, has_file, is_by_git;

    struct line_ranges added, worded; /* of the file at hand */
    struct buffer path;
    struct dictionary changed; /* the files so far, by their names on the new side */
    struct prefixes prefixes;
};

/* The names are as the patch writes them. */
struct header {
    struct slice old, new;
    struct slice git_names, moved_from, moved_to;
    enum extent extent;
    bool is_deleted, is_no_file; /* the latter is a link or a submodule */
    bool is_edited, needs_body;
};

void patch_release(struct patch *patch)
{
    memory_release(patch->runtime->allocator, patch->files.items);
    *patch = (struct patch){.runtime = patch->runtime, .arena = patch->arena};
}

/* White space at a line's end means nothing here, and editors add or remove it. */
static void advance(struct parser *parser)
{
    struct cut cut = slice_cut(parser->rest, parser->line_end);
    parser->has_ended = parser->rest.length == 0;
    parser->number += !parser->has_ended;
    parser->line = cut.before;
    parser->rest = cut.after;
    while (parser->line.length > 0 && is_space(parser->line.bytes[parser->line.length - 1]))
        parser->line.length--;
}

static covtab_status refuse(const struct parser *parser, const char *problem)
{
    runtime_tell(parser->patch->runtime,
                 (covtab_diagnostic){COVTAB_ERROR, parser->name, parser->number, problem});
    return COVTAB_ERROR_INPUT;
}

static covtab_status refuse_damage(const struct parser *parser)
{
    return refuse(parser, parser->rest.length == 0
                              ? "the patch is cut short, or its end is damaged; write it again"
                              : "the patch is damaged: this line does not fit the header above "
                                "it; write it again with git diff --no-color or diff -u");
}

/* ---- Hunks ---- */

struct span {
    uint64_t start, count;
};

static bool take_number(struct slice *text, uint64_t *number)
{
    size_t digits = 0;
    for (*number = 0; digits < smaller(text->length, 10) && is_digit(text->bytes[digits]); digits++)
        *number = *number * 10 + (uint64_t)(text->bytes[digits] - '0');
    *text = slice_skip(*text, digits);
    return digits > 0;
}

/* START [ "," COUNT ]    A span of no lines names the line before it. */
static bool take_span(struct slice *text, struct span *span)
{
    span->count = 1;
    if (!take_number(text, &span->start) ||
        (slice_take(text, SLICE(",")) && !take_number(text, &span->count)))
        return false;
    span->start += span->count == 0;
    return span->start + span->count <= LARGEST_LINE;
}

static covtab_status add_line(struct parser *parser, struct patched_file *file, uint32_t number)
{
    const covtab_allocator *allocator = parser->patch->runtime->allocator;
    struct slice text = slice_trim(slice_skip(parser->line, 1));
    struct line_range line = {number, number};
    if (text.length > file->sample.length) {
        file->sample = text;
        file->sample_line = number;
    }
    return memory_status(
        line_ranges_add(allocator, &parser->added, line) &&
        (!line_is_worded(text) || line_ranges_add(allocator, &parser->worded, line)));
}

/* `*first_free` is the first line of the new file that no earlier hunk has. */
static covtab_status read_hunk(struct parser *parser, struct patched_file *file,
                               uint64_t *first_free)
{
    struct slice text = parser->line;
    struct span old, new;
    if (!slice_take(&text, SLICE("@@ -")) || !take_span(&text, &old) ||
        !slice_take(&text, SLICE(" +")) || !take_span(&text, &new) ||
        !slice_take(&text, SLICE(" @@")) || new.start < *first_free)
        return refuse_damage(parser);
    *first_free = new.start + new.count;
    for (advance(parser); old.count + new.count > 0; advance(parser)) {
        int mark = parser->line.length > 0 ? parser->line.bytes[0] : ' ';
        bool is_old = mark == ' ' || mark == '-', is_new = mark == ' ' || mark == '+';
        if (parser->has_ended || old.count < is_old || new.count < is_new ||
            !(is_old || is_new || mark == '\\'))
            return refuse_damage(parser);
        if (mark == '+')
            TRY(add_line(parser, file, (uint32_t)(*first_free - new.count)));
        old.count -= is_old;
        new.count -= is_new;
    }
    while (slice_starts_with(parser->line, SLICE("\\")))
        advance(parser); /* \ No newline at end of file */
    return COVTAB_OK;
}

static covtab_status read_hunks(struct parser *parser, struct patched_file *file)
{
    uint64_t first_free = 1;
    do {
        TRY(read_hunk(parser, file, &first_free));
    } while (slice_starts_with(parser->line, SLICE("@")));
    /* Then the counts were too low, and lines would be lost. */
    return slice_starts_with(parser->line, SLICE("+")) ? refuse_damage(parser) : COVTAB_OK;
}

/* ---- Files ---- */

static covtab_status decode(struct parser *parser, struct slice name, struct slice *path)
{
    patch_name_decode(&parser->path, name);
    *path = buffer_slice(&parser->path);
    return memory_status(!parser->path.failed && arena_keep(parser->patch->arena, path));
}

static bool keep_ranges(struct arena *arena, struct line_ranges ranges, struct line_ranges *kept)
{
    if (ranges.count == 0)
        return true;
    *kept = (struct line_ranges){arena_allocate(arena, ranges.count * sizeof *ranges.items),
                                 ranges.count, ranges.count};
    return kept->items && memcpy(kept->items, ranges.items, ranges.count * sizeof *ranges.items);
}

/* A later commit moves the lines of an earlier one. A file may be replaced after it was removed. */
static covtab_status refuse_repeats(struct parser *parser, const struct header *header,
                                    struct slice path)
{
    struct slice before = path;
    if (header->moved_from.length > 0)
        TRY(decode(parser, header->moved_from, &before));
    if (dictionary_find(&parser->changed, path) || dictionary_find(&parser->changed, before))
        return refuse(parser, "the patch changes a file a second time, as a series of commits "
                              "does; give one diff of them all, such as git diff BASE...HEAD");
    return memory_status(header->is_deleted || dictionary_add(&parser->changed, path));
}

static covtab_status name_file(struct parser *parser, const struct header *header,
                               struct patched_file *file)
{
    struct cut names = {header->old, header->new, true};
    struct slice old;
    patch_name_pair(header->git_names, &names);
    TRY(decode(parser, header->moved_to.length > 0 ? header->moved_to : names.after, &file->path));
    TRY(decode(parser, header->moved_to.length > 0 ? header->moved_to : names.before, &old));
    patch_name_compare(file, old, header->git_names.length > 0, &parser->prefixes);
    return COVTAB_OK;
}

/* "---" OLD "+++" NEW */
static bool take_names(struct parser *parser, struct header *header)
{
    if (!slice_starts_with(parser->line, SLICE("--- ")) ||
        !slice_starts_with(parser->rest, SLICE("+++ ")))
        return false;
    header->old = patch_name_field(slice_skip(parser->line, 4));
    advance(parser);
    header->new = patch_name_field(slice_skip(parser->line, 4));
    if (slice_equal(header->new, SLICE("-"))) /* diff read it from a pipe */
        header->new = header->old;
    header->is_deleted |= slice_equal(header->new, SLICE("/dev/null"));
    advance(parser);
    return true;
}

static covtab_status read_body(struct parser *parser, const struct header *header)
{
    struct patch *patch = parser->patch;
    struct patched_file file = {.extent = header->extent};
    parser->has_file = true;
    parser->added.count = parser->worded.count = 0;
    TRY(name_file(parser, header, &file));
    if (file.path.length > 0)
        TRY(refuse_repeats(parser, header, file.path));
    if (header->needs_body)
        TRY(read_hunks(parser, &file));
    if (header->is_deleted || header->is_no_file || file.path.length == 0 ||
        (file.extent == LINES_LISTED && parser->added.count == 0))
        return COVTAB_OK;
    return memory_status(keep_ranges(patch->arena, parser->added, &file.added) &&
                         keep_ranges(patch->arena, parser->worded, &file.worded) &&
                         arena_keep(patch->arena, &file.sample) &&
                         ARRAY_PUSH(patch->runtime->allocator, patch->files, file));
}

/* index OLD..NEW [MODE]    git gives no hunk if a file that comes or goes is empty. */
static bool has_content(struct slice index)
{
    struct cut objects = slice_cut_text(index, SLICE(".."));
    struct slice object = slice_starts_with(objects.after, SLICE("0000"))    ? objects.before
                          : slice_starts_with(objects.before, SLICE("0000")) ? objects.after
                                                                             : SLICE("");
    return !slice_starts_with(object, SLICE("e69d")) && !slice_starts_with(object, SLICE("473a"));
}

/* Returns false at the first line that is none. */
static bool read_trait(struct slice line, struct header *header)
{
    bool is_index = slice_take(&line, SLICE("index "));
    if (is_index || slice_take(&line, SLICE("new file mode "))) {
        struct slice mode = is_index ? slice_cut(line, ' ').after : line;
        header->is_no_file |= mode.length > 0 && !slice_starts_with(mode, SLICE("100"));
        header->needs_body = !is_index || has_content(line);
    } else if (slice_take(&line, SLICE("deleted file mode "))) {
        header->is_deleted = true;
    } else if (slice_take(&line, SLICE("rename from "))) {
        header->moved_from = line;
    } else if (slice_take(&line, SLICE("copy from "))) {
        header->extent = FILE_COPIED;
    } else if (slice_take(&line, SLICE("rename to ")) || slice_take(&line, SLICE("copy to "))) {
        header->moved_to = line;
        header->needs_body = header->is_edited;
    } else if (slice_take(&line, SLICE("similarity index "))) {
        header->is_edited = !slice_equal(line, SLICE("100%"));
    } else if (slice_take(&line, SLICE("new mode "))) {
        header->needs_body = false;
    } else {
        return slice_starts_with(line, SLICE("old mode ")) ||
               slice_starts_with(line, SLICE("dissimilarity index "));
    }
    return true;
}

static covtab_status read_git_file(struct parser *parser, struct slice names)
{
    struct header header = {.git_names = names, .needs_body = true};
    parser->is_by_git = true;
    do {
        advance(parser);
    } while (read_trait(parser->line, &header));
    if (slice_starts_with(parser->line, SLICE("Binary files ")) ||
        slice_equal(parser->line, SLICE("GIT binary patch"))) {
        header.extent = FILE_BINARY;
        header.needs_body = false;
        advance(parser);
    } else if (take_names(parser, &header)) {
        header.needs_body = true;
    } else if (header.needs_body && !header.is_deleted) {
        return refuse_damage(parser);
    } else {
        header.needs_body = false; /* git diff -D gives no hunk for a deleted file */
    }
    return read_body(parser, &header);
}

/* Binary files OLD and NEW differ */
static covtab_status read_binary_names(struct parser *parser, struct slice names)
{
    struct cut cut = slice_cut_text(names, SLICE(" and "));
    TRY(read_body(parser, &(struct header){cut.before, cut.after, .extent = FILE_BINARY}));
    advance(parser);
    return COVTAB_OK;
}

/* Only in FOLDER: NAME */
static covtab_status read_lone_name(struct parser *parser, struct cut place)
{
    struct patch *patch = parser->patch;
    struct patched_file file = {.extent = FILE_ONLY_NAMED};
    struct slice folder, name;
    parser->has_file = true;
    TRY(decode(parser, place.before, &folder));
    TRY(decode(parser, place.after, &name));
    path_join(&parser->path, folder, name);
    file.path = buffer_slice(&parser->path);
    advance(parser);
    return memory_status(
        !parser->path.failed && arena_keep(patch->arena, &file.path) &&
        (file.path.length == 0 || ARRAY_PUSH(patch->runtime->allocator, patch->files, file)));
}

/* ---- What lies between files: a commit's message, a signature, the data of a binary file ---- */

static bool is_start_of(struct slice line, struct slice header)
{
    return line.length > 0 && (slice_starts_with(line, header) || slice_starts_with(header, line));
}

static covtab_status pass_text(struct parser *parser)
{
    struct slice line = parser->line;
    if (slice_starts_with(line, SLICE("diff --cc ")) ||
        slice_starts_with(line, SLICE("diff --combined ")))
        return refuse(parser, "this is the combined diff of a merge, which leaves lines out; "
                              "give the diff to one parent, such as git diff HEAD^ HEAD");
    if (slice_starts_with(line, SLICE("\x1b[")))
        return refuse(parser, "the patch is in colour; write it again with git diff --no-color");
    bool is_broken_header = parser->rest.length == 0 &&
                            (is_start_of(line, SLICE("diff ")) || is_start_of(line, SLICE("--- ")));
    bool is_stray_hunk = parser->has_file && slice_starts_with(line, SLICE("@@ -"));
    if (is_broken_header || is_stray_hunk ||
        (slice_starts_with(line, SLICE("--- ")) && is_start_of(parser->rest, SLICE("+++ "))))
        return refuse_damage(parser);
    /* With diff.submodule=log this is all that git says of one. */
    parser->has_file |=
        slice_starts_with(line, SLICE("Submodule ")) && slice_contains(line, SLICE(".."));
    advance(parser);
    return COVTAB_OK;
}

static covtab_status read_part(struct parser *parser)
{
    struct header header = {.needs_body = true};
    struct slice line = parser->line;
    if (slice_take(&line, SLICE("diff --git ")))
        return read_git_file(parser, line);
    if (take_names(parser, &header))
        return read_body(parser, &header);
    if (slice_take(&line, SLICE("Only in ")) && slice_contains(line, SLICE(": ")))
        return read_lone_name(parser, slice_cut_text(line, SLICE(": ")));
    if (slice_take(&line, SLICE("Binary files ")) && slice_take_last(&line, SLICE(" differ")))
        return read_binary_names(parser, line);
    return pass_text(parser);
}

/* git format-patch does not indent the commit's message, which may quote a diff. `---` ends it.
 * That is trusted only before a `diff --git`, since in a hunk it is a line that was removed. */
static void pass_message(struct parser *parser)
{
    if (!slice_starts_with(parser->line, SLICE("From ")))
        return;
    struct parser end = *parser, file = *parser;
    while (!file.has_ended && !slice_starts_with(file.line, SLICE("diff --git ")))
        advance(&file);
    while (end.number < file.number && !slice_equal(end.line, SLICE("---")))
        advance(&end);
    if (!file.has_ended && end.number < file.number)
        *parser = end;
}

static covtab_status read_parts(struct parser *parser)
{
    struct patch *patch = parser->patch;
    advance(parser);
    pass_message(parser);
    while (!parser->has_ended)
        TRY(read_part(parser));
    if (!parser->has_file) {
        parser->number = 0;
        return refuse(parser, "this is no unified diff; give what git diff --no-color or diff -u "
                              "writes, and check that the command which wrote it succeeded");
    }
    size_t kept = 0;
    for (size_t i = 0; i < patch->files.count; i++) {
        struct patched_file *file = &patch->files.items[i];
        bool is_prose = parser->is_by_git && file->extent == FILE_ONLY_NAMED;
        if (!is_prose && (file->shortest > 0 || patch_name_settle(file, parser->prefixes)))
            patch->files.items[kept++] = *file;
    }
    patch->files.count = kept;
    return COVTAB_OK;
}

covtab_status patch_parse(struct patch *patch, struct slice text, const char *name)
{
    const covtab_allocator *allocator = patch->runtime->allocator;
    slice_take(&text, SLICE("\xef\xbb\xbf"));
    if (slice_trim(text).length == 0)
        return COVTAB_OK;
    struct parser parser = {patch,
                            name,
                            .rest = text,
                            .line_end = text_line_end(text),
                            .path.allocator = allocator,
                            .changed = dictionary_start(patch->runtime)};
    covtab_status status = read_parts(&parser);
    memory_release(allocator, parser.added.items);
    memory_release(allocator, parser.worded.items);
    buffer_release(&parser.path);
    dictionary_release(&parser.changed);
    return status;
}
