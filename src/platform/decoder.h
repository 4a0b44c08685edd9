/* Turns a stream of UTF-16 into one of UTF-8. */
#ifndef COVTAB_PLATFORM_DECODER_H
#define COVTAB_PLATFORM_DECODER_H

#include "base/buffer.h"

#include <errno.h>

enum { NOT_UTF16 = EILSEQ }; /* what the reader gives for a broken or half character */

/* Zero is one that has not been started. */
struct decoder {
    void *converter;
    covtab_reader input;
    struct buffer coded; /* read, and decoded up to `used` */
    size_t used;
    char spill[4]; /* a character that did not fit into what the caller asked for */
    size_t spilled;
};

/* Takes over `start`, the bytes already read from `input`, which begin with a byte order mark.
 * Returns 0 or an errno value. Stop it in either case. */
int decoder_start(struct decoder *decoder, covtab_reader input, struct buffer *start);
void decoder_stop(struct decoder *decoder);
covtab_reader decoder_reader(struct decoder *decoder);

#endif
