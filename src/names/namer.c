#include "names/namer.h"

#include "base/path.h"
#include "base/scan.h"
#include "base/text.h"
#include "names/demangle/letters.h"
#include "names/parts.h"

enum { HASH_DIGITS = 16 }; /* in Rust's symbols */

struct namer namer_start(const covtab_allocator *allocator, bool keep_symbols)
{
    return (struct namer){
        .tidy.allocator = allocator, .name.allocator = allocator, .keep_symbols = keep_symbols};
}

void namer_release(struct namer *namer)
{
    demangler_destroy(namer->demangler);
    buffer_release(&namer->tidy);
    buffer_release(&namer->name);
}

static bool looks_like_file(struct slice text)
{
    struct cut dot = slice_cut_last(text, '.');
    for (size_t i = 0; i < dot.after.length; i++) {
        char byte = dot.after.bytes[i];
        if (!is_alphanumeric(byte) && byte != '+')
            return false;
    }
    return slice_equal(text, SLICE("-")) || (dot.after.length > 0 && !slice_has(text, '('));
}

/* LLVM writes `file.c:` or `file.c;` before a static function. That is told from `a::b`,
 * `-[Foo run:]`, `[abi:cxx11]` and `[u8; 4]` by what stands around the mark. */
static bool take_file_prefix(struct slice *name)
{
    size_t at = path_is_absolute(*name) && is_letter(name->bytes[0]) ? sizeof "C:/" - 1 : 0;
    for (;; at++) {
        at += scan_plain(slice_skip(*name, at), SLICE(":;<[{"));
        if (at + 1 >= name->length)
            return false;
        if ((signed char)name->bytes[at] >= ' ') /* the scan also stops at what is not ASCII */
            break;
    }
    char mark = name->bytes[at], next = name->bytes[at + 1];
    if ((mark != ':' && mark != ';') || next == ':' || next == ' ' ||
        !looks_like_file(slice_head(*name, at)))
        return false;
    *name = slice_skip(*name, at + 1);
    return true;
}

static bool is_hash(struct slice text, size_t fewest_digits)
{
    for (size_t i = 0; i < text.length; i++) {
        if (lower_hex_value(text.bytes[i]) < 0)
            return false;
    }
    return text.length >= fewest_digits && text.length <= HASH_DIGITS;
}

/* The length of a crate's `[f8ab982e223ce494]` at the start, or 0. */
static size_t disambiguator_length(struct slice text)
{
    struct cut close = slice_cut(slice_head(text, HASH_DIGITS + sizeof "[]::" - 1), ']');
    bool is_crate = slice_take(&close.before, SLICE("[")) && is_hash(close.before, 1) &&
                    slice_starts_with(close.after, SLICE("::"));
    return is_crate ? close.before.length + 2 : 0;
}

/* The length of the `: usize` of a constant at the start, or 0. */
static size_t constant_type_length(struct slice text)
{
    static const char *const types[] = {"u8", "u16", "u32", "u64", "u128", "usize", "bool",
                                        "i8", "i16", "i32", "i64", "i128", "isize", "char"};
    if (!slice_take(&text, SLICE(": ")))
        return 0;
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (slice_starts_with(text, slice_from(types[i])))
            return 2 + strlen(types[i]);
    }
    return 0;
}

/* For Rust that plain c++filt has already demangled. */
static void append_without_hashes(struct buffer *out, struct slice name)
{
    size_t stem_length = name.length - smaller(name.length, sizeof "::h" - 1 + HASH_DIGITS);
    struct slice hash = slice_skip(name, stem_length);
    if (stem_length > 0 && slice_take(&hash, SLICE("::h")) && is_hash(hash, HASH_DIGITS))
        name.length = stem_length;
    if (!slice_contains(name, SLICE("]::"))) {
        buffer_append(out, name);
        return;
    }
    for (size_t at = 0; at < name.length;) {
        struct slice rest = slice_skip(name, at);
        bool after_word = at > 0 && !slice_has(SLICE(" <>()[]&*,:"), name.bytes[at - 1]);
        size_t dropped = after_word ? disambiguator_length(rest) + constant_type_length(rest) : 0;
        if (dropped == 0)
            buffer_append_byte(out, name.bytes[at++]);
        at += dropped;
    }
}

