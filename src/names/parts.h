/* What covtab or genhtml adds to a readable name: `Foo::~Foo().2`, `Foo::~Foo() [deleting]`,
 * `add [2]`. */
#ifndef COVTAB_NAMES_PARTS_H
#define COVTAB_NAMES_PARTS_H

#include "base/slice.h"

#define TAG_COMPLETE " [complete]"
#define TAG_DELETING " [deleting]"
#define TAG_ALLOCATING " [allocating]"
#define TAG_UNIFIED " [unified]"

/* In this order, they make up the name. Any but the stem may be empty. */
struct name_parts {
    struct slice stem;
    struct slice repeat;   /* ".2" */
    struct slice tag;      /* " [deleting]" */
    struct slice namesake; /* " [2]" */
};

struct name_parts name_parts(struct slice name);

#endif
