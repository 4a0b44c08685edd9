/* gcc 8, clang and gcov's text do not say where the compiler ran, yet their paths start there. The
 * checkout knows that folder only for its own files, so the disk is asked too. */
#ifndef COVTAB_LOAD_COMPILER_FOLDER_H
#define COVTAB_LOAD_COMPILER_FOLDER_H

#include "load/worker.h"

/* `paths` are the distinct relative ones of a build's input, which has its base by now. Looks for
 * the nearest folder at or above the input under which most of them are files. Held paths are
 * joined to that folder and rewritten again, but for those that the base places as well. */
covtab_status root_at_compiler_folder(struct worker *worker, const struct slice *paths,
                                      size_t count);

/* Is this a build's path that names one file, whatever its copies hold? */
bool is_one_in_build(const struct origin *origin, struct base base);

#endif
