#include "cli/messages.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

enum { LONGEST_FILE_NAME = 4096, BYTES_PER_ESCAPE = 4 };

/* It needs no heap, since it may have to say that there is none left. */
static void print_diagnostic(const covtab_diagnostic *diagnostic)
{
    static const char *const severities[] = {"note: ", "warning: ", "error: "};
    char room[BYTES_PER_ESCAPE * (LONGEST_FILE_NAME + 2 * MESSAGE_SIZE) + 128];
    struct buffer line = {.bytes = room, .capacity = sizeof room};
    buffer_append_string(&line, "covtab: ");
    if (diagnostic->file) {
        text_append_printable(&line, slice_head(slice_from(diagnostic->file), LONGEST_FILE_NAME),
                              SLICE(""));
        if (diagnostic->line > 0) {
            buffer_append_byte(&line, ':');
            buffer_append_number(&line, diagnostic->line);
        }
        buffer_append_string(&line, ": ");
    }
    buffer_append_string(&line, severities[diagnostic->severity]);
    text_append_printable(&line, slice_head(slice_from(diagnostic->text), 2 * MESSAGE_SIZE),
                          SLICE(""));
    buffer_append_byte(&line, '\n');
    fwrite(line.bytes, 1, line.length, stderr);
}

static void hear_diagnostic(void *context, const covtab_diagnostic *diagnostic)
{
    const struct settings *settings = context;
    if (diagnostic->severity == COVTAB_ERROR || !settings->quiet)
        print_diagnostic(diagnostic);
}

static void hear_progress(void *context, const covtab_progress *progress)
{
    (void)context;
    if (!progress)
        fputs("\r\x1b[K", stderr);
    else
        fprintf(stderr, "\rcovtab: read %llu of %llu files, %llu MB\x1b[K",
                (unsigned long long)progress->files_read, (unsigned long long)progress->files,
                (unsigned long long)progress->bytes / 1000000);
}

covtab_listener listener_for(struct settings *settings)
{
    unsigned width;
    bool shows_progress = !settings->quiet && covtab_is_terminal(COVTAB_STDERR, &width);
    return (covtab_listener){hear_diagnostic, shows_progress ? hear_progress : NULL, settings};
}

void warn_unless_quiet(const struct settings *settings, const char *text)
{
    if (!settings->quiet)
        print_diagnostic(&(covtab_diagnostic){COVTAB_WARNING, .text = text});
}

bool describe(struct problem *problem, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->text, sizeof problem->text, format, arguments);
    va_end(arguments);
    return false;
}

bool complain_of(const struct problem *problem)
{
    print_diagnostic(
        &(covtab_diagnostic){COVTAB_ERROR, problem->file, problem->line, problem->text});
    return false;
}

bool complain(const char *format, ...)
{
    struct problem problem = {0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem.text, sizeof problem.text, format, arguments);
    va_end(arguments);
    return complain_of(&problem);
}

bool complain_of_memory(void)
{
    return complain(OUT_OF_MEMORY);
}