static unsigned flags_of_readable(struct slice name)
{
    bool is_member = slice_has(name, ':') && slice_has(name, '(');
    bool respellable = slice_has(name, '>') || slice_contains(name, SLICE("std::")) ||
                       slice_contains(name, SLICE("nullptr"));
    return (is_member ? MAY_BE_VARIANT : 0) | (respellable ? RESPELLABLE : 0) |
           (name_parts(name).tag.length ? TAGGED : 0);
}

static covtab_status make_readable(struct namer *namer, struct naming *naming)
{
    static const char *const tags[] = {[VARIANT_NONE] = "",
                                       [VARIANT_BASE] = "",
                                       [VARIANT_COMPLETE] = TAG_COMPLETE,
                                       [VARIANT_DELETING] = TAG_DELETING,
                                       [VARIANT_ALLOCATING] = TAG_ALLOCATING,
                                       [VARIANT_UNIFIED] = TAG_UNIFIED};
    struct slice symbol = naming->name, namesake = name_parts(symbol).namesake;
    symbol.length -= namesake.length;
    while (take_file_prefix(&symbol)) /* to the last, so that a name reads back as itself */
        continue;

    struct demangled demangled = {0};
    if (symbol.bytes[0] == '_') {
        if (!namer->demangler && !(namer->demangler = demangler_create(namer->name.allocator)))
            return COVTAB_ERROR_MEMORY;
        TRY(demangle(namer->demangler, symbol, DEMANGLE_WITHOUT_HASHES, &demangled));
    }
    namer->name.length = 0;
    if (demangled.understood && demangled.text.length > 0) {
        naming->flags |= MANGLED | (demangled.variant ? IS_VARIANT : 0);
        naming->name = demangled.text;
        if (!tags[demangled.variant][0] && !namesake.length)
            return COVTAB_OK;
        buffer_append(&namer->name, demangled.text);
        buffer_append_string(&namer->name, tags[demangled.variant]);
    } else {
        naming->flags |= flags_of_readable(symbol);
        append_without_hashes(&namer->name, symbol);
    }
    buffer_append(&namer->name, namesake);
    naming->name = buffer_slice(&namer->name);
    return buffer_status(&namer->name);
}

/* Most symbols are one word of printable ASCII, which the first scan shows. */
static bool may_be_untidy(struct slice symbol)
{
    return scan_plain(symbol, SLICE(" ")) < symbol.length &&
           (scan_plain(symbol, SLICE("")) < symbol.length || slice_contains(symbol, SLICE("  ")));
}

covtab_status namer_name(struct namer *namer, struct slice symbol, struct naming *naming)
{
    *naming = (struct naming){symbol, 0};
    if (may_be_untidy(symbol)) {
        if (slice_has(symbol, '\0'))
            return COVTAB_ERROR_INPUT;
        namer->tidy.length = 0;
        text_append_tidy(&namer->tidy, symbol);
        TRY(buffer_status(&namer->tidy));
        naming->name = buffer_slice(&namer->tidy);
        naming->flags = slice_equal(naming->name, symbol) ? 0 : UNTIDY;
    }
    if (!namer->keep_symbols)
        TRY(make_readable(namer, naming));
    if (name_is_numbered(naming->name))
        naming->flags |= NUMBERED;
    else if (slice_ends_with(naming->name, SLICE("]")) &&
             name_parts(naming->name).namesake.length > 0)
        naming->flags |= NAMESAKE;
    if (naming->name.bytes != symbol.bytes && !slice_equal(naming->name, symbol))
        naming->flags |= RENAMED;
    return COVTAB_OK;
}
