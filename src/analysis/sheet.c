#include "analysis/sheet.h"

#include "analysis/totals.h"

struct sheet sheet_start(const struct model *model, int decimals)
{
    return (struct sheet){
        .model = model, .decimals = decimals, .arena.allocator = model->runtime->allocator};
}

void sheet_add_columns(struct sheet *sheet, const struct column *columns, size_t count)
{
    memcpy(sheet->columns + sheet->column_count, columns, count * sizeof *columns);
    sheet->column_count += count;
}

covtab_status sheet_add_worker_arenas(struct sheet *sheet)
{
    size_t count = sheet->model->runtime->threads;
    sheet->worker_arenas = arena_allocate(&sheet->arena, count * sizeof *sheet->worker_arenas);
    for (size_t i = 0; sheet->worker_arenas && i < count; i++)
        sheet->worker_arenas[i] = (struct arena){.allocator = sheet->arena.allocator};
    return memory_status(sheet->worker_arenas);
}

covtab_status sheet_reserve_rows(struct sheet *sheet, size_t count)
{
    memory_release(sheet->arena.allocator, sheet->rows);
    sheet->row_count = 0;
    sheet->rows = memory_allocate(sheet->arena.allocator, count, sizeof *sheet->rows);
    return memory_status(sheet->rows);
}

covtab_status sheet_sort(struct sheet *sheet, const struct sort_order *order)
{
    size_t count = sheet->row_count;
    sheet->row_count = order->top ? smaller(order->top, count) : count;
    return sort_pointers(sheet->model->runtime, sheet->rows, count, order);
}

void sheet_release(struct sheet *sheet)
{
    memory_release(sheet->arena.allocator, sheet->rows);
    for (size_t i = 0; sheet->worker_arenas && i < sheet->model->runtime->threads; i++)
        arena_release(&sheet->worker_arenas[i]);
    arena_release(&sheet->arena);
}

struct slice sheet_path(const struct sheet *sheet, const struct source *source)
{
    return sheet->wants_paths_from_top ? source->from_top : source->path;
}

struct slice sheet_title(const struct sheet *sheet, const struct source *source)
{
    return source->path.length > 0 ? sheet_path(sheet, source) : source_title(source);
}

const char *plural_ending(const char *noun, uint64_t count)
{
    return count != 1 && slice_ends_with(slice_from(noun), SLICE("ch")) ? "es" : plural(count);
}

void append_figure_in_words(struct buffer *out, struct figure figure, const char *noun,
                            int decimals)
{
    buffer_append_grouped(out, figure.hit);
    buffer_append_string(out, " of ");
    buffer_append_grouped(out, figure.total);
    buffer_print(out, " %s%s hit (", noun, plural_ending(noun, figure.total));
    fraction_append_percent(out, (struct fraction){figure.hit, figure.total}, decimals);
    buffer_append_string(out, "%)");
}

void set_figure_values(struct value *values, struct figure figure, int decimals)
{
    bool measured = figure_is_measured(figure);
    set_count(&values[0], figure.hit, measured);
    set_count(&values[1], figure.total, measured);
    values[2] = (struct value){
        .number = {figure.hit, figure.total}, .decimals = decimals, .present = measured};
}
