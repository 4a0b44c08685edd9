/* The checkout places relative paths: it says in which folder they start. */
#include "base/ending.h"
#include "base/path.h"
#include "resolve/paths/copies.h"
#include "resolve/paths/refusals.h"
#include "resolve/paths/siblings.h"

/* A spot's `ballot`. Higher ones stand for the folders of reports whose paths are endings. */
enum { BY_BASE = 1 };

/* The paths that share a base. */
struct ballot {
    struct slice input;
    struct spots spots;
    bool is_common; /* to all inputs, since an option has said which paths are one */
};

/* Inputs may have added to one source and yet have different bases. That does no harm unless they
 * meant two files. */
static covtab_status offer_base(struct resolver *resolver, struct spot *spot, struct slice folder)
{
    bool is_better = !spot->base.found;
    if (spot->base.found && !slice_equal(spot->base.folder, folder)) {
        struct slice old, new;
        TRY(find_file_under(resolver, resolver->checkout, spot->base.folder, spot_written(spot),
                            &old));
        TRY(find_file_under(resolver, resolver->checkout, folder, spot_written(spot), &new));
        bool are_one = old.length == 0 || new.length == 0 || slice_equal(old, new) ||
                       resolver->options->exact_paths;
        if (!are_one && !resolver->is_tracked)
            TRY(checkout_compare_texts(resolver->checkout, old, new, &are_one));
        if (!are_one)
            return refuse_two_files(resolver, spot->source->written, old, new);
        is_better = (old.length > 0) == (new.length > 0)
                        ? slice_compare(folder, spot->base.folder) < 0
                        : new.length > 0;
    }
    if (is_better)
        spot->base = (struct base){folder, true};
    return COVTAB_OK;
}

static covtab_status elect_base(struct resolver *resolver, const struct ballot *ballot,
                                enum side side)
{
    struct dictionary distinct = dictionary_start(&resolver->runtime);
    struct slice *paths = memory_allocate(resolver->allocator, ballot->spots.count, sizeof *paths);
    TRY(memory_status(paths));
    for (size_t i = 0; i < ballot->spots.count; i++) {
        const struct dictionary_entry *entry =
            dictionary_add(&distinct, ballot->spots.items[i]->source->written);
        TRY(memory_status(entry));
        paths[dictionary_number(&distinct, entry)] = entry->text;
    }
    struct base base;
    TRY(checkout_find_base(resolver->checkout, ballot->input, paths, distinct.entries.count,
                           &base));
    if (base.found && !ballot->is_common)
        TRY(check_base_against_siblings(resolver, side, ballot->input, paths,
                                        distinct.entries.count, base.folder));
    memory_release(resolver->allocator, paths);
    dictionary_release(&distinct);
    for (size_t i = 0; i < ballot->spots.count; i++) {
        struct spot *spot = ballot->spots.items[i];
        spot->ballot = BY_BASE;
        if (base.found && spot_is_free(spot, side))
            TRY(offer_base(resolver, spot, base.folder));
    }
    return COVTAB_OK;
}

/* Of the files that git lists with this ending, the one nearest to the report. */
static covtab_status place_listed_ending(struct resolver *resolver, struct slice report,
                                         struct spot *spot)
{
    const struct slice *paths;
    size_t count, nearest = 0, most = 0, ties = 0;
    TRY(checkout_find_endings(resolver->checkout, spot->source->written, &paths, &count));
    for (size_t i = 0; i < count; i++) {
        size_t shared = path_common_folder(paths[i], report).length;
        if (shared > most) {
            nearest = i;
            most = shared;
            ties = 0;
        }
        ties += shared == most;
    }
    if (ties != 1)
        return COVTAB_OK;
    struct slice folder = paths[nearest];
    path_take_ending(&folder, spot->source->written);
    return offer_base(resolver, spot, folder);
}

/* Without git nothing is walked, so only the usual places of Maven and Gradle are tried. */
static covtab_status place_unlisted_ending(struct resolver *resolver, struct slice report,
                                           struct spot *spot)
{
    static const char *const usual[] = {
        "src/main/java", "src/main/kotlin", "src/main/scala", "src/main/groovy", "src", ""};
    struct buffer joined = {.allocator = resolver->allocator};
    struct slice file = {0};
    for (struct place above = {report, FROM_TOP}; file.length == 0 && place_climb(&above);) {
        for (size_t i = 0; file.length == 0 && i < COUNT_OF(usual); i++) {
            path_join(&joined, above.path, slice_from(usual[i]));
            TRY(buffer_status(&joined));
            TRY(find_file_under(resolver, resolver->checkout, buffer_slice(&joined),
                                spot_written(spot), &file));
        }
    }
    struct slice folder = buffer_slice(&joined);
    if (file.length > 0) {
        TRY(memory_status(arena_keep(&resolver->arena, &folder)));
        TRY(offer_base(resolver, spot, folder));
    }
    buffer_release(&joined);
    return COVTAB_OK;
}

