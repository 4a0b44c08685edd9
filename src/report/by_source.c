#include "report/by_source.h"

#include "analysis/function_rows.h"

static uint64_t place_field(const void *model, const void *function)
{
    return function_source_field(model, function) << 32 | function_line(function);
}

const struct source_functions *sort_by_source(struct sheet *sheet)
{
    const struct model *model = sheet->model;
    struct source_functions *sources =
        arena_allocate_zeroed(&sheet->arena, model->homes.count * sizeof *sources);
    if (!sources)
        return NULL;
    for (size_t i = 0; i < sheet->row_count; i++) {
        const struct function *function = sheet_function(sheet, i);
        struct source_functions *source = &sources[model_source_of(model, function)->rank];
        source->count++;
        source->without_line += function->line[CURRENT] == 0;
    }
    for (size_t rank = 1; rank < model->homes.count; rank++)
        sources[rank].first = sources[rank - 1].first + sources[rank - 1].count;
    struct sort_order order = {
        {{.number = place_field}, {.text = function_name_field}}, model, false, 0};
    return sheet_sort(sheet, &order) == COVTAB_OK ? sources : NULL;
}
