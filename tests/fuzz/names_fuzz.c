/* Folding, scopes, spellings and globs. The input is a pattern, a newline and a name. */
#include "fuzz/reading.h"

#include "base/glob.h"
#include "base/hash.h"
#include "names/parts.h"
#include "names/shape.h"
#include "names/spelling.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct cut input = slice_cut((struct slice){(const char *)data, size}, '\n');
    struct slice pattern = input.before, name = name_parts(input.after).stem;
    char *once = malloc(name.length + 1), *twice = malloc(name.length + 1);
    struct slice folded = {once, name_fold(name, once)}, scope = name_scope(name);

    bool sound = slice_equal(folded, (struct slice){twice, name_fold(folded, twice)});
    sound &=
        scope.length == 0 || (scope.bytes >= name.bytes && slice_end(scope) <= slice_end(name));
    sound &= spelling_equal(pattern, name) == spelling_equal(name, pattern);
    sound &= !spelling_equal(pattern, name) ||
             spelling_hash(HASH_ODD, pattern) == spelling_hash(HASH_ODD, name);
    bool is_literal = !slice_has(pattern, '*') && !slice_has(pattern, '?') &&
                      !slice_has(pattern, '[') && !slice_has(pattern, '\\');
    sound &= glob_match(pattern, folded) == slice_equal(pattern, folded) || !is_literal;
    free(once);
    free(twice);
    if (!sound)
        abort();
    return 0;
}
