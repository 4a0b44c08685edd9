#include "cli/parse.h"

#include "cli/suggest.h"
#include "cli/values.h"

struct parser {
    struct settings *settings;
    char **next, **end;
};

static bool complain_of_unknown(const struct settings *settings, const char *what,
                                const char *dashes, struct suggestion suggestion)
{
    if (suggestion.best)
        return complain("unknown %s '%s%.*s'; did you mean '%s%s'?", what, dashes,
                        EXCERPT_ARGS(suggestion.typed), dashes, suggestion.best);
    return complain("unknown %s '%s%.*s'; see 'covtab %s%s--help'", what, dashes,
                    EXCERPT_ARGS(suggestion.typed),
                    settings->command ? settings->command->name : "", settings->command ? " " : "");
}

static bool set_command(struct settings *settings, const char *name)
{
    struct suggestion suggestion = {.typed = slice_from(name)};
    if (strcmp(name, "help") == 0)
        return settings->help = true;
    for (const struct command *command = commands; command->name; command++) {
        if (strcmp(name, command->name) == 0)
            return (settings->command = command);
        suggestion_consider(&suggestion, command->name);
    }
    return complain_of_unknown(settings, "command", "", suggestion);
}

static bool complain_of_misplaced(const struct settings *settings, const struct option *option)
{
    if (option->commands == NO_COMMAND)
        return complain("--%s goes with no command; put it straight after 'covtab'", option->name);
    char room[MESSAGE_SIZE];
    struct buffer owners = {.bytes = room, .capacity = sizeof room};
    unsigned left = option->commands;
    for (const struct command *command = commands; command->name; command++) {
        if (!(left & command->id))
            continue;
        left &= ~command->id;
        if (owners.length > 0)
            buffer_append_string(&owners, left ? ", " : " or ");
        buffer_append_string(&owners, command->name);
    }
    if (!settings->command)
        return complain("--%s comes after a command: %.*s", option->name,
                        SLICE_ARGS(buffer_slice(&owners)));
    return complain("%s does not take --%s; drop it, or use %.*s", settings->command->name,
                    option->name, SLICE_ARGS(buffer_slice(&owners)));
}

/* `attached` is what followed `=` or the letter, or NULL. */
static bool apply(struct parser *parser, const struct option *option, const char *attached)
{
    struct settings *settings = parser->settings;
    if (!(option->commands & command_id(settings)))
        return complain_of_misplaced(settings, option);
    if (option->kind != TAKES_NOTHING && !attached && parser->next < parser->end)
        attached = *parser->next++;
    struct problem problem = {0};
    return option_set(settings, option, attached, &problem) || complain_of(&problem);
}

static bool parse_long(struct parser *parser, const char *text)
{
    struct cut cut = slice_cut(slice_from(text), '=');
    struct suggestion suggestion = {.typed = cut.before};
    const struct option *named = option_named(cut.before);
    if (named)
        return apply(parser, named, cut.found ? text + cut.before.length + 1 : NULL);
    for (const struct option *option = options; option->name; option++) {
        if (option->commands & command_id(parser->settings))
            suggestion_consider(&suggestion, option->name);
    }
    return complain_of_unknown(parser->settings, "option", "--", suggestion);
}

static bool parse_letters(struct parser *parser, const char *letters)
{
    for (; *letters; letters++) {
        const struct option *option = options;
        while (option->name && option->letter != *letters)
            option++;
        if (!option->name)
            return complain_of_unknown(parser->settings, "option", "-",
                                       (struct suggestion){.typed = slice_from(letters)});
        if (option->kind != TAKES_NOTHING)
            return apply(parser, option, letters[1] ? letters + 1 : NULL);
        if (!apply(parser, option, NULL))
            return false;
    }
    return true;
}

struct settings default_settings(struct arena arena)
{
    return (struct settings){.format = UNSET,
                             .by = UNSET,
                             .metric = UNSET,
                             .generate = UNSET,
                             .precision = NO_NUMBER,
                             .width = NO_NUMBER,
                             .most_uncovered = NO_NUMBER,
                             .show.context = 2,
                             .arena = arena};
}

bool add_arguments(struct settings *settings, int count, char **arguments)
{
    struct parser parser = {settings, arguments + (count > 0), arguments + count};
    bool sound = true, only_operands = false;
    while (sound && parser.next < parser.end) {
        const char *text = *parser.next++;
        if (only_operands || text[0] != '-' || text[1] == '\0')
            sound = !settings->command ? set_command(settings, text)
                                       : strings_add(&settings->arena, &settings->operands, text) ||
                                             complain_of_memory();
        else if (strcmp(text, "--") == 0)
            only_operands = true;
        else
            sound =
                text[1] == '-' ? parse_long(&parser, text + 2) : parse_letters(&parser, text + 1);
    }
    return sound;
}

bool parse_arguments(struct settings *settings, const covtab_allocator *allocator, int count,
                     char **arguments)
{
    *settings = default_settings((struct arena){.allocator = allocator});
    return add_arguments(settings, count, arguments);
}
