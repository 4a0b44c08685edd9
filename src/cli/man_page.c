#include "cli/documents.h"

/* Unescaped, roff would set a typographic hyphen or quote, which no shell takes. */
static void append_roff(struct buffer *out, const char *text)
{
    for (; *text; text++) {
        if (*text == '-' || *text == '\'')
            buffer_append_string(out, *text == '-' ? "\\-" : "\\(aq");
        else
            buffer_append_byte(out, *text);
    }
}

static void append_paragraph(struct buffer *out, const char *text)
{
    append_roff(out, text);
    buffer_append_byte(out, '\n');
}

static void append_entry(struct buffer *out, const char *term, const char *meaning)
{
    buffer_append_string(out, ".TP\n\\fB");
    append_roff(out, term);
    buffer_append_string(out, "\\fR\n");
    append_paragraph(out, meaning);
}

static void append_option(struct buffer *out, const struct option *option)
{
    if (option->group)
        buffer_print(out, ".SS %s\n", option->group);
    buffer_append_string(out, ".TP\n");
    if (option->letter)
        buffer_print(out, "\\fB\\-%c\\fR, ", option->letter);
    buffer_append_string(out, "\\fB\\-\\-");
    append_roff(out, option->name);
    buffer_append_string(out, option->value ? "\\fR \\fI" : "");
    if (option->kind == TAKES_CHOICE)
        append_choices(out, option, option->commands, "|");
    else if (option->value)
        buffer_append_string(out, option->value);
    buffer_append_string(out, "\\fR\n");
    append_roff(out, option->summary);
    buffer_append_string(out, option_repeats(option) ? "; repeats" : "");

    const char *before = " (";
    for (const struct command *command = commands; command->name; command++) {
        if ((option->commands & EVERY_REPORT) != EVERY_REPORT && (option->commands & command->id)) {
            buffer_print(out, "%s%s", before, command->name);
            before = ", ";
        }
    }
    buffer_append_string(out, before[0] == ',' ? ")\n" : "\n");
}

void append_man_page(struct buffer *out)
{
    buffer_append_string(out,
                         ".TH COVTAB 1 \"\" \"covtab " COVTAB_VERSION
                         "\" \"User Commands\"\n.SH NAME\ncovtab \\- " PURPOSE "\n.SH SYNOPSIS\n");
    for (const struct command *command = commands; command->name; command++)
        buffer_print(out, "\\fBcovtab %s\\fR [OPTION...] %s\n%s", command->name, command->operands,
                     command[1].name ? ".br\n" : "");
    buffer_append_string(out, ".SH DESCRIPTION\n");
    append_about(out, ABOUT_INPUTS, EVERY_REPORT, append_paragraph);
    for (const struct command *command = commands; command->name; command++)
        append_entry(out, command->name, command->summary);
    buffer_append_string(out, ".SH OPTIONS\n");
    for (const struct option *option = options; option->name; option++)
        append_option(out, option);
    buffer_append_string(out, ".SH FILES\n");
    append_about(out, ABOUT_CONFIG, EVERY_REPORT, append_paragraph);
    buffer_append_string(out, ".SH EXIT STATUS\n" ABOUT_STATUS "\n.SH EXAMPLES\n");
    for (const struct command *command = commands; command->name; command++) {
        for (size_t i = 0; i < COUNT_OF(command->examples) && command->examples[i].purpose; i++)
            append_entry(out, command->examples[i].command_line, command->examples[i].purpose);
    }
    buffer_append_string(out,
                         ".SH SEE ALSO\n\\fBlcov\\fR(1), \\fBgenhtml\\fR(1), \\fBc++filt\\fR(1)\n");
}
