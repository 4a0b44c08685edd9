/* What readers and plans found wrong. It is kept with each input and told at the end, in the order
 * of the inputs, so that messages do not depend on which thread came first. */
#ifndef COVTAB_LOAD_FINDINGS_H
#define COVTAB_LOAD_FINDINGS_H

#include "load/inputs.h"

/* Adds a finding to one of an input's lists. Returns false if memory runs out. */
bool findings_keep(struct arena *arena, struct input_finding **list, const struct finding *finding);

bool input_is_broken(const struct input *input);

covtab_status findings_tell(const struct inputs *inputs, const struct runtime *runtime);

#endif
