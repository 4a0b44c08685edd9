/* What an input has said, kept back from the model until it is known whether and where it counts.
 * So no input has to be read twice. */
#ifndef COVTAB_LOAD_HOLD_H
#define COVTAB_LOAD_HOLD_H

#include "model/builder.h"

#define HELD UINT32_C(0x80000000) /* in a row's source: the rest is the number of a held table */

struct held {
    struct origin origin;
    struct section section; /* a table has only its account */
    bool is_table;
    uint32_t source; /* of a table, once it is in the model */
};

/* `{.arena.allocator = allocator}` is an empty one. */
struct hold {
    ARRAY(struct held) accounts;
    struct rows rows;
    struct arena arena;
    size_t size; /* roughly, in bytes */
};

covtab_status hold_section(struct hold *hold, const struct origin *origin,
                           const struct section *section);
covtab_status hold_table(struct hold *hold, const struct origin *origin,
                         const struct account *account, uint32_t *source);
covtab_status hold_row(struct hold *hold, struct row row);

/* Adds it all to the model, and clears the hold. */
covtab_status hold_commit(struct hold *hold, struct builder *builder, const struct author *author);

void hold_clear(struct hold *hold);
void hold_release(struct hold *hold);

#endif
