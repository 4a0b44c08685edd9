/* The rows of `covtab check`. Every gate comes down to one test: is a figure at least a fraction?
 */
#ifndef COVTAB_ANALYSIS_GATE_ROWS_H
#define COVTAB_ANALYSIS_GATE_ROWS_H

#include "analysis/sheet.h"

struct requirement {
    struct fraction least;
    int decimals;        /* that it takes to show it */
    struct slice origin; /* for people: "--fail-under-lines 80" */
};

struct gate_row {
    struct slice scope; /* an offender; empty for the gate itself */
    covtab_metric metric;
    struct figure figure;
    struct requirement requirement;
    struct verdict verdict; /* the caller sets only its place */
    const char *remark;     /* optional: said before the figure */
    bool is_function;
    bool passes;
    int decimals;
};

struct gate_rows {
    struct sheet *sheet;
    size_t capacity;
    struct buffer text;
};

void gate_rows_start(struct gate_rows *rows, struct sheet *sheet);

/* A figure of nothing fails. */
bool figure_meets(struct figure figure, struct fraction least);

/* Judges the row, puts that in words, and adds it. */
covtab_status gate_rows_add(struct gate_rows *rows, struct gate_row row);

void gate_rows_note_failures(const struct gate_rows *rows);

#endif
