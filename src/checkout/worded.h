/* The lines that count in a file which no tool has measured: those with a letter or a digit. */
#ifndef COVTAB_CHECKOUT_WORDED_H
#define COVTAB_CHECKOUT_WORDED_H

#include "base/counters.h"
#include "checkout/text.h"

/* In order and apart. */
struct line_ranges {
    struct line_range *items;
    size_t count, capacity;
};

/* Whether a line holds a letter or a digit, in any script. */
bool line_is_worded(struct slice line);

/* The line must come after all others. Returns false if memory runs out. */
bool line_ranges_add(const covtab_allocator *allocator, struct line_ranges *ranges, uint32_t line);

/* Sets `lines` for a file of the checkout, which git need not track. A link has none, nor has a
 * binary file, and UTF-16 is unreadable. */
covtab_status checkout_worded_lines(struct checkout *checkout, struct slice path,
                                    struct line_ranges *lines, enum text_state *state);

#endif
