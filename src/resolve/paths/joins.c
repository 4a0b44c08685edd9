#include "resolve/paths/joins.h"

#include "base/ending.h"
#include "base/path.h"
#include "resolve/paths/copies.h"

/* A folder. Those that are one have the same leader. Links are numbers plus 1, and 0 is none. */
struct node {
    struct place place;
    uint32_t parent, leader;
    size_t files[SIDES];

    /* In a leader, for all that it leads. */
    uint32_t first_child, next_sibling;
    const struct pair *join;  /* the first that named one of them */
    const struct pair *above; /* the last pair of whose first root it was found to lie above */
    uint32_t shown;
};

static struct node *node_at(const struct joins *joins, uint32_t link)
{
    return &joins->nodes.items[link - 1];
}

static uint32_t leader_of(const struct joins *joins, uint32_t link)
{
    while (node_at(joins, link)->leader != link) {
        struct node *node = node_at(joins, link);
        link = node->leader = node_at(joins, node->leader)->leader;
    }
    return link;
}

/* Gives 0 for a folder in which no spot lies. */
static uint32_t find_node(const struct joins *joins, struct place place)
{
    const struct dictionary_entry *entry = dictionary_find(&joins->places[place.zone], place.path);
    return entry ? (uint32_t)entry->value : 0;
}

static void adopt(struct joins *joins, uint32_t parent, uint32_t child)
{
    node_at(joins, child)->next_sibling = node_at(joins, parent)->first_child;
    node_at(joins, parent)->first_child = child;
}

static struct dictionary_entry *child_named(struct joins *joins, uint32_t parent, uint32_t like)
{
    return dictionary_add_pair(&joins->children, KEY_OF(parent),
                               path_name(node_at(joins, like)->place.path));
}

static covtab_status add_node(struct joins *joins, struct place place, uint32_t *link)
{
    struct place folder = place;
    uint32_t parent = 0;
    if ((*link = find_node(joins, place)))
        return COVTAB_OK;
    if (place_climb(&folder))
        TRY(add_node(joins, folder, &parent));
    *link = (uint32_t)joins->nodes.count + 1;
    struct dictionary_entry *entry = dictionary_add(&joins->places[place.zone], place.path);
    TRY(memory_status(entry && ARRAY_PUSH(joins->resolver->allocator, joins->nodes,
                                          (struct node){place, parent, .leader = *link})));
    entry->value = *link;
    if (!parent)
        return COVTAB_OK;
    entry = child_named(joins, parent, *link);
    TRY(memory_status(entry));
    entry->value = *link;
    adopt(joins, parent, *link);
    return COVTAB_OK;
}

/* The baseline is in the tree too, so that it follows the current side's joins. */
static covtab_status build_tree(struct joins *joins)
{
    struct resolver *resolver = joins->resolver;
    joins->children = dictionary_start(&resolver->runtime);
    for (size_t zone = 0; zone < ZONES; zone++)
        joins->places[zone] = joins->children;
    for (enum side side = CURRENT; side < SIDES; side++) {
        TRY(copies_gather(resolver, side));
        for (size_t i = 0; i < resolver->copies[side].count; i++) {
            struct place folder = resolver->copies[side].items[i].place;
            uint32_t link;
            place_climb(&folder);
            TRY(add_node(joins, folder, &link));
            for (; link; link = node_at(joins, link)->parent)
                node_at(joins, link)->files[side]++;
        }
    }
    return COVTAB_OK;
}

static covtab_status unite(struct joins *joins, uint32_t first, uint32_t second)
{
    uint32_t leader = leader_of(joins, first), other = leader_of(joins, second);
    if (leader == other)
        return COVTAB_OK;
    node_at(joins, other)->leader = leader;
    if (!node_at(joins, leader)->join)
        node_at(joins, leader)->join = node_at(joins, other)->join;
    for (uint32_t child = node_at(joins, other)->first_child, next; child; child = next) {
        next = node_at(joins, child)->next_sibling;
        leader = leader_of(joins, leader);
        struct dictionary_entry *namesake = child_named(joins, leader, child);
        TRY(memory_status(namesake));
        if (namesake->value) {
            TRY(unite(joins, (uint32_t)namesake->value, child));
        } else {
            namesake->value = child;
            adopt(joins, leader, child);
        }
    }
    return COVTAB_OK;
}

covtab_status joins_add(struct joins *joins, const struct pair *pair)
{
    if (joins->nodes.count == 0)
        TRY(build_tree(joins));
    uint32_t first = leader_of(joins, find_node(joins, pair->roots[0]));
    uint32_t second = leader_of(joins, find_node(joins, pair->roots[1]));
    /* What has been joined before stays the leader, so that its children need not move. */
    TRY(node_at(joins, second)->join ? unite(joins, second, first) : unite(joins, first, second));
    struct node *leader = node_at(joins, leader_of(joins, first));
    if (!leader->join)
        leader->join = pair;
    return COVTAB_OK;
}

bool joins_have_made_one(const struct joins *joins, struct place a, struct place b)
{
    if (joins->nodes.count == 0)
        return place_equal(a, b);
    return leader_of(joins, find_node(joins, a)) == leader_of(joins, find_node(joins, b));
}

const struct pair *joins_find_round(struct joins *joins, const struct pair *pair)
{
    if (joins->nodes.count == 0)
        return NULL;
    for (uint32_t link = find_node(joins, pair->roots[0]); link;
         link = node_at(joins, link)->parent)
        node_at(joins, leader_of(joins, link))->above = pair;
    for (uint32_t link = find_node(joins, pair->roots[1]); link;
         link = node_at(joins, link)->parent) {
        const struct node *leader = node_at(joins, leader_of(joins, link));
        if (leader->join && leader->above == pair)
            return leader->join;
    }
    return NULL;
}

