/* The turns at an input whose format skims. A turn has the feed's lock only to claim a block. It
 * then fills the block and skims its rows, and waits at the turnstile to do the little that is left
 * in order. */
#ifndef COVTAB_LOAD_SKIMMING_H
#define COVTAB_LOAD_SKIMMING_H

#include "load/turn.h"

struct block_claim {
    size_t ticket;
    uint64_t offset;
    struct skim skim;
};

/* With the lock held. Only a stream that cannot skip is read here. */
covtab_status claim_block(struct turn *turn, struct block_claim *claim);

/* Without the lock. It must follow each claim, whose status it takes, or later turns wait for ever.
 */
covtab_status read_claimed(struct turn *turn, struct block_claim *claim, covtab_status status);

#endif
