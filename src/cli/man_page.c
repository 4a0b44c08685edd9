#include "cli/documents.h"

#include "cli/about.h"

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

static bool has_choices_by_command(const struct option *option)
{
    bool differ = false;
    struct choice choice;
    for (size_t i = 0; option->kind == TAKES_CHOICE && (choice = option_choice(option, i)).name;
         i++)
        differ |= choice.commands != option->commands;
    return differ;
}

static void append_choices_by_command(struct buffer *out, const struct option *option)
{
    for (const struct command *command = commands; command->name; command++) {
        if (option->commands & command->id) {
            buffer_print(out, "\n.br\n%s: \\fI", command->name);
            append_choices(out, option, command->id, "\\fR, \\fI");
            buffer_append_string(out, "\\fR");
        }
    }
}

static void append_option(struct buffer *out, const struct option *option)
{
    bool by_command = has_choices_by_command(option);
    if (option->group)
        buffer_print(out, ".SS %s\n", option->group);
    buffer_append_string(out, ".TP\n");
    if (option->letter)
        buffer_print(out, "\\fB\\-%c\\fR, ", option->letter);
    buffer_append_string(out, "\\fB\\-\\-");
    append_roff(out, option->name);
    buffer_append_string(out, option->value ? "\\fR \\fI" : "");
    if (option->kind == TAKES_CHOICE && !by_command)
        append_choices(out, option, option->commands, "|");
    else if (option->value)
        buffer_append_string(out, option->value);
    buffer_append_string(out, "\\fR\n");

    append_roff(out, option->summary);
    buffer_append_string(out, option_repeats(option, option->commands) ? "; repeats" : "");
    if (by_command)
        append_choices_by_command(out, option);
    else if (option->commands != NO_COMMAND && (option->commands & EVERY_REPORT) != EVERY_REPORT)
        buffer_print(out, " (%s)", command_names(option->commands, ", ").text);
    buffer_append_byte(out, '\n');
}

static void append_head(struct buffer *out)
{
    buffer_append_string(out,
                         ".TH COVTAB 1 \"\" \"covtab " COVTAB_VERSION "\" \"User Commands\"\n");
    /* No hyphen is added to a name, and no line is stretched. Newer groffs heed HY and AD. */
    buffer_append_string(out, ".nr HY 0\n.ds AD l\n.nh\n.ad l\n");
    buffer_append_string(out, ".SH NAME\ncovtab \\- " PURPOSE "\n.SH SYNOPSIS\n");
    for (const struct command *command = commands; command->name; command++)
        buffer_print(out, "\\fBcovtab %s\\fR [OPTION...] %s\n%s", command->name, command->operands,
                     command[1].name ? ".br\n" : "");
}

void append_man_page(struct buffer *out)
{
    append_head(out);
    buffer_append_string(out, ".SH DESCRIPTION\n");
    for (const struct command *command = commands; command->name; command++)
        append_entry(out, command->name, command->summary);
    buffer_append_string(out, ".PP\n");
    append_about(out, ABOUT_OPERANDS, EVERY_REPORT, append_paragraph);
    buffer_append_string(out, ".PP\n");
    append_about(out, ABOUT_OPERANDS, DEMANGLE, append_paragraph);
    buffer_append_string(
        out, ".SH OPTIONS\nWhere only some commands take an option, its entry names them.\n");
    for (const struct option *option = options; option->name; option++)
        append_option(out, option);
    buffer_append_string(out, ".SH FILES\n");
    append_about(out, ABOUT_CONFIG, EVERY_REPORT, append_paragraph);
    buffer_append_string(out, ".SH EXIT STATUS\n" ABOUT_STATUS "\n.SH EXAMPLES\n");
    for (const struct command *command = commands; command->name; command++) {
        for (size_t i = 0; i < COUNT_OF(command->examples) && command->examples[i].purpose; i++)
            append_entry(out, command->examples[i].command_line, command->examples[i].purpose);
    }
    buffer_append_string(
        out, ".SH SEE ALSO\n"
             "\\fBgcov\\fR(1), \\fBlcov\\fR(1), \\fBgenhtml\\fR(1), \\fBc++filt\\fR(1)\n.PP\n");
    append_paragraph(out,
                     "The full manual is installed in share/doc/covtab. Start with README.md.");
}
