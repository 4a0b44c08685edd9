/* Cobertura lists the folders in which its paths start, but not which path starts in which. */
#ifndef COVTAB_READ_SOURCE_ROOTS_H
#define COVTAB_READ_SOURCE_ROOTS_H

#include "read/sink.h"

/* Sets `path` to the file under its root. If the checkout cannot tell which that is, the path stays
 * relative, with a warning. */
covtab_status join_source_root(struct sink *sink, const struct dictionary *roots, struct slice file,
                               struct buffer *path);

#endif
