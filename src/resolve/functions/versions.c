#include "resolve/functions/versions.h"

/* Tools write one checksum in hex or in base64, and lcov gives gcc's conditions a mere number. */
static bool contradict(const struct model *model, enum counter_kind kind, const struct counter *a,
                       const struct counter *b)
{
    struct slice first = model_label(model, a->item), second = model_label(model, b->item);
    if (kind == VERSION_TEXTS)
        return a->place == WHOLE_SOURCE || first.length == second.length;
    return !((a->marks | b->marks) & MARK_AMBIGUOUS) && first.length > 0 && second.length > 0 &&
           !slice_is_digits(first) && !slice_is_digits(second);
}

static covtab_status refuse(const struct model *model, const struct source *source,
                            enum counter_kind kind, const struct counter *a,
                            const struct counter *b)
{
    char room[64];
    struct buffer what = {.bytes = room, .capacity = sizeof room};
    if (kind == VERSION_TEXTS && a->place == WHOLE_SOURCE)
        buffer_append_string(&what, "its VER");
    else
        buffer_print(&what, "%s line %u",
                     kind == VERSION_TEXTS ? "the checksum of" : "a condition on", counter_line(a));
    runtime_say(model->runtime, COVTAB_ERROR,
                "the inputs measured different versions of %.*s: %.*s is both '%.*s' and '%.*s'; "
                "pass runs of one revision only, or --exclude the source",
                EXCERPT_ARGS(source->path), SLICE_ARGS(buffer_slice(&what)),
                EXCERPT_ARGS(model_label(model, a->item)),
                EXCERPT_ARGS(model_label(model, b->item)));
    return COVTAB_ERROR_INPUT;
}

static covtab_status compare_texts(const struct model *model, const struct source *source,
                                   const struct coverage *coverage, enum counter_kind kind)
{
    enum { FEW = 4 }; /* there are only so many kinds of text that do not contradict each other */
    const struct counters *texts = &coverage->counters[kind];
    for (size_t i = 1; i < texts->count; i++) {
        const struct counter *text = &texts->items[i];
        for (size_t back = 1; back <= smaller(i, FEW) && (text - back)->place == text->place;
             back++) {
            if (contradict(model, kind, text - back, text))
                return refuse(model, source, kind, text - back, text);
        }
    }
    return COVTAB_OK;
}

covtab_status refuse_mixed_versions(const struct model *model)
{
    for (size_t rank = 0; model->labels.entries.count > 1 && rank < model->homes.count; rank++) {
        const struct source *source = model->homes.items[rank];
        for (enum side side = CURRENT; !source->excluded && side < SIDES; side++) {
            if (!source->coverage[side])
                continue;
            TRY(compare_texts(model, source, source->coverage[side], VERSION_TEXTS));
            TRY(compare_texts(model, source, source->coverage[side], CONDITION_TEXTS));
        }
    }
    return COVTAB_OK;
}
