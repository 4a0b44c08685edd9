/* Standard error: diagnostics, and progress on a terminal. */
#ifndef COVTAB_CLI_MESSAGES_H
#define COVTAB_CLI_MESSAGES_H

#include "base/runtime.h"
#include "cli/settings.h"

covtab_listener listener_for(struct settings *settings);

void warn_unless_quiet(const struct settings *settings, const char *text);

/* A mistake that has not been told yet. */
struct problem {
    const char *file; /* or NULL */
    uint64_t line;
    char text[MESSAGE_SIZE];
};

#define OUT_OF_MEMORY "out of memory; allow the process more"

/* All return false, which is what their callers go on to return. */
PRINTF_LIKE(2) bool describe(struct problem *problem, const char *format, ...);
bool complain_of(const struct problem *problem);
PRINTF_LIKE(1) bool complain(const char *format, ...);
bool complain_of_memory(void);

#endif
