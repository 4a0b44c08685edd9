/* Readable names for C++ (Itanium ABI) and Rust symbols, spelled as GNU c++filt 2.40 does. */
#ifndef COVTAB_NAMES_DEMANGLE_DEMANGLE_H
#define COVTAB_NAMES_DEMANGLE_DEMANGLE_H

#include "base/buffer.h"

/* Working memory for one thread, kept from symbol to symbol. */
struct demangler;

enum demangle_style {
    DEMANGLE_IN_FULL,
    DEMANGLE_WITHOUT_HASHES /* Rust as `c++filt -i` prints it; C++ is the same in both */
};

/* Which of a constructor's or destructor's functions a symbol is, by its own last name. */
enum variant {
    VARIANT_NONE,
    VARIANT_BASE,       /* C2, CI2, D2 */
    VARIANT_COMPLETE,   /* C1, CI1, D1 */
    VARIANT_DELETING,   /* D0 */
    VARIANT_ALLOCATING, /* C3 */
    VARIANT_UNIFIED     /* C4, D4 */
};

struct demangled {
    struct slice text; /* lasts until the demangler is used again */
    enum variant variant;
    bool understood; /* if not, the symbol is invalid or past a limit, and `text` is the symbol */
};

/* Returns NULL if memory runs out. */
struct demangler *demangler_create(const covtab_allocator *allocator);
void demangler_destroy(struct demangler *demangler);

/* Fails only if memory runs out. Reads no byte outside `symbol`.
 * DEMANGLE_WITHOUT_HASHES also accepts the extra `_` that Mach-O puts before a symbol. */
covtab_status demangle(struct demangler *demangler, struct slice symbol, enum demangle_style style,
                       struct demangled *result);

/* Like `demangle`, but the symbol may be followed by other text that is not ASCII, such as a
 * typographic quote. If it is understood, `*text` is cut down to the symbol. */
covtab_status demangle_start(struct demangler *demangler, struct slice *text,
                             enum demangle_style style, struct demangled *result);

/* Whether the first two bytes are those of some mangling: `_Z`, `_R`, or `_G` of `_GLOBAL_`. */
static inline bool looks_mangled(struct slice text)
{
    return text.length >= 2 && text.bytes[0] == '_' &&
           (text.bytes[1] == 'Z' || text.bytes[1] == 'R' || text.bytes[1] == 'G');
}

/* Appends `*text` to `out` with every symbol in it demangled. Unless this is the `last` piece of
 * a stream, a symbol that the next piece may continue is left in `*text`, to be passed again:
 * at most 64 KB and three bytes. The result does not depend on where the pieces are cut. */
covtab_status demangle_text(struct demangler *demangler, struct slice *text, bool last,
                            struct buffer *out);

#endif
