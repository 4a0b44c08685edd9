#include "read/syntax/xml.h"

#include "read/syntax/html.h"

#define CDATA SLICE("<![CDATA[")

enum { LONGEST_TEXT = 64 * 1024 }; /* that is kept; it is a path */

void xml_start(struct xml *xml, struct reader *reader, struct slice padded, const char *remedy)
{
    memset(xml, 0, offsetof(struct xml, attributes));
    xml->reader = reader;
    xml->remedy = remedy;
    xml->at = padded.bytes;
    xml->end = slice_end(padded);
}

covtab_status xml_fail(struct xml *xml, const char *format, ...)
{
    if (xml->status != COVTAB_OK)
        return xml->status;
    xml->status = COVTAB_ERROR_INPUT;
    if (!xml->reader)
        return xml->status;
    va_list arguments;
    va_start(arguments, format);
    cursor_fail(xml->reader, xml->remedy, format, arguments);
    va_end(arguments);
    return xml->status;
}

static void point_at(struct xml *xml, const char *at)
{
    if (xml->reader)
        xml->reader->position = at;
}

static void fail_at(struct xml *xml, const char *at, const char *problem)
{
    point_at(xml, at);
    xml_fail(xml, "%s", *at ? problem : "a NUL byte shows that the file is damaged");
}

static struct slice innermost(const struct xml *xml)
{
    return (struct slice){xml->open[xml->depth - 1].start,
                          smaller(xml->open[xml->depth - 1].length, XML_KEPT_NAME)};
}

static void fail_cut_short(struct xml *xml)
{
    xml->is_cut_short = true;
    point_at(xml, xml->end);
    if (xml->depth > 0)
        xml_fail(xml, "the file ends inside <%.*s>, so it is cut short",
                 SLICE_ARGS(innermost(xml)));
    else
        xml_fail(xml, "the file ends inside a tag, so it is cut short");
}

static bool refill(struct xml *xml)
{
    return cursor_refill(xml->reader, &xml->at, &xml->end, &xml->status);
}

static bool refill_or_fail(struct xml *xml)
{
    if (refill(xml))
        return true;
    fail_cut_short(xml);
    return false;
}

/* Whether the input goes on with this text. It reads as far as it takes to know. */
static bool goes_on_with(struct xml *xml, struct slice text)
{
    while ((size_t)(xml->end - xml->at) < text.length && refill(xml))
        continue;
    return xml->status == COVTAB_OK && slice_starts_with(slice_between(xml->at, xml->end), text);
}

/* Passes an opening and all up to its closing, however far that is. `out` may be NULL. */
static void pass_enclosed(struct xml *xml, struct slice opening, struct slice closing,
                          struct buffer *out)
{
    xml->at += opening.length;
    struct cut cut;
    do {
        cut = slice_cut_text(slice_between(xml->at, xml->end), closing);
        if (!cut.found) /* the closing may have begun */
            cut.before.length -= smaller(cut.before.length, closing.length - 1);
        if (out && out->length <= LONGEST_TEXT)
            buffer_append(out, cut.before);
        xml->at += cut.before.length + (cut.found ? closing.length : 0);
    } while (!cut.found && refill_or_fail(xml));
}

static bool pass_remark(struct xml *xml)
{
    if (goes_on_with(xml, SLICE("<!--")))
        pass_enclosed(xml, SLICE("<!--"), SLICE("-->"), NULL);
    else if (goes_on_with(xml, SLICE("<?")))
        pass_enclosed(xml, SLICE("<?"), SLICE("?>"), NULL);
    else
        return false;
    return true;
}

/* <!DOCTYPE report PUBLIC "name" "file" [ <!ENTITY ...> ]> */
static void pass_declaration(struct xml *xml)
{
    size_t unclosed = 0;
    do {
        if (pass_remark(xml) || (xml->at == xml->end && !refill_or_fail(xml)))
            continue;
        if (*xml->at == '"' || *xml->at == '\'') {
            struct slice quote = *xml->at == '"' ? SLICE("\"") : SLICE("'");
            pass_enclosed(xml, quote, quote, NULL);
        } else if (xml->at < xml->end) {
            unclosed += *xml->at == '<';
            unclosed -= *xml->at++ == '>';
        }
    } while (unclosed > 0 && xml->status == COVTAB_OK);
}

/* The first such byte or NUL, or the end. */
static inline const char *find_or_nul(const char *at, char byte)
{
    unsigned mask;
    while ((mask = scan_either(at, byte, '\0')) == 0)
        at += 16;
    return at + word_lowest_bit(mask);
}

