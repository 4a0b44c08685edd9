/* The checkout may be a part of a project, such as client/. The paths of another part, such as
 * server/, may then look like those of a second checkout. These refuse such paths if the rest of
 * the project explains them as well. Without git that may be a second checkout after all, so there
 * some file must have another text, and a baseline, whose revision is another, is let be. */
#ifndef COVTAB_RESOLVE_PATHS_SIBLINGS_H
#define COVTAB_RESOLVE_PATHS_SIBLINGS_H

#include "resolve/paths/copies.h"

/* The range's folder is a root, under which `files` of its paths are files of the checkout.
 * `prefixes` has the other roots. */
covtab_status check_root_against_siblings(struct resolver *resolver, struct range range,
                                          size_t files, const struct dictionary *prefixes);

/* `base` is where the checkout starts these relative paths of an input. */
covtab_status check_base_against_siblings(struct resolver *resolver, enum side side,
                                          struct slice input, const struct slice *paths,
                                          size_t count, struct slice base);

/* The same for a path that is only an ending, as JaCoCo's are. */
covtab_status check_ending_against_siblings(struct resolver *resolver, struct slice input,
                                            struct slice ending);

#endif
