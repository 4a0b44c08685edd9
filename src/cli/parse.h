/* From the command line to settings, by the registry alone. */
#ifndef COVTAB_CLI_PARSE_H
#define COVTAB_CLI_PARSE_H

#include "cli/settings.h"

/* Returns false after a complaint. Release the settings' arena in either case. */
bool parse_arguments(struct settings *settings, const covtab_allocator *allocator, int count,
                     char **arguments);

/* The text is not copied. Returns false if memory runs out. */
bool strings_add(struct arena *arena, covtab_strings *strings, const char *text);

#endif
