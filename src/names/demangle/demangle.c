/* Owns the working memory, and finds out which mangling a symbol is in. */
#include "names/demangle/demangle.h"

#include "names/demangle/itanium.h"
#include "names/demangle/rust.h"

/* The two large blocks cost only as many pages as the longest name has touched. */
struct demangler {
    const covtab_allocator *allocator;
    char *symbol; /* a padded copy, so that parsers look ahead without counting */
    char *output;
    struct itanium_memory itanium;
    ARRAY(struct rust_span) rust_spans;
};

struct demangler *demangler_create(const covtab_allocator *allocator)
{
    struct demangler *demangler = memory_allocate(allocator, 1, sizeof *demangler);
    if (!demangler)
        return NULL;
    *demangler = (struct demangler){
        .allocator = allocator,
        .symbol = memory_allocate(allocator, SYMBOL_LIMIT + PADDING, 1),
        .output = memory_allocate(allocator, OUTPUT_LIMIT + PADDING, 1),
        .itanium = {.allocator = allocator},
    };
    if (demangler->symbol && demangler->output)
        return demangler;
    demangler_destroy(demangler);
    return NULL;
}

void demangler_destroy(struct demangler *demangler)
{
    if (!demangler)
        return;
    const covtab_allocator *allocator = demangler->allocator;
    itanium_release(&demangler->itanium);
    memory_release(allocator, demangler->rust_spans.items);
    memory_release(allocator, demangler->output);
    memory_release(allocator, demangler->symbol);
    memory_release(allocator, demangler);
}

static struct slice padded_copy(struct demangler *demangler, struct slice symbol)
{
    memcpy(demangler->symbol, symbol.bytes, symbol.length);
    memset(demangler->symbol + symbol.length, 0, PADDING);
    return (struct slice){demangler->symbol, symbol.length};
}

covtab_status demangle_start(struct demangler *demangler, struct slice *text,
                             enum demangle_style style, struct demangled *result)
{
    *result = (struct demangled){.text = *text};
    if (!looks_mangled(*text) || text->length > SYMBOL_LIMIT)
        return COVTAB_OK;

    struct slice symbol = padded_copy(demangler, *text);
    struct output output = output_for(symbol, demangler->output);
    enum variant variant = VARIANT_NONE;
    if (symbol.bytes[1] == 'R') {
        if (!ARRAY_RESERVE(demangler->allocator, demangler->rust_spans, symbol.length))
            return COVTAB_ERROR_MEMORY;
        rust_v0_demangle(symbol, style, demangler->rust_spans.items, &output);
    } else if (!rust_legacy_demangle(symbol, style, &output)) {
        TRY(itanium_demangle(&demangler->itanium, &symbol, &output, &variant));
    }

    if (!output_refused(&output)) {
        text->length = symbol.length;
        *result = (struct demangled){slice_between(output.start, output.at), variant, true};
    }
    return COVTAB_OK;
}

covtab_status demangle(struct demangler *demangler, struct slice symbol, enum demangle_style style,
                       struct demangled *result)
{
    struct slice whole = symbol;
    if (style == DEMANGLE_WITHOUT_HASHES && slice_starts_with(symbol, SLICE("__")))
        whole = slice_skip(symbol, 1); /* Mach-O */

    struct slice used = whole;
    covtab_status status = demangle_start(demangler, &used, style, result);
    if (!result->understood || used.length != whole.length)
        *result = (struct demangled){.text = symbol};
    return status;
}
