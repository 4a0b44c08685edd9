/* Texts that are made from the registry. */
#ifndef COVTAB_CLI_DOCUMENTS_H
#define COVTAB_CLI_DOCUMENTS_H

#include "cli/registry.h"

/* Without a command, that of covtab as a whole. */
void append_help(struct buffer *out, const struct command *command);

void append_man_page(struct buffer *out);

void append_bash_completions(struct buffer *out);
void append_zsh_completions(struct buffer *out);
void append_fish_completions(struct buffer *out);

#endif
