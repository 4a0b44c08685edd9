/* Copies with one file name are sorted by their endings. If they are few, all are compared. Among a
 * thousand `index.js`, each is compared with the one before it, and with the nearest earlier one
 * that has each of its functions or lines. So the time stays in proportion, and one common file is
 * enough to find two roots, whose files are then all weighed. */
#include "resolve/paths/pairs.h"

#include "base/ending.h"
#include "base/order.h"
#include "base/path.h"
#include "base/sort.h"
#include "resolve/paths/copies.h"
#include "resolve/paths/likeness.h"

enum { FEW_COPIES = 12 };

/* Two different paths that are sure in the same way are two files. */
enum certainty { DOUBTFUL, IN_THE_CHECKOUT, BY_OPTION, BY_IMPORT_PATH, BY_PACKAGE };

struct entrant {
    struct copy *copy;
    struct slice backward; /* its path, from the end */
    enum certainty certainty;
    bool is_short;
    size_t compared_with;
};

struct search {
    struct resolver *resolver;
    bool is_across, is_sketched;
    ARRAY(struct entrant *) entrants;
    ARRAY(struct copy *) copies; /* theirs, in the order of memory */
    struct dictionary features;  /* with the index of the last entrant that had each, plus 1 */
    struct dictionary numbers;   /* of the pairs */
    struct pairs *pairs;
};

/* What lies in the checkout and is no file of it may be an installed copy of anything. Between the
 * sides it is taken as built there; but without git they may be two whole trees on disk. */
static enum certainty certainty_of(const struct search *search, const struct copy *copy)
{
    bool is_rooted = false;
    for (size_t i = 0; search->resolver->options->root_at_input && i < copy->count; i++)
        is_rooted |= copy->spots[i]->source->is_rooted;
    if (copy->place.zone == FROM_TOP) {
        if (search->is_across ? search->resolver->is_tracked && (copy_is_file(copy) || !is_rooted)
                              : is_rooted || copy_is_file(copy))
            return IN_THE_CHECKOUT;
    }
    if (search->is_across || copy->place.zone == FROM_TOP)
        return DOUBTFUL;
    if (is_rooted)
        return BY_OPTION;
    /* Go writes a folder outside any module as `_/home/...`. */
    if (copy->place.zone == ABSOLUTE || slice_starts_with(copy->place.path, SLICE("_/")))
        return DOUBTFUL;
    return copy_has_trait(copy, TRAIT_IMPORT_PATHS)   ? BY_IMPORT_PATH
           : copy_has_trait(copy, TRAIT_PATH_ENDINGS) ? BY_PACKAGE
                                                      : DOUBTFUL;
}

/* Pages are placed last, but one that ends a file of the checkout is sure to be such a file. */
static covtab_status confirm_page(struct checkout *checkout, struct entrant *page)
{
    const struct slice *files;
    size_t count;
    bool is_file;
    TRY(checkout_find_endings(checkout, page->copy->place.path, &files, &count));
    TRY(checkout_has_file(checkout, page->copy->place.path, &is_file));
    if (count > 0 || is_file)
        page->certainty = IN_THE_CHECKOUT;
    return COVTAB_OK;
}

static covtab_status enter(struct search *search, struct copy *copy)
{
    struct resolver *resolver = search->resolver;
    bool has_namesake = false;
    for (size_t i = 0; i < copy->count; i++)
        has_namesake |= copy->spots[i]->has_namesake;
    if (!has_namesake)
        return COVTAB_OK;
    struct slice path = copy->place.path;
    struct entrant *entrant = arena_allocate(&resolver->arena, sizeof *entrant + path.length);
    TRY(memory_status(entrant && ARRAY_PUSH(resolver->allocator, search->entrants, entrant) &&
                      ARRAY_PUSH(resolver->allocator, search->copies, copy)));
    *entrant =
        (struct entrant){copy, path_reverse(path, (char *)(entrant + 1)),
                         .certainty = certainty_of(search, copy), .is_short = copy_is_short(copy)};
    return entrant->is_short && !search->is_across ? confirm_page(resolver->checkout, entrant)
                                                   : COVTAB_OK;
}

