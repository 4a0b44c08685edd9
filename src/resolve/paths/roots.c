/* The checkout places absolute paths: a root is a prefix after which they are its files. Go's
 * import paths and paths that climb out of an unknown folder have roots too. */
#include "base/ending.h"
#include "base/path.h"
#include "resolve/paths/evidence.h"
#include "resolve/paths/refusals.h"
#include "resolve/paths/siblings.h"
#include "resolve/paths/sketches.h"

#include <stdlib.h>

enum { MANY_ROOTS = 8 };

struct root {
    struct slice prefix;
    size_t files;
    bool is_known;       /* it is the checkout's top, or a root of the current side */
    bool is_first;       /* no other prefix gives some input as many files */
    size_t votes, voter; /* the files that it gives the last run that has voted */
};

/* A way to read a path: as a root, and then a file. */
struct reading {
    uint32_t root;
    struct slice file;
};

struct candidate {
    size_t first_reading, readings, voter;
    bool is_placed;
};

struct rooting {
    struct resolver *resolver;
    const struct copies *copies;
    enum side side;
    struct candidate *candidates; /* one for each copy */
    ARRAY(struct reading) readings;
    struct dictionary prefixes;
    ARRAY(struct root) roots;  /* one for each prefix */
    struct dictionary holders; /* files, with the index of the first copy placed there, plus 1 */
};

/* A path that --root-at-input has started at its input's folder is where it says. */
static bool has_a_root(const struct copy *copy)
{
    if (copy->place.zone != RELATIVE)
        return copy->place.zone == ABSOLUTE;
    const struct source *source = copy->spots[0]->source;
    return copy_has_trait(copy, TRAIT_IMPORT_PATHS) ||
           (slice_starts_with(copy->place.path, SLICE("../")) &&
            (source->is_rewritten || !source->is_rooted));
}

static struct candidate *candidate_of(const struct rooting *rooting, const struct copy *copy)
{
    return &rooting->candidates[copy - rooting->copies->items];
}

static struct root *root_of(const struct rooting *rooting, const struct candidate *candidate,
                            size_t reading)
{
    return &rooting->roots.items[rooting->readings.items[candidate->first_reading + reading].root];
}

static covtab_status add_reading(struct rooting *rooting, struct slice prefix, struct slice file)
{
    const covtab_allocator *allocator = rooting->resolver->allocator;
    const struct dictionary_entry *entry = dictionary_add(&rooting->prefixes, prefix);
    TRY(memory_status(entry));
    uint32_t root = dictionary_number(&rooting->prefixes, entry);
    if (root == rooting->roots.count)
        TRY(memory_status(
            ARRAY_PUSH(allocator, rooting->roots, (struct root){.prefix = entry->text})));
    rooting->roots.items[root].files++;
    return memory_status(ARRAY_PUSH(allocator, rooting->readings, (struct reading){root, file}));
}

static covtab_status find_readings(struct rooting *rooting, const struct copy *copy)
{
    struct candidate *candidate = candidate_of(rooting, copy);
    candidate->first_reading = rooting->readings.count;
    for (struct slice rest = copy->place.path; rest.length > 0; rest = slice_cut(rest, '/').after) {
        struct slice file = {0}, prefix = copy->place.path;
        if (!path_is_absolute(rest))
            TRY(checkout_find_file(rooting->resolver->checkout, rest, &file));
        if (file.length > 0 && path_take_ending(&prefix, rest))
            TRY(add_reading(rooting, prefix, file));
    }
    candidate->readings = rooting->readings.count - candidate->first_reading;
    return COVTAB_OK;
}

static bool is_ahead(const struct root *root, const struct root *other)
{
    return !other || (root->votes != other->votes ? root->votes > other->votes
                                                  : slice_compare(root->prefix, other->prefix) < 0);
}

/* An input has no first root if a longer prefix ties, or if a base or a go.mod has placed as many
 * of its paths. */
