/* Demanglers spell one symbol differently. Names are compared by three rules, which join no two
 * names that c++filt tells apart: `std::string` and the three streams equal their long forms,
 * `> >` equals `>>`, and `decltype(nullptr)` equals `std::nullptr_t`. */
#ifndef COVTAB_NAMES_SPELLING_H
#define COVTAB_NAMES_SPELLING_H

#include "base/slice.h"

#include <stdint.h>

bool spelling_equal(struct slice a, struct slice b);
uint64_t spelling_hash(uint64_t seed, struct slice name);

#endif
