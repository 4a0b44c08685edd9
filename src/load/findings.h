/* What readers found wrong. It is kept with each input and told at the end, in the order of the
 * inputs, so that messages do not depend on which thread came first. */
#ifndef COVTAB_LOAD_FINDINGS_H
#define COVTAB_LOAD_FINDINGS_H

#include "load/inputs.h"

/* Moves the sink's findings to the input. Returns false if memory runs out. */
bool findings_keep(struct inputs *inputs, struct input *input, struct sink *sink);

void findings_tell(const struct inputs *inputs, const struct runtime *runtime);

#endif
