/* The one table of output formats. */
#ifndef COVTAB_API_FORMATS_H
#define COVTAB_API_FORMATS_H

#include "report/writers.h"

typedef covtab_status sheet_writer(struct printer *printer, struct sheet *sheet);

struct output_format {
    covtab_format_facts facts;
    sheet_writer *write;
    sheet_writer *write_shown; /* for `show`, where its rows have no columns */
    bool for_people, wants_worst_first;
    bool has_own_order; /* so the rows need no sorting */
};

/* NULL if there is no such format. */
const struct output_format *output_format_of(covtab_format format);

#endif
