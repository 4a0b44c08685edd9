#include "read/gcov/graph.h"

#include "base/order.h"

void graph_release(struct graph *graph, const covtab_allocator *allocator)
{
    memory_release(allocator, graph->blocks.items);
    memory_release(allocator, graph->arcs.items);
    memory_release(allocator, graph->way.items);
}

/* Until it is needed, the remainder holds an arc's place in the file. */
static int by_target(const void *first, const void *second)
{
    const struct arc *a = first, *b = second;
    return a->to != b->to ? order_of_numbers(a->to, b->to)
                          : order_of_numbers(a->remainder, b->remainder);
}

/* block (target flags)* */
static bool read_arcs(struct graph *graph, struct cursor body, const uint64_t **counter, bool sorts)
{
    uint32_t from = cursor_word(&body);
    if (from >= graph->blocks.count || graph->blocks.items[from].arc_count > 0)
        return false;
    struct block *block = &graph->blocks.items[from];
    struct arc *arcs = graph->arcs.items + graph->arcs.count;
    bool is_sorted = true;
    uint32_t count = 0;
    for (; body.left > 0; count++) {
        uint32_t to = cursor_word(&body), flags = cursor_word(&body);
        if (to >= graph->blocks.count)
            return false;
        arcs[count] = (struct arc){from, to, flags, flags & ON_TREE ? 0 : *(*counter)++, count};
        graph->has_run |= arcs[count].count != 0;
        block->fake_count += (flags & FAKE) != 0;
        is_sorted &= count == 0 || arcs[count - 1].to <= to;
    }
    block->first_arc = (uint32_t)graph->arcs.count;
    graph->arcs.count += block->arc_count = count;
    if (sorts && !is_sorted && count == 2) { /* as after most conditions, so without a call */
        struct arc first = arcs[0];
        arcs[0] = arcs[1];
        arcs[1] = first;
    } else if (sorts && !is_sorted) {
        qsort(arcs, count, sizeof *arcs, by_target);
    }
    return !body.overrun;
}

/* (block terms)* */
static bool read_conditions(struct graph *graph, struct cursor body, const uint64_t **masks)
{
    for (; body.left > 0; *masks += 2) {
        uint32_t block = cursor_word(&body), count = cursor_word(&body);
        if (body.overrun || block >= graph->blocks.count || count > MOST_TERMS)
            return false;
        graph->blocks.items[block].terms = (struct terms){count, (*masks)[0], (*masks)[1]};
    }
    return true;
}

static bool read_graph(struct graph *graph, const struct object *object,
                       const struct outline *function)
{
    const uint64_t *counter = object->counters + function->first_counter,
                   *masks = counter + function->counter_count;
    struct cursor records = object_cursor(object, function->graph);
    for (struct record record; record_take(&records, &record);) {
        struct cursor body = cursor_over(&records, record.body);
        if (record.tag == TAG_ARCS && !read_arcs(graph, body, &counter, !object->is_clang))
            return false;
        if (record.tag == TAG_CONDITIONS && !read_conditions(graph, body, &masks))
            return false;
    }
    return true;
}

static void add_flow(struct block *blocks, const struct arc *arc)
{
    blocks[arc->from].outflow += arc->count;
    blocks[arc->to].inflow += arc->count;
}

/* `change` is 1 or -1. */
static void note_unknown(struct block *blocks, const struct arc *arc, uint32_t number, int change)
{
    blocks[arc->from].unknown_count += (uint32_t)change;
    blocks[arc->from].unknown_arcs ^= number;
    blocks[arc->to].unknown_count += (uint32_t)change;
    blocks[arc->to].unknown_arcs ^= number;
}

/* What enters a block leaves it, so a block with one unknown arc tells that arc. Then the block at
 * its other end may have just one left. Returns whether all arcs followed. */
static bool find_unknown_arcs(struct graph *graph, bool makes_positive)
{
    struct block *blocks = graph->blocks.items;
    size_t unknown = 0;
    for (uint32_t i = 0; i < graph->arcs.count; i++) {
        const struct arc *arc = &graph->arcs.items[i];
        unknown += arc->flags & ON_TREE;
        if (arc->flags & ON_TREE)
            note_unknown(blocks, arc, i, 1);
        else
            add_flow(blocks, arc);
    }
    /* clang may leave a part of its tree loose, whose lowest block must then be left over. */
    for (uint32_t start = (uint32_t)graph->blocks.count - 1; start > EXIT; start--) {
        for (uint32_t at = start; at >= start && blocks[at].unknown_count == 1; unknown--) {
            uint32_t number = blocks[at].unknown_arcs;
            struct arc *arc = &graph->arcs.items[number];
            uint64_t excess = blocks[at].inflow - blocks[at].outflow;
            arc->count = arc->from == at ? excess : -excess;
            if (makes_positive && (int64_t)arc->count < 0)
                arc->count = -arc->count;
            note_unknown(blocks, arc, number, -1);
            add_flow(blocks, arc);
            at = arc->from == at ? arc->to : arc->from;
        }
    }
    return unknown == 0;
}

covtab_status graph_solve(struct graph *graph, struct object *object,
                          const struct outline *function)
{
    graph->blocks.count = graph->arcs.count = graph->way.count = 0;
    TRY(memory_status(ARRAY_RESERVE(object->allocator, graph->blocks, function->block_count) &&
                      ARRAY_RESERVE(object->allocator, graph->way, function->block_count) &&
                      ARRAY_RESERVE(object->allocator, graph->arcs, function->arc_count + 1U)));
    graph->blocks.count = function->block_count;
    memset(graph->blocks.items, 0, graph->blocks.count * sizeof *graph->blocks.items);
    graph->has_run = false;
    if (!read_graph(graph, object, function) ||
        (graph->has_run && !find_unknown_arcs(graph, object->is_clang)))
        return object_is_garbled(object);
    return COVTAB_OK;
}
