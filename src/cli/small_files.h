/* The files that the command reads for itself: lists of inputs, and the settings. */
#ifndef COVTAB_CLI_SMALL_FILES_H
#define COVTAB_CLI_SMALL_FILES_H

#include "base/buffer.h"

/* Stops once the text is longer than `limit`. A NULL path is standard input. Returns 0 or an errno
 * value. */
int read_file_up_to(const char *path, size_t limit, struct buffer *text);

#endif
