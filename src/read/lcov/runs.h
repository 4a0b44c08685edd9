/* Nine lines in ten of a tracefile are a DA or a BRDA of digits alone, and they come in runs. */
#ifndef COVTAB_READ_LCOV_RUNS_H
#define COVTAB_READ_LCOV_RUNS_H

#include "read/lcov/wide_runs.h"
#include "read/reader.h"

/* For one of the two kinds. Zero is a new one. Where no record is plain, as with checksums, it is
 * tried ever more seldom. */
struct run_memory {
    struct record_start start;
    size_t pause;      /* so many records are not tried */
    size_t next_pause; /* if the one after them is not plain either */
};

/* Reads such lines straight into the open section, as far as its lists have room. It stops at any
 * other line, of which it takes nothing. */
void read_plain_counters(struct reader *reader, struct run_memory memories[2], struct slice *text);

#endif
