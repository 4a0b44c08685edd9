/* Reads runs of DA and BRDA records with AVX2. All records of a run start alike, apart from the
 * values of their digits, so one comparison checks that start and one shuffle sorts its digits. */
#ifndef COVTAB_READ_LCOV_WIDE_RUNS_H
#define COVTAB_READ_LCOV_WIDE_RUNS_H

#include "read/sink.h"

/* How the latest record of a kind began, up to its count. Zero is none yet. */
struct record_start {
    unsigned char least[16], spread[16]; /* what each byte may be: its least, plus up to this */
    unsigned char order[16];             /* of the digits: branch, block and line, in fours */
    unsigned char zeros[16], nines[16];  /* least and spread for a count */
    size_t length;
};

/* Adds pairs of records that start like the first and have a plain count, as far as the list has
 * room, and takes them off the padded text. Returns how many. It is a WIDE function. */
size_t read_wide_run(struct record_start *start, enum counter_kind kind, struct slice *text,
                     struct sink *sink);

#endif
