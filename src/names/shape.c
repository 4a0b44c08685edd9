#include "names/shape.h"

#include "names/bracket.h"
#include "names/token.h"

/* Without the ` [clone .cold]` that c++filt appends, which LLVM spells ` (.cold)`. */
static struct slice without_clones(struct slice name)
{
    for (;;) {
        bool square = slice_ends_with(name, SLICE("]"));
        if (!square && !slice_ends_with(name, SLICE(")")))
            return name;
        size_t suffix = name.length - 1;
        while (suffix > 0 &&
               (is_name_byte(name.bytes[suffix - 1]) || name.bytes[suffix - 1] == '.'))
            suffix--;
        struct slice before = slice_head(name, suffix);
        if (name.bytes[suffix] != '.' || slice_starts_with(slice_skip(name, suffix), SLICE("..")) ||
            !slice_take_last(&before, square ? SLICE(" [clone ") : SLICE(" (")))
            return name;
        name = before;
    }
}

struct folding {
    char *out;
    size_t length;
    bool measures_only;
    bool generic; /* the name so far has template arguments */
};

static void keep(struct folding *folding, struct slice text)
{
    if (!folding->measures_only && text.length > 0)
        memcpy(folding->out + folding->length, text.bytes, text.length);
    folding->length += text.length;
}

static void restart(struct folding *folding, size_t length)
{
    folding->length = length;
    folding->generic = false;
}

/* Rust's `<Stack<u8> as From<u8>>` becomes `<Stack as From>`. An `<impl From<u8> for X>` is spelt
 * as in the source, so it is the same for all its instances. */
static void fold_self_type(struct folding *folding, struct slice text)
{
    if (slice_starts_with(text, SLICE("<impl "))) {
        keep(folding, text);
        return;
    }
    text.length--; /* the last `>` closes no arguments */
    for (struct cut cut; (cut = slice_cut(text, '<')).found;) {
        struct slice kept = cut.before, group = slice_skip(text, kept.length);
        bool follows_name = slice_take_last(&kept, SLICE("::")) ||
                            (kept.length > 0 && is_name_byte(slice_end(kept)[-1]));
        size_t length = follows_name ? bracket_angle_length(group) : 1;
        if (length == 0)
            break;
        keep(folding, follows_name ? kept : slice_head(text, kept.length + 1));
        folding->generic |= follows_name;
        text = slice_skip(group, length);
    }
    keep(folding, text);
    keep(folding, SLICE(">"));
}

/* `{lambda(int)#3}` becomes `{lambda#3}`. */
static void fold_braced(struct folding *folding, struct slice text)
{
    struct cut number = slice_cut_last(text, '#');
    if (folding->generic && number.found && slice_starts_with(text, SLICE("{lambda"))) {
        keep(folding, SLICE("{lambda"));
        text = slice_skip(text, number.before.length);
    }
    keep(folding, text);
}

/* Returns the folded length; that of `name` itself if it is no instance or makes no sense. */
static size_t fold_instance(struct slice name, struct folding folding)
{
    if (!slice_has(name, '<'))
        return name.length;
    struct name_scanner scanner = {.rest = name};
    size_t preamble = 0;
    for (;;) {
        struct name_token token = name_next_token(&scanner);
        switch (token.kind) {
        case NAME_END:
            return folding.generic ? folding.length : name.length;
        case NAME_BROKEN:
            return name.length;
        case NAME_PREAMBLE:
            restart(&folding, preamble);
            keep(&folding, slice_between(name.bytes + preamble, slice_end(token.text)));
            preamble = folding.length;
            break;
        case NAME_RESTART:
            restart(&folding, preamble);
            break;
        case NAME_ARGUMENTS:
        case NAME_TEMPLATE_CONVERSION:
            folding.generic = true;
            break;
        case NAME_PARAMETERS:
        case NAME_ABI_TAG:
        case NAME_CONVERSION:
            if (!folding.generic)
                keep(&folding, token.text);
            break;
        case NAME_ANGLED:
            fold_self_type(&folding, token.text);
            break;
        case NAME_BRACED:
            fold_braced(&folding, token.text);
            break;
        default:
            keep(&folding, token.text);
        }
    }
}

