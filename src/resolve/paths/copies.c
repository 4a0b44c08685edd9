#include "resolve/paths/copies.h"

#include "base/path.h"
#include "base/search.h"
#include "base/sort.h"

struct place place_as_written(struct slice path)
{
    return (struct place){path, path_is_absolute(path) ? ABSOLUTE : RELATIVE};
}

int place_compare(struct place a, struct place b)
{
    return a.zone != b.zone ? (int)a.zone - (int)b.zone : slice_compare(a.path, b.path);
}

bool place_contains(struct place folder, struct place place)
{
    return folder.zone == place.zone &&
           (slice_equal(folder.path, place.path) || path_take_folder(&place.path, folder.path));
}

bool place_climb(struct place *place)
{
    size_t length = place->path.length;
    place->path = path_folder(place->path);
    return place->path.length < length;
}

covtab_status find_file_under(struct resolver *resolver, struct checkout *checkout,
                              struct slice folder, struct slice path, struct slice *file)
{
    path_join(&resolver->scratch, folder, path);
    TRY(buffer_status(&resolver->scratch));
    return checkout_find_file(checkout, buffer_slice(&resolver->scratch), file);
}

covtab_status spot_move(struct resolver *resolver, struct spot *spot, struct place place)
{
    struct slice file = {0};
    if (place.zone == FROM_TOP)
        TRY(checkout_find_file(resolver->checkout, place.path, &file));
    spot->is_file = file.length > 0;
    if (spot->is_file)
        place.path = file;
    if (place_equal(place, spot->place))
        return COVTAB_OK;
    TRY(memory_status(spot->is_file || arena_keep(&resolver->model->arena, &place.path)));
    spot->place = place;
    for (enum side side = CURRENT; side < SIDES; side++)
        resolver->copies[side].is_fresh &= !spot_is_on(spot, side);
    return COVTAB_OK;
}

covtab_status copy_move(struct resolver *resolver, const struct copy *copy, struct place folder,
                        struct slice rest)
{
    struct place place = {rest, folder.zone};
    if (folder.path.length > 0) {
        path_join(&resolver->scratch, folder.path, rest);
        TRY(buffer_status(&resolver->scratch));
        place.path = buffer_slice(&resolver->scratch);
    }
    for (size_t i = 0; i < copy->count; i++) {
        if (spot_is_free(copy->spots[i], copy->side))
            TRY(spot_move(resolver, copy->spots[i], place));
    }
    return COVTAB_OK;
}

covtab_status copy_join(struct resolver *resolver, const struct copy *copy,
                        const struct copy *target)
{
    bool stays = copy_is_fixed(copy);
    struct place place = (stays ? copy : target)->spots[0]->place;
    return copy_move(resolver, stays ? target : copy, (struct place){.zone = place.zone},
                     place.path);
}

static uint64_t zone_of(const void *context, const void *spot)
{
    (void)context;
    return ((const struct spot *)spot)->place.zone;
}

static struct slice path_of(const void *spot)
{
    return ((const struct spot *)spot)->place.path;
}

covtab_status copies_gather(struct resolver *resolver, enum side side)
{
    struct copies *copies = &resolver->copies[side];
    struct spots *spots = &copies->spots;
    if (copies->is_fresh)
        return COVTAB_OK;
    if (!copies->items) {
        for (size_t i = 0; i < resolver->spots.count; i++) {
            if (spot_is_on(resolver->spots.items[i], side))
                TRY(memory_status(
                    ARRAY_PUSH(resolver->allocator, *spots, resolver->spots.items[i])));
        }
        copies->items = memory_allocate(resolver->allocator, spots->count, sizeof(struct copy));
        TRY(memory_status(copies->items));
    }
    TRY(sort_pointers(
        resolver->model->runtime, spots->items, spots->count,
        &(struct sort_order){
            .fields = {{.number = zone_of}, {.text = path_of}, {.text = spot_written}}}));
    *copies = (struct copies){copies->items, .spots = *spots, .is_fresh = true};
    struct copy *copy = NULL;
    for (size_t i = 0; i < spots->count; i++) {
        struct spot *spot = spots->items[i];
        if (!copy || !place_equal(copy->place, spot->place)) {
            copy = &copies->items[copies->count++];
            *copy = (struct copy){spot->place, &spots->items[i], .side = side};
        }
        copy->count++;
        spot->copy[side] = copy;
    }
    return COVTAB_OK;
}

