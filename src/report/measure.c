#include "report/measure.h"

#include "base/scan.h"
#include "base/text.h"
#include "report/writers.h"

size_t count_width(uint64_t count)
{
    size_t width = 1;
    for (; count >= 10; count /= 10)
        width++;
    return width;
}

void append_readable_number(struct buffer *out, enum column_kind kind, const struct value *value)
{
    if (kind == COLUMN_COUNT) {
        buffer_append_grouped(out, value->number.part);
        return;
    }
    fraction_append_percent(out, value->number, value->decimals);
    buffer_append_byte(out, '%');
}

size_t readable_number_width(enum column_kind kind, const struct value *value)
{
    uint64_t number = kind == COLUMN_COUNT
                          ? value->number.part
                          : fraction_rounded_percent(value->number, value->decimals);
    size_t length = count_width(number);
    if (kind == COLUMN_COUNT)
        return length + (length - 1) / 3;
    return larger(length, (size_t)value->decimals + 1) + (value->decimals > 0) + strlen("%");
}

void append_line_suffix(struct buffer *out, const struct value *value)
{
    if (value->line > 0) {
        buffer_append_byte(out, ':');
        buffer_append_number(out, value->line);
    }
}

size_t line_suffix_width(const struct value *value)
{
    return value->line > 0 ? 1 + count_width(value->line) : 0;
}

/* The main blocks of marks that take no column, and of East Asian and emoji characters that take
 * two. Where a block is mixed it counts as wide, so that a row is never wider than it should be. */
static size_t character_width(int32_t character)
{
    static const struct {
        int32_t first, last;
        size_t width;
    } blocks[] = {{0x300, 0x36f, 0},   {0x1100, 0x115f, 2},   {0x200b, 0x200d, 0},
                  {0x20d0, 0x20ff, 0}, {0x231a, 0x231b, 2},   {0x23e9, 0x23f3, 2},
                  {0x26a1, 0x26fd, 2}, {0x2705, 0x2705, 2},   {0x2728, 0x2728, 2},
                  {0x274c, 0x2757, 2}, {0x2b50, 0x2b55, 2},   {0x2e80, 0x3098, 2},
                  {0x3099, 0x309a, 0}, {0x309b, 0xa4cf, 2},   {0xac00, 0xd7a3, 2},
                  {0xf900, 0xfaff, 2}, {0xfe30, 0xfe6f, 2},   {0xff00, 0xff60, 2},
                  {0xffe0, 0xffe6, 2}, {0x1f300, 0x1faff, 2}, {0x20000, 0x3fffd, 2}};
    for (size_t i = 0; i < COUNT_OF(blocks) && character >= blocks[i].first; i++) {
        if (character <= blocks[i].last)
            return blocks[i].width;
    }
    return 1;
}

static size_t take_width(struct slice *text)
{
    size_t length = text->length;
    int32_t character = text_take_character(text);
    if (character == TEXT_INVALID || is_control(character))
        return 4 * (length - text->length);
    return character_width(character);
}

size_t text_width(struct slice text)
{
    size_t width = scan_plain(text, SLICE("\x7f"));
    for (text = slice_skip(text, width); text.length > 0;)
        width += take_width(&text);
    return width;
}

struct slice text_start_within(struct slice text, size_t width)
{
    size_t used = scan_plain(slice_head(text, width), SLICE("\x7f"));
    struct slice rest = slice_skip(text, used);
    for (struct slice next = rest; next.length > 0 && (used += take_width(&next)) <= width;)
        rest = next;
    return slice_head(text, text.length - rest.length);
}

struct slice text_end_within(struct slice text, size_t width)
{
    for (size_t left = text_width(text); left > width;)
        left -= take_width(&text);
    return text;
}

struct measuring {
    const struct sheet *sheet;
    atomic_size_t widths[MOST_COLUMNS];
};

static covtab_status measure_rows(void *context, size_t start, size_t end)
{
    struct measuring *measuring = context;
    const struct sheet *sheet = measuring->sheet;
    for (size_t index = start; index < end; index++) {
        struct sheet_row row;
        sheet->fill(sheet, index, &row);
        for (size_t i = 0; i < sheet->column_count && !sheet->columns[i].is_only_in_json; i++) {
            const struct value *value = &row.values[i];
            enum column_kind kind = sheet->columns[i].kind;
            size_t width = !value->present ? 0
                           : is_number_column(kind)
                               ? readable_number_width(kind, value)
                               : larger(text_width(value->text), 1) + line_suffix_width(value);
            size_t known = measuring->widths[i];
            while (width > known &&
                   !atomic_compare_exchange_weak(&measuring->widths[i], &known, width))
                continue;
        }
    }
    return COVTAB_OK;
}

void measure_columns(const struct sheet *sheet, size_t widths[MOST_COLUMNS])
{
    struct measuring measuring = {.sheet = sheet};
    runtime_run_ranges(sheet->model->runtime, sheet->row_count, QUICK_ITEMS, measure_rows,
                       &measuring);
    for (size_t i = 0; i < MOST_COLUMNS; i++)
        widths[i] = measuring.widths[i];
}