size_t name_fold(struct slice name, char *out)
{
    name = without_clones(name);
    struct slice folded = {out, fold_instance(name, (struct folding){.out = out})};
    /* Dropping parts of a malformed name can put together something that would fold again. */
    if (folded.length < name.length &&
        fold_instance(without_clones(folded), (struct folding){.measures_only = true}) ==
            folded.length)
        return folded.length;
    if (name.length > 0)
        memcpy(out, name.bytes, name.length);
    return name.length;
}

/* Whether `text` starts with a part of a name that stands for code within a function. */
static bool starts_with_closure(struct slice text)
{
    if (slice_take(&text, SLICE("{")))
        return !slice_starts_with(text, SLICE("unnamed type")) &&
               !slice_starts_with(text, SLICE("impl")) && !slice_starts_with(text, SLICE("{impl"));
    return slice_starts_with(text, SLICE("'lambda")) || slice_starts_with(text, SLICE("$_")) ||
           slice_starts_with(text, SLICE("<locals>"));
}

/* Whether `text`, after a dot, is what a compiler appends to a symbol: cold, part.0, llvm.123, 1 */
static bool is_symbol_suffix(struct slice text)
{
    struct cut cut = slice_cut(text, '.');
    return text.length == 0 || is_digit(text.bytes[0]) ||
           (cut.after.length > 0 && is_digit(cut.after.bytes[0])) ||
           slice_equal(cut.before, SLICE("cold")) || slice_equal(cut.before, SLICE("localalias"));
}

/* Of Rust's `<Type as Trait>` or `<Type>`, the type; any other scope as it is. */
static struct slice self_type(struct slice scope)
{
    if (!slice_starts_with(scope, SLICE("<")) || bracket_angle_length(scope) != scope.length)
        return scope;
    struct slice inner = {scope.bytes + 1, scope.length - 2};
    for (struct slice rest = inner; rest.length > 0;) {
        if (slice_starts_with(rest, SLICE(" as ")))
            return slice_head(inner, inner.length - rest.length);
        size_t length = rest.bytes[0] == '<' ? bracket_angle_length(rest) : 1;
        rest = slice_skip(rest, length > 0 ? length : rest.length);
    }
    return inner;
}

/* Of Objective-C's `-[Class(Category) selector:]`, given what follows the bracket. */
static struct slice objective_c_class(struct slice text)
{
    return slice_cut(slice_cut(text, ' ').before, '(').before;
}

struct slice name_scope(struct slice name)
{
    struct slice global = slice_head(name, 0), scope = global;
    if (slice_take(&name, SLICE("-[")) || slice_take(&name, SLICE("+[")))
        return objective_c_class(name);
    if (slice_starts_with(name, SLICE("_GLOBAL__"))) /* ends in the name of a file */
        return global;

    struct name_scanner scanner = {.rest = without_clones(name)};
    /* Parameters come before any suffix, so in `com.cold.Store.get()` no dot starts one. */
    struct cut parameters = slice_cut(scanner.rest, '(');
    const char *suffixes = parameters.found ? parameters.after.bytes : name.bytes;
    bool in_closure = false, dotted = true;
    for (;;) {
        struct name_token token = name_next_token(&scanner);
        bool is_dot = token.kind == NAME_DOT && dotted;
        if (token.kind == NAME_BROKEN)
            return global;
        if (token.kind == NAME_END ||
            (is_dot && token.text.bytes >= suffixes && is_symbol_suffix(scanner.rest)))
            return self_type(scope);
        if (is_dot && slice_starts_with(scanner.rest, SLICE("."))) /* .NET's `Cart..ctor()` */
            return slice_between(scope.bytes, token.text.bytes);

        if (token.kind == NAME_RESTART || token.kind == NAME_PREAMBLE) {
            scope = slice_head(scanner.rest, 0);
            in_closure = false;
            dotted = true;
        } else if (token.kind == NAME_COLONS || is_dot) {
            /* Neither a closure nor its call operator opens a scope. */
            bool closure = starts_with_closure(scanner.rest);
            if (!closure && !in_closure)
                scope = slice_between(scope.bytes, token.text.bytes);
            in_closure = closure;
            dotted = token.kind == NAME_DOT;
        }
    }
}
