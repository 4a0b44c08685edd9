/* Feeds a reader text in pieces, and writes down all that it hands to its sink. */
#ifndef COVTAB_TESTS_TRANSCRIPT_H
#define COVTAB_TESTS_TRANSCRIPT_H

#include "read/formats.h"

/* Each piece adds `piece_size` bytes, in memory that is gone by the next. Release the result.
 * Only one whole piece is read with wide vectors, so a comparison also holds those to the rest. */
struct buffer transcribe(const struct runtime *runtime, const struct format *format,
                         struct slice text, size_t piece_size);

#endif
