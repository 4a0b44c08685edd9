/* A writer for each format. Most print any sheet; the last three walk the model, and take only
 * the sheet of `merge`, for the functions that it has chosen. */
#ifndef COVTAB_REPORT_WRITERS_H
#define COVTAB_REPORT_WRITERS_H

#include "analysis/sheet.h"
#include "report/output.h"

covtab_status write_tsv(struct output *output, struct sheet *sheet);
covtab_status write_csv(struct output *output, struct sheet *sheet);
covtab_status write_json(struct output *output, struct sheet *sheet);
covtab_status write_markdown(struct output *output, struct sheet *sheet);
covtab_status write_table(struct output *output, struct sheet *sheet);

covtab_status write_badge(struct output *output, struct sheet *sheet);  /* of `summary` */
covtab_status write_github(struct output *output, struct sheet *sheet); /* of `check` */
covtab_status write_junit(struct output *output, struct sheet *sheet);  /* of `check` */

covtab_status write_lcov(struct output *output, struct sheet *sheet);
covtab_status write_cobertura(struct output *output, struct sheet *sheet);
covtab_status write_html(struct output *output, struct sheet *sheet);

/* A count or a percent, as programs want it. */
static inline void append_number_cell(struct buffer *out, enum column_kind kind,
                                      const struct cell *cell)
{
    if (kind == COLUMN_COUNT)
        buffer_append_number(out, cell->number.part);
    else
        fraction_append_percent(out, cell->number, cell->decimals);
}

static inline bool is_number_column(enum column_kind kind)
{
    return kind == COLUMN_COUNT || kind == COLUMN_PERCENT;
}

#endif
