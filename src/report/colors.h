/* What reports send to a terminal besides text. */
#ifndef COVTAB_REPORT_COLORS_H
#define COVTAB_REPORT_COLORS_H

#include "base/buffer.h"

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

#endif
