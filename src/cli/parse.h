/* From the command line to settings, by the registry alone. */
#ifndef COVTAB_CLI_PARSE_H
#define COVTAB_CLI_PARSE_H

#include "cli/settings.h"

/* Returns false after a complaint. Release the settings' arena in either case. */
bool parse_arguments(struct settings *settings, const covtab_allocator *allocator, int count,
                     char **arguments);

/* Its two steps, between which the settings file has its say. */
struct settings default_settings(struct arena arena);
bool add_arguments(struct settings *settings, int count, char **arguments);

#endif
