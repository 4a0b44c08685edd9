/* What the command line has asked for. */
#ifndef COVTAB_CLI_SETTINGS_H
#define COVTAB_CLI_SETTINGS_H

#include "base/arena.h"

enum { UNSET = -1 };
#define NO_NUMBER SIZE_MAX

enum color { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER };

struct settings {
    const struct command *command; /* NULL if none was named */
    covtab_strings operands;

    /* Options that the library takes as they were typed. */
    covtab_load_options load;
    covtab_merge_options merge;
    covtab_summary_options summary;
    covtab_check_options check;
    covtab_diff_options diff;
    covtab_show_options show;
    covtab_output output; /* what all outputs share; a writer here stands for standard output */

    /* Options that need a second look. */
    const char *config;
    covtab_strings lists, output_names;
    int format, color, sort, by, metric, markers, generate;
    size_t threads, precision, width, top, most_uncovered;
    bool all, no_config, null, reverse, quiet, help, version;

    covtab_output *outputs; /* once interpreted: at least one */
    size_t output_count;

    struct arena arena; /* for the lists above */
};

#endif
