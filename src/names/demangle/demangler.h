/* What the filter shares with the demangling of single symbols. */
#ifndef COVTAB_NAMES_DEMANGLE_DEMANGLER_H
#define COVTAB_NAMES_DEMANGLE_DEMANGLER_H

#include "names/demangle/demangle.h"

/* Like `demangle`, but the symbol may end before `*text` does, at a character that is not ASCII and
 * is in no identifier. If it is understood, `*text` is cut down to it. */
covtab_status demangle_start(struct demangler *demangler, struct slice *text,
                             enum demangle_style style, struct demangled *result);

/* Whether the first two bytes are those of some mangling: `_Z`, `_R`, or `_G` of `_GLOBAL_`. */
static inline bool looks_mangled(struct slice text)
{
    return text.length >= 2 && text.bytes[0] == '_' &&
           (text.bytes[1] == 'Z' || text.bytes[1] == 'R' || text.bytes[1] == 'G');
}

#endif
