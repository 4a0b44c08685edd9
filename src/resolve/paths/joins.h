/* The roots that content has shown to be one. Joining two folders joins those of one name below
 * them, so joins at different depths add up. */
#ifndef COVTAB_RESOLVE_PATHS_JOINS_H
#define COVTAB_RESOLVE_PATHS_JOINS_H

#include "resolve/paths/pairs.h"

/* `{resolver, side}` has none. The tree of folders is built for the first. */
struct joins {
    struct resolver *resolver;
    enum side side;
    ARRAY(struct node) nodes;
    struct dictionary places[ZONES], children; /* of the nodes, whose number plus 1 is the value */
};

/* The pair must outlast the joins. */
covtab_status joins_add(struct joins *joins, const struct pair *pair);

bool joins_have_made_one(const struct joins *joins, struct place a, struct place b);

/* The innermost join in which both roots lie, or NULL. */
const struct pair *joins_find_round(struct joins *joins, const struct pair *pair);

/* Notes in which top folders the inputs had what is now placed in the checkout. */
covtab_status note_top_folders(struct resolver *resolver, enum side side);

/* Do two roots lie in different top folders, or is just one of them relative? */
bool lie_far_apart(const struct resolver *resolver, struct place a, struct place b);

/* Finds two folders that do not, and that have become one through a third. */
covtab_status joins_find_neighbours(struct joins *joins, struct pair *pair, bool *found);

/* Moves all spots below joined roots to the root with most files. */
covtab_status joins_apply(struct joins *joins);

#endif
