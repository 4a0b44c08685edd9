/* Every command and option, once. Parsing, --help, the man page and completions all read this. */
#ifndef COVTAB_CLI_REGISTRY_H
#define COVTAB_CLI_REGISTRY_H

#include "base/buffer.h"
#include "cli/settings.h"

/* Sets of commands. */
enum {
    MERGE = COVTAB_MERGE,
    SUMMARY = COVTAB_SUMMARY,
    CHECK = COVTAB_CHECK,
    DIFF = COVTAB_DIFF,
    SHOW = COVTAB_SHOW,
    DEMANGLE = 32,
    NO_COMMAND = 64,
    EVERY_REPORT = COVTAB_EVERY_REPORT,
    EVERY_COMMAND = EVERY_REPORT | DEMANGLE
};

struct example {
    const char *command_line, *purpose;
};

struct command {
    const char *name, *operands, *summary;
    unsigned id;
    struct example examples[4]; /* the unused are zero */
};

/* What an option takes, and the type of its field in the settings. */
enum option_kind {
    TAKES_NOTHING, /* bool; or int, if the option has a `constant` */
    TAKES_TEXT,    /* const char * */
    TAKES_PERCENT, /* const char * */
    TAKES_NUMBER,  /* size_t */
    TAKES_CHOICE,  /* int */
    TAKES_MANY     /* covtab_strings */
};

struct choice {
    const char *name;
    int value;
    unsigned commands;
};

enum completion { COMPLETE_NOTHING, COMPLETE_FILE, COMPLETE_FOLDER };

struct option {
    const char *name, *value, *summary;
    const char *group;            /* the heading of the options from here on; or NULL */
    const struct choice *choices; /* up to one without a name; NULL for the library's formats */
    size_t field;                 /* its offset in the settings */
    size_t glob_field;            /* of a percent that may be GLOB=P: the list of those; or 0 */
    size_t least, most;           /* of a number */
    int constant;                 /* what it sets, where several options share a field */
    enum option_kind kind;
    enum completion completes;
    unsigned commands;
    bool is_shared; /* it may stand in the settings file */
    char letter;
};

/* Each ends with an entry without a name. */
extern const struct command commands[];
extern const struct option options[];

enum generated { GENERATE_MAN, GENERATE_BASH, GENERATE_ZSH, GENERATE_FISH };

#define CONFIG_NAME "covtab.conf"

static inline unsigned command_id(const struct settings *settings)
{
    return settings->command ? settings->command->id : NO_COMMAND;
}

/* NULL if there is none. */
const struct option *option_named(struct slice name);

/* demangle writes as it reads, so it takes only one --output. */
static inline bool option_repeats(const struct option *option, unsigned for_commands)
{
    return (option->kind == TAKES_MANY || option->glob_field) && for_commands != DEMANGLE;
}

/* Gives each choice of a TAKES_CHOICE in turn, and one without a name past the last. */
struct choice option_choice(const struct option *option, size_t index);

/* Appends the names of the choices that the commands have, with `separator` between each two. */
void append_choices(struct buffer *out, const struct option *option, unsigned for_commands,
                    const char *separator);

struct command_names {
    char text[128];
};

/* "merge, show or diff", given " or ". */
struct command_names command_names(unsigned set, const char *before_last);

#endif
