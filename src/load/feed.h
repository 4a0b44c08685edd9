/* An open input, at which threads take turns. A turn reads a block and does what must be done in
 * order; the rest of the block's work, which is most of it, is done after the next has begun. So
 * one huge file, or a pipe, keeps several threads busy without being cut up in advance. */
#ifndef COVTAB_LOAD_FEED_H
#define COVTAB_LOAD_FEED_H

#include "load/loader.h"
#include "load/stream.h"

struct feed {
    struct lock lock;
    struct input *input; /* NULL once it has ended */
    struct stream stream;
    struct reader reader;
    struct buffer carry; /* what the last turn left unread */
};

/* Both are entered with the feed's lock held, and give it back. They fail only if memory runs
 * out: a broken input ends its feed, and has a finding. Opening takes the first turn. */
covtab_status feed_open(struct feed *feed, struct worker *worker, struct input *input);
covtab_status feed_take_turn(struct feed *feed, struct worker *worker);

void feed_close(struct feed *feed);

#endif
