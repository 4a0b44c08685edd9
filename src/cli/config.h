/* covtab.conf, where a team writes its selection and its gates once. */
#ifndef COVTAB_CLI_CONFIG_H
#define COVTAB_CLI_CONFIG_H

#include "cli/messages.h"

/* Takes the settings that these arguments gave, and puts those of the file beneath them. Returns
 * false after a complaint. */
bool apply_config(struct settings *settings, int count, char **arguments);

/* Sets the options in a file's text that the settings' command takes. */
bool config_read(struct settings *settings, struct slice text, struct problem *problem);

#endif
