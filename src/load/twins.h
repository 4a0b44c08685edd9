/* genhtml writes each function table several times, in different orders: X.func.html,
 * X.func-sort-c.html, X.func-c.html, ... Such twins count once if their rows are equal. */
#ifndef COVTAB_LOAD_TWINS_H
#define COVTAB_LOAD_TWINS_H

#include "load/inputs.h"

/* Chains the inputs that are twins by name. */
covtab_status twins_find(struct inputs *inputs, const struct runtime *runtime);

/* Once it has been compared: does the input hold something that no earlier twin does? */
bool twin_is_different(const struct input *input);

#endif