static void vote(struct rooting *rooting, const struct run *run, size_t voter)
{
    struct root *best = NULL;
    size_t placed = 0;
    for (size_t i = 0; i < run->sources.count; i++) {
        const struct spot *spot = rooting->resolver->spot_of[run->sources.items[i]];
        struct candidate *candidate = spot ? candidate_of(rooting, spot->copy[run->side]) : NULL;
        if (!candidate || candidate->voter == voter)
            continue;
        candidate->voter = voter;
        placed +=
            spot->is_file && (spot->base.found || (spot->source->traits & TRAIT_IMPORT_PATHS));
        for (size_t j = 0; j < candidate->readings; j++) {
            struct root *root = root_of(rooting, candidate, j);
            root->votes = root->voter == voter ? root->votes + 1 : 1;
            root->voter = voter;
            best = is_ahead(root, best) ? root : best;
        }
    }
    if (!best || best->is_first || best->votes <= placed)
        return;
    for (size_t i = 0; i < run->sources.count; i++) {
        const struct spot *spot = rooting->resolver->spot_of[run->sources.items[i]];
        const struct candidate *candidate =
            spot ? candidate_of(rooting, spot->copy[run->side]) : NULL;
        size_t winners = 0;
        for (size_t j = 0; candidate && j < candidate->readings; j++)
            winners += root_of(rooting, candidate, j)->votes == best->votes;
        if (winners > 1)
            return;
    }
    best->is_first = true;
}

/* The file that a copy is under this root, or an empty path. */
static struct slice file_under(const struct rooting *rooting, const struct copy *copy,
                               const struct root *root, bool *has_rival)
{
    const struct candidate *candidate = candidate_of(rooting, copy);
    struct slice file = {0};
    bool is_tied = false;
    for (size_t i = 0; !candidate->is_placed && i < candidate->readings; i++) {
        const struct root *other = root_of(rooting, candidate, i);
        if (other == root)
            file = rooting->readings.items[candidate->first_reading + i].file;
        else
            is_tied |= other->files == root->files;
    }
    *has_rival |= is_tied && file.length > 0;
    return file;
}

/* What speaks for a root, among the paths below it that are not placed yet. */
struct support {
    size_t paths, files;
    bool has_rival, has_folder;
    struct evidence evidence; /* against the copies that other roots have placed */
};

static covtab_status find_support(struct rooting *rooting, const struct root *root,
                                  struct range range, struct support *support)
{
    struct evidence *evidence = &support->evidence;
    for (struct copy *copy = range.first; copy < range.first + range.count; copy++) {
        struct slice file = file_under(rooting, copy, root, &support->has_rival);
        support->paths += !candidate_of(rooting, copy)->is_placed;
        support->files += file.length > 0;
        support->has_folder |= slice_has(file, '/');
        const struct dictionary_entry *holder = dictionary_find(&rooting->holders, file);
        bool is_settled = 2 * (evidence->counting - evidence->differing) > range.count;
        if (holder && !is_settled)
            TRY(evidence_add(rooting->resolver, evidence,
                             &rooting->copies->items[holder->value - 1], copy));
    }
    return COVTAB_OK;
}

static covtab_status note_holder(struct rooting *rooting, struct slice file, struct copy *copy)
{
    struct dictionary_entry *holder = dictionary_add(&rooting->holders, file);
    TRY(memory_status(holder));
    if (holder->value == 0)
        holder->value = (uint64_t)(copy - rooting->copies->items) + 1;
    candidate_of(rooting, copy)->is_placed = true;
    return COVTAB_OK;
}

/* The innermost known root above a place. */
static bool find_known_root(const struct resolver *resolver, struct place *place)
{
    while (place_climb(place)) {
        if (dictionary_find(&resolver->roots, place->path))
            return true;
    }
    return false;
}

static covtab_status is_sound(struct rooting *rooting, const struct root *root, struct range range,
                              bool *sound)
{
    struct resolver *resolver = rooting->resolver;
    struct support support = {0};
    struct place outer = range.folder;
    TRY(find_support(rooting, root, range, &support));
    bool is_further = !root->is_first || find_known_root(resolver, &outer);
    bool differs = most_files_differ(&support.evidence);
    if (differs && !is_further && !resolver->options->exact_paths)
        return refuse_checkout(resolver, &support.evidence);
    /* One name such as `index.js` or `time.h` may well be a library's, by chance. */
    bool is_chance = support.files == 1 && !support.has_folder && support.evidence.weight == 0;
    *sound =
        !differs && support.files > 0 &&
        (!is_further || (2 * support.files > support.paths && !support.has_rival && !is_chance));
    return *sound ? check_root_against_siblings(resolver, range, support.files, &rooting->prefixes)
                  : COVTAB_OK;
}

