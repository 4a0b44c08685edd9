/* The table on a terminal: words and numbers first, then the long names, cut to fit one line. */
#include "report/writers.h"

#include "base/text.h"
#include "report/colors.h"
#include "report/measure.h"

enum {
    GAP = 2,
    LONG_BAR = 10,
    SHORT_BAR = 5,
    NARROWEST_TEXT = 24, /* if anything else can give way */
    LEAST_TEXT = 9,
    WIDEST_PADDING = 100 /* with no limit, a longer name pushes what follows it aside */
};

#define FULL_BLOCK "\xe2\x96\x88"
#define LIGHT_BLOCK "\xe2\x96\x91"

struct grid {
    const struct sheet *sheet;
    size_t order[MOST_COLUMNS], count;
    size_t widths[MOST_COLUMNS]; /* by column; without the bar */
    size_t bar, limit;
    bool color;
};

static const char *label_of(const struct column *column)
{
    return column->label ? column->label : column->name;
}

static int place_of(enum column_kind kind)
{
    return kind == COLUMN_PERCENT ? COLUMN_COUNT : (int)kind;
}

/* With the blank before it. */
static size_t bar_width(const struct grid *grid, const struct column *column)
{
    return column->has_bar && grid->bar > 0 ? 1 + grid->bar : 0;
}

static size_t full_width(const struct grid *grid, size_t column)
{
    const struct column *facts = &grid->sheet->columns[column];
    return larger(grid->widths[column] + bar_width(grid, facts), strlen(label_of(facts)));
}

/* Picks the columns. Returns how much of the limit they leave for names and paths. */
static size_t arrange(struct grid *grid, bool with_dispensable)
{
    const struct sheet *sheet = grid->sheet;
    size_t used = 0;
    grid->count = 0;
    for (int place = COLUMN_WORD; place <= COLUMN_REMARK; place++) {
        for (size_t i = 0; i < sheet->column_count; i++) {
            if (place_of(sheet->columns[i].kind) != place || !grid->widths[i] ||
                (sheet->columns[i].is_dispensable && !with_dispensable))
                continue;
            grid->order[grid->count++] = i;
            used += place < COLUMN_NAME ? full_width(grid, i) + GAP : 0;
        }
    }
    return grid->limit - smaller(grid->limit, used);
}

/* Bars shrink first, then counts go, and then bars, until `wanted` is left for names and paths.
 * Returns what is left. */
static size_t make_room(struct grid *grid, size_t wanted)
{
    size_t room = arrange(grid, true);
    if (room < wanted + SHORT_BAR) {
        grid->bar = SHORT_BAR;
        room = arrange(grid, true);
    }
    if (room < wanted)
        room = arrange(grid, false);
    if (room < wanted) {
        grid->bar = 0;
        room = arrange(grid, false);
    }
    return larger(room, LEAST_TEXT);
}

/* The last column gets what the one before it can spare, and at least a third. */
static void share_room(struct grid *grid, size_t first, size_t last, size_t room)
{
    size_t *widths = grid->widths;
    if (grid->limit == SIZE_MAX)
        widths[first] = smaller(widths[first], WIDEST_PADDING);
    size_t spare = room - smaller(room, widths[first] + GAP);
    widths[last] = smaller(widths[last], larger(room / 3, spare));
    widths[first] = smaller(widths[first], room - smaller(room, full_width(grid, last) + GAP));
}

/* A row ends in one text or two, such as a name and a path. Only those are cut. */
static void fit(struct grid *grid)
{
    arrange(grid, true);
    if (grid->count == 0)
        return;
    size_t last = grid->order[grid->count - 1];
    size_t wanted = smaller(grid->widths[last], NARROWEST_TEXT);
    if (grid->count == 1 || grid->sheet->columns[grid->order[grid->count - 2]].kind < COLUMN_NAME) {
        grid->widths[last] = make_room(grid, wanted);
        return;
    }
    size_t first = grid->order[grid->count - 2];
    wanted += smaller(grid->widths[first], NARROWEST_TEXT) + GAP;
    share_room(grid, first, last, make_room(grid, wanted));
}

static void append_bar(struct buffer *out, const struct grid *grid, struct fraction share)
{
    static const char *const colors[GRADES] = {RED, YELLOW, GREEN};
    uint64_t percent = fraction_rounded_percent(share, 0);
    size_t full = percent == 0 ? 0 : larger((size_t)percent * grid->bar / 100, 1);
    buffer_append_byte(out, ' ');
    append_color(out, grid->color, colors[grade_of(share)]);
    for (size_t i = 0; i < grid->bar; i++)
        buffer_append_string(out, i < full ? FULL_BLOCK : LIGHT_BLOCK);
    append_color(out, grid->color, RESET);
}

