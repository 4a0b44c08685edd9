/* A writer for each format. The first five print any sheet that has columns. */
#ifndef COVTAB_REPORT_WRITERS_H
#define COVTAB_REPORT_WRITERS_H

#include "analysis/sheet.h"
#include "report/printer.h"

covtab_status write_tsv(struct printer *printer, struct sheet *sheet);
covtab_status write_csv(struct printer *printer, struct sheet *sheet);
covtab_status write_json(struct printer *printer, struct sheet *sheet);
covtab_status write_markdown(struct printer *printer, struct sheet *sheet);
covtab_status write_table(struct printer *printer, struct sheet *sheet);

covtab_status write_badge(struct printer *printer, struct sheet *sheet);  /* of `summary` */
covtab_status write_github(struct printer *printer, struct sheet *sheet); /* of `check` */
covtab_status write_junit(struct printer *printer, struct sheet *sheet);  /* of `check` */

/* Of `show`, where its rows are not lines. */
covtab_status write_listing(struct printer *printer, struct sheet *sheet);
covtab_status write_markdown_listing(struct printer *printer, struct sheet *sheet);
covtab_status write_github_stretches(struct printer *printer, struct sheet *sheet);

/* These walk the model, and take only the sheet of `merge`, for its functions. */
covtab_status write_lcov(struct printer *printer, struct sheet *sheet);
covtab_status write_cobertura(struct printer *printer, struct sheet *sheet);
covtab_status write_html(struct printer *printer, struct sheet *sheet);

/* A count or a percent, as programs want it. */
static inline void append_number_value(struct buffer *out, enum column_kind kind,
                                       const struct value *value)
{
    if (kind == COLUMN_COUNT)
        buffer_append_number(out, value->number.part);
    else
        fraction_append_percent(out, value->number, value->decimals);
}

static inline bool is_number_column(enum column_kind kind)
{
    return kind == COLUMN_COUNT || kind == COLUMN_PERCENT;
}

#endif
