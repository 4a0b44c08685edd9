#include "support/testing.h"

#include "cli/documents.h"
#include "cli/parse.h"

#include <stdio.h>

static bool parses(struct settings *settings, const struct command *command,
                   const struct option *option)
{
    char program[] = "covtab", name[64], flag[64], value[64];
    char *words[] = {program, name, flag, value};
    snprintf(name, sizeof name, "%s", command->name);
    snprintf(flag, sizeof flag, "--%s", option->name);
    snprintf(value, sizeof value, strcmp(option->name, "substitute") == 0 ? "a=b" : "7");
    for (size_t i = 0; option->kind == TAKES_CHOICE && option_choice(option, i).name; i++) {
        if (option_choice(option, i).commands & command->id)
            snprintf(value, sizeof value, "%s", option_choice(option, i).name);
    }
    bool parsed = parse_arguments(settings, &heap, option->value ? 4 : 3, words);
    arena_release(&settings->arena);
    return parsed;
}

TEST(each_option_sets_its_own_field_in_its_own_commands)
{
    struct settings settings, untouched;
    assert_true(parse_arguments(&untouched, &heap, 0, (char *[]){NULL}));
    for (const struct option *option = options; option->name; option++) {
        for (const struct command *command = commands; command->name; command++) {
            if (!(option->commands & command->id))
                continue;
            assert_true(parses(&settings, command, option));
            if (memcmp((char *)&settings + option->field, (char *)&untouched + option->field,
                       option->value ? sizeof(int) : 1) == 0)
                fail_msg("--%s changes nothing", option->name);
        }
        for (const struct option *other = options; other < option; other++)
            assert_true((other->field != option->field || other->constant != option->constant) &&
                        strcmp(other->name, option->name) != 0 &&
                        (!option->letter || other->letter != option->letter));
    }
}

TEST(help_names_just_the_options_of_its_command_within_80_columns)
{
    for (const struct command *command = commands; command->name; command++) {
        struct buffer help = {.allocator = &heap};
        append_help(&help, command);
        struct slice listed = slice_cut_text(buffer_slice(&help), SLICE("\nExamples:\n")).before;
        for (const struct option *option = options; option->name; option++) {
            char flag[64], alone[64];
            snprintf(flag, sizeof flag, " --%s ", option->name);
            snprintf(alone, sizeof alone, " --%s\n", option->name);
            assert_int_equal(slice_contains(listed, slice_from(flag)) ||
                                 slice_contains(listed, slice_from(alone)),
                             (option->commands & command->id) != 0);
        }
        for (struct cut line = {.after = buffer_slice(&help)};
             (line = slice_cut(line.after, '\n')).found;)
            assert_in_range(line.before.length, 0, 80);
        buffer_release(&help);
    }
}

RUN_TESTS(cmocka_unit_test(each_option_sets_its_own_field_in_its_own_commands),
          cmocka_unit_test(help_names_just_the_options_of_its_command_within_80_columns))
