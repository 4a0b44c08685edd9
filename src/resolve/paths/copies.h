/* The spots of one side, gathered by place, and how they move. */
#ifndef COVTAB_RESOLVE_PATHS_COPIES_H
#define COVTAB_RESOLVE_PATHS_COPIES_H

#include "resolve/paths/resolver.h"

struct place place_as_written(struct slice path);
int place_compare(struct place a, struct place b);
bool place_contains(struct place folder, struct place place);

/* Steps up to the folder. Returns false, and stays, if there is none. */
bool place_climb(struct place *place);

/* It takes any pointer, so that spots can be sorted by it. */
static inline struct slice spot_written(const void *spot)
{
    return ((const struct spot *)spot)->source->written;
}

/* Looks for the file `folder`/`path`, and leaves that path in the scratch buffer. */
covtab_status find_file_under(struct resolver *resolver, struct checkout *checkout,
                              struct slice folder, struct slice path, struct slice *file);

/* The path is copied. One that names a link in the checkout moves on to its target. */
covtab_status spot_move(struct resolver *resolver, struct spot *spot, struct place place);

/* Moves those spots of a copy that are free, to the path `rest` in a folder. */
covtab_status copy_move(struct resolver *resolver, const struct copy *copy, struct place folder,
                        struct slice rest);

/* Moves the first to the second, or the other way if the first belongs to the current side too. */
covtab_status copy_join(struct resolver *resolver, const struct copy *copy,
                        const struct copy *target);

/* Brings `resolver->copies[side]` up to date. Copies stay as they are until the next call, also
 * while their spots move. */
covtab_status copies_gather(struct resolver *resolver, enum side side);

/* For a pass down the copies: asks for a later one's source and path while this one is used. */
ALWAYS_INLINE struct copy *copy_ahead(const struct copies *copies, size_t index)
{
    enum { AHEAD = 8 };
    if (index + 2 * AHEAD < copies->count) {
        __builtin_prefetch(copies->items[index + 2 * AHEAD].spots[0]);
        __builtin_prefetch(&copies->items[index + AHEAD].spots[0]->source->is_rooted);
        __builtin_prefetch(copies->items[index + AHEAD].place.path.bytes);
    }
    return &copies->items[index];
}

/* The same for a pass down the spots of one copy. */
ALWAYS_INLINE const struct spot *spot_ahead(const struct copy *copy, size_t index)
{
    enum { AHEAD = 4 };
    if (index + 3 * AHEAD < copy->count)
        __builtin_prefetch(copy->spots[index + 3 * AHEAD]);
    if (index + 2 * AHEAD < copy->count)
        __builtin_prefetch(copy->spots[index + 2 * AHEAD]->source, 1);
    if (index + AHEAD < copy->count)
        __builtin_prefetch(copy->spots[index + AHEAD]->source->written.bytes);
    return copy->spots[index];
}

/* Returns NULL if there is none. */
struct copy *copies_find(const struct copies *copies, struct place place);

/* The copies in a folder and below it. */
struct range {
    struct place folder;
    struct copy *first;
    size_t count;
};

struct range copies_below(const struct copies *copies, struct place folder);

/* A copy's path from the folder. */
struct slice range_path_of(struct range range, const struct copy *copy);

/* Gives the copy with that path from the folder, or NULL. Only later ones stay in the range. */
struct copy *range_take(struct range *range, struct slice path);

covtab_status copies_find_holders(struct resolver *resolver, enum side side);

/* What is left of two lists. */
struct common_holders {
    struct holders a, b;
};

/* Takes the next run that is in both. Returns false if there is none. */
bool holders_next(struct common_holders *common, uint32_t *run);

static inline struct slice copy_written(const struct copy *copy)
{
    return spot_written(copy->spots[0]);
}

static inline bool copy_is_file(const struct copy *copy)
{
    return copy->spots[0]->is_file;
}

static inline bool held_together(const struct copy *a, const struct copy *b)
{
    uint32_t run;
    return holders_next(&(struct common_holders){a->holders, b->holders}, &run);
}

/* Does every source of the copy have this trait? */
bool copy_has_trait(const struct copy *copy, unsigned trait);

/* Has the current side decided where this copy of the baseline lies? */
bool copy_is_fixed(const struct copy *copy);

/* Is it known only from pages, which cut their paths short? */
bool copy_is_short(const struct copy *copy);

#endif