static covtab_status add_vote(struct search *search, const struct copy *a, const struct copy *b)
{
    struct slice ending = path_common_ending(a->place.path, b->place.path);
    struct place roots[2] = {a->place, b->place};
    path_take_ending(&roots[0].path, ending);
    path_take_ending(&roots[1].path, ending);
    bool is_swapped =
        search->is_across ? a->side == BASELINE : place_compare(roots[0], roots[1]) > 0;
    struct pair pair = {.roots = {roots[is_swapped], roots[!is_swapped]}};

    struct buffer *key = &search->resolver->scratch;
    key->length = 0;
    for (size_t i = 0; i < 2; i++) {
        buffer_append_byte(key, (char)pair.roots[i].zone);
        buffer_append(key, pair.roots[i].path);
    }
    TRY(buffer_status(key));
    const struct dictionary_entry *entry = dictionary_add(&search->numbers, buffer_slice(key));
    TRY(memory_status(entry));
    pair.number = dictionary_number(&search->numbers, entry);
    if (pair.number == search->pairs->count)
        TRY(memory_status(ARRAY_PUSH(search->resolver->allocator, *search->pairs, pair)));
    search->pairs->items[pair.number].votes++;
    return COVTAB_OK;
}

/* A page's path that ends another is left to the rule for short paths. */
static bool is_cut_from(struct search *search, const struct entrant *page,
                        const struct entrant *other)
{
    const struct copy *copy = other->copy;
    for (size_t i = 0; page->is_short && i <= copy->count; i++) {
        struct slice path = i < copy->count ? copy->spots[i]->source->written : copy->place.path;
        if (path_take_ending(&path, page->copy->place.path)) {
            search->pairs->has_cut_pages = true;
            return true;
        }
    }
    return false;
}

static covtab_status compare(struct search *search, size_t earlier, size_t later)
{
    struct entrant *a = search->entrants.items[earlier], *b = search->entrants.items[later];
    if (a->compared_with == later || (a->certainty != DOUBTFUL && a->certainty == b->certainty) ||
        (search->is_across ? a->copy->side == b->copy->side
                           : is_cut_from(search, a, b) || is_cut_from(search, b, a)))
        return COVTAB_OK;
    a->compared_with = later;
    struct likeness likeness;
    TRY(copies_compare(search->resolver, a->copy, b->copy, &likeness));
    bool is_alike = search->is_across ? !likeness.names_differ
                                      : likeness.verdict == AGREE || likeness.verdict == UNSURE;
    return is_alike ? add_vote(search, a->copy, b->copy) : COVTAB_OK;
}

static covtab_status compare_by_features(struct search *search, size_t index,
                                         const struct counters *features)
{
    for (size_t i = 0; i < features->count; i++) {
        struct dictionary_entry *last =
            dictionary_add(&search->features, KEY_OF(features->items[i].place));
        TRY(memory_status(last));
        size_t earlier = last->value;
        last->value = index + 1;
        if (earlier > 0 && earlier - 1 != index)
            TRY(compare(search, earlier - 1, index));
    }
    return COVTAB_OK;
}

static covtab_status sketch_entrants(struct search *search)
{
    if (search->is_sketched)
        return COVTAB_OK;
    search->is_sketched = true;
    TRY(sketch_namesakes(search->resolver));
    for (size_t i = 0; i < search->copies.count; i++)
        TRY(copy_sketch(search->resolver, search->copies.items[i]));
    return COVTAB_OK;
}

static covtab_status search_many(struct search *search, size_t start, size_t end)
{
    struct entrant *const *entrants = search->entrants.items;
    bool needs_lines = false;
    TRY(sketch_entrants(search));
    for (size_t i = start; i < end; i++) {
        const struct sketch *sketch = entrants[i]->copy->sketch;
        needs_lines |=
            sketch->names == 0 || sketch->vocabulary != entrants[start]->copy->sketch->vocabulary;
    }
    dictionary_release(&search->features);
    for (size_t i = start; i < end; i++) {
        if (i > start)
            TRY(compare(search, i - 1, i));
        TRY(compare_by_features(search, i, &entrants[i]->copy->sketch->starts));
        if (needs_lines)
            TRY(compare_by_features(search, i, &entrants[i]->copy->sketch->lines));
    }
    return COVTAB_OK;
}

static covtab_status search_namesakes(struct search *search, size_t start, size_t end)
{
    struct entrant *const *entrants = search->entrants.items;
    bool is_certain = entrants[start]->certainty != DOUBTFUL;
    for (size_t i = start; i < end; i++)
        is_certain &= entrants[i]->certainty == entrants[start]->certainty;
    if (is_certain)
        return COVTAB_OK;
    if (end - start > FEW_COPIES)
        return search_many(search, start, end);
    for (size_t later = start; later < end; later++) {
        for (size_t earlier = start; earlier < later; earlier++)
            TRY(compare(search, earlier, later));
    }
    return COVTAB_OK;
}

