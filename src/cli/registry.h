/* Every command and option, once. Parsing, --help, the man page and completions all read this. */
#ifndef COVTAB_CLI_REGISTRY_H
#define COVTAB_CLI_REGISTRY_H

#include "base/buffer.h"
#include "cli/settings.h"

/* Sets of commands. */
enum {
    MERGE = 1,
    SUMMARY = 2,
    CHECK = 4,
    DIFF = 8,
    DEMANGLE = 16,
    NO_COMMAND = 32,
    EVERY_REPORT = MERGE | SUMMARY | CHECK | DIFF,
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
    TAKES_NOTHING, /* bool */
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
    const char *extension; /* of a format */
};

enum completion { COMPLETE_NOTHING, COMPLETE_FILE, COMPLETE_FOLDER };

struct option {
    const char *name, *value, *summary;
    const char *group;            /* the heading of the options from here on; or NULL */
    const struct choice *choices; /* up to one without a name */
    size_t field;                 /* its offset in the settings */
    size_t least, most;           /* of a number */
    enum option_kind kind;
    enum completion completes;
    unsigned commands;
    char letter;
};

/* Each ends with an entry without a name. */
extern const struct command commands[];
extern const struct option options[];
extern const struct choice formats[];

enum generated { GENERATE_MAN, GENERATE_BASH, GENERATE_ZSH, GENERATE_FISH };

#define PURPOSE "merge, summarise and gate coverage reports"
#define ABOUT_INPUTS                                                                           \
    "An INPUT is an LCOV tracefile, a genhtml page, a function table as text, TSV or CSV, a "  \
    "folder of any of these, or - for standard input, which is the default. Formats are told " \
    "by content, and may be packed with gzip."
#define ABOUT_STATUS "The exit status is 0 when done, 1 if a gate failed, and 2 on any trouble."

/* Appends the names of the choices that the commands have, with `separator` between each two. */
void append_choices(struct buffer *out, const struct choice *choices, unsigned for_commands,
                    const char *separator);

#endif