/* Gives 0 for whatever lies in the folder. */
static int compare_to_folder(struct place place, struct place folder)
{
    size_t length = folder.path.length;
    int order = place_compare((struct place){slice_head(place.path, length), place.zone}, folder);
    if (order != 0 || length == 0 || folder.path.bytes[length - 1] == '/')
        return order;
    return place.path.length == length ? -1 : (unsigned char)place.path.bytes[length] - '/';
}

static bool is_before_folder(const void *copies, size_t index, const void *folder)
{
    return compare_to_folder(((const struct copy *)copies)[index].place,
                             *(const struct place *)folder) < 0;
}

static bool is_in_folder(const void *copies, size_t index, const void *folder)
{
    return compare_to_folder(((const struct copy *)copies)[index].place,
                             *(const struct place *)folder) == 0;
}

struct range copies_below(const struct copies *copies, struct place folder)
{
    size_t start = search_first(copies->count, is_before_folder, copies->items, &folder);
    struct copy *first = copies->items + start;
    return (struct range){folder, first,
                          search_first(copies->count - start, is_in_folder, first, &folder)};
}

struct slice range_path_of(struct range range, const struct copy *copy)
{
    struct slice path = slice_skip(copy->place.path, range.folder.path.length);
    if (range.folder.path.length > 0)
        slice_take(&path, SLICE("/"));
    return path;
}

static bool is_before_path(const void *list, size_t index, const void *path)
{
    const struct range *range = list;
    return slice_compare(range_path_of(*range, range->first + index), *(const struct slice *)path) <
           0;
}

struct copy *range_take(struct range *range, struct slice path)
{
    size_t before = range->count > 0 && is_before_path(range, 0, &path)
                        ? search_first(range->count, is_before_path, range, &path)
                        : 0;
    range->first += before;
    range->count -= before;
    if (range->count == 0 || !slice_equal(range_path_of(*range, range->first), path))
        return NULL;
    range->count--;
    return range->first++;
}

struct copy *copies_find(const struct copies *copies, struct place place)
{
    struct range zone = copies_below(copies, (struct place){.zone = place.zone});
    return range_take(&zone, place.path);
}

/* Counts the holders if there is no room for them yet. */
static void visit_holders(const struct resolver *resolver, enum side side)
{
    const struct model *model = resolver->model;
    for (uint32_t number = 0; number < model->runs.count; number++) {
        const struct run *run = &model->runs.items[number];
        for (size_t i = 0; run->side == side && i < run->sources.count; i++) {
            const struct spot *spot = resolver->spot_of[run->sources.items[i]];
            struct holders *holders = spot ? &spot->copy[side]->holders : NULL;
            if (holders && !holders->runs)
                holders->count++;
            else if (holders &&
                     (holders->count == 0 || holders->runs[holders->count - 1] != number))
                holders->runs[holders->count++] = number;
        }
    }
}

covtab_status copies_find_holders(struct resolver *resolver, enum side side)
{
    struct copies *copies = &resolver->copies[side];
    if (copies->has_holders)
        return COVTAB_OK;
    visit_holders(resolver, side);
    for (size_t i = 0; i < copies->count; i++) {
        struct holders *holders = &copies->items[i].holders;
        *holders = (struct holders){
            arena_allocate(&resolver->arena, holders->count * sizeof *holders->runs), 0};
        TRY(memory_status(holders->runs));
    }
    visit_holders(resolver, side);
    copies->has_holders = true;
    return COVTAB_OK;
}

bool holders_next(struct common_holders *common, uint32_t *run)
{
    while (common->a.count > 0 && common->b.count > 0) {
        uint32_t a = *common->a.runs, b = *common->b.runs;
        struct holders *behind = a <= b ? &common->a : &common->b;
        *run = *behind->runs++;
        behind->count--;
        if (a == b)
            return true;
    }
    return false;
}

bool copy_has_trait(const struct copy *copy, unsigned trait)
{
    for (size_t i = 0; i < copy->count; i++) {
        if (!(copy->spots[i]->source->traits & trait))
            return false;
    }
    return true;
}

bool copy_is_fixed(const struct copy *copy)
{
    for (size_t i = 0; i < copy->count; i++) {
        if (!spot_is_free(copy->spots[i], copy->side))
            return true;
    }
    return false;
}

bool copy_is_short(const struct copy *copy)
{
    return copy->place.zone == RELATIVE && copy_has_trait(copy, TRAIT_SHORT_PATHS);
}
