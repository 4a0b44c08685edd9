/* What becomes of a file that is no report. */
#ifndef COVTAB_LOAD_UNREAD_H
#define COVTAB_LOAD_UNREAD_H

#include "load/inputs.h"
#include "read/formats.h"

/* Tells the sink of an error or a warning, or says nothing if the file is simply passed over. */
covtab_status explain_unread(struct sink *sink, struct input *input, struct slice head,
                             struct probe probe);

/* Once all is read: data that only another tool can convert is an error, unless a report lies in
 * or below its folder. */
covtab_status refuse_unconverted(struct inputs *inputs, const struct runtime *runtime);

#endif
