/* Reads a list of inputs on all threads. Each thread opens inputs of its own while there are any,
 * and then takes turns at those that others still have open. */
#ifndef COVTAB_LOAD_SCHEDULE_H
#define COVTAB_LOAD_SCHEDULE_H

#include "load/worker.h"

/* Fails only if memory runs out. What came of each input is in its outcome. */
covtab_status schedule_inputs(struct loader *loader, struct input **inputs, size_t count);

#endif
