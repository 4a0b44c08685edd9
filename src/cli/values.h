/* Gives an option its value, whether that comes from the command line or from the settings file. */
#ifndef COVTAB_CLI_VALUES_H
#define COVTAB_CLI_VALUES_H

#include "cli/messages.h"
#include "cli/registry.h"

/* `text` is not copied, and is NULL if none was given. */
bool option_set(struct settings *settings, const struct option *option, const char *text,
                struct problem *problem);

/* The text is not copied. Returns false if memory runs out. */
bool strings_add(struct arena *arena, covtab_strings *strings, const char *text);

#endif
