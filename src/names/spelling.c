#include "names/spelling.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/scan.h"
#include "names/bracket.h"

static const struct {
    const char *written, *meant;
} synonyms[] = {
    {"std::string", "std::basic_string<char, std::char_traits<char>, std::allocator<char>>"},
    {"std::istream", "std::basic_istream<char, std::char_traits<char>>"},
    {"std::ostream", "std::basic_ostream<char, std::char_traits<char>>"},
    {"std::iostream", "std::basic_iostream<char, std::char_traits<char>>"},
    {"decltype(nullptr)", "std::nullptr_t"},
};

/* Yields a name in the spelling by which it is compared, piece by piece. */
struct speller {
    struct slice name;
    size_t at;
};

static bool has_name_byte_at(struct slice name, size_t at)
{
    return at < name.length && is_name_byte(name.bytes[at]);
}

static bool ends_with_operator(struct slice text)
{
    return slice_ends_with(text, SLICE("operator>")) ||
           slice_ends_with(text, SLICE("operator>>")) ||
           slice_ends_with(text, SLICE("operator->")) ||
           slice_ends_with(text, SLICE("operator<=>"));
}

/* If a rule applies at `at`, gives what it means and the length of what is written. */
static size_t apply_rule(struct slice name, size_t at, struct slice *meant)
{
    struct slice rest = slice_skip(name, at);
    if (slice_starts_with(rest, SLICE("> >"))) {
        *meant = SLICE(">");
        return ends_with_operator(slice_head(name, at + 1)) ? 0 : 2;
    }
    if ((!slice_starts_with(rest, SLICE("std::")) &&
         !slice_starts_with(rest, SLICE("decltype("))) ||
        (at > 0 && (has_name_byte_at(name, at - 1) || name.bytes[at - 1] == ':')))
        return 0;
    for (size_t i = 0; i < COUNT_OF(synonyms); i++) {
        struct slice written = slice_from(synonyms[i].written);
        if (slice_starts_with(rest, written) && !has_name_byte_at(name, at + written.length)) {
            *meant = slice_from(synonyms[i].meant);
            return written.length;
        }
    }
    return 0;
}

/* Skips to where a rule may apply. Sixteen places at a time are judged by a few of their bytes:
 * `>.>`, `s..:.s`, `s..:.i`, `s..:.o` and `d.......(`, where a dot is any byte. */
static size_t skip_to_candidate(struct slice name, size_t at)
{
    for (; at + 24 <= name.length; at += 16) {
        const char *bytes = name.bytes + at;
        unsigned word =
            scan_equal(bytes + 5, 's') | scan_equal(bytes + 5, 'i') | scan_equal(bytes + 5, 'o');
        unsigned mask = (scan_equal(bytes, '>') & scan_equal(bytes + 2, '>')) |
                        (scan_equal(bytes, 's') & scan_equal(bytes + 3, ':') & word) |
                        (scan_equal(bytes, 'd') & scan_equal(bytes + 8, '('));
        if (mask)
            return at + word_lowest_bit(mask);
    }
    for (; at + 2 < name.length; at++) {
        const char *bytes = name.bytes + at;
        if (bytes[0] == '>'
                ? bytes[2] == '>'
                : (bytes[0] == 's' && bytes[2] == 'd') || (bytes[0] == 'd' && bytes[2] == 'c'))
            return at;
    }
    return name.length;
}

/* Empty at the end. */
static struct slice next_piece(struct speller *speller)
{
    struct slice name = speller->name, meant;
    size_t start = speller->at, at = start, written = 0;
    while ((at = skip_to_candidate(name, at)) < name.length &&
           !(written = apply_rule(name, at, &meant)))
        at++;
    if (at == start && written) {
        speller->at += written;
        return meant;
    }
    speller->at = at;
    return slice_skip(slice_head(name, at), start);
}

bool spelling_equal(struct slice a, struct slice b)
{
    if (slice_equal(a, b))
        return true;
    struct speller first = {a, 0}, second = {b, 0};
    for (a = next_piece(&first), b = next_piece(&second); a.length && b.length;) {
        size_t shared = smaller(a.length, b.length);
        if (memcmp(a.bytes, b.bytes, shared) != 0)
            return false;
        a = shared < a.length ? slice_skip(a, shared) : next_piece(&first);
        b = shared < b.length ? slice_skip(b, shared) : next_piece(&second);
    }
    return a.length == b.length;
}

uint64_t spelling_hash(uint64_t seed, struct slice name)
{
    char block[512]; /* hashed when full, so that it does not matter where pieces end */
    size_t used = 0;
    struct speller speller = {name, 0};
    struct slice piece = next_piece(&speller);
    if (speller.at == name.length && piece.length < sizeof block) /* one piece needs no copy */
        return hash_bytes(seed, piece);
    while (piece.length > 0) {
        size_t part = smaller(piece.length, sizeof block - used);
        memcpy(block + used, piece.bytes, part);
        used = (used + part) % sizeof block;
        if (used == 0)
            seed = hash_bytes(seed, (struct slice){block, sizeof block});
        piece = part < piece.length ? slice_skip(piece, part) : next_piece(&speller);
    }
    return hash_bytes(seed, (struct slice){block, used});
}
