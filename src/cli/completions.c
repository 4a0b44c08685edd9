/* Completions for bash, zsh and fish. */
#include "cli/documents.h"

/* For a place inside single quotes. All three shells take '\'' for a quote there. */
static void append_quoted(struct buffer *out, const char *text)
{
    for (; *text; text++) {
        if (*text == '\'')
            buffer_append_string(out, "'\\''");
        else
            buffer_append_byte(out, *text);
    }
}

static void append_bash_option(struct buffer *out, const struct option *option, unsigned command)
{
    static const char *const actions[] = {[COMPLETE_NOTHING] = "",
                                          [COMPLETE_FILE] = "paths=default",
                                          [COMPLETE_FOLDER] = "paths=dirnames"};
    buffer_print(out, "        --%s", option->name);
    if (option->letter)
        buffer_print(out, "|-%c", option->letter);
    buffer_print(out, ") %s",
                 option->kind == TAKES_CHOICE ? "words='" : actions[option->completes]);
    if (option->kind == TAKES_CHOICE) {
        append_choices(out, option, command, " ");
        buffer_append_byte(out, '\'');
    }
    buffer_append_string(out, " ;;\n");
}

static void append_bash_operands(struct buffer *out, unsigned command)
{
    if (command != NO_COMMAND) {
        buffer_append_string(out, command == DEMANGLE ? "paths=" : "paths=default");
        return;
    }
    buffer_append_string(out, "words='");
    for (const struct command *each = commands; each->name; each++)
        buffer_print(out, "%s ", each->name);
    buffer_append_byte(out, '\'');
}

static void append_bash_case(struct buffer *out, const char *pattern, unsigned command)
{
    buffer_print(out, "    %s)\n        case $previous in\n", pattern);
    for (const struct option *option = options; option->name; option++) {
        if ((option->commands & command) && option->value)
            append_bash_option(out, option, command);
    }
    buffer_append_string(out, "        *)\n            if [[ $current == -* ]]; then\n"
                              "                words='");
    for (const struct option *option = options; option->name; option++) {
        if (option->commands & command)
            buffer_print(out, "--%s ", option->name);
    }
    buffer_append_string(out, "'\n            else\n                ");
    append_bash_operands(out, command);
    buffer_append_string(out, "\n            fi ;;\n        esac ;;\n");
}

/* Bash 3, which macOS ships, has no compopt. There, files are offered wherever no word is. */
void append_bash_completions(struct buffer *out)
{
    buffer_append_string(
        out, "_covtab() {\n"
             "    local command= words= paths=\n"
             "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]}\n"
             "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD-2]}\n"
             "    [[ $current == = ]] && current=\n"
             "    (( COMP_CWORD > 1 )) && command=${COMP_WORDS[1]}\n"
             "    case $command in\n");
    for (const struct command *command = commands; command->name; command++)
        append_bash_case(out, command->name, command->id);
    append_bash_case(out, "*", NO_COMMAND);
    buffer_append_string(out, "    esac\n"
                              "    compopt +o default 2>/dev/null\n"
                              "    [[ $paths ]] && compopt -o \"$paths\" 2>/dev/null\n"
                              "    COMPREPLY=($(compgen -W \"$words\" -- \"$current\"))\n"
                              "}\n"
                              "complete -o default -F _covtab covtab\n");
}

static void append_zsh_option(struct buffer *out, const struct option *option, unsigned command)
{
    static const char *const actions[] = {
        [COMPLETE_NOTHING] = " ", [COMPLETE_FILE] = "_files", [COMPLETE_FOLDER] = "_files -/"};
    const char *repeats = option_repeats(option, command) ? "\\*" : "";
    const char *equals = option->value ? "=" : "";
    if (option->letter)
        buffer_print(out, " \\\n        %s{-%c%s,--%s%s}'[", repeats, option->letter,
                     option->value ? "+" : "", option->name, equals);
    else
        buffer_print(out, " \\\n        %s'--%s%s[", repeats, option->name, equals);
    append_quoted(out, option->summary);
    buffer_append_byte(out, ']');
    if (option->value)
        buffer_print(out, ":%s:%s", option->value,
                     option->kind == TAKES_CHOICE ? "(" : actions[option->completes]);
    if (option->kind == TAKES_CHOICE) {
        append_choices(out, option, command, " ");
        buffer_append_byte(out, ')');
    }
    buffer_append_byte(out, '\'');
}

