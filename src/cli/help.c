#include "cli/documents.h"

#include "base/text.h"
#include "cli/about.h"

enum { LINE_WIDTH = 80, SUMMARY_COLUMN = 30 };

/* Takes the column that the line has reached, and returns the new one. */
static size_t append_wrapped(struct buffer *out, struct slice text, size_t indent, size_t column)
{
    for (struct slice word; text_take_word(&text, &word); column += word.length) {
        if (column > indent && column + 1 + word.length > LINE_WIDTH) {
            buffer_append_byte(out, '\n');
            column = 0;
        }
        size_t blanks = column > indent ? 1 : indent - column;
        buffer_append_repeated(out, ' ', blanks);
        buffer_append(out, word);
        column += blanks;
    }
    return column;
}

static void append_paragraph(struct buffer *out, const char *text)
{
    buffer_append_byte(out, '\n');
    append_wrapped(out, slice_from(text), 0, 0);
    buffer_append_byte(out, '\n');
}

static void append_option(struct buffer *out, const struct option *option, unsigned command)
{
    size_t start = out->length;
    if (option->letter)
        buffer_print(out, "  -%c, --%s", option->letter, option->name);
    else
        buffer_print(out, "      --%s", option->name);
    if (option->value)
        buffer_append_byte(out, ' ');
    if (option->kind == TAKES_CHOICE)
        append_choices(out, option, command, "|");
    else if (option->value)
        buffer_append_string(out, option->value);

    size_t column = out->length - start;
    if (column + 2 > SUMMARY_COLUMN) {
        buffer_append_byte(out, '\n');
        column = 0;
    }
    column = append_wrapped(out, slice_from(option->summary), SUMMARY_COLUMN, column);
    if (option_repeats(option, command))
        append_wrapped(out, SLICE("(repeats)"), SUMMARY_COLUMN, column);
    buffer_append_byte(out, '\n');
}

static void append_options(struct buffer *out, unsigned command)
{
    const char *heading = NULL;
    for (const struct option *option = options; option->name; option++) {
        heading = option->group ? option->group : heading;
        if (!(option->commands & command))
            continue;
        if (heading)
            buffer_print(out, "\n%s:\n", heading);
        heading = NULL;
        append_option(out, option, command);
    }
}

static void append_examples(struct buffer *out, const struct command *command, size_t most)
{
    for (size_t i = 0; i < most && command->examples[i].command_line; i++)
        buffer_print(out, "  # %s\n  %s\n", command->examples[i].purpose,
                     command->examples[i].command_line);
}

static void append_overview(struct buffer *out)
{
    buffer_append_string(out, "covtab: " PURPOSE "\n\n"
                              "Usage: covtab COMMAND [OPTION...] [INPUT...]\n\nCommands:\n");
    for (const struct command *command = commands; command->name; command++)
        buffer_print(out, "  %-10s%s\n", command->name, command->summary);
    append_about(out, ABOUT_OPERANDS, NO_COMMAND, append_paragraph);
    append_options(out, NO_COMMAND);
    buffer_append_string(out, "\nExamples:\n");
    for (const struct command *command = commands; command->name; command++)
        append_examples(out, command, 1);
    append_paragraph(out, ABOUT_STATUS " For a command's options, see 'covtab COMMAND --help'.");
}

void append_help(struct buffer *out, const struct command *command)
{
    if (!command) {
        append_overview(out);
        return;
    }
    buffer_print(out, "covtab %s: %s\n\nUsage: covtab %s [OPTION...] %s\n", command->name,
                 command->summary, command->name, command->operands);
    append_about(out, ABOUT_OPERANDS, command->id, append_paragraph);
    append_options(out, command->id);
    append_about(out, ABOUT_CONFIG, command->id, append_paragraph);
    buffer_append_string(out, "\nExamples:\n");
    append_examples(out, command, COUNT_OF(command->examples));
    append_paragraph(out, ABOUT_STATUS);
}