/* `/home` or `D:`. It is empty for a relative path, and `/` for that folder itself. */
static struct slice top_folder(struct slice path)
{
    return path_is_absolute(path)
               ? slice_head(path, 1 + slice_cut(slice_skip(path, 1), '/').before.length)
               : SLICE("");
}

covtab_status note_top_folders(struct resolver *resolver, enum side side)
{
    dictionary_clear(&resolver->top_folders);
    for (size_t i = 0; i < resolver->spots.count; i++) {
        const struct spot *spot = resolver->spots.items[i];
        if (spot->place.zone == FROM_TOP && spot_is_on(spot, side))
            TRY(memory_status(
                dictionary_add(&resolver->top_folders, top_folder(spot->source->written))));
    }
    return COVTAB_OK;
}

bool lie_far_apart(const struct resolver *resolver, struct place a, struct place b)
{
    struct slice a_top = top_folder(a.path), b_top = top_folder(b.path);
    if (a.zone == FROM_TOP || b.zone == FROM_TOP)
        return a.zone != b.zone &&
               !dictionary_find(&resolver->top_folders, a.zone == FROM_TOP ? b_top : a_top);
    return !slice_equal_caseless(a_top, b_top) && !place_contains(a, b) && !place_contains(b, a);
}

/* Among the folders with one leader, each is held against the first with its top folder, and the
 * first in the checkout. That one comes before the others, since its zone does. */
covtab_status joins_find_neighbours(struct joins *joins, struct pair *pair, bool *found)
{
    struct dictionary firsts = dictionary_start(&joins->resolver->runtime);
    *found = false;
    for (uint32_t link = 1; !*found && link <= joins->nodes.count; link++) {
        const struct node *node = node_at(joins, link);
        uint32_t leader = leader_of(joins, link);
        struct slice tops[] = {SLICE("."), top_folder(node->place.path)};
        for (size_t i = 0; !*found && node->files[joins->side] > 0 && i < COUNT_OF(tops); i++) {
            struct dictionary_entry *first = dictionary_add_pair(&firsts, KEY_OF(leader), tops[i]);
            TRY(memory_status(first));
            if (!first->value && (i == 0) == (node->place.zone == FROM_TOP))
                first->value = link;
            if (!first->value || first->value == link)
                continue;
            *pair = (struct pair){
                .roots = {node_at(joins, (uint32_t)first->value)->place, node->place}};
            *found = !lie_far_apart(joins->resolver, pair->roots[0], pair->roots[1]);
        }
    }
    return COVTAB_OK;
}

/* The baseline must not sway what the current side shows. */
static bool is_shown_rather(const struct joins *joins, const struct node *a, const struct node *b)
{
    if ((a->files[CURRENT] > 0) != (b->files[CURRENT] > 0))
        return a->files[CURRENT] > 0;
    if ((a->place.zone == FROM_TOP) != (b->place.zone == FROM_TOP))
        return a->place.zone == FROM_TOP;
    for (enum side side = CURRENT; side <= joins->side; side++) {
        if (a->files[side] != b->files[side])
            return a->files[side] > b->files[side];
    }
    return slice_compare(a->place.path, b->place.path) < 0;
}

/* Sets the scratch buffer to where a place lies under the root that is shown for its innermost
 * join. */
static covtab_status find_shown_place(struct joins *joins, struct place *place)
{
    struct place folder = *place;
    place_climb(&folder);
    for (uint32_t link = find_node(joins, folder); link; link = node_at(joins, link)->parent) {
        const struct node *leader = node_at(joins, leader_of(joins, link));
        if (!leader->join)
            continue;
        struct place shown = node_at(joins, leader->shown)->place;
        path_take_folder(&place->path, node_at(joins, link)->place.path);
        path_join(&joins->resolver->scratch, shown.path, place->path);
        *place = (struct place){buffer_slice(&joins->resolver->scratch), shown.zone};
        break;
    }
    return buffer_status(&joins->resolver->scratch);
}

/* A join of the baseline's roots cannot move the current side, so there a file follows that. */
static covtab_status move_spots(struct joins *joins)
{
    struct resolver *resolver = joins->resolver;
    struct dictionary fixed = dictionary_start(&resolver->runtime);
    for (enum side side = CURRENT; side < SIDES; side++) {
        const struct spots *spots = &resolver->copies[side].spots;
        for (size_t i = 0; i < spots->count; i++) {
            struct spot *spot = spots->items[i];
            struct place place = spot->place;
            if (!spot_is_free(spot, side))
                continue;
            TRY(find_shown_place(joins, &place));
            if (joins->side == BASELINE) {
                struct dictionary_entry *entry =
                    dictionary_add_pair(&fixed, KEY_OF(place.zone), place.path);
                TRY(memory_status(entry));
                if (side == CURRENT && !entry->value)
                    entry->value = spot->source->number + 1;
                place = entry->value ? resolver->spot_of[entry->value - 1]->place : place;
            }
            if (side >= joins->side)
                TRY(spot_move(resolver, spot, place));
        }
    }
    return COVTAB_OK;
}

covtab_status joins_apply(struct joins *joins)
{
    for (uint32_t link = 1; link <= joins->nodes.count; link++) {
        struct node *leader = node_at(joins, leader_of(joins, link));
        if (!leader->shown ||
            is_shown_rather(joins, node_at(joins, link), node_at(joins, leader->shown)))
            leader->shown = link;
    }
    return move_spots(joins);
}
