/* The code of a source, for the reports that show it. */
#ifndef COVTAB_ANALYSIS_CODE_H
#define COVTAB_ANALYSIS_CODE_H

#include "model/model.h"

#include <stdatomic.h>

enum code_state {
    CODE_READ,
    CODE_ABSENT,
    CODE_TOO_LARGE,
    CODE_UNREADABLE,
    CODE_BINARY,
    CODE_TOO_SHORT, /* for its measured lines, so it is not the code that ran */
    CODE_STATES
};

/* Zero is empty. One may serve many sources in turn, and keeps its memory. */
struct code {
    struct buffer text;
    ARRAY(uint32_t) starts;
    uint32_t line_count; /* 0 unless it was read */
    enum code_state state;
};

/* The sources whose code could not be read. Zero is none. */
struct code_gaps {
    atomic_uint counts[CODE_STATES], firsts[CODE_STATES];
};

/* Reads a home's code from the checkout, or adds it to the gaps. Threads may call it at once. */
covtab_status code_read(const struct model *model, const struct source *source, struct code *code,
                        struct code_gaps *gaps);
void code_release(const struct model *model, struct code *code);

/* A line, counted from 1, without its end; empty if there is none. It holds any bytes but NUL. */
struct slice code_line(const struct code *code, uint32_t line);

/* Gives a note or a warning for each kind of gap. A task must not call it. */
void code_tell_gaps(const struct model *model, const struct code_gaps *gaps);

#endif