/* A name keeps its start, and a path its end. Returns the width that it took. */
static size_t append_text(struct buffer *out, const struct value *value, enum column_kind kind,
                          size_t room)
{
    struct slice text = value->text;
    size_t after = line_suffix_width(value), width = text_width(text);
    bool cut = width + after > room, keeps_end = kind == COLUMN_PATH && !value->is_name;
    size_t left = room - smaller(room, after + 1);
    if (cut)
        text = keeps_end ? text_end_within(text, left) : text_start_within(text, left);
    if (cut && keeps_end)
        buffer_append_string(out, ELLIPSIS);
    text_append_printable(out, text, SLICE(""));
    if (cut && !keeps_end)
        buffer_append_string(out, ELLIPSIS);
    append_line_suffix(out, value);
    return (cut ? text_width(text) + 1 : width) + after;
}

static const char *color_of(const struct grid *grid, const struct sheet_row *row, size_t place)
{
    if (row->tone == TONE_TOTAL)
        return BOLD;
    if (grid->sheet->columns[grid->order[place]].is_aside)
        return DIM;
    return row->tone == TONE_BAD ? RED : row->tone == TONE_GOOD && place == 0 ? GREEN : NULL;
}

/* `owed` blanks come first. Returns those that the next value owes, so that no line ends in any. */
static size_t append_value(struct buffer *out, const struct grid *grid, const struct sheet_row *row,
                           size_t place, size_t owed)
{
    size_t index = grid->order[place], width = full_width(grid, index), room = width, taken = width;
    const struct column *column = &grid->sheet->columns[index];
    const struct value *value = &row->values[index];
    if (!value->present)
        return owed + width + GAP;
    if (is_number_column(column->kind))
        owed += width - readable_number_width(column->kind, value) - bar_width(grid, column);
    if (place + 2 == grid->count && !row->values[grid->order[place + 1]].present)
        room += GAP + grid->widths[grid->order[place + 1]];
    buffer_append_repeated(out, ' ', owed);

    const char *color = color_of(grid, row, place);
    append_color(out, grid->color, color ? color : "");
    if (is_number_column(column->kind))
        append_readable_number(out, column->kind, value);
    else
        taken = append_text(out, value, column->kind, grid->limit == SIZE_MAX ? SIZE_MAX : room);
    append_color(out, grid->color, color ? RESET : "");
    if (bar_width(grid, column) > 0)
        append_bar(out, grid, value->number);
    return width - smaller(width, taken) + GAP;
}

static void append_row(const void *context, struct buffer *out, size_t index,
                       const struct sheet_row *row)
{
    const struct grid *grid = context;
    (void)index;
    for (size_t place = 0, owed = 0; place < grid->count; place++)
        owed = append_value(out, grid, row, place, owed);
    buffer_append_byte(out, '\n');
}

static void append_header(struct buffer *out, const struct grid *grid)
{
    append_color(out, grid->color, BOLD);
    for (size_t place = 0; place < grid->count; place++) {
        const struct column *column = &grid->sheet->columns[grid->order[place]];
        size_t padding = full_width(grid, grid->order[place]) - strlen(label_of(column));
        bool on_the_right = is_number_column(column->kind) && !column->has_bar;
        buffer_append_repeated(out, ' ', on_the_right ? padding : 0);
        buffer_append_string(out, label_of(column));
        if (place + 1 < grid->count)
            buffer_append_repeated(out, ' ', (on_the_right ? 0 : padding) + GAP);
    }
    append_color(out, grid->color, RESET);
    buffer_append_byte(out, '\n');
}

covtab_status write_table(struct printer *printer, struct sheet *sheet)
{
    const covtab_output *options = printer->options;
    struct grid grid = {.sheet = sheet,
                        .bar = LONG_BAR,
                        .limit = options->width ? options->width : SIZE_MAX,
                        .color = options->color};
    measure_columns(sheet, grid.widths);
    fit(&grid);
    printer->escapes_controls = false; /* each value is made printable, and the colours must pass */
    if (!options->no_header && grid.count > 0)
        append_header(&printer->text, &grid);
    TRY(printer_rows(printer, sheet, sheet->row_count, append_row, &grid));
    if (!sheet->sum_up)
        return COVTAB_OK;

    struct buffer *sum = &printer->printable;
    sheet->sum_up(sheet, sum);
    buffer_append_string(&printer->text, sheet->row_count > 0 ? "\n" : "");
    text_append_printable(&printer->text, buffer_slice(sum), SLICE("\n"));
    return buffer_status(sum);
}
