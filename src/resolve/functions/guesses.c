#include "resolve/functions/guesses.h"

static bool is_guessed(const struct source *source)
{
    return source->home && (source->traits & TRAIT_GUESSED);
}

/* `is_measured` has a zeroed place for each home. */
static void settle_side(struct model *model, enum side side, bool *is_measured)
{
    for (size_t i = 0; i < model->sources.count; i++) {
        const struct source *source = model->sources.items[i];
        if (source->home && source->coverage[side] && !is_guessed(source))
            is_measured[source->rank] = true;
    }
    for (size_t i = 0; i < model->sources.count; i++) {
        struct source *source = model->sources.items[i];
        if (!source->coverage[side] || !is_guessed(source))
            continue;
        if (is_measured[source->rank]) {
            coverage_release_counters(model->runtime->allocator, source->coverage[side]);
            source->coverage[side] = NULL;
        } else if (side == CURRENT) {
            source->home->is_untested = true;
        }
    }
}

covtab_status settle_guesses(struct model *model)
{
    bool any = false;
    for (size_t i = 0; i < model->sources.count; i++)
        any |= is_guessed(model->sources.items[i]);
    for (enum side side = CURRENT; any && side < SIDES; side++) {
        bool *is_measured = arena_allocate_zeroed(&model->arena, model->homes.count);
        TRY(memory_status(is_measured));
        settle_side(model, side, is_measured);
    }
    return COVTAB_OK;
}
