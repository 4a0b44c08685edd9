#include "analysis/totals.h"

bool source_is_listed(const struct source *source, enum side side)
{
    const struct coverage *coverage = source->coverage[side];
    if (source->excluded || source->functions[side].total > 0)
        return !source->excluded;
    if (!coverage || source->path.length > 0)
        return coverage;
    size_t counters = 0;
    for (size_t kind = 0; kind < COUNTER_KINDS; kind++)
        counters += coverage->counters[kind].count;
    return counters > 0;
}

struct slice source_title(const struct source *source)
{
    return source->path.length > 0 ? source->path : SLICE("(unknown)");
}

bool source_has_unnamed_functions(const struct source *source, enum side side)
{
    const struct coverage *coverage = source->coverage[side];
    return source_is_listed(source, side) &&
           (source->functions[side].unknown ||
            (coverage && coverage->figures.of[COVTAB_FUNCTIONS].total > 0));
}

struct figures source_figures(const struct source *source, enum side side)
{
    struct figures figures;
    /* Only a source that rows of functions have joined lacks coverage. */
    for (size_t metric = 0; metric < COVTAB_METRIC_COUNT; metric++)
        figures.of[metric] = source->coverage[side] ? source->coverage[side]->figures.of[metric]
                                                    : (struct figure){.unknown = true};
    figures.of[COVTAB_FUNCTIONS] = source->functions[side];
    return figures;
}

struct figures total_figures(const struct model *model, enum side side)
{
    struct figures total = {0};
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        struct figures figures = source_figures(model->homes.items[rank], side);
        if (source_is_listed(model->homes.items[rank], side))
            figures_add(&total, &figures);
    }
    return total;
}

const struct counters *source_counters(const struct source *source, enum counter_kind kind)
{
    static const struct counters none;
    return source->coverage[CURRENT] ? &source->coverage[CURRENT]->counters[kind] : &none;
}
