#include "support/scenario.h"

#include "cli/interpret.h"
#include "cli/parse.h"
#include "cli/run.h"

#include <errno.h>

enum { MOST_WORDS = 64, LARGEST_READ = 50000 };

static int read_standard_input(void *context, char *bytes, size_t capacity, size_t *length)
{
    struct trial *run = context;
    if (++run->reads == run->failing_read)
        return EIO;
    *length = smaller(smaller(capacity, LARGEST_READ), run->standard_input.length);
    if (*length > 0)
        memcpy(bytes, run->standard_input.bytes, *length);
    run->standard_input = slice_skip(run->standard_input, *length);
    return 0;
}

static int write_output(void *context, const char *bytes, size_t length)
{
    struct trial *run = context;
    if (++run->writes == run->failing_write)
        return ENOSPC;
    buffer_append(&run->out, (struct slice){bytes, length});
    return 0;
}

static void hear(void *context, const covtab_diagnostic *diagnostic)
{
    static const char *const severities[] = {"note", "warning", "error"};
    struct trial *run = context;
    if (diagnostic->file)
        buffer_print(&run->messages, "%s:%llu: ", diagnostic->file,
                     (unsigned long long)diagnostic->line);
    buffer_print(&run->messages, "%s: %s\n", severities[diagnostic->severity], diagnostic->text);
}

static int split_words(char *line, char **words)
{
    int count = 0;
    while (*line) {
        char end = (char)(*line == '\'' ? *line++ : ' ');
        assert_true(count < MOST_WORDS);
        words[count++] = line;
        while (*line && *line != end)
            line++;
        while (*line && (*line == end || *line == ' '))
            *line++ = '\0';
    }
    return count;
}

void run_covtab(struct trial *run, const char *command_line)
{
    struct buffer line = {.allocator = &heap};
    buffer_print(&line, "covtab %s", command_line);
    char *words[MOST_WORDS];
    struct settings settings;
    assert_true(parse_arguments(&settings, &heap, split_words(line.bytes, words), words));
    /* The defaults must not depend on whether the test itself writes to a terminal. */
    if (settings.format == UNSET && settings.output_names.count == 0)
        settings.format = COVTAB_FORMAT_TSV;
    settings.color = settings.color == COLOR_AUTO ? COLOR_NEVER : settings.color;
    settings.width = settings.width == NO_NUMBER ? 0 : settings.width;
    assert_true(interpret_settings(&settings));

    run->out = run->messages = (struct buffer){.allocator = &heap};
    settings.load.standard_input = (covtab_reader){read_standard_input, run};
    settings.output.writer = (covtab_writer){write_output, run};
    covtab_environment environment = {
        run->allocator ? *run->allocator : heap, {hear, NULL, run}, (unsigned)settings.threads};
    run->status = run_command(&settings, &environment);
    arena_release(&settings.arena);
    buffer_release(&line);
}

void run_release(struct trial *run)
{
    buffer_release(&run->out);
    buffer_release(&run->messages);
}

void check_scenario(const struct scenario *scenario)
{
    struct trial run = {0};
    enter_scratch_folder();
    EACH (file, scenario->files) {
        if (file->path && strcmp(file->path, "-") == 0)
            run.standard_input = slice_from(file->text);
        else if (file->path)
            write_file(file->path, slice_from(file->text));
    }
    run_covtab(&run, scenario->command_line);
    struct slice messages = buffer_slice(&run.messages);
    bool as_told = scenario->message ? slice_contains(messages, slice_from(scenario->message))
                                     : messages.length == 0;
    if (run.status != scenario->status || !as_told ||
        !slice_equal(buffer_slice(&run.out), slice_from(scenario->out)))
        fail_msg("covtab %s, on\n%.300s\ngave status %d and\n%.*s%.*sbut should give status %d "
                 "and\n%s%s",
                 scenario->command_line, scenario->files[0].path ? scenario->files[0].text : "",
                 run.status, SLICE_ARGS(buffer_slice(&run.out)), SLICE_ARGS(messages),
                 scenario->status, scenario->out, scenario->message ? scenario->message : "");
    run_release(&run);
}