static struct slice backward_path_of(const void *entrant)
{
    return ((const struct entrant *)entrant)->backward;
}

static struct slice backward_name_of(const struct entrant *entrant)
{
    return slice_cut(entrant->backward, '\0').before;
}

static uint64_t zone_and_side_of(const void *context, const void *entrant)
{
    (void)context;
    const struct copy *copy = ((const struct entrant *)entrant)->copy;
    return (uint64_t)copy->place.zone * SIDES + copy->side;
}

/* On a tie, outer roots go first, since joining them settles the pairs inside. */
static int most_votes_first(const void *first, const void *second)
{
    const struct pair *a = first, *b = second;
    size_t a_length = a->roots[0].path.length + a->roots[1].path.length,
           b_length = b->roots[0].path.length + b->roots[1].path.length;
    if (a->votes != b->votes)
        return a->votes > b->votes ? -1 : 1;
    if (a_length != b_length)
        return a_length < b_length ? -1 : 1;
    return order_of_numbers(a->number, b->number);
}

/* A page goes where its longer path does, so it is no evidence on other roots either. The
 * entrants are sorted, so that path follows it. */
static void drop_cut_pages(struct search *search)
{
    struct entrant **entrants = search->entrants.items;
    size_t count = search->entrants.count, kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + 1 == count || !is_cut_from(search, entrants[i], entrants[i + 1]))
            entrants[kept++] = entrants[i];
    }
    search->entrants.count = kept;
}

/* Sorted by their endings, entrants lie all over memory. Each step here asks for what the one
 * before it has brought within reach. */
ALWAYS_INLINE void fetch_ahead(const struct search *search, size_t index)
{
    enum { STEP = 4 };
    if (index + 4 * STEP >= search->entrants.count)
        return;
    struct entrant *const *ahead = search->entrants.items + index;
    __builtin_prefetch(ahead[4 * STEP]);
    __builtin_prefetch(ahead[4 * STEP] + 1);
    __builtin_prefetch(ahead[3 * STEP]->copy);
    __builtin_prefetch(&ahead[3 * STEP]->copy->sketch);
    const struct copy *nearer = ahead[2 * STEP]->copy, *nearest = ahead[STEP]->copy;
    __builtin_prefetch(nearer->place.path.bytes);
    if (nearer->sketch)
        __builtin_prefetch(nearer->sketch);
    if (nearest->sketch)
        __builtin_prefetch(nearest->sketch->starts.items);
}

static covtab_status find_pairs(struct search *search)
{
    struct entrant **entrants = search->entrants.items;
    search->features = search->numbers = dictionary_start(&search->resolver->runtime);
    TRY(sort_pointers(search->resolver->model->runtime, entrants, search->entrants.count,
                      &(struct sort_order){
                          .fields = {{.text = backward_path_of}, {.number = zone_and_side_of}}}));
    if (!search->is_across)
        drop_cut_pages(search);
    size_t count = search->entrants.count;
    for (size_t start = 0, end = 0; start < count; start = end) {
        struct slice name = backward_name_of(entrants[start]);
        while (end < count && slice_equal(backward_name_of(entrants[end]), name))
            fetch_ahead(search, end++);
        TRY(search_namesakes(search, start, end));
    }
    ARRAY_ORDER(*search->pairs, most_votes_first);
    return COVTAB_OK;
}

covtab_status find_pairs_within(struct resolver *resolver, enum side side, struct pairs *pairs)
{
    struct search search = {resolver, .pairs = pairs};
    const struct copies *copies = &resolver->copies[side];
    for (size_t i = 0; i < copies->count; i++)
        TRY(enter(&search, copy_ahead(copies, i)));
    return find_pairs(&search);
}

covtab_status find_pairs_across(struct resolver *resolver, struct pairs *pairs)
{
    struct search search = {resolver, true, .pairs = pairs};
    for (enum side side = CURRENT; side < SIDES; side++) {
        const struct copies *copies = &resolver->copies[side], *others = &resolver->copies[!side];
        for (size_t i = 0; i < copies->count; i++) {
            if (!copies_find(others, copies->items[i].place))
                TRY(enter(&search, &copies->items[i]));
        }
    }
    return find_pairs(&search);
}
