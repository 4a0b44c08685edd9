/* What the tokenizers of JSON and XML do alike with their place in a stream. */
#ifndef COVTAB_READ_SYNTAX_CURSOR_H
#define COVTAB_READ_SYNTAX_CURSOR_H

#include "read/reader.h"
#include "read/syntax/shortcut.h"

#include <stdarg.h>

/* Text in which no token starts and no shortcut fits. */
extern const char cursor_nothing[SCAN_PADDING];

/* Adds to the bytes between `at` and `end`, which move. Returns false if no more will come: the
 * input has ended, `status` is an error, or there is no reader. */
bool cursor_refill(struct reader *reader, const char **at, const char **end, covtab_status *status);

/* An error at the reader's position. A report may be one long line, so it gives the byte too. The
 * remedy follows the words "write the report again". */
__attribute__((format(printf, 3, 0))) covtab_status
cursor_fail(struct reader *reader, const char *remedy, const char *format, va_list arguments);

/* The zeros after a block stop it. */
ALWAYS_INLINE const char *cursor_skip_blanks(const char *at)
{
    for (; (signed char)*at <= ' '; at += 16) {
        unsigned blanks = scan_either(at, ' ', '\n') | scan_either(at, '\t', '\r');
        if (blanks != 0xffff)
            return at + word_lowest_bit(~blanks);
    }
    return at;
}

#endif