/* Passes text, comments and CDATA, up to a tag. `out` may be NULL. */
static void pass_text(struct xml *xml, struct buffer *out)
{
    while (xml->status == COVTAB_OK) {
        const char *stop = find_or_nul(xml->at, '<');
        if (out && out->length + (size_t)(stop - xml->at) > LONGEST_TEXT) {
            xml_fail(xml, "a text is longer than %d KB", LONGEST_TEXT >> 10);
        } else if (stop >= xml->end) {
            xml->at = out ? xml->at : xml->end; /* an entity must be decoded whole */
            refill_or_fail(xml);
        } else if (*stop == '\0') {
            fail_at(xml, stop, "");
        } else {
            if (out && stop > xml->at && buffer_reserve(out, (size_t)(stop - xml->at)))
                out->length += html_decode(slice_between(xml->at, stop), out->bytes + out->length);
            xml->at = stop;
            if (goes_on_with(xml, CDATA))
                pass_enclosed(xml, CDATA, SLICE("]]>"), out);
            else if (!pass_remark(xml))
                return;
        }
    }
}

/* Whether the input ends too soon after a `<` to tell what that starts. */
static bool ends_in_markup(struct xml *xml)
{
    return !goes_on_with(xml, CDATA) && *xml->at == '<' &&
           (size_t)(xml->end - xml->at) < CDATA.length;
}

/* Text is the whole content of its element. Anywhere else it is what is left of a broken tag. */
static void pass_content(struct xml *xml, struct buffer *out)
{
    if (xml->may_have_text)
        pass_text(xml, out);
    if (xml->may_have_text && goes_on_with(xml, SLICE("</")))
        return;
    if (ends_in_markup(xml))
        fail_cut_short(xml);
    else
        fail_at(xml, xml->at,
                xml->depth > 0 ? "something other than an element stands between the tags"
                               : "there is text outside the report");
}

covtab_status xml_append_text(struct xml *xml, struct buffer *out)
{
    if (xml->depth == xml->level)
        pass_content(xml, out);
    return xml->status == COVTAB_OK ? buffer_status(out) : xml->status;
}

void xml_append_value(struct buffer *out, struct slice value)
{
    value = slice_trim(value);
    if (!slice_has(value, '&'))
        buffer_append(out, value);
    else if (buffer_reserve(out, value.length))
        out->length += html_decode(value, out->bytes + out->length);
}

/* Letters, digits and `-.:_`. What is not ASCII is taken for a letter. */
static inline const char *skip_name(const char *at)
{
    static const uint64_t below_letters = UINT64_C(0x7ff) << '0' | UINT64_C(3) << '-';
    while ((unsigned char)*at >= 64 || (below_letters >> *at & 1))
        at++;
    return at;
}

static inline const char *skip_spaces(const char *at)
{
    while (is_space(*at))
        at++;
    return at;
}

/* The end of what has been read, or else the byte at which it went wrong. */
struct progress {
    const char *at;
    bool is_whole;
};

/* name="value"    name = 'value' */
static inline struct progress take_attribute(const char *at, struct xml_attribute *attribute)
{
    attribute->name = slice_between(at, skip_name(at));
    at += attribute->name.length;
    if (attribute->name.length == 0 || (*at != '=' && *(at = skip_spaces(at)) != '='))
        return (struct progress){at, false};
    if (*++at != '"' && *(at = skip_spaces(at)) != '"' && *at != '\'')
        return (struct progress){at, false};
    const char *close = *at == '"' ? find_or_nul(at + 1, '"') : find_or_nul(at + 1, '\'');
    attribute->value = slice_between(at + 1, close);
    return (struct progress){close + (*close != '\0'), *close != '\0'};
}

/* <name attribute...>    <name attribute.../> */
static inline struct progress take_start_tag(struct xml *xml)
{
    const char *at = skip_name(xml->at + 1);
    xml->name = slice_between(xml->at + 1, at);
    if (xml->name.length == 0)
        return (struct progress){at, false};
    size_t count = 0;
    for (; *(at = skip_spaces(at)) != '>' && *at != '/' && count < XML_MOST_ATTRIBUTES; count++) {
        struct progress progress = take_attribute(at, &xml->attributes[count]);
        if (!progress.is_whole)
            return progress;
        at = progress.at;
    }
    xml->attribute_count = count;
    at += *at == '/';
    return (struct progress){at + (*at == '>'), *at == '>'};
}

/* </name> */
static inline struct progress take_end_tag(const struct xml *xml, struct slice *name)
{
    *name = slice_between(xml->at + 2, skip_name(xml->at + 2));
    const char *at = skip_spaces(xml->at + 2 + name->length);
    return (struct progress){at + (*at == '>'), *at == '>'};
}

static inline void open_element(struct xml *xml, bool is_empty)
{
    xml->level = xml->depth + 1;
    xml->may_have_text = !is_empty;
    if (is_empty)
        return;
    if (xml->depth == XML_DEEPEST) {
        xml_fail(xml, "elements are nested more than %d deep", XML_DEEPEST);
        return;
    }
    memcpy(xml->open[xml->depth].start, xml->name.bytes, XML_KEPT_NAME);
    xml->open[xml->depth++].length = xml->name.length;
}