/* Gives a path of this machine from the top, or an absolute one if it lies outside. */
static covtab_status locate(struct resolver *resolver, struct slice *path)
{
    TRY(checkout_locate(resolver->checkout, *path, &resolver->scratch));
    *path = buffer_slice(&resolver->scratch);
    return memory_status(arena_keep(&resolver->arena, path));
}

/* For the reports whose paths are endings. */
struct endings {
    struct dictionary folders;  /* that hold such reports */
    struct dictionary unplaced; /* paths, with the last run that had each, plus 1 */
};

/* Two reports may each mean another of the files that are equally near. */
static covtab_status note_unplaced(struct resolver *resolver, struct endings *endings,
                                   const struct run *run, const struct spot *spot)
{
    const struct slice *files;
    size_t count;
    TRY(checkout_find_endings(resolver->checkout, spot_written(spot), &files, &count));
    if (count < 2 || resolver->options->exact_paths)
        return COVTAB_OK;
    struct dictionary_entry *last = dictionary_add(&endings->unplaced, spot_written(spot));
    TRY(memory_status(last));
    uint64_t other = last->value;
    last->value = (uint64_t)(run - resolver->model->runs.items) + 1;
    if (other == 0 || other == last->value)
        return COVTAB_OK;
    return model_cast_doubt(
        resolver->model, spot->source,
        "%.*s may be %.*s or %.*s, and several reports have it. Keep each report "
        "in its module's folder; if all mean one file, add --exact-paths",
        EXCERPT_ARGS(spot_written(spot)), EXCERPT_ARGS(files[0]), EXCERPT_ARGS(files[1]));
}

/* Reports in one folder place a path alike, so only the first of them is asked. */
static covtab_status place_endings(struct resolver *resolver, const struct run *run,
                                   struct endings *endings)
{
    struct slice report = run->input;
    TRY(locate(resolver, &report));
    if (run->input.length == 0 || path_is_absolute(report))
        report = SLICE("-"); /* as if it lay at the top */
    const struct dictionary_entry *folder = dictionary_add(&endings->folders, path_folder(report));
    TRY(memory_status(folder));
    uint32_t ballot = BY_BASE + 1 + dictionary_number(&endings->folders, folder);
    for (size_t i = 0; i < run->sources.count; i++) {
        struct spot *spot = resolver->spot_of[run->sources.items[i]];
        if (!spot || spot->place.zone != RELATIVE || spot->source->is_rooted ||
            !spot_is_free(spot, run->side))
            continue;
        if (spot->ballot != ballot)
            TRY(resolver->is_tracked ? place_listed_ending(resolver, report, spot)
                                     : place_unlisted_ending(resolver, report, spot));
        spot->ballot = ballot;
        TRY(spot->base.found
                ? check_ending_against_siblings(resolver, run->input, spot_written(spot))
                : note_unplaced(resolver, endings, run, spot));
    }
    return COVTAB_OK;
}

static bool starts_at_a_base(const struct source *source)
{
    return !path_is_absolute(source->written) && (source->is_rewritten || !source->is_rooted) &&
           !(source->traits & TRAIT_IMPORT_PATHS);
}

/* Paths that an option has made one source cannot have two bases, so they go into `common`. The
 * loader has kept other inputs' paths apart by their bases, but for those of pages; so any other
 * run without a new source has nothing to add, unless it lies in a sibling of the checkout. */
static covtab_status place_run(struct resolver *resolver, const struct run *run, struct ballot *own,
                               struct ballot *common)
{
    bool has_news = run->traits & TRAIT_SHORT_PATHS;
    own->input = run->input;
    own->spots.count = 0;
    for (size_t i = 0; i < run->sources.count; i++) {
        struct spot *spot = resolver->spot_of[run->sources.items[i]];
        if (!spot || !starts_at_a_base(spot->source))
            continue;
        if (!spot->source->is_rewritten && !resolver->options->exact_paths) {
            has_news |= spot->ballot == 0 || (resolver->whole && spot->base.found);
            TRY(memory_status(ARRAY_PUSH(resolver->allocator, own->spots, spot)));
            continue;
        }
        if (common->spots.count == 0 || slice_compare(run->input, common->input) < 0)
            common->input = run->input;
        if (spot->ballot == 0)
            TRY(memory_status(ARRAY_PUSH(resolver->allocator, common->spots, spot)));
        spot->ballot = BY_BASE;
    }
    return has_news && own->spots.count > 0 ? elect_base(resolver, own, run->side) : COVTAB_OK;
}

