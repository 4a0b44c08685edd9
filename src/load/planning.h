/* Lets each format plan, and works out from that in which round each input is read. */
#ifndef COVTAB_LOAD_PLANNING_H
#define COVTAB_LOAD_PLANNING_H

#include "load/inputs.h"

covtab_status plan_inputs(struct inputs *inputs, const struct runtime *runtime);

#endif
