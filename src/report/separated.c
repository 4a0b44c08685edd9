/* TSV and CSV. Names, paths and code hold no tabs or line ends, so TSV has a row to a line. */
#include "report/writers.h"

#include "analysis/totals.h"
#include "base/scan.h"
#include "base/text.h"

struct dialect {
    const struct sheet *sheet;
    char separator;
    size_t columns;
};

static bool needs_csv_quotes(struct slice text)
{
    /* A spreadsheet in much of Europe would split at a semicolon. */
    for (size_t at = 0; (at += scan_plain(slice_skip(text, at), SLICE(",\";"))) < text.length;
         at++) {
        if ((signed char)text.bytes[at] >= 0)
            return true;
    }
    return false;
}

/* A remark may be code, which is likely to end up on a terminal or in a log. */
static void append_piece(struct buffer *out, struct slice text, enum column_kind kind)
{
    if (kind == COLUMN_REMARK)
        text_append_printable(out, text, SLICE(""));
    else
        buffer_append(out, text);
}

static void append_text(struct buffer *out, struct slice text, enum column_kind kind,
                        char separator)
{
    bool guarded = separator == ',' && is_formula(text);
    bool quoted = separator == ',' ? needs_csv_quotes(text) : text.bytes[0] == '"';
    if (quoted)
        buffer_append_byte(out, '"');
    if (guarded)
        buffer_append_byte(out, '\'');
    for (struct cut cut; quoted && (cut = slice_cut(text, '"')).found; text = cut.after) {
        append_piece(out, cut.before, kind);
        buffer_append(out, SLICE("\"\""));
    }
    append_piece(out, text, kind);
    if (quoted)
        buffer_append_byte(out, '"');
}

static void append_row(const void *context, struct buffer *out, size_t index,
                       const struct sheet_row *row)
{
    const struct dialect *dialect = context;
    const struct sheet *sheet = dialect->sheet;
    (void)index;
    for (size_t i = 0; i < dialect->columns; i++) {
        if (row->values[i].present && is_number_column(sheet->columns[i].kind))
            append_number_value(out, sheet->columns[i].kind, &row->values[i]);
        else if (row->values[i].present)
            append_text(out, row->values[i].text, sheet->columns[i].kind, dialect->separator);
        buffer_append_byte(out, (char)(i + 1 < dialect->columns ? dialect->separator : '\n'));
    }
}

/* A table that is read back must not pass for all the functions there are. */
static void append_unnamed(const struct dialect *dialect, struct buffer *out)
{
    const struct model *model = dialect->sheet->model;
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        if (!source_has_unnamed_functions(model->homes.items[rank], CURRENT))
            continue;
        struct sheet_row row = {0};
        set_text(&row.values[0], SLICE(UNNAMED_FUNCTIONS));
        set_text(&row.values[2], model->homes.items[rank]->path);
        append_row(dialect, out, 0, &row);
    }
}

static covtab_status write_separated(struct printer *printer, const struct sheet *sheet,
                                     char separator)
{
    struct dialect dialect = {sheet, separator, sheet->column_count};
    while (sheet->columns[dialect.columns - 1].is_only_in_json)
        dialect.columns--;
    for (size_t i = 0; !printer->options->no_header && i < dialect.columns; i++) {
        buffer_append_string(&printer->text, sheet->columns[i].name);
        buffer_append_byte(&printer->text, (char)(i + 1 < dialect.columns ? separator : '\n'));
    }
    TRY(printer_rows(printer, sheet, sheet->row_count, append_row, &dialect));
    if (sheet->has_all_functions && !printer->options->no_header)
        append_unnamed(&dialect, &printer->text);
    return COVTAB_OK;
}

covtab_status write_tsv(struct printer *printer, struct sheet *sheet)
{
    return write_separated(printer, sheet, '\t');
}

covtab_status write_csv(struct printer *printer, struct sheet *sheet)
{
    return write_separated(printer, sheet, ',');
}