static inline bool is_innermost(const struct xml *xml, struct slice name)
{
    if (xml->depth == 0 || name.length != xml->open[xml->depth - 1].length)
        return false;
    const char *start = xml->open[xml->depth - 1].start;
    if (name.length > 8)
        return slice_starts_with(name, innermost(xml));
    return (word_load(name.bytes) ^ word_load(start)) << (64 - 8 * name.length) == 0;
}

static inline void close_element(struct xml *xml, struct slice name)
{
    xml->may_have_text = false;
    if (is_innermost(xml, name))
        xml->depth--;
    else if (xml->depth > 0)
        xml_fail(xml, "</%.*s> comes where <%.*s> is open", EXCERPT_ARGS(name),
                 SLICE_ARGS(innermost(xml)));
    else
        xml_fail(xml, "</%.*s> closes nothing", EXCERPT_ARGS(name));
}

/* What is neither a start tag nor an end tag. */
static void pass_other(struct xml *xml)
{
    if (pass_remark(xml))
        return;
    if (xml->depth == 0 && goes_on_with(xml, BYTE_ORDER_MARK)) /* of a file joined by `cat` */
        xml->at += BYTE_ORDER_MARK.length;
    else if (xml->depth == 0 && goes_on_with(xml, SLICE("<!")))
        pass_declaration(xml);
    else
        pass_content(xml, NULL);
}

/* A tag that the block cuts off is read again from its start. */
static void mend_tag(struct xml *xml, const char *at)
{
    if (at >= xml->end)
        refill_or_fail(xml);
    else if (xml->at[1] != '/' && xml->attribute_count == XML_MOST_ATTRIBUTES)
        xml_fail(xml, "a tag has more than %d attributes", XML_MOST_ATTRIBUTES);
    else
        fail_at(xml, at, "a tag is malformed");
}

bool xml_next_within(struct xml *xml, size_t level)
{
    while (xml->status == COVTAB_OK && xml->depth >= level) {
        const char *at = cursor_skip_blanks(xml->at);
        xml->at = at < xml->end ? at : xml->end;
        if (at >= xml->end) {
            if (xml->depth > 0 ? !refill_or_fail(xml) : !refill(xml))
                break;
            continue;
        }
        if (at[0] != '<' || at[1] == '!' || at[1] == '?') {
            pass_other(xml);
            continue;
        }
        point_at(xml, at);
        struct slice closed = {0};
        xml->attribute_count = 0;
        struct progress tag = at[1] == '/' ? take_end_tag(xml, &closed) : take_start_tag(xml);
        if (!tag.is_whole || tag.at > xml->end) {
            mend_tag(xml, tag.at);
            continue;
        }
        xml->at = tag.at;
        if (closed.bytes) {
            close_element(xml, closed);
            continue;
        }
        open_element(xml, tag.at[-2] == '/');
        return xml->status == COVTAB_OK;
    }
    return false;
}

static covtab_status fail_to_find(struct xml *xml, struct slice name)
{
    return xml_fail(xml, "<%.*s> has no %.*s", EXCERPT_ARGS(xml->name), SLICE_ARGS(name));
}

/* Digits alone, in a value that is padded like all the text. */
static inline bool is_plain(struct slice value, uint64_t *number)
{
    const char *at = value.bytes;
    return number_take_digits(&at, number) && at == slice_end(value);
}

covtab_status xml_number(struct xml *xml, struct slice name, uint32_t largest, uint32_t *number)
{
    struct slice value = xml_attribute(xml, name);
    uint64_t parsed = 0;
    if (!value.bytes)
        return fail_to_find(xml, name);
    bool is_number =
        is_plain(value, &parsed) || number_parse(value, NUMBER_PLAIN, &parsed) == NUMBER_EXACT;
    *number = (uint32_t)parsed;
    if (is_number && parsed <= largest)
        return COVTAB_OK;
    return xml_fail(xml, "%.*s=\"%.*s\" is not a whole number within the limit of %lu",
                    SLICE_ARGS(name), EXCERPT_ARGS(value), (unsigned long)largest);
}

covtab_status xml_count(struct xml *xml, struct slice name, uint64_t *count)
{
    struct slice value = xml_attribute(xml, name);
    if (!value.bytes)
        return fail_to_find(xml, name);
    if (is_plain(value, count))
        return COVTAB_OK;
    *count = 0;
    if (stands_for_zero(value))
        return COVTAB_OK;
    enum number_verdict verdict = number_parse(value, NUMBER_PLAIN, count);
    if (verdict == NUMBER_INVALID || verdict == NUMBER_FRACTIONAL)
        return xml_fail(xml, "%.*s=\"%.*s\" is not a count", SLICE_ARGS(name), EXCERPT_ARGS(value));
    return reader_count(xml->reader, value, NUMBER_PLAIN, count);
}
