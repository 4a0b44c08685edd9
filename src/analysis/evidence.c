#include "analysis/evidence.h"

#include "analysis/totals.h"
#include "base/metric.h"
#include "checkout/text.h"

static const char *where(enum side side)
{
    return side == BASELINE ? " in the baseline" : "";
}

covtab_status refuse_unknown(const struct source *source, const struct model *model, enum side side,
                             covtab_metric metric, struct slice gate)
{
    runtime_say(model->runtime, COVTAB_ERROR,
                "%.*s cannot be checked: the %s of %.*s are not known%s, since no input lists "
                "them, and totals that inputs only state cannot be united or narrowed; pass a "
                "report that lists them, or --exclude the source",
                EXCERPT_ARGS(gate), metric_name(metric), EXCERPT_ARGS(source_title(source)),
                where(side));
    return COVTAB_ERROR_INPUT;
}

covtab_status need_known(const struct model *model, enum side side, covtab_metric metric,
                         struct slice gate)
{
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        const struct source *source = model->homes.items[rank];
        if (source_is_listed(source, side) && source_figures(source, side).of[metric].unknown)
            return refuse_unknown(source, model, side, metric, gate);
    }
    return COVTAB_OK;
}

covtab_status need_named_functions(const struct model *model, enum side side, struct slice gate)
{
    TRY(need_known(model, side, COVTAB_FUNCTIONS, gate));
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        const struct source *source = model->homes.items[rank];
        if (!source_has_unnamed_functions(source, side))
            continue;
        runtime_say(model->runtime, COVTAB_ERROR,
                    "%.*s cannot be checked: the functions of %.*s are counted%s but not named; "
                    "gate on their total instead, or --exclude the source",
                    EXCERPT_ARGS(gate), EXCERPT_ARGS(source_title(source)), where(side));
        return COVTAB_ERROR_INPUT;
    }
    return COVTAB_OK;
}

const struct source *find_untested(const struct model *model, const bool *among)
{
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        const struct source *home = model->homes.items[rank];
        if (home->is_untested && (!among || among[rank]) && source_is_listed(home, CURRENT) &&
            source_counters(home, LINE_COUNTERS)->count > 0)
            return home;
    }
    return NULL;
}

covtab_status refuse_untested(const struct model *model, const struct source *source,
                              const char *remedy)
{
    runtime_say(model->runtime, COVTAB_ERROR,
                "no test loaded %.*s, so its functions and branches are not known, and only a gate "
                "on lines can see it; %s, or --exclude it",
                EXCERPT_ARGS(source->from_top), remedy);
    return COVTAB_ERROR_INPUT;
}

/* The proof is a measured line past the end of the file. It holds only if the file on disk is the
 * changed one, and some tools count the nothing after the last line end as a line. */
static covtab_status need_fresh(const struct model *model, const struct source *source,
                                struct buffer *room)
{
    const struct changed_lines *change = &source->change;
    uint32_t last = counters_last_line(&change->all_lines);
    enum text_state state;
    TRY(checkout_read_text(model->checkout, source->from_top, room, &state));
    struct slice text = buffer_slice(room);
    size_t lines = text_count_lines(text);
    if (state != TEXT_READ || last <= lines + 1 ||
        (change->sample_line > 0 && !text_has_line(text, change->sample_line, change->sample)))
        return COVTAB_OK;
    runtime_say(model->runtime, COVTAB_ERROR,
                "%.*s has %zu line%s after the change, but the inputs measure its line %u, so they "
                "are not of this code; run the tests again, or --exclude it",
                EXCERPT_ARGS(source->from_top), lines, plural(lines), (unsigned)last);
    return COVTAB_ERROR_INPUT;
}

covtab_status need_fresh_inputs(const struct model *model)
{
    struct buffer text = {.allocator = model->runtime->allocator};
    covtab_status status = COVTAB_OK;
    for (size_t rank = 0; status == COVTAB_OK && rank < model->homes.count; rank++) {
        const struct source *source = model->homes.items[rank];
        if (source->change.all_lines.count > 0 && !source->is_untested)
            status = need_fresh(model, source, &text);
    }
    buffer_release(&text);
    return status;
}

static bool counts_without_functions(const struct model *model, const struct run *run)
{
    if (run->side != CURRENT || run->has_functions)
        return false;
    for (size_t i = 0; i < run->sources.count; i++) {
        const struct source *home = model->sources.items[run->sources.items[i]]->home;
        if (home && source_is_listed(home, CURRENT) && home->functions[CURRENT].total == 0)
            return true;
    }
    return false;
}

void note_inputs_without_functions(const struct model *model)
{
    enum { MOST_NAMED = 3 };
    char room[MESSAGE_SIZE];
    struct buffer names = {.bytes = room, .capacity = sizeof room};
    size_t count = 0;
    for (size_t i = 0; i < model->runs.count; i++) {
        const struct run *run = &model->runs.items[i];
        if (!counts_without_functions(model, run) || count++ >= MOST_NAMED)
            continue;
        buffer_append_string(&names, count > 1 ? ", " : "");
        buffer_append(&names,
                      run->input.length ? slice_head(run->input, 200) : SLICE("standard input"));
    }
    if (count > MOST_NAMED)
        buffer_print(&names, " and %zu more", count - MOST_NAMED);
    if (count > 0)
        runtime_say(model->runtime, COVTAB_NOTE,
                    "%.*s %s no functions, so a gate on functions sees only the other inputs; add "
                    "a gate on lines",
                    SLICE_ARGS(buffer_slice(&names)), count == 1 ? "has" : "have");
}
