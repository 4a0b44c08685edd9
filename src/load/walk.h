/* Finds the regular files in a folder, at any depth. Links are followed, but nothing is found
 * twice, so loops end and a link to a report that is there too does not double it. */
#ifndef COVTAB_LOAD_WALK_H
#define COVTAB_LOAD_WALK_H

#include "load/inputs.h"

/* What cannot be looked at becomes an input with an error. The output is passed over. */
covtab_status walk_folder(struct inputs *inputs, const struct runtime *runtime,
                          const struct input *folder, const char *output_path);

#endif
