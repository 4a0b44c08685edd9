#include "load/rewrite.h"

#include "base/glob.h"
#include "base/path.h"
#include "platform/files.h"

struct prefix {
    struct slice old, new; /* `old` is normalised */
    atomic_bool is_used;
};

static bool runs_in_coverage_folder(void)
{
    struct file_facts here, named;
    return file_examine("../coverage", &named) == 0 && file_examine(".", &here) == 0 &&
           same_file(here.identity, named.identity);
}

covtab_status rules_start(struct rules *rules, const covtab_load_options *options,
                          struct arena *arena)
{
    size_t strips = options->strip_prefixes.count, count = strips + options->substitutions.count;
    *rules = (struct rules){options, options->root_at_input && runs_in_coverage_folder(),
                            arena_allocate(arena, count * sizeof *rules->prefixes)};
    TRY(memory_status(rules->prefixes));
    for (size_t i = 0; i < count; i++) {
        struct cut rule =
            i < strips ? (struct cut){.before = slice_from(options->strip_prefixes.items[i])}
                       : slice_cut(slice_from(options->substitutions.items[i - strips]), '=');
        struct buffer old = {.bytes = arena_allocate(arena, rule.before.length),
                             .capacity = rule.before.length};
        TRY(memory_status(old.bytes));
        path_join(&old, SLICE(""), rule.before);
        rules->prefixes[i] = (struct prefix){buffer_slice(&old), rule.after, false};
    }
    return COVTAB_OK;
}

void rules_warn_of_unused(const struct rules *rules, const struct runtime *runtime)
{
    for (size_t i = 0; i < rules->options->strip_prefixes.count; i++) {
        if (!rules->prefixes[i].is_used)
            runtime_say(runtime, COVTAB_WARNING,
                        "--strip-prefix '%s' strips nothing; it must be the first folders of a "
                        "path as an input writes it, with '*' for any one folder",
                        rules->options->strip_prefixes.items[i]);
    }
}

void rewriter_release(struct rewriter *rewriter)
{
    buffer_release(&rewriter->path);
    buffer_release(&rewriter->spare);
}

static bool has_drive(struct slice path)
{
    return path_is_absolute(path) && is_letter(path.bytes[0]);
}

/* file:///app/my%20file.c    file:///C:/app/main.c */
static void append_url_path(struct buffer *path, struct slice url)
{
    slice_take(&url, SLICE("localhost"));
    url = slice_skip(url, has_drive(slice_skip(url, 1)));
    for (size_t i = 0; i < url.length; i++) {
        bool has_room = url.bytes[i] == '%' && i + 2 < url.length;
        int high = has_room ? hex_digit_value(url.bytes[i + 1]) : -1;
        int low = has_room ? hex_digit_value(url.bytes[i + 2]) : -1;
        bool is_code = high >= 2 && low >= 0; /* a control character stays as it is written */
        buffer_append_byte(path, (char)(is_code ? 16 * high + low : url.bytes[i]));
        i += is_code ? 2 : 0;
    }
}

/* Readers trim a path, so one that is to read back must not come to end in a blank. */
static void normalise(struct buffer *path, struct slice written)
{
    path->length = 0;
    if (!slice_take(&written, SLICE("\\\\?\\UNC"))) /* how Windows marks a long path */
        slice_take(&written, SLICE("\\\\?\\"));
    if (slice_take(&written, SLICE("file://")))
        append_url_path(path, written);
    else
        buffer_append(path, written);
    path_normalise(path);
    for (struct slice trim; (trim = slice_trim(buffer_slice(path))).length < path->length;) {
        memmove(path->bytes, trim.bytes, trim.length);
        path->length = trim.length;
        path_normalise(path);
    }
}

static void swap_paths(struct rewriter *rewriter)
{
    struct buffer path = rewriter->spare;
    rewriter->spare = rewriter->path;
    rewriter->path = path;
}

