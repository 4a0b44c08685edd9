#include "resolve/paths/equal_pages.h"

#include "base/path.h"
#include "resolve/paths/sketches.h"

covtab_status doubt_page(struct resolver *resolver, struct source *page)
{
    if (path_may_be_header(page->written))
        return COVTAB_OK;
    return model_cast_doubt(resolver->model, page,
                            "%.*s may be one file or two: pages give it different functions or "
                            "lines. If it is one, add --exact-paths; if not, pass their "
                            "tracefiles, or first merge each run alone with --substitute "
                            "=ITS_FOLDER",
                            EXCERPT_ARGS(page->written));
}

/* The functions that each of its tables counts, or 0 if it is no sum of such tables. */
static uint64_t stated_functions(const struct source *source, enum side side)
{
    if (!(source->traits & TRAIT_SHORT_PATHS) || !source->home || !source->coverage[side] ||
        source->is_rewritten || source->written.length == 0 || path_is_absolute(source->written))
        return 0;
    const struct claims *claims = &source->coverage[side]->claims[COVTAB_FUNCTIONS];
    return claims->statements[0] > 1 ? claims->stated.total : 0;
}

/* Two large files hardly have the same totals by chance, whatever their runs name. */
static bool is_swollen(uint64_t names, uint64_t stated)
{
    enum { MOST_BY_CHANCE = 1000 };
    return stated > 0 && stated <= MOST_BY_CHANCE && 2 * names >= 3 * stated;
}

/* Only where the symbols are too many are their bare names counted. */
covtab_status check_sums_of_pages(struct resolver *resolver, enum side side)
{
    const struct model *model = resolver->model;
    for (size_t i = 0; i < model->sources.count; i++) {
        struct spot spot = {.source = model_source_ahead(model, i)};
        struct copy sum = {.spots = (struct spot *[]){&spot}, .count = 1, .side = side};
        uint64_t stated = stated_functions(spot.source, side);
        if (!is_swollen(spot.source->symbols_read, stated))
            continue;
        TRY(copy_sketch(resolver, &sum));
        if (is_swollen(sum.sketch->names, stated))
            TRY(doubt_page(resolver, spot.source));
    }
    return COVTAB_OK;
}
