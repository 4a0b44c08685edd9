#include "cli/config.h"

#include "cli/parse.h"
#include "cli/small_files.h"
#include "cli/suggest.h"
#include "cli/values.h"

#include <errno.h>

enum { LARGEST_FILE = 1 << 20 };

static bool is_option_name(struct slice name)
{
    for (size_t i = 0; i < name.length; i++) {
        if (!is_letter(name.bytes[i]) && name.bytes[i] != '-' && name.bytes[i] != '_')
            return false;
    }
    return name.length > 0;
}

/* The file may be a link to any other, so a line is quoted only if it is nearly an option. */
static bool refuse_name(struct slice name, struct problem *problem)
{
    if (!is_option_name(name))
        return describe(problem, "expected 'option = value', a bare option, or a # comment");
    struct suggestion suggestion = {.typed = name};
    for (const struct option *option = options; option->name; option++) {
        if (option->is_shared)
            suggestion_consider(&suggestion, option->name);
    }
    if (suggestion.best)
        return describe(problem, "unknown option '%.*s'; did you mean '%s'?", EXCERPT_ARGS(name),
                        suggestion.best);
    return describe(problem, "unknown option; --help lists those that may stand here");
}

static bool take_quotes(struct slice *value)
{
    bool quoted = value->length >= 2 && slice_has(SLICE("'\""), value->bytes[0]) &&
                  value->bytes[value->length - 1] == value->bytes[0];
    if (quoted)
        *value = (struct slice){value->bytes + 1, value->length - 2};
    return quoted;
}

/* option    or    option = value    The value may be in quotes, as on a command line. */
static bool read_setting(struct settings *settings, struct slice line, struct problem *problem)
{
    struct cut cut = slice_cut(line, '=');
    struct slice name = slice_trim(cut.before), value = slice_trim(cut.after);
    const struct option *option = option_named(name);
    if (!option)
        return refuse_name(name, problem);
    if (!option->is_shared)
        return describe(problem,
                        "'%s' may not stand here, since a checkout's file must not read, write or "
                        "run anything, nor change a report's form; give it on the command line",
                        option->name);
    if (!take_quotes(&value) &&
        (slice_contains(value, SLICE(" #")) || slice_contains(value, SLICE("\t#"))))
        return describe(problem, "a comment needs a line of its own; if the # belongs to the "
                                 "value, put that in quotes");
    if (!(option->commands & settings->command->id))
        return true;
    if (!arena_keep(&settings->arena, &value))
        return describe(problem, OUT_OF_MEMORY);
    return option_set(settings, option, cut.found ? value.bytes : NULL, problem);
}

static struct slice take_line(struct slice *text)
{
    size_t length = 0;
    while (length < text->length && text->bytes[length] != '\n' && text->bytes[length] != '\r')
        length++;
    struct slice line = slice_head(*text, length);
    *text = slice_skip(*text, length);
    slice_take(text, SLICE("\r"));
    slice_take(text, SLICE("\n"));
    return line;
}

bool config_read(struct settings *settings, struct slice text, struct problem *problem)
{
    if (text.length > LARGEST_FILE)
        return describe(problem, "a settings file may have at most 1 MB; is this the right file?");
    if (slice_has(text, '\0'))
        return describe(problem, "it holds NUL bytes, as UTF-16 does; save it as UTF-8");
    slice_take(&text, SLICE("\xef\xbb\xbf"));
    for (problem->line = 1; text.length > 0; problem->line++) {
        struct slice line = slice_trim(take_line(&text));
        if (line.length > 0 && line.bytes[0] != '#' && !read_setting(settings, line, problem))
            return false;
    }
    return true;
}

static int append_to_buffer(void *buffer, const char *bytes, size_t length)
{
    buffer_append(buffer, (struct slice){bytes, length});
    return 0;
}

static bool find_config(struct settings *settings, struct buffer *path)
{
    if (settings->config) {
        buffer_append_string(path, settings->config);
    } else {
        covtab_environment environment = {*settings->arena.allocator, listener_for(settings), 1};
        if (covtab_find_checkout(&environment, settings->load.source_root,
                                 (covtab_writer){append_to_buffer, path}) != COVTAB_OK)
            return false;
        buffer_append_string(path, "/" CONFIG_NAME);
    }
    return buffer_string(path) || complain_of_memory();
}

/* The command line is read again after the file, so that it adds to lists and overrides values. */
static bool read_beneath(struct settings *settings, const char *path, struct slice text, int count,
                         char **arguments)
{
    const struct command *command = settings->command;
    bool has_baseline = settings->load.baseline.count > 0;
    struct problem problem = {.file = path};
    *settings = default_settings(settings->arena);
    settings->command = command;
    if (!config_read(settings, text, &problem))
        return complain_of(&problem);
    if (!has_baseline) /* the file's is for the runs that have one */
        settings->check.tolerance = NULL;
    settings->command = NULL;
    return add_arguments(settings, count, arguments);
}

bool apply_config(struct settings *settings, int count, char **arguments)
{
    if (settings->config && settings->no_config)
        return complain("--config names a file and --no-config wants none; give one");
    if (settings->no_config || settings->command->id == DEMANGLE)
        return true;
    struct buffer path = {.allocator = settings->arena.allocator}, text = path;
    bool applied = find_config(settings, &path);
    int error = applied ? read_file_up_to(path.bytes, LARGEST_FILE, &text) : 0;
    if (error && (settings->config || error != ENOENT))
        applied = complain("cannot read the settings %s: %s; check the file, or give --no-config",
                           path.bytes, strerror(error));
    else if (applied && !error)
        applied = read_beneath(settings, path.bytes, buffer_slice(&text), count, arguments);
    buffer_release(&path);
    buffer_release(&text);
    return applied;
}
