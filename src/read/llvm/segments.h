/* A segment says which count holds from a line and a column on. These turn them into lines. */
#ifndef COVTAB_READ_LLVM_SEGMENTS_H
#define COVTAB_READ_LLVM_SEGMENTS_H

#include "read/lines.h"
#include "read/syntax/json.h"

struct stretches {
    struct stretch *items;
    size_t count, capacity;
};

/* [[LINE, COLUMN, COUNT, HAS_COUNT, IS_ENTRY, IS_GAP]]    Replaces the stretches. */
void segments_read(struct json *json, struct stretches *stretches);

#endif
