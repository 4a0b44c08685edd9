/* From what was typed to what it means: defaults, lists of inputs, and options that conflict. */
#ifndef COVTAB_CLI_INTERPRET_H
#define COVTAB_CLI_INTERPRET_H

#include "cli/settings.h"

/* Completes the options for the library. Returns false after a complaint. */
bool interpret_settings(struct settings *settings);

#endif
