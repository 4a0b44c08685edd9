/* What both --help and the man page say in prose. */
#ifndef COVTAB_CLI_ABOUT_H
#define COVTAB_CLI_ABOUT_H

#include "cli/registry.h"

#define PURPOSE "merge, summarise and gate coverage reports"
#define ABOUT_STATUS "The exit status is 0 when done, 1 if a gate failed, and 2 on any trouble."

enum topic { ABOUT_OPERANDS, ABOUT_CONFIG };

/* Passes `append` the paragraph on a topic, as one line, if it concerns any of those commands. */
void append_about(struct buffer *out, enum topic topic, unsigned for_commands,
                  void (*append)(struct buffer *out, const char *paragraph));

#endif
