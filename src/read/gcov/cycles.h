/* How often a line ran: once each time that it was entered, and once for each turn of a loop that
 * lies wholly on it. */
#ifndef COVTAB_READ_GCOV_CYCLES_H
#define COVTAB_READ_GCOV_CYCLES_H

#include "read/gcov/graph.h"

/* Adds the count of the line to which these blocks are attached. They may repeat. */
covtab_status count_line(struct graph *graph, struct object *object, const uint32_t *attached,
                         size_t attached_count, uint64_t *count);

#endif
