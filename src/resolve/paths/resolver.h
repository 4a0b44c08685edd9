/* What the steps of resolve_paths share.
 *
 * Every source has a spot: the place where it is taken to lie. That starts as its written path, and
 * the steps move it. Sources that end in one place are one file. The current side goes through the
 * steps first, and its spots never move again. */
#ifndef COVTAB_RESOLVE_PATHS_RESOLVER_H
#define COVTAB_RESOLVE_PATHS_RESOLVER_H

#include "checkout/checkout.h"
#include "model/model.h"

/* What a path starts from. */
enum zone { FROM_TOP, RELATIVE, ABSOLUTE, ZONES };

/* A file or a folder. */
struct place {
    struct slice path;
    enum zone zone;
};

struct spot {
    struct source *source;
    struct place place;
    struct base base;  /* of a relative path */
    bool is_file;      /* of the checkout */
    bool has_namesake; /* another source might be the same file */
    bool is_assumed;   /* it shares its place with a spot that has only the same path to show */
    uint32_t ballot;   /* the last in which it has voted for a base, or 0 */
    struct copy *copy[SIDES];
};

struct spots {
    struct spot **items;
    size_t count, capacity;
};

/* The runs that hold a copy, in rising order. */
struct holders {
    uint32_t *runs;
    size_t count;
};

/* All that one side has in one place. */
struct copy {
    struct place place;
    struct spot **spots; /* in the order of their written paths */
    size_t count;
    enum side side;
    const struct sketch *sketch; /* see copy_sketch */
    struct holders holders;      /* see copies_find_holders */
};

/* In the order of their zones and paths. */
struct copies {
    struct copy *items;
    size_t count;
    struct spots spots;
    bool is_fresh, has_holders;
};

struct resolver {
    struct model *model;
    struct checkout *checkout;
    const covtab_load_options *options;
    bool is_tracked;        /* git lists the checkout's files */
    struct checkout *whole; /* the project of which the checkout may be a part, or NULL */

    /* Whatever is allocated through these is released when the resolver ends. */
    struct runtime runtime;
    const covtab_allocator *allocator;
    struct arena arena;
    struct buffer scratch;

    struct spot **spot_of; /* by the number of a source; NULL if it takes no part */
    struct spots spots;
    struct copies copies[SIDES];
    struct dictionary roots;       /* that are known to stand for the checkout's top */
    struct dictionary top_folders; /* see note_top_folders */
    struct sketchbook *sketchbook; /* once a copy has been compared */
};

static inline enum side last_side(const struct resolver *resolver)
{
    return resolver->model->has_baseline ? BASELINE : CURRENT;
}

static inline bool spot_is_on(const struct spot *spot, enum side side)
{
    return spot->source->coverage[side];
}

/* May the steps of this side move it? */
static inline bool spot_is_free(const struct spot *spot, enum side side)
{
    return spot_is_on(spot, CURRENT) == (side == CURRENT);
}

static inline bool place_equal(struct place a, struct place b)
{
    return a.zone == b.zone && slice_equal(a.path, b.path);
}

/* ---- The steps, in their order. ---- */

covtab_status place_import_paths(struct resolver *resolver, enum side side);
covtab_status place_relative_paths(struct resolver *resolver, enum side side);
covtab_status join_uploaded_sources(struct resolver *resolver, enum side side);
covtab_status place_roots(struct resolver *resolver, enum side side);
covtab_status join_equal_paths(struct resolver *resolver, enum side side);
covtab_status compare_equal_copies(struct resolver *resolver, enum side side);
covtab_status join_letter_cases(struct resolver *resolver, enum side side);
covtab_status decide_roots(struct resolver *resolver, enum side side);
covtab_status join_short_paths(struct resolver *resolver, enum side side);
covtab_status place_short_paths(struct resolver *resolver, enum side side);
covtab_status meet_baseline(struct resolver *resolver);
covtab_status show_paths(struct resolver *resolver, bool from_top);

#endif
