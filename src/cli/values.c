#include "cli/values.h"

#include "base/count.h"
#include "base/fraction.h"
#include "cli/suggest.h"

/* The room doubles whenever the count reaches a power of two. */
bool strings_add(struct arena *arena, covtab_strings *strings, const char *text)
{
    const char **items;
    memcpy(&items, &strings->items, sizeof items); /* const only to the library */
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

static bool set_number(const struct option *option, const char *text, size_t *field,
                       struct problem *problem)
{
    uint64_t number;
    if (!count_parse(slice_from(text), option->most, &number) || number < option->least)
        return option->most < NO_NUMBER - 1
                   ? describe(problem, "--%s takes a whole number from %zu to %zu, not '%s'",
                              option->name, option->least, option->most, text)
                   : describe(problem, "--%s takes a whole number from %zu up, not '%s'",
                              option->name, option->least, text);
    *field = (size_t)number;
    return true;
}

static bool set_choice(const struct settings *settings, const struct option *option,
                       const char *text, int *field, struct problem *problem)
{
    struct suggestion suggestion = {.typed = slice_from(text)};
    unsigned command = command_id(settings), owners = 0;
    struct choice choice;
    for (size_t i = 0; (choice = option_choice(option, i)).name; i++) {
        if (strcmp(text, choice.name) == 0) {
            owners = choice.commands;
            break;
        }
        if (choice.commands & command)
            suggestion_consider(&suggestion, choice.name);
    }
    if (owners & command) {
        *field = choice.value;
        return true;
    }
    char room[MESSAGE_SIZE];
    struct buffer offer = {.bytes = room, .capacity = sizeof room};
    append_choices(&offer, option, command, ", ");
    if (owners)
        return describe(problem, "--%s takes one of %.*s here; for %s, use %s", option->name,
                        SLICE_ARGS(buffer_slice(&offer)), text, command_names(owners, " or ").text);
    return describe(problem, "--%s takes one of %.*s here, not '%s'%s%s%s", option->name,
                    SLICE_ARGS(buffer_slice(&offer)), text,
                    suggestion.best ? "; did you mean '" : "",
                    suggestion.best ? suggestion.best : "", suggestion.best ? "'?" : "");
}

static bool set_percent(struct settings *settings, const struct option *option, const char *text,
                        struct problem *problem)
{
    struct cut cut = slice_cut_last(slice_from(text), '=');
    bool has_glob = option->glob_field && cut.found && cut.before.length > 0;
    struct fraction percent;
    int decimals;
    if (!fraction_from_percent(has_glob ? cut.after : slice_from(text), &percent, &decimals))
        return describe(problem, "--%s takes a percent from 0 to 100, such as 79.5%s, not '%s'",
                        option->name, option->glob_field ? " or 'src/*=79.5'" : "", text);
    if (has_glob)
        return strings_add(&settings->arena, field_at(settings, option->glob_field), text) ||
               describe(problem, OUT_OF_MEMORY);
    *(const char **)field_at(settings, option->field) = text;
    return true;
}

static bool set_value(struct settings *settings, const struct option *option, const char *text,
                      struct problem *problem)
{
    void *field = field_at(settings, option->field);
    if (option->kind == TAKES_NUMBER)
        return set_number(option, text, field, problem);
    if (option->kind == TAKES_CHOICE)
        return set_choice(settings, option, text, field, problem);
    if (text[0] == '\0')
        return describe(problem, "--%s takes %s, but got an empty text; is a variable not set?",
                        option->name, option->value);
    if (option->kind == TAKES_PERCENT)
        return set_percent(settings, option, text, problem);
    if (strchr(option->value, '=') && !strchr(text, '='))
        return describe(problem, "--%s takes %s, not '%s'", option->name, option->value, text);
    if (option->kind == TAKES_MANY)
        return strings_add(&settings->arena, field, text) || describe(problem, OUT_OF_MEMORY);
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

bool option_set(struct settings *settings, const struct option *option, const char *text,
                struct problem *problem)
{
    if (option->kind == TAKES_NOTHING)
        return text ? describe(problem, "--%s takes no value", option->name)
                    : set_flag(settings, option);
    return text ? set_value(settings, option, text, problem)
                : describe(problem, "--%s needs a value, as in '--%s %s'", option->name,
                           option->name, option->value);
}
