/* The rows of `covtab check`. Every gate asks one thing: is a figure at least a fraction? */
#ifndef COVTAB_ANALYSIS_GATE_ROWS_H
#define COVTAB_ANALYSIS_GATE_ROWS_H

#include "analysis/sheet.h"

struct gate {
    covtab_metric metric;
    struct fraction least;
    int decimals;       /* that it takes to show that */
    struct slice title; /* as it was typed: "--fail-under-file-lines 80" */
    struct slice label; /* for a narrow table: "file-lines" */
};

/* What a row's figure is of. The last two are offenders, which follow their gate's own row. */
enum subject { OF_TOTAL, OF_PART, OF_WORST_FILE, OF_FILE, OF_FUNCTION };

struct gate_row {
    struct gate gate;
    enum subject subject;
    struct slice scope; /* a part's glob, or an offender's name */
    struct figure figure;
    struct verdict verdict;     /* the caller sets only its place */
    struct slice before, after; /* optional: what its message says round the figure */

    /* Set when it is added. */
    bool passes;
    size_t number;
};

struct gate_rows {
    struct sheet *sheet;
    size_t capacity;
    struct buffer text;
};

void gate_rows_start(struct gate_rows *rows, struct sheet *sheet);

/* A figure of nothing fails. */
bool figure_meets(struct figure figure, struct fraction least);

/* Moves what has been appended to `rows->text` to where it lasts as long as the sheet. */
covtab_status gate_rows_keep_text(struct gate_rows *rows, struct slice *kept);

/* Judges the row, puts that in words, and adds it. */
covtab_status gate_rows_add(struct gate_rows *rows, struct gate_row row);

void gate_rows_note_failures(const struct gate_rows *rows);

/* The gates' own rows come first, and then the offenders of them all, from the lowest percent. */
covtab_status gate_rows_put_worst_first(struct gate_rows *rows);

#endif
