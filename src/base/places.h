/* Lists where bytes stand in a text, with no jump for each, since their distances are anyone's
 * guess. */
#ifndef COVTAB_BASE_PLACES_H
#define COVTAB_BASE_PLACES_H

#include "base/runtime.h"
#include "base/slice.h"

enum { LONGEST_LISTED_TEXT = 8192, MOST_PLACES = LONGEST_LISTED_TEXT / 2 + 64 };

/* Gives the offset of each byte that is one of the two and follows another byte that is neither.
 * Returns how many there are. */
size_t list_places(const struct runtime *runtime, struct slice padded, char first, char second,
                   uint16_t places[MOST_PLACES]);

#endif
