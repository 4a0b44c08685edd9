/* Finds the symbols in a text. As for c++filt, a symbol is a whole word of letters, digits, `_`,
 * `$` and `.`. Only a word that fails as it is gets a second try with the UTF-8 that follows it. */
#include "names/demangle/demangle.h"

#include "names/demangle/letters.h"
#include "names/demangle/output.h"

enum {
    LONGEST_OPENING = 3, /* `._Z` */

    /* The most that has to be seen of a candidate to know where it ends, or that it is too long. */
    LONGEST_WAIT = SYMBOL_LIMIT + LONGEST_OPENING
};

/* Assemblers put a `.` or a `$` before some symbols. */
static const char *after_mark(const char *word)
{
    return word + (*word == '.' || *word == '$');
}

static bool opens_symbol(const char *word, const char *end)
{
    return looks_mangled(slice_between(after_mark(word), end));
}

/* Goes on from the end of a word over UTF-8 and further words. It stops before the next symbol,
 * so that no byte is tried again and again. */
static const char *wide_word_end(const char *at, const char *end)
{
    while (at < end && !is_ascii(*at)) {
        at++;
        if (at < end && !opens_symbol(at, end))
            at = word_end(at, end);
    }
    return at;
}

/* Where to resume a word that the next piece may continue. Of a word too long for a symbol, just
 * enough is kept that its remainder will not be taken for one. */
static const char *resumption(const char *word, const char *end)
{
    if (end - word <= LONGEST_WAIT)
        return word;
    const char *tail = end - LONGEST_OPENING;
    while (opens_symbol(tail, end))
        tail--;
    return tail;
}

struct filter {
    struct demangler *demangler;
    struct buffer *out;
    const char *copied; /* the text before this is in `out` */
    covtab_status status;
};

static void copy_up_to(struct filter *filter, const char *end)
{
    buffer_append(filter->out, slice_between(filter->copied, end));
    filter->copied = end;
}

static bool replace_symbol(struct filter *filter, const char *word, const char *end)
{
    struct slice symbol = slice_between(after_mark(word), end);
    struct demangled name;
    covtab_status status = demangle_start(filter->demangler, &symbol, DEMANGLE_IN_FULL, &name);
    if (status != COVTAB_OK)
        filter->status = status;
    if (!name.understood)
        return false;
    copy_up_to(filter, word + (*word == '.')); /* c++filt keeps a `.` and drops a `$` */
    buffer_append(filter->out, name.text);
    filter->copied = slice_end(symbol);
    return true;
}

/* Returns where it stopped: at the end, or before what has to wait for the next piece. */
static const char *replace_symbols(struct filter *filter, const char *at, const char *end,
                                   bool last)
{
    while (at < end && filter->status == COVTAB_OK) {
        if (!is_word_byte(*at)) {
            at++;
            continue;
        }
        const char *word = at;
        at = word_end(word, end);
        if (at == end && !last)
            return resumption(word, end);
        if (!opens_symbol(word, at) || replace_symbol(filter, word, at))
            continue;

        const char *wide_end = wide_word_end(at, end);
        if (wide_end == end && !last && end - word <= LONGEST_WAIT)
            return word;
        if (wide_end != at && replace_symbol(filter, word, wide_end))
            at = filter->copied;
    }
    return at;
}

covtab_status demangle_text(struct demangler *demangler, struct slice *text, bool last,
                            struct buffer *out)
{
    if (text->length == 0)
        return buffer_status(out);
    struct filter filter = {demangler, out, text->bytes, COVTAB_OK};
    const char *end = slice_end(*text);
    copy_up_to(&filter, replace_symbols(&filter, text->bytes, end, last));
    *text = slice_between(filter.copied, end);
    return out->failed ? COVTAB_ERROR_MEMORY : filter.status;
}
