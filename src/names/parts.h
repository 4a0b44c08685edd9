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

/* `add` for `add [2]`. */
static inline struct slice name_without_number(struct slice name)
{
    return slice_head(name, name.length - name_parts(name).namesake.length);
}

/* Is it `anonymous_2` or `(anonymous_2)`, with or without the number of a namesake? */
bool name_is_numbered(struct slice name);

/* Like slice_compare, but so that 9 precedes 10 in names that are otherwise the same. */
int compare_numbered_names(struct slice a, struct slice b);

#endif
