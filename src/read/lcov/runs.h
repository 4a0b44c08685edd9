/* Nine lines in ten of a tracefile are a DA or a BRDA of digits alone, and they come in runs. */
#ifndef COVTAB_READ_LCOV_RUNS_H
#define COVTAB_READ_LCOV_RUNS_H

#include "read/lcov/wide_runs.h"
#include "read/reader.h"

/* Reads such lines straight into the open section, as far as its lists have room. It stops at any
 * other line, of which it takes nothing. `starts` is its memory, zero at first. */
void read_plain_counters(struct reader *reader, struct record_start starts[2], struct slice *text);

#endif
