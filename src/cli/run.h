/* Has the library do what interpreted settings ask for. */
#ifndef COVTAB_CLI_RUN_H
#define COVTAB_CLI_RUN_H

#include "cli/settings.h"

covtab_status run_command(const struct settings *settings, const covtab_environment *environment);

#endif
