#include "report/github.h"

#include "base/text.h"
#include "report/writers.h"

/* The runner decodes only these. Properties also end at a colon or a comma. */
static void append_escaped(struct buffer *out, struct slice text, bool is_property)
{
    size_t start = 0;
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.bytes[i];
        const char *escape = byte == '%'                  ? "%25"
                             : is_property && byte == ':' ? "%3A"
                             : is_property && byte == ',' ? "%2C"
                                                          : NULL;
        if (!escape)
            continue;
        text_append_printable(out, slice_skip(slice_head(text, i), start), SLICE(""));
        buffer_append_string(out, escape);
        start = i + 1;
    }
    text_append_printable(out, slice_skip(text, start), SLICE(""));
}

void append_annotation(struct buffer *out, const char *level, const struct verdict *verdict)
{
    buffer_print(out, "::%s ", level);
    if (verdict->file.length > 0) {
        buffer_append_string(out, "file=");
        append_escaped(out, verdict->file, true);
        buffer_append_string(out, ",line=");
        buffer_append_number(out, verdict->line ? verdict->line : 1);
        if (verdict->last_line > verdict->line) {
            buffer_append_string(out, ",endLine=");
            buffer_append_number(out, verdict->last_line);
        }
        buffer_append_byte(out, ',');
    }
    buffer_append_string(out, "title=covtab ");
    append_escaped(out, verdict->title, true);
    buffer_append_string(out, "::");
    append_escaped(out, verdict->message, false);
    buffer_append_byte(out, '\n');
}

static void append_row(const void *context, struct buffer *out, size_t index,
                       const struct sheet_row *row)
{
    (void)context;
    (void)index;
    append_annotation(out, row->tone == TONE_BAD ? "error" : "notice", row->verdict);
}

covtab_status write_github(struct printer *printer, struct sheet *sheet)
{
    return printer_rows(printer, sheet, sheet->row_count, append_row, sheet);
}
