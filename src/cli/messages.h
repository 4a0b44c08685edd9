/* Standard error: diagnostics, and progress on a terminal. */
#ifndef COVTAB_CLI_MESSAGES_H
#define COVTAB_CLI_MESSAGES_H

#include "base/runtime.h"
#include "cli/settings.h"

covtab_listener listener_for(struct settings *settings);

/* Both return false, which is what their callers go on to return. */
PRINTF_LIKE(1) bool complain(const char *format, ...);
bool complain_of_memory(void);

#endif
