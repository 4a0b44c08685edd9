#include "cli/parse.h"

#include "base/count.h"
#include "base/fraction.h"
#include "cli/messages.h"
#include "cli/registry.h"
#include "cli/suggest.h"

struct parser {
    struct settings *settings;
    char **next, **end;
};

/* The room doubles whenever the count reaches a power of two. */
bool strings_add(struct arena *arena, covtab_strings *strings, const char *text)
{
    const char **items;
    memcpy(&items, &strings->items, sizeof items);
    if ((strings->count & (strings->count - 1)) == 0) {
        items = arena_allocate(arena, larger(2 * strings->count, 1) * sizeof *items);
        if (!items)
            return false;
        for (size_t i = 0; i < strings->count; i++)
            items[i] = strings->items[i];
    }
    items[strings->count] = text;
    *strings = (covtab_strings){items, strings->count + 1};
    return true;
}

static void *field_at(struct settings *settings, size_t offset)
{
    return (char *)settings + offset;
}

static unsigned command_id(const struct settings *settings)
{
    return settings->command ? settings->command->id : NO_COMMAND;
}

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

static bool set_number(const struct option *option, const char *text, size_t *field)
{
    uint64_t number;
    if (!count_parse(slice_from(text), option->most, &number) || number < option->least)
        return option->most < NO_NUMBER - 1
                   ? complain("--%s takes a whole number from %zu to %zu, not '%s'", option->name,
                              option->least, option->most, text)
                   : complain("--%s takes a whole number from %zu up, not '%s'", option->name,
                              option->least, text);
    *field = (size_t)number;
    return true;
}

static bool set_choice(const struct settings *settings, const struct option *option,
                       const char *text, int *field)
{
    struct suggestion suggestion = {.typed = slice_from(text)};
    struct choice choice;
    for (size_t i = 0; (choice = option_choice(option, i)).name; i++) {
        if (!(choice.commands & command_id(settings)))
            continue;
        if (strcmp(text, choice.name) == 0) {
            *field = choice.value;
            return true;
        }
        suggestion_consider(&suggestion, choice.name);
    }
    char room[MESSAGE_SIZE];
    struct buffer names = {.bytes = room, .capacity = sizeof room};
    append_choices(&names, option, command_id(settings), ", ");
    return complain("--%s takes one of %.*s here, not '%s'%s%s%s", option->name,
                    SLICE_ARGS(buffer_slice(&names)), text,
                    suggestion.best ? "; did you mean '" : "",
                    suggestion.best ? suggestion.best : "", suggestion.best ? "'?" : "");
}

static bool set_percent(struct settings *settings, const struct option *option, const char *text)
{
    struct cut cut = slice_cut_last(slice_from(text), '=');
    bool has_glob = option->glob_field && cut.found && cut.before.length > 0;
    struct fraction percent;
    int decimals;
    if (!fraction_from_percent(has_glob ? cut.after : slice_from(text), &percent, &decimals))
        return complain("--%s takes a percent from 0 to 100, such as 79.5%s, not '%s'",
                        option->name, option->glob_field ? " or 'src/*=79.5'" : "", text);
    if (has_glob)
        return strings_add(&settings->arena, field_at(settings, option->glob_field), text) ||
               complain_of_memory();
    *(const char **)field_at(settings, option->field) = text;
    return true;
}

static bool set_value(struct settings *settings, const struct option *option, const char *text)
{
    void *field = field_at(settings, option->field);
    if (option->kind == TAKES_NUMBER)
        return set_number(option, text, field);
    if (option->kind == TAKES_CHOICE)
        return set_choice(settings, option, text, field);
    if (text[0] == '\0')
        return complain("--%s takes %s, but got an empty text; is a variable not set?",
                        option->name, option->value);
    if (option->kind == TAKES_MANY)
        return strings_add(&settings->arena, field, text) || complain_of_memory();
    if (option->kind == TAKES_PERCENT)
        return set_percent(settings, option, text);
    *(const char **)field = text;
    return true;
}

static bool set_flag(struct settings *settings, const struct option *option)
{
    void *field = field_at(settings, option->field);
    if (option->constant)
        *(int *)field = option->constant;
    else
        *(bool *)field = true;
    return true;
}

/* `attached` is what followed `=` or the letter, or NULL. */
static bool apply(struct parser *parser, const struct option *option, const char *attached)
{
    struct settings *settings = parser->settings;
    if (!(option->commands & command_id(settings))) {
        const struct command *owner = commands;
        while (owner->name && !(option->commands & owner->id))
            owner++;
        return complain("--%s does not belong here; it comes after 'covtab%s%s'", option->name,
                        owner->name ? " " : "", owner->name ? owner->name : "");
    }
    if (option->kind == TAKES_NOTHING)
        return attached ? complain("--%s takes no value", option->name)
                        : set_flag(settings, option);
    if (!attached && parser->next == parser->end)
        return complain("--%s needs a value: --%s %s", option->name, option->name, option->value);
    return set_value(settings, option, attached ? attached : *parser->next++);
}

static bool parse_long(struct parser *parser, const char *text)
{
    struct cut cut = slice_cut(slice_from(text), '=');
    struct suggestion suggestion = {.typed = cut.before};
    for (const struct option *option = options; option->name; option++) {
        if (slice_equal(cut.before, slice_from(option->name)))
            return apply(parser, option, cut.found ? text + cut.before.length + 1 : NULL);
    }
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

bool parse_arguments(struct settings *settings, const covtab_allocator *allocator, int count,
                     char **arguments)
{
    *settings = (struct settings){.format = UNSET,
                                  .by = UNSET,
                                  .metric = UNSET,
                                  .generate = UNSET,
                                  .precision = NO_NUMBER,
                                  .width = NO_NUMBER,
                                  .most_uncovered = NO_NUMBER,
                                  .show.context = 2,
                                  .arena.allocator = allocator};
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