/* A path that climbs to no file was written in another folder, and is left to the roots, unless an
 * input has written in full the very place that it climbs to. */
static covtab_status follow_climb(struct resolver *resolver, struct spot *spot, enum side side)
{
    struct buffer *full = &resolver->scratch;
    struct slice top = checkout_top(resolver->checkout);
    full->length = 0;
    buffer_print(full, "%.*s/%.*s/%.*s", SLICE_ARGS(top), SLICE_ARGS(spot->base.folder),
                 SLICE_ARGS(spot->source->written));
    TRY(buffer_status(full));
    path_normalise(full);
    spot->base.found = false;
    const struct copy *copy =
        copies_find(&resolver->copies[side], (struct place){buffer_slice(full), ABSOLUTE});
    return copy ? spot_move(resolver, spot, copy->place) : COVTAB_OK;
}

static bool climbs(const struct spot *spot)
{
    return slice_starts_with(spot->source->written, SLICE("../"));
}

/* A rooted path is one of this machine. --root-at-input says that it is the file that is meant. The
 * folder where a compiler ran may be in another checkout, so that is left to the roots, as it is
 * when the compiler has recorded it. */
static covtab_status move_to_disk(struct resolver *resolver, struct spot *spot)
{
    struct slice path = spot_written(spot), top = checkout_top(resolver->checkout);
    TRY(locate(resolver, &path));
    if (!path_is_absolute(path))
        TRY(spot_move(resolver, spot, (struct place){path, FROM_TOP}));
    if (spot->is_file || resolver->options->root_at_input)
        return COVTAB_OK;
    if (!path_is_absolute(path)) {
        path_join(&resolver->scratch, top, path);
        path = buffer_slice(&resolver->scratch);
        TRY(memory_status(!resolver->scratch.failed && dictionary_add(&resolver->roots, top)));
    }
    return spot_move(resolver, spot, (struct place){path, ABSOLUTE});
}

static covtab_status move_to_base(struct resolver *resolver, struct spot *spot, enum side side)
{
    const struct source *source = spot->source;
    if (source->is_rooted && !source->is_rewritten)
        return move_to_disk(resolver, spot);
    if (!spot->base.found)
        return COVTAB_OK;
    struct slice file;
    TRY(find_file_under(resolver, resolver->checkout, spot->base.folder, spot_written(spot),
                        &file));
    if (file.length == 0 && (source->traits & TRAIT_SHORT_PATHS)) {
        spot->base.found = false; /* genhtml does not cut all the paths of a site alike */
        return COVTAB_OK;
    }
    return file.length == 0 && climbs(spot)
               ? follow_climb(resolver, spot, side)
               : spot_move(resolver, spot,
                           (struct place){buffer_slice(&resolver->scratch), FROM_TOP});
}

covtab_status place_relative_paths(struct resolver *resolver, enum side side)
{
    const struct model *model = resolver->model;
    struct ballot own = {0}, common = {.is_common = true};
    struct dictionary empty = dictionary_start(&resolver->runtime);
    struct endings endings = {empty, empty};
    bool any = false, any_climbs = false;
    for (size_t i = 0; i < resolver->spots.count; i++) {
        struct spot *spot = resolver->spots.items[i];
        spot->ballot = 0;
        any |= spot->place.zone == RELATIVE && spot_is_free(spot, side);
        any_climbs |= climbs(spot);
    }
    if (any_climbs)
        TRY(copies_gather(resolver, side));
    for (size_t i = 0; any && i < model->runs.count; i++) {
        const struct run *run = &model->runs.items[i];
        if (run->side == side)
            TRY(run->traits & TRAIT_PATH_ENDINGS ? place_endings(resolver, run, &endings)
                                                 : place_run(resolver, run, &own, &common));
    }
    if (common.spots.count > 0)
        TRY(elect_base(resolver, &common, side));
    for (size_t i = 0; any && i < resolver->spots.count; i++) {
        if (spot_is_free(resolver->spots.items[i], side))
            TRY(move_to_base(resolver, resolver->spots.items[i], side));
    }
    return COVTAB_OK;
}
