/* What reports send to a terminal besides text, and which colour a percent deserves. */
#ifndef COVTAB_REPORT_COLORS_H
#define COVTAB_REPORT_COLORS_H

#include "base/buffer.h"
#include "base/fraction.h"

#define BOLD "\x1b[1m"
#define DIM "\x1b[2m"
#define RED "\x1b[31m"
#define GREEN "\x1b[32m"
#define YELLOW "\x1b[33m"
#define RESET "\x1b[0m"
#define ELLIPSIS "\xe2\x80\xa6"

static inline void append_color(struct buffer *out, bool wanted, const char *color)
{
    if (wanted)
        buffer_append_string(out, color);
}

enum grade { GRADE_POOR, GRADE_FAIR, GRADE_GOOD, GRADES };

static inline enum grade grade_of(struct fraction share)
{
    if (fraction_below(share, (struct fraction){75, 100}))
        return GRADE_POOR;
    return fraction_below(share, (struct fraction){90, 100}) ? GRADE_FAIR : GRADE_GOOD;
}

#endif
