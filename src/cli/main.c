#include "cli/config.h"
#include "cli/documents.h"
#include "cli/interpret.h"
#include "cli/messages.h"
#include "cli/parse.h"
#include "cli/run.h"

#include <errno.h>
#include <stdio.h>

enum { EXIT_DONE, EXIT_GATE_FAILED, EXIT_TROUBLE };

/* Prints the version, a generated file, or else the usage. */
static bool print_document(const struct settings *settings, FILE *stream)
{
    static void (*const generators[])(struct buffer *) = {[GENERATE_MAN] = append_man_page,
                                                          [GENERATE_BASH] = append_bash_completions,
                                                          [GENERATE_ZSH] = append_zsh_completions,
                                                          [GENERATE_FISH] =
                                                              append_fish_completions};
    struct buffer text = {.allocator = settings->arena.allocator};
    if (settings->version)
        buffer_append_string(&text, "covtab " COVTAB_VERSION "\n");
    else if (settings->generate != UNSET)
        generators[settings->generate](&text);
    else
        append_help(&text, settings->command);

    bool printed = !text.failed || complain_of_memory();
    if (printed &&
        (fwrite(text.bytes, 1, text.length, stream) < text.length || fflush(stream) != 0) &&
        errno != EPIPE)
        printed = complain("cannot write: %s", strerror(errno));
    buffer_release(&text);
    return printed;
}

static bool would_wait_for_typing(const struct settings *settings)
{
    unsigned width;
    return settings->command->id != DEMANGLE &&
           settings->operands.count + settings->lists.count == 0 &&
           covtab_is_terminal(COVTAB_STDIN, &width);
}

static int run(struct settings *settings, int count, char **arguments)
{
    if (settings->help || settings->version || settings->generate != UNSET)
        return print_document(settings, stdout) ? EXIT_DONE : EXIT_TROUBLE;
    if (!settings->command || would_wait_for_typing(settings)) {
        print_document(settings, stderr);
        return EXIT_TROUBLE;
    }
    if (!apply_config(settings, count, arguments) || !interpret_settings(settings))
        return EXIT_TROUBLE;
    covtab_environment environment = {.allocator = *settings->arena.allocator,
                                      .listener = listener_for(settings),
                                      .threads = (unsigned)settings->threads};
    covtab_status status = run_command(settings, &environment);
    return status == COVTAB_OK            ? EXIT_DONE
           : status == COVTAB_GATE_FAILED ? EXIT_GATE_FAILED
                                          : EXIT_TROUBLE;
}

int main(int count, char **arguments)
{
    const covtab_allocator allocator = covtab_prepare_process();
    struct settings settings;
    int status = parse_arguments(&settings, &allocator, count, arguments)
                     ? run(&settings, count, arguments)
                     : EXIT_TROUBLE;
    arena_release(&settings.arena);
    return status;
}
