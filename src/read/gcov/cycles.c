/* Where loops share arcs, the count depends on which cycle is taken out first. So the searches keep
 * the order of gcc's gcov and of llvm-cov, which differ. */
#include "read/gcov/cycles.h"

struct search {
    struct graph *graph;
    struct object *object;
    uint64_t count;
};

static struct block *block_on_way(const struct graph *graph, size_t place)
{
    return &graph->blocks.items[graph->way.items[place]];
}

static struct arc *arc_on_way(const struct graph *graph, size_t place)
{
    const struct block *block = block_on_way(graph, place);
    return arcs_begin(graph, block) + block->next_arc;
}

static void step_to(struct graph *graph, uint32_t number)
{
    struct block *block = &graph->blocks.items[number];
    block->search = graph->searches;
    block->next_arc = 0;
    block->is_on_way = true;
    graph->way.items[graph->way.count++] = number;
}

/* The blocks that are left so count as not searched. */
static void step_back_to(struct graph *graph, size_t length)
{
    while (graph->way.count > length) {
        struct block *block = block_on_way(graph, --graph->way.count);
        block->is_on_way = false;
        block->search = 0;
    }
}

/* The way's last arc leads back to a block on it. Takes that cycle out, and returns there. */
static covtab_status take_out_cycle(struct search *search)
{
    struct graph *graph = search->graph;
    size_t first = graph->way.count - 1;
    uint32_t target = arc_on_way(graph, first)->to;
    uint64_t least = arc_on_way(graph, first)->remainder;
    while (graph->way.items[first] != target) {
        uint64_t remainder = arc_on_way(graph, --first)->remainder;
        least = remainder < least ? remainder : least;
    }
    for (size_t place = first; place < graph->way.count; place++) {
        struct arc *arc = arc_on_way(graph, place);
        arc->remainder -= least;
        graph->blocks.items[arc->to].ways_back -= arc->remainder == 0 && arc->to <= arc->from;
    }
    search->count += least;
    TRY(object_spend(search->object, graph->way.count - first));
    step_back_to(graph, first + 1);
    return COVTAB_OK;
}

/* gcc looks for one way back to the start, over blocks no lower than that. clang takes out every
 * cycle that it meets, but those of one arc. */
static covtab_status search_from(struct search *search, uint32_t start, bool *found)
{
    struct graph *graph = search->graph;
    bool is_clang = search->object->is_clang;
    for (step_to(graph, start); graph->way.count > 0;) {
        struct block *block = block_on_way(graph, graph->way.count - 1);
        if (block->next_arc == block->arc_count) {
            block->is_on_way = false;
            graph->way.count--;
            continue;
        }
        TRY(object_spend(search->object, 1));
        const struct arc *arc = arc_on_way(graph, graph->way.count - 1);
        const struct block *target = &graph->blocks.items[arc->to];
        bool is_open = arc->remainder > 0 && (is_clang ? arc->to != arc->from : arc->to >= start);
        if (is_open && target->search != graph->searches) {
            step_to(graph, arc->to);
        } else if (is_open && (is_clang ? target->is_on_way : arc->to == start)) {
            TRY(take_out_cycle(search));
            if ((*found = !is_clang))
                step_back_to(graph, 0);
        } else {
            block->next_arc++;
        }
    }
    return COVTAB_OK;
}

static covtab_status count_cycles(struct search *search, const uint32_t *attached, size_t count)
{
    struct graph *graph = search->graph;
    bool is_clang = search->object->is_clang;
    graph->searches++;
    for (size_t i = 0; i < count; i++) {
        const struct block *start = &graph->blocks.items[attached[i]];
        for (bool found = true;
             found && (is_clang ? start->search != graph->searches : start->ways_back > 0);) {
            found = false;
            graph->searches += !is_clang;
            TRY(search_from(search, attached[i], &found));
        }
    }
    return COVTAB_OK;
}

/* Takes what flows from this block to attached ones off the count, and leaves it as remainders.
 * Returns whether any of it flows back, as some arc of each cycle must. */
static bool take_inner_flow(struct search *search, const struct block *block)
{
    struct graph *graph = search->graph;
    bool flows_back = false;
    for (struct arc *arc = arcs_begin(graph, block); arc < arcs_end(graph, block); arc++) {
        struct block *target = &graph->blocks.items[arc->to];
        search->count -= arc->count * target->attachments;
        arc->remainder = target->attachments > 0 && (int64_t)arc->count > 0 ? arc->count : 0;
        if (arc->remainder > 0 && arc->to <= arc->from) {
            target->ways_back++;
            flows_back = true;
        }
    }
    return flows_back;
}

covtab_status count_line(struct graph *graph, struct object *object, const uint32_t *attached,
                         size_t attached_count, uint64_t *count)
{
    struct block *blocks = graph->blocks.items;
    struct search search = {graph, object, *count};
    uint64_t steps = 0;
    for (size_t i = 0; i < attached_count; i++) {
        blocks[attached[i]].attachments++;
        search.count += blocks[attached[i]].inflow;
        steps += blocks[attached[i]].arc_count;
    }
    TRY(object_spend(object, steps));
    bool may_loop = false;
    graph->searches++;
    for (size_t i = 0; i < attached_count; i++) {
        if (blocks[attached[i]].search != graph->searches)
            may_loop |= take_inner_flow(&search, &blocks[attached[i]]);
        blocks[attached[i]].search = graph->searches;
    }
    if (may_loop)
        TRY(count_cycles(&search, attached, attached_count));
    for (size_t i = 0; i < attached_count; i++)
        blocks[attached[i]].attachments = blocks[attached[i]].ways_back = 0;
    *count = search.count;
    return COVTAB_OK;
}
