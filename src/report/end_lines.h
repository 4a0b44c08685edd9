/* The end lines of functions, as genhtml 2 takes them. */
#ifndef COVTAB_REPORT_END_LINES_H
#define COVTAB_REPORT_END_LINES_H

#include "report/by_source.h"

/* For all of a source's functions that start where the one in this row does; 0 if it is unknown. */
uint32_t shared_end_line(const struct sheet *sheet, const struct source_functions *functions,
                         size_t row);

#endif
