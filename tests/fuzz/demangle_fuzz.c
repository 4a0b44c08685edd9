/* Any bytes, as one symbol and as a text. The text must come out the same wherever it is cut. */
#include "names/demangle/demangle.h"

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const covtab_allocator allocator = {heap_resize, NULL};

static void require(bool claim)
{
    if (!claim)
        abort();
}

static void check_symbol(struct demangler *demangler, struct slice symbol,
                         enum demangle_style style)
{
    struct demangled name;
    require(demangle(demangler, symbol, style, &name) == COVTAB_OK);
    if (name.understood)
        require(name.text.length <= 1024 * 1024);
    else
        require(slice_equal(name.text, symbol) && name.variant == VARIANT_NONE);
}

/* Filters the text in two pieces, of which the first has `cut` bytes. */
static struct buffer filtered(struct demangler *demangler, struct slice text, size_t cut)
{
    struct buffer out = {.allocator = &allocator};
    struct slice piece = slice_head(text, cut);
    require(demangle_text(demangler, &piece, false, &out) == COVTAB_OK);
    piece = slice_skip(text, cut - piece.length);
    require(demangle_text(demangler, &piece, true, &out) == COVTAB_OK && piece.length == 0);
    return out;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct demangler *demangler; /* kept, as callers keep it, and too large to renew */
    if (!demangler)
        demangler = demangler_create(&allocator);
    require(demangler != NULL);

    struct slice text = {(const char *)data, size};
    check_symbol(demangler, text, DEMANGLE_IN_FULL);
    check_symbol(demangler, text, DEMANGLE_WITHOUT_HASHES);

    struct buffer whole = filtered(demangler, text, 0);
    struct buffer cut = filtered(demangler, text, size ? (data[size / 2] + size / 2) % size : 0);
    require(slice_equal(buffer_slice(&whole), buffer_slice(&cut)));
    buffer_release(&whole);
    buffer_release(&cut);
    return 0;
}
