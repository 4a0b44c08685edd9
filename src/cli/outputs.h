/* Where a command's report goes, and in which formats. */
#ifndef COVTAB_CLI_OUTPUTS_H
#define COVTAB_CLI_OUTPUTS_H

#include "cli/settings.h"

/* Sets the outputs, and what loading must know of them. Returns false after a complaint. */
bool choose_outputs(struct settings *settings);

#endif
