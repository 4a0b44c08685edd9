/* Finds the regular files in a folder, at any depth. Links are followed, but nothing is found
 * twice, so loops end and a link to a report that is there too does not double it. */
#ifndef COVTAB_LOAD_WALK_H
#define COVTAB_LOAD_WALK_H

#include "load/inputs.h"

/* Files and folders that a search passes over, such as the output. */
struct avoided {
    struct dictionary identities, names;
};

/* What cannot be looked at becomes an input with an error. */
covtab_status walk_folder(struct inputs *inputs, const struct runtime *runtime,
                          const struct input *folder, const struct avoided *avoided);

#endif
