/* The one table of output formats. */
#ifndef COVTAB_API_FORMATS_H
#define COVTAB_API_FORMATS_H

#include "report/writers.h"

struct output_format {
    covtab_format_facts facts;
    covtab_status (*write)(struct printer *printer, struct sheet *sheet);
    bool for_people, wants_worst_first;
    bool has_own_order; /* so the rows need no sorting */
};

/* NULL if there is no such format. */
const struct output_format *output_format_of(covtab_format format);

#endif
