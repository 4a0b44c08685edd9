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

/* The main blocks of East Asian and emoji characters, which take two columns. */
static bool is_wide(int32_t character)
{
    static const int32_t blocks[][2] = {{0x1100, 0x115f},  {0x2e80, 0xa4cf}, {0xac00, 0xd7a3},
                                        {0xf900, 0xfaff},  {0xff00, 0xff60}, {0x1f300, 0x1faff},
                                        {0x20000, 0x3fffd}};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        if (character >= blocks[i][0] && character <= blocks[i][1])
            return true;
    }
    return false;
}

static size_t take_width(struct slice *text)
{
    size_t length = text->length;
    int32_t character = text_take_character(text);
    if (character == TEXT_INVALID || is_control(character))
        return 4 * (length - text->length);
    bool combines = character >= 0x300 && character < 0x370;
    return combines ? 0 : is_wide(character) ? 2 : 1;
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