static covtab_status try_root(struct rooting *rooting, const struct root *root)
{
    struct resolver *resolver = rooting->resolver;
    struct range range = copies_below(rooting->copies, place_as_written(root->prefix));
    bool sound = root->is_known, has_rival = false;
    if (!sound)
        TRY(is_sound(rooting, root, range, &sound));
    if (!sound)
        return COVTAB_OK;
    for (struct copy *copy = range.first; copy < range.first + range.count; copy++) {
        struct slice file = file_under(rooting, copy, root, &has_rival);
        if (file.length == 0)
            continue;
        TRY(note_holder(rooting, file, copy));
        TRY(copy_move(resolver, copy, (struct place){.zone = FROM_TOP}, file));
    }
    return memory_status(dictionary_add(&resolver->roots, root->prefix));
}

static int surest_first(const void *first, const void *second)
{
    const struct root *a = *(struct root *const *)first, *b = *(struct root *const *)second;
    if (a->is_known != b->is_known)
        return a->is_known ? -1 : 1;
    if (!a->is_known && a->is_first != b->is_first)
        return a->is_first ? -1 : 1;
    if (a->files != b->files)
        return a->files > b->files ? -1 : 1;
    return slice_compare(a->prefix, b->prefix);
}

static covtab_status try_roots(struct rooting *rooting)
{
    struct resolver *resolver = rooting->resolver;
    size_t count = rooting->roots.count;
    struct slice top = checkout_top(resolver->checkout);
    struct root **order = memory_allocate(resolver->allocator, count, sizeof *order);
    TRY(memory_status(order));
    if (dictionary_find(&rooting->prefixes, top))
        TRY(memory_status(dictionary_add(&resolver->roots, top)));
    for (size_t i = 0; i < count; i++) {
        struct root *root = order[i] = &rooting->roots.items[i];
        root->is_known = dictionary_find(&resolver->roots, root->prefix);
    }
    qsort((void *)order, count, sizeof *order, surest_first);
    for (size_t i = 0; i < count; i++)
        TRY(try_root(rooting, order[i]));
    return COVTAB_OK;
}

/* What else lies below a root was made there by the build. Below `/` it is the whole system. */
static covtab_status place_other_paths(struct rooting *rooting)
{
    for (size_t i = 0; i < rooting->copies->count; i++) {
        const struct copy *copy = &rooting->copies->items[i];
        struct place root = copy->place;
        struct slice rest = root.path;
        if (!rooting->candidates[i].is_placed && has_a_root(copy) &&
            find_known_root(rooting->resolver, &root) && !path_is_root(root.path) &&
            path_take_folder(&rest, root.path) && !slice_starts_with(rest, SLICE("../")))
            TRY(copy_move(rooting->resolver, copy, (struct place){.zone = FROM_TOP}, rest));
    }
    return COVTAB_OK;
}

covtab_status place_roots(struct resolver *resolver, enum side side)
{
    const struct model *model = resolver->model;
    const struct copies *copies = &resolver->copies[side];
    TRY(copies_gather(resolver, side));
    struct rooting rooting = {
        resolver,
        copies,
        side,
        memory_allocate_zeroed(resolver->allocator, copies->count, sizeof(struct candidate)),
        .prefixes = dictionary_start(&resolver->runtime),
        .holders = dictionary_start(&resolver->runtime)};
    TRY(memory_status(rooting.candidates));
    for (size_t i = 0; i < copies->count; i++) {
        struct copy *copy = copy_ahead(copies, i);
        if (has_a_root(copy))
            TRY(find_readings(&rooting, copy));
        else if (copy_is_file(copy))
            TRY(note_holder(&rooting, copy->place.path, copy));
    }
    if (rooting.roots.count > MANY_ROOTS) /* each will be compared with the first */
        TRY(sketch_namesakes(resolver));
    for (size_t i = 0; rooting.roots.count > 0 && i < model->runs.count; i++) {
        if (model->runs.items[i].side == side)
            vote(&rooting, &model->runs.items[i], i + 1);
    }
    TRY(try_roots(&rooting));
    return resolver->roots.entries.count > 0 ? place_other_paths(&rooting) : COVTAB_OK;
}
