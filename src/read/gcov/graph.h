/* One function's flow graph, with a count for every arc. Its memory serves the next function. */
#ifndef COVTAB_READ_GCOV_GRAPH_H
#define COVTAB_READ_GCOV_GRAPH_H

#include "read/gcov/object.h"

enum { ENTRY = 0, EXIT = 1 };

/* Counts are signed, since fork, setjmp and racing threads make some negative. They are kept
 * unsigned, so that sums of garbled ones wrap round. */
struct arc {
    uint32_t from, to, flags;
    uint64_t count;
    uint64_t remainder; /* what no cycle has claimed yet */
};

struct block {
    uint32_t first_arc, arc_count; /* those that leave it, in the order of its branches */
    uint32_t fake_count;           /* among them */
    uint64_t inflow, outflow;
    uint32_t unknown_count, unknown_arcs; /* while solving; their numbers are united by XOR */
    struct terms terms;

    /* While a line is counted. */
    uint32_t attachments, next_arc;
    uint64_t search; /* the last that reached it */
    bool is_on_way;
    uint32_t ways_back; /* arcs with a remainder that reach it from no lower a block */
};

struct graph {
    ARRAY(struct block) blocks;
    ARRAY(struct arc) arcs;
    ARRAY(uint32_t) way; /* of a search: its blocks, each with the arc that it follows */
    uint64_t searches;
    bool has_run; /* if not, every count is 0 */
};

covtab_status graph_solve(struct graph *graph, struct object *object,
                          const struct outline *function);
void graph_release(struct graph *graph, const covtab_allocator *allocator);

static inline struct arc *arcs_begin(const struct graph *graph, const struct block *block)
{
    return graph->arcs.items + block->first_arc;
}

static inline struct arc *arcs_end(const struct graph *graph, const struct block *block)
{
    return arcs_begin(graph, block) + block->arc_count;
}

#endif
