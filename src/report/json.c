/* {"version": 1, "rows": [{COLUMN: VALUE, ...}, ...], "total": {...}}, with a row to a line. */
#include "report/writers.h"

#include "report/escape.h"

static void append_object(struct buffer *out, const struct sheet *sheet,
                          const struct sheet_row *row)
{
    for (size_t i = 0; i < sheet->column_count; i++) {
        buffer_append(out, i ? SLICE(",\"") : SLICE("{\""));
        buffer_append_string(out, sheet->columns[i].name);
        buffer_append(out, SLICE("\":"));
        if (!row->values[i].present)
            buffer_append(out, SLICE("null"));
        else if (is_number_column(sheet->columns[i].kind))
            append_number_value(out, sheet->columns[i].kind, &row->values[i]);
        else
            append_json_string(out, row->values[i].text);
    }
    buffer_append_byte(out, '}');
}

static void append_row(const void *sheet, struct buffer *out, size_t index,
                       const struct sheet_row *row)
{
    buffer_append(out, index ? SLICE(",\n") : SLICE("\n"));
    append_object(out, sheet, row);
}

covtab_status write_json(struct printer *printer, struct sheet *sheet)
{
    size_t rows = sheet->row_count - sheet->ends_in_total;
    buffer_append_string(&printer->text, "{\"version\":1,\"rows\":[");
    TRY(printer_rows(printer, sheet, rows, append_row, sheet));
    buffer_append_string(&printer->text, "\n]");
    if (sheet->ends_in_total) {
        buffer_append_string(&printer->text, ",\"total\":");
        struct sheet_row total;
        sheet->fill(sheet, rows, &total);
        append_object(&printer->text, sheet, &total);
    }
    buffer_append_string(&printer->text, "}\n");
    return COVTAB_OK;
}