static void append_zsh_options(struct buffer *out, unsigned command)
{
    for (const struct option *option = options; option->name; option++) {
        if (option->commands & command)
            append_zsh_option(out, option, command);
    }
}

/* The file works from a folder of $fpath, where zsh takes it for the function, and when sourced. */
void append_zsh_completions(struct buffer *out)
{
    buffer_append_string(out, "#compdef covtab\n\n"
                              "_covtab() {\n"
                              "local command=\n"
                              "(( CURRENT > 2 )) && command=${words[2]}\n"
                              "case $command in\n");
    for (const struct command *command = commands; command->name; command++) {
        buffer_print(out, "%s)\n    shift words\n    (( CURRENT-- ))\n    _arguments -s -S",
                     command->name);
        append_zsh_options(out, command->id);
        buffer_print(out, " \\\n        '*:%s' ;;\n",
                     command->id == DEMANGLE ? " :_guard \"^-*\" symbol" : "input:_files");
    }
    buffer_append_string(out, "*)\n    _arguments");
    append_zsh_options(out, NO_COMMAND);
    buffer_append_string(out, " \\\n        '1:command:((");
    for (const struct command *command = commands; command->name; command++) {
        buffer_print(out, " %s\\:\"", command->name);
        append_quoted(out, command->summary);
        buffer_append_byte(out, '"');
    }
    buffer_append_string(out, "))' ;;\n"
                              "esac\n"
                              "}\n\n"
                              "if [[ $funcstack[1] == _covtab ]]; then\n"
                              "    _covtab \"$@\"\n"
                              "else\n"
                              "    compdef _covtab covtab\n"
                              "fi\n");
}

static void append_fish_description(struct buffer *out, const char *summary)
{
    buffer_append_string(out, " -d '");
    append_quoted(out, summary);
    buffer_append_string(out, "'\n");
}

static void append_fish_options(struct buffer *out, const char *condition, const char *name,
                                unsigned command)
{
    static const char *const arguments[] = {[COMPLETE_NOTHING] = " -x",
                                            [COMPLETE_FILE] = " -rF",
                                            [COMPLETE_FOLDER] =
                                                " -xa '(__fish_complete_directories)'"};
    for (const struct option *option = options; option->name; option++) {
        if (!(option->commands & command))
            continue;
        buffer_print(out, "complete -c covtab -n '%s%s' -l %s%s", condition, name, option->name,
                     option->value ? arguments[option->completes] : "");
        if (option->letter)
            buffer_print(out, " -s %c", option->letter);
        if (option->kind == TAKES_CHOICE) {
            buffer_append_string(out, " -a '");
            append_choices(out, option, command, " ");
            buffer_append_byte(out, '\'');
        }
        append_fish_description(out, option->summary);
    }
}

void append_fish_completions(struct buffer *out)
{
    buffer_append_string(out, "function __covtab_command_is\n"
                              "    set -l words (commandline -opc)\n"
                              "    test \"$words[2]\" = $argv[1]\n"
                              "end\n"
                              "complete -c covtab -n '__covtab_command_is demangle' -f\n");
    append_fish_options(out, "__fish_use_subcommand", "", NO_COMMAND);
    for (const struct command *command = commands; command->name; command++) {
        buffer_print(out, "complete -c covtab -n __fish_use_subcommand -fa %s", command->name);
        append_fish_description(out, command->summary);
        append_fish_options(out, "__covtab_command_is ", command->name, command->id);
    }
}
