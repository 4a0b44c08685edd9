#include "names/parts.h"

/* Takes `opening`, digits and `closing` from the end. */
static struct slice take_number(struct slice *name, struct slice opening, struct slice closing)
{
    struct slice rest = *name;
    if (!slice_take_last(&rest, closing))
        return (struct slice){0};
    size_t digits_end = rest.length;
    while (rest.length > 0 && is_digit(rest.bytes[rest.length - 1]))
        rest.length--;
    if (rest.length == digits_end || !slice_take_last(&rest, opening) || rest.length == 0)
        return (struct slice){0};
    struct slice number = slice_skip(*name, rest.length);
    *name = rest;
    return number;
}

static struct slice take_tag(struct slice *name)
{
    static const char *const tags[] = {TAG_COMPLETE, TAG_DELETING, TAG_ALLOCATING, TAG_UNIFIED};
    for (size_t i = 0; i < COUNT_OF(tags) && slice_ends_with(*name, SLICE("]")); i++) {
        if (slice_take_last(name, slice_from(tags[i])))
            return slice_from(tags[i]);
    }
    return (struct slice){0};
}

/* genhtml numbers only demangled names, so the `.2` of gcc's symbol `f.part.2` is no repeat. */
static struct slice take_repeat(struct slice *name)
{
    struct slice stem = *name, repeat = take_number(&stem, SLICE("."), SLICE(""));
    if (repeat.length == 0 || (!slice_has(stem, ')') && !slice_has(stem, ':')))
        return (struct slice){0};
    *name = stem;
    return repeat;
}

struct name_parts name_parts(struct slice name)
{
    struct name_parts parts = {.stem = name};
    if (name.length == 0 || (slice_end(name)[-1] != ']' && !is_digit(slice_end(name)[-1])))
        return parts;
    parts.namesake = take_number(&parts.stem, SLICE(" ["), SLICE("]"));
    parts.tag = take_tag(&parts.stem);
    parts.repeat = take_repeat(&parts.stem);
    return parts;
}

bool name_is_numbered(struct slice name)
{
    bool is_bracketed = slice_take(&name, SLICE("("));
    if (!slice_take(&name, SLICE("anonymous_")))
        return false;
    name = name_without_number(name);
    return (!is_bracketed || slice_take_last(&name, SLICE(")"))) && slice_is_digits(name);
}

int compare_numbered_names(struct slice a, struct slice b)
{
    struct slice a_number = name_parts(a).namesake, b_number = name_parts(b).namesake;
    a.length -= a_number.length;
    b.length -= b_number.length;
    if (slice_equal(a, b)) {
        a = a_number;
        b = b_number;
    }
    return a.length == b.length ? slice_compare(a, b) : a.length < b.length ? -1 : 1;
}
