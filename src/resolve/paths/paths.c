#include "resolve/paths/paths.h"

#include "base/ending.h"
#include "base/group.h"
#include "base/path.h"
#include "base/pool.h"
#include "resolve/paths/copies.h"
#include "resolve/paths/equal_pages.h"

/* No system has a longer path, so one that is can only be what it says. */
enum { LONGEST_PATH = 4096 };

static bool takes_part(const struct source *source)
{
    return source->home && source->written.length > 0 && source->written.length <= LONGEST_PATH;
}

static uint32_t hash_name(const void *context, size_t number)
{
    const struct model *model = context;
    return path_hash_caseless(model->runtime->seed,
                              path_name(model_source_ahead(model, number)->written));
}

static bool have_one_name(const void *context, size_t number, size_t other)
{
    struct source *const *sources = ((const struct model *)context)->sources.items;
    return takes_part(sources[number]) == takes_part(sources[other]) &&
           slice_equal_caseless(path_name(sources[number]->written),
                                path_name(sources[other]->written));
}

/* Only sources with one file name might be one file. Equal absolute paths are, without question. */
static covtab_status find_namesakes(struct resolver *resolver, bool *has_namesake, bool *any)
{
    const struct model *model = resolver->model;
    uint32_t *firsts = group_equal_items(
        model->runtime, &(struct grouping){model->sources.count, hash_name, have_one_name, model});
    TRY(memory_status(firsts));
    for (size_t i = 0; i < model->sources.count; i++) {
        const struct source *source = model_source_ahead(model, i);
        if (firsts[i] != i && takes_part(source) &&
            !(path_is_absolute(source->written) &&
              slice_equal(source->written, model->sources.items[firsts[i]]->written)))
            *any = has_namesake[firsts[i]] = true;
    }
    for (size_t i = 0; i < model->sources.count; i++)
        has_namesake[i] = has_namesake[firsts[i]];
    memory_release(model->runtime->allocator, firsts);
    return COVTAB_OK;
}

/* Only the checkout can tell whether several files end so. */
static bool may_hide_two_files(const struct source *source)
{
    return (source->traits & TRAIT_PATH_ENDINGS) && !path_is_absolute(source->written);
}

static bool shows_from_top(const covtab_load_options *options)
{
    return options->source_root || options->patch || options->since;
}

bool options_need_checkout(const covtab_load_options *options)
{
    return shows_from_top(options) || options->needs_checkout ||
           options->markers == COVTAB_MARKERS_ALL ||
           options->include.count + options->exclude.count + options->untested.count > 0;
}

static bool needs_checkout(const struct model *model, const covtab_load_options *options)
{
    bool needs = options_need_checkout(options);
    for (size_t i = 0; !needs && i < model->sources.count; i++) {
        const struct source *source = model->sources.items[i];
        needs = may_hide_two_files(source) ||
                ((source->traits & TRAIT_UNFILTERED) && options->markers != COVTAB_MARKERS_NONE);
    }
    return needs;
}

static covtab_status make_spots(struct resolver *resolver, const bool *has_namesake)
{
    const struct model *model = resolver->model;
    size_t count = model->sources.count;
    struct spot *spots = memory_allocate(resolver->allocator, count, sizeof *spots);
    resolver->spot_of = memory_allocate_zeroed(resolver->allocator, count, sizeof(struct spot *));
    TRY(memory_status(spots && resolver->spot_of &&
                      ARRAY_RESERVE(resolver->allocator, resolver->spots, count)));
    for (size_t i = 0; i < count; i++) {
        struct source *source = model_source_ahead(model, i);
        spots[i] = (struct spot){source, place_as_written(source->written),
                                 .has_namesake = has_namesake[i]};
        if (takes_part(source))
            resolver->spots.items[resolver->spots.count++] = resolver->spot_of[i] = &spots[i];
    }
    return COVTAB_OK;
}

static covtab_status place_side(struct resolver *resolver, enum side side, bool may_join)
{
    TRY(place_import_paths(resolver, side));
    TRY(place_relative_paths(resolver, side));
    if (may_join)
        TRY(join_uploaded_sources(resolver, side));
    TRY(place_roots(resolver, side));
    return may_join ? join_equal_paths(resolver, side) : COVTAB_OK;
}

static covtab_status judge_side(struct resolver *resolver, enum side side)
{
    TRY(compare_equal_copies(resolver, side));
    TRY(join_letter_cases(resolver, side));
    TRY(decide_roots(resolver, side));
    return join_short_paths(resolver, side);
}

static covtab_status resolve(struct resolver *resolver)
{
    const struct model *model = resolver->model;
    bool may_join = false;
    bool *has_namesake = memory_allocate_zeroed(resolver->allocator, model->sources.count, 1);
    TRY(memory_status(has_namesake));
    if (!resolver->options->exact_paths) {
        for (enum side side = CURRENT; side <= last_side(resolver); side++)
            TRY(check_sums_of_pages(resolver, side));
        TRY(find_namesakes(resolver, has_namesake, &may_join));
    }
    if (!may_join && !needs_checkout(model, resolver->options))
        return COVTAB_OK;

    TRY(make_spots(resolver, has_namesake));
    TRY(checkout_is_tracked(resolver->checkout, &resolver->is_tracked));
    if (!resolver->options->exact_paths || resolver->options->source_root)
        TRY(checkout_find_whole(resolver->checkout, &resolver->whole));
    for (enum side side = CURRENT; side <= last_side(resolver); side++)
        TRY(place_side(resolver, side, may_join));
    for (enum side side = CURRENT; side <= last_side(resolver); side++) {
        if (may_join)
            TRY(judge_side(resolver, side));
        TRY(place_short_paths(resolver, side));
    }
    if (may_join && model->has_baseline)
        TRY(meet_baseline(resolver));
    return show_paths(resolver, shows_from_top(resolver->options));
}

covtab_status resolve_paths(struct model *model, const covtab_load_options *options)
{
    struct pool pool = {.source = model->runtime->allocator};
    const covtab_allocator allocator = pool_allocator(&pool);
    struct resolver resolver = {model,
                                model->checkout,
                                options,
                                .runtime = *model->runtime,
                                .allocator = &allocator,
                                .arena.allocator = &allocator,
                                .scratch.allocator = &allocator};
    resolver.runtime.allocator = &allocator;
    resolver.roots = resolver.top_folders = dictionary_start(&resolver.runtime);
    for (size_t i = 0; i < model->sources.count; i++)
        model->sources.items[i]->from_top = model->sources.items[i]->path;
    model_drop_homeless(model);
    covtab_status status = resolve(&resolver);
    pool_release(&pool);
    return status == COVTAB_OK ? model_find_homes(model) : status;
}