/* The package folder is the one that an input lies in, or its parent if it is named `coverage`. */
static void root_at_package(struct rewriter *rewriter, struct slice input)
{
    struct buffer *rooted = &rewriter->spare;
    path_join(rooted, SLICE(""), input);
    struct slice folder = path_folder(buffer_slice(rooted));
    rooted->length =
        (slice_equal(path_name(folder), SLICE("coverage")) ? path_folder(folder) : folder).length;
    if (folder.length == 0 && rewriter->rules->runs_in_coverage)
        buffer_append(rooted, SLICE(".."));
    if (rooted->length > 0)
        buffer_append_byte(rooted, '/');
    buffer_append(rooted, buffer_slice(&rewriter->path));
    path_normalise(rooted);
    swap_paths(rewriter);
}

/* Removes the folders of the prefix from the start of the path. `*` stands for one name, or a part
 * of one. */
static bool take_prefix(struct slice *path, struct slice prefix)
{
    struct slice rest = *path;
    if (path_is_absolute(rest) != path_is_absolute(prefix))
        return false;
    for (bool is_drive = has_drive(prefix); prefix.length > 0; is_drive = false) {
        struct cut wanted = slice_cut(prefix, '/'), found = slice_cut(rest, '/');
        bool matches = is_drive ? slice_equal_caseless(wanted.before, found.before)
                       : slice_has(wanted.before, '*')
                           ? found.found && glob_match(wanted.before, found.before)
                           : slice_equal(wanted.before, found.before);
        if (!matches)
            return false;
        prefix = wanted.after;
        rest = found.after;
    }
    *path = rest;
    return true;
}

/* The first prefix that matches applies. Every one that does is in use, though. */
static bool replace_prefix(struct rewriter *rewriter, struct prefix *prefixes, size_t count)
{
    bool replaced = false;
    for (struct prefix *prefix = prefixes; prefix < prefixes + count; prefix++) {
        struct slice rest = buffer_slice(&rewriter->path);
        bool is_used = atomic_load_explicit(&prefix->is_used, memory_order_relaxed);
        if ((replaced && is_used) || !take_prefix(&rest, prefix->old) ||
            rest.length + prefix->new.length == 0)
            continue;
        if (!is_used)
            prefix->is_used = true;
        if (!replaced)
            path_join(&rewriter->spare, prefix->new, rest);
        replaced = true;
    }
    if (replaced)
        swap_paths(rewriter);
    return replaced;
}

static bool apply_options(struct rewriter *rewriter)
{
    const struct rules *rules = rewriter->rules;
    size_t strips = rules->options->strip_prefixes.count;
    bool stripped = replace_prefix(rewriter, rules->prefixes, strips);
    return replace_prefix(rewriter, rules->prefixes + strips,
                          rules->options->substitutions.count) ||
           stripped;
}

covtab_status rewrite_path(struct rewriter *rewriter, struct slice input, struct origin *origin)
{
    struct buffer *path = &rewriter->path;
    if (slice_has(origin->path, '\0'))
        return COVTAB_ERROR_INPUT;
    normalise(path, origin->path);
    if (path->length > 0 && rewriter->rules->options->root_at_input && input.length > 0 &&
        !(origin->key.traits & TRAIT_SHORT_PATHS) && !path_is_absolute(buffer_slice(path))) {
        root_at_package(rewriter, input);
        origin->key.rewriting |= ROOTED;
    }
    if (path->length > 0 && apply_options(rewriter))
        origin->key.rewriting |= REWRITTEN;
    origin->path = buffer_slice(path);
    return memory_status(!path->failed && !rewriter->spare.failed);
}

covtab_status unite_drive_letters(struct model *model)
{
    bool is_written[UINT8_MAX] = {false};
    for (size_t i = 0; i < model->sources.count; i++) {
        if (has_drive(model->sources.items[i]->written))
            is_written[(unsigned char)model->sources.items[i]->written.bytes[0]] = true;
    }
    for (size_t i = 0; i < model->sources.count; i++) {
        struct source *source = model->sources.items[i];
        struct slice path = source->written;
        if (!has_drive(path) || path.bytes[0] < 'a' || !is_written[path.bytes[0] - 'a' + 'A'])
            continue;
        char *capital = arena_allocate(&model->arena, path.length + 1);
        TRY(memory_status(capital));
        memcpy(capital, path.bytes, path.length + 1);
        capital[0] = (char)(capital[0] - 'a' + 'A');
        source->written = source->path = source->from_top = (struct slice){capital, path.length};
    }
    return COVTAB_OK;
}
