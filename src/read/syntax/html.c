#include "read/syntax/html.h"

struct html html_start(struct slice padded)
{
    return (struct html){scanner_start(padded, '<', '<'), padded.bytes};
}

void html_move(struct html *html, const char *to)
{
    html->at = to;
    scanner_move(&html->scanner, to);
}

/* Up to five letters, as word_load gives them. */
#define NAME(a, b, c, d, e)                                                           \
    ((uint64_t)(a) | (uint64_t)(b) << 8 | (uint64_t)(c) << 16 | (uint64_t)(d) << 24 | \
     (uint64_t)(e) << 32)

/* A name ends at the first byte that lacks the bit that all letters have. */
static enum element take_element(const char **at)
{
    uint64_t word = word_load(*at);
    unsigned length = word_lowest_bit((~word & WORD_OF(0x40)) | UINT64_C(1) << 56) / 8;
    *at += length;
    switch ((word | WORD_OF(0x20)) & ((UINT64_C(1) << 8 * length) - 1)) {
    case NAME('t', 'd', 0, 0, 0):
    case NAME('t', 'h', 0, 0, 0):
        return ELEMENT_CELL;
    case NAME('t', 'r', 0, 0, 0):
        return ELEMENT_ROW;
    case NAME('t', 'a', 'b', 'l', 'e'):
        return ELEMENT_TABLE;
    case NAME('a', 0, 0, 0, 0):
        return ELEMENT_LINK;
    case NAME('s', 'p', 'a', 'n', 0):
        return ELEMENT_SPAN;
    case NAME('p', 'r', 'e', 0, 0):
        return ELEMENT_PRE;
    case NAME('t', 'i', 't', 'l', 'e'):
        return ELEMENT_TITLE;
    default:
        return ELEMENT_OTHER;
    }
}

/* The `>` that ends what starts at `open`, or the end of the text. */
static inline const char *find_close(const char *open, const char *end)
{
    if (memcmp(open, "<!--", 4) != 0)
        return scan_find(open, end, '>');
    struct cut close = slice_cut_text(slice_between(open, end), SLICE("-->"));
    return close.found ? close.after.bytes - 1 : end;
}

/* An end tag that is neither `</pre>` nor `</table>`, by one letter of each. */
static inline bool is_minor_end_tag(const char *open, const char *end)
{
    return open[1] == '/' && end - open > 4 && open[2] != 'p' && open[2] != 'P' &&
           (open[3] | 0x20) != 'a';
}

static inline bool next_tag(struct html *html, struct tag *tag, bool in_body)
{
    struct scanner scanner = {html->scanner.window, html->scanner.end, html->scanner.mask, '<',
                              '<'};
    const char *end = scanner.end, *open, *at;
    do { /* passes what lay in the last tag, and a `<` that is mere text */
        open = scanner_next(&scanner);
        at = open + 1 + (open[1] == '/');
    } while (open < end && (open < html->at || (in_body && is_minor_end_tag(open, end)) ||
                            (at < end && !is_letter(*at) && *at != '!')));
    const char *close = find_close(open, end);
    if (close == end) {
        html->at = open;
        return false;
    }
    html->scanner.window = scanner.window;
    html->scanner.mask = scanner.mask;
    html->at = close + 1;
    tag->start = open;
    tag->closing = open[1] == '/';
    tag->element = take_element(&at);
    tag->attributes = slice_between(at, close);
    return true;
}

bool html_next_tag(struct html *html, struct tag *tag)
{
    return next_tag(html, tag, false);
}

bool html_next_tag_in_body(struct html *html, struct tag *tag)
{
    return next_tag(html, tag, true);
}

struct slice html_attribute(const struct tag *tag, struct slice name)
{
    const char *at = tag->attributes.bytes, *end = slice_end(tag->attributes);
    for (const char *equals; (equals = scan_find(at, end, '=')) < end;) {
        const char *start = equals + 1, *stop = start;
        if (*start == '"' || *start == '\'') {
            stop = scan_find(start + 1, end, *start);
            start++;
        } else {
            while (stop < end && !is_space(*stop))
                stop++;
        }
        const char *key = equals - name.length;
        if ((size_t)(equals - at) > name.length && is_space(key[-1]) &&
            slice_equal_caseless((struct slice){key, name.length}, name))
            return slice_between(start, stop);
        at = stop;
    }
    return slice_between(end, end);
}

/* &lt;  &#60;  &#x3c;    Gives 0 for what is no entity, such as the `&` of `const&)`. */
static uint32_t entity_value(struct slice name)
{
    static const struct {
        const char *name;
        uint32_t character;
    } named[] = {{"lt", '<'},   {"gt", '>'},    {"amp", '&'},
                 {"quot", '"'}, {"apos", '\''}, {"nbsp", ' '}};
    if (!slice_take(&name, SLICE("#"))) {
        for (size_t i = 0; i < COUNT_OF(named); i++) {
            if (slice_equal(name, slice_from(named[i].name)))
                return named[i].character;
        }
        return 0;
    }
    uint32_t base = slice_take(&name, SLICE("x")) || slice_take(&name, SLICE("X")) ? 16 : 10,
             value = 0;
    for (size_t i = 0; i < name.length; i++) {
        int digit = hex_digit_value(name.bytes[i]);
        if (digit < 0 || (uint32_t)digit >= base)
            return 0;
        value = value * base + (uint32_t)digit;
    }
    return value <= 0x10ffff ? value : 0;
}

size_t html_decode(struct slice text, char *out)
{
    enum { LONGEST_ENTITY = 9 };
    struct buffer decoded = {.bytes = out, .capacity = text.length}; /* never has to grow */
    while (text.length > 0) {
        struct cut ampersand = slice_cut(text, '&');
        buffer_append(&decoded, ampersand.before);
        if (!ampersand.found)
            break;
        text = ampersand.after;
        struct cut entity = slice_cut(slice_head(text, LONGEST_ENTITY), ';');
        uint32_t character = entity.found ? entity_value(entity.before) : 0;
        if (character)
            text = slice_skip(text, entity.before.length + 1);
        buffer_append_utf8(&decoded, character ? character : '&');
    }
    return decoded.length;
}

void html_append_text(struct buffer *out, struct slice markup)
{
    while (markup.length > 0) {
        struct cut open = slice_cut(markup, '<');
        if (open.before.length > 0 && buffer_reserve(out, open.before.length))
            out->length += html_decode(open.before, out->bytes + out->length);
        markup = slice_cut(open.after, '>').after;
    }
}
