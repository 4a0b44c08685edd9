/* What tables for people have in common: no empty columns, and numbers that are easy to read. */
#ifndef COVTAB_REPORT_MEASURE_H
#define COVTAB_REPORT_MEASURE_H

#include "analysis/sheet.h"

/* Sets the width on a terminal of each column's widest value: 0 if it has none, or is not shown. */
void measure_columns(const struct sheet *sheet, size_t widths[MOST_COLUMNS]);

/* Its digits. */
size_t count_width(uint64_t count);

/* 1,234 or 82.1% */
void append_readable_number(struct buffer *out, enum column_kind kind, const struct value *value);
size_t readable_number_width(enum column_kind kind, const struct value *value);

/* The `:12` after a path, if the value has a line. */
void append_line_suffix(struct buffer *out, const struct value *value);
size_t line_suffix_width(const struct value *value);

/* The columns that text takes once it is made printable. */
size_t text_width(struct slice text);

/* The longest start of the text, and the longest end, that fit. */
struct slice text_start_within(struct slice text, size_t width);
struct slice text_end_within(struct slice text, size_t width);

#endif
