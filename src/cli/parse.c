#include "cli/parse.h"

#include "cli/suggest.h"
#include "cli/values.h"

struct parser {
    struct settings *settings;
    char **next, **end;
};

static bool complain_of_unknown(const struct settings *settings, const char *dashes,
                                struct suggestion suggestion)
{
    if (suggestion.best)
        return complain("unknown option '%s%.*s'; did you mean '--%s'?", dashes,
                        EXCERPT_ARGS(suggestion.typed), suggestion.best);
    return complain("unknown option '%s%.*s'; see 'covtab %s%s--help'", dashes,
                    EXCERPT_ARGS(suggestion.typed),
                    settings->command ? settings->command->name : "", settings->command ? " " : "");
}

static bool set_command(struct settings *settings, const char *name)
{
    struct suggestion suggestion = {.typed = slice_from(name)};
    if (strcmp(name, "help") == 0) {
        settings->help = true;
        return true;
    }
    for (const struct command *command = commands; command->name; command++) {
        if (strcmp(name, command->name) == 0) {
            settings->command = command;
            return true;
        }
        suggestion_consider(&suggestion, command->name);
    }
    if (suggestion.best)
        return complain("unknown command '%s'; did you mean '%s'?", name, suggestion.best);
    return complain("unknown command '%.*s'; start with %s, or see 'covtab --help'",
                    EXCERPT_ARGS(suggestion.typed), command_names(EVERY_COMMAND, " or ").text);
}

static bool complain_of_misplaced(const struct settings *settings, const struct option *option)
{
    if (option->commands == NO_COMMAND)
        return complain("--%s goes with no command; put it straight after 'covtab'", option->name);
    struct command_names owners = command_names(option->commands, " or ");
    if (!settings->command)
        return complain("--%s comes after a command: %s", option->name, owners.text);
    return complain("%s does not take --%s; drop it, or use %s", settings->command->name,
                    option->name, owners.text);
}

/* The option whose long name starts the text, alone or before `=`; or NULL. */
static const struct option *option_starting(struct slice text)
{
    return option_named(slice_cut(text, '=').before);
}

/* An empty variable must not make the next option a value: that might be a gate. */
static bool take_value(struct parser *parser, const struct option *option, const char **value)
{
    *value = *parser->next++;
    struct slice text = slice_from(*value);
    if (slice_take(&text, SLICE("--")) && option_starting(text))
        return complain("--%s needs a value before %s; is a variable not set?", option->name,
                        *value);
    return true;
}

/* `attached` is what followed `=` or the letter, or NULL. */
static bool apply(struct parser *parser, const struct option *option, const char *attached)
{
    struct settings *settings = parser->settings;
    if (!(option->commands & command_id(settings)))
        return complain_of_misplaced(settings, option);
    bool is_next = option->kind != TAKES_NOTHING && !attached && parser->next < parser->end;
    if (is_next && !take_value(parser, option, &attached))
        return false;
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
    return complain_of_unknown(parser->settings, "--", suggestion);
}

static bool parse_letters(struct parser *parser, const char *letters)
{
    /* -output is a slip, rather than -o with the value "utput". */
    const struct option *meant = option_starting(slice_from(letters));
    if (meant)
        return complain_of_unknown(
            parser->settings, "-",
            (struct suggestion){.typed = slice_from(letters), .best = meant->name});
    for (; *letters; letters++) {
        const struct option *option = options;
        while (option->name && option->letter != *letters)
            option++;
        if (!option->name)
            return complain_of_unknown(parser->settings, "-",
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

static bool add_operand(struct settings *settings, const char *text)
{
    if (!settings->command)
        return set_command(settings, text);
    return strings_add(&settings->arena, &settings->operands, text) || complain_of_memory();
}

bool add_arguments(struct settings *settings, int count, char **arguments)
{
    struct parser parser = {settings, arguments + (count > 0), arguments + count};
    bool sound = true, only_operands = false;
    while (sound && parser.next < parser.end) {
        const char *text = *parser.next++;
        if (only_operands || text[0] != '-' || text[1] == '\0')
            sound = add_operand(settings, text);
        else if (strcmp(text, "--") == 0)
            only_operands = true;
        else if (text[1] == '-')
            sound = parse_long(&parser, text + 2);
        else
            sound = parse_letters(&parser, text + 1);
    }
    return sound;
}

bool parse_arguments(struct settings *settings, const covtab_allocator *allocator, int count,
                     char **arguments)
{
    *settings = default_settings((struct arena){.allocator = allocator});
    return add_arguments(settings, count, arguments);
}
