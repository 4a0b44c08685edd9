/* An open input, at which threads take turns. A turn reads a block and does what must be done in
 * order; the rest of the block's work, which is most of it, is done after the next has begun. So
 * one huge file, or a pipe, keeps several threads busy without being cut up in advance. */
#ifndef COVTAB_LOAD_FEED_H
#define COVTAB_LOAD_FEED_H

#include "load/worker.h"
#include "read/reader.h"

struct feed {
    struct lock lock;    /* taken before any other */
    struct input *input; /* NULL once it has ended */
    uint32_t rank;       /* of its format */
    struct stream stream;
    struct reader reader;
    struct buffer carry; /* what the last turn left unread */
    struct buffer part;

    /* For a format that skims. */
    struct turnstile turnstile;
    size_t claims;
    atomic_uint style;
    atomic_bool is_over; /* it stays open, since others may be filling their blocks */
};

struct feed feed_start(const covtab_allocator *allocator);

/* Both fail only if memory runs out: a broken input ends its feed, and has a finding. */

/* With the feed's lock held: opens an input, and reads for as long as it cannot be shared. That is
 * to the end, and through its further pages, if it must be held or is not read in blocks. */
covtab_status feed_begin(struct feed *feed, struct worker *worker, struct input *input);

/* Takes turns until the input has ended. */
covtab_status feed_drain(struct feed *feed, struct worker *worker);

void feed_release(struct feed *feed);

#endif
