/* The lines that count in a file which no tool has measured: those with a letter or a digit. */
#ifndef COVTAB_CHECKOUT_WORDED_H
#define COVTAB_CHECKOUT_WORDED_H

#include "checkout/line_ranges.h"
#include "checkout/text.h"

/* Whether a line holds a letter or a digit, in any script. */
bool line_is_worded(struct slice line);

/* Sets `lines` for a file of the checkout, which git need not track. A link has none, nor has a
 * binary file, and UTF-16 is unreadable. */
covtab_status checkout_worded_lines(struct checkout *checkout, struct slice path,
                                    struct line_ranges *lines, enum text_state *state);

#endif
