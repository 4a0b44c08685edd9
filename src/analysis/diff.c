#include "analysis/diff.h"

#include "analysis/evidence.h"
#include "analysis/function_rows.h"
#include "analysis/source_diff.h"
#include "analysis/totals.h"

enum change { LOST, GAINED, ADDED, REMOVED, CHANGED, UNCHANGED };

static const char *const change_names[] = {"lost", "gained", "added", "removed", "changed"};

static enum change change_of(const struct function *function)
{
    uint64_t before = function->hits[BASELINE], now = function->hits[CURRENT];
    if (!function_is_on(function, BASELINE))
        return ADDED;
    if (!function_is_on(function, CURRENT))
        return REMOVED;
    return before == now ? UNCHANGED : now == 0 ? LOST : before == 0 ? GAINED : CHANGED;
}

static bool is_loss(const struct function *function, enum change change)
{
    return change == LOST || (change == ADDED && function->hits[CURRENT] == 0);
}

/* Is one function fewer uncalled for it? */
static bool is_recovery(const struct function *function, enum change change)
{
    return change == GAINED || (change == REMOVED && function->hits[BASELINE] == 0);
}

static uint64_t change_field(const void *model, const void *function)
{
    (void)model;
    return change_of(function);
}

static void fill(const struct sheet *sheet, size_t index, struct sheet_row *row)
{
    const struct function *function = sheet_function(sheet, index);
    enum change change = change_of(function);
    set_text(&row->values[0], slice_from(change_names[change]));
    set_text(&row->values[1], function_name(function));
    set_count(&row->values[2], function->hits[BASELINE], function_is_on(function, BASELINE));
    set_count(&row->values[3], function->hits[CURRENT], function_is_on(function, CURRENT));
    set_place_values(&row->values[4], sheet->model, function);
    row->tone = is_loss(function, change)             ? TONE_BAD
                : change == GAINED || change == ADDED ? TONE_GOOD
                                                      : TONE_PLAIN;
}

static void sum_up(const struct sheet *sheet, struct buffer *out)
{
    uint64_t counts[UNCHANGED] = {0};
    for (size_t i = 0; i < sheet->row_count; i++)
        counts[change_of(sheet_function(sheet, i))]++;
    for (size_t change = 0; change < CHANGED || (change == CHANGED && counts[CHANGED]); change++) {
        buffer_append_string(out, change ? ", " : "");
        buffer_append_grouped(out, counts[change]);
        buffer_append_byte(out, ' ');
        buffer_append_string(out, change_names[change]);
    }
    buffer_append_byte(out, '\n');
}

static covtab_status list_changes(struct sheet *sheet, bool all)
{
    const struct model *model = sheet->model;
    TRY(sheet_reserve_rows(sheet, model->functions.count));
    for (size_t i = 0; i < model->functions.count; i++) {
        struct function *function = function_ahead(&model->functions, i);
        if (change_of(function) < (all ? UNCHANGED : CHANGED))
            sheet->rows[sheet->row_count++] = function;
    }
    struct sort_order order = {{{.number = change_field},
                                {.text = function_name_field},
                                {.number = function_source_field}},
                               model,
                               false,
                               0};
    return sheet_sort(sheet, &order);
}

/* 1 for a numbered function that is a loss, -1 for one that is a recovery, and else 0. */
static int numbered_balance(const struct function *function)
{
    enum change change = change_of(function);
    return function->flags & NUMBERED ? is_loss(function, change) - is_recovery(function, change)
                                      : 0;
}

/* A new callback renumbers those after it, so that one seems lost and another gained. Within a
 * source such rows cancel out, and only as many remain as the count of uncalled ones has moved. */
static covtab_status cancel_renumberings(struct sheet *sheet)
{
    const struct model *model = sheet->model;
    int64_t *balances = arena_allocate_zeroed(&sheet->arena, model->homes.count * sizeof *balances);
    TRY(memory_status(balances));
    for (size_t i = 0; i < sheet->row_count; i++) {
        const struct function *function = sheet_function(sheet, i);
        balances[model_source_of(model, function)->rank] += numbered_balance(function);
    }
    size_t kept = 0;
    for (size_t i = 0; i < sheet->row_count; i++) {
        const struct function *function = sheet_function(sheet, i);
        int64_t *left = &balances[model_source_of(model, function)->rank];
        int balance = numbered_balance(function);
        if (balance != 0 && *left * balance <= 0)
            continue;
        *left -= balance;
        sheet->rows[kept++] = sheet->rows[i];
    }
    sheet->row_count = kept;
    return COVTAB_OK;
}

static covtab_status fail_on_loss(struct sheet *sheet)
{
    const struct model *model = sheet->model;
    for (enum side side = CURRENT; side < SIDES; side++)
        TRY(need_named_functions(model, side, SLICE("--fail-on-loss")));
    if (total_figures(model, CURRENT).of[COVTAB_FUNCTIONS].total == 0) {
        runtime_say(model->runtime, COVTAB_ERROR,
                    "--fail-on-loss compares functions, but the new report has none; "
                    "check that the tests ran with function coverage turned on");
        return COVTAB_ERROR_INPUT;
    }
    const struct source *unseen = find_untested(model, NULL);
    if (unseen)
        return refuse_untested(model, unseen, "gate with 'covtab check --baseline' instead");
    note_inputs_without_functions(model);
    size_t losses = 0;
    for (size_t i = 0; i < sheet->row_count; i++) {
        const struct function *function = sheet_function(sheet, i);
        losses += is_loss(function, change_of(function));
    }
    sheet->gate_failed = losses > 0;
    if (sheet->gate_failed)
        runtime_say(model->runtime, COVTAB_NOTE,
                    "%zu function%s lost or added without a hit; calling %s would pass", losses,
                    losses == 1 ? " was" : "s were", losses == 1 ? "it" : "them");
    return COVTAB_OK;
}

covtab_status diff_sheet(struct sheet *sheet, const covtab_diff_options *options)
{
    static const struct column columns[] = {{.name = "change", .kind = COLUMN_WORD},
                                            {.name = "function", .kind = COLUMN_NAME},
                                            {.name = "old_hits", .kind = COLUMN_COUNT},
                                            {.name = "new_hits", .kind = COLUMN_COUNT},
                                            PLACE_COLUMNS};
    if (options->fail_on_loss || !options->by_source) {
        TRY(list_changes(sheet, options->all));
        TRY(cancel_renumberings(sheet));
    }
    if (options->fail_on_loss)
        TRY(fail_on_loss(sheet));
    if (options->by_source)
        return source_diff_sheet(sheet, options->all);
    sheet_add_columns(sheet, columns, COUNT_OF(columns));
    sheet->fill = fill;
    sheet->sum_up = sum_up;
    return COVTAB_OK;
}
