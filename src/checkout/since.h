/* --since: the patch from the merge base of a revision to the work tree, with the files that git
 * neither tracks nor ignores. git takes most of the time, so it works while the inputs are read. */
#ifndef COVTAB_CHECKOUT_SINCE_H
#define COVTAB_CHECKOUT_SINCE_H

#include "checkout/patch.h"

struct since;

/* Sets git to work. Close it in either case. */
covtab_status since_open(struct since **since, struct checkout *checkout, const char *revision);
void since_close(struct since *since);

/* Paths run from the top. */
covtab_status since_read(struct since *since, struct patch *patch);

/* Asks git again, this time to call no file binary, however large. */
covtab_status since_read_as_text(struct since *since, struct patch *patch);

#endif
