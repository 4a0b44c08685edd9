#include "report/escape.h"

#include "base/scan.h"
#include "base/text.h"

enum { REPLACEMENT = 0xfffd };

/* Appends up to the next character that needs a look, and takes that. Gives 0 at the end. */
static inline int32_t copy_plain(struct buffer *out, struct slice *text, struct slice stops)
{
    size_t length = scan_plain(*text, stops);
    buffer_append(out, slice_head(*text, length));
    *text = slice_skip(*text, length);
    int32_t character = text->length > 0 ? text_take_character(text) : 0;
    return character == TEXT_INVALID ? REPLACEMENT : character;
}

static inline void append_json(struct buffer *out, struct slice text, struct slice stops)
{
    buffer_append_byte(out, '"');
    for (int32_t character; (character = copy_plain(out, &text, stops)) != 0;) {
        if (character == '"' || character == '\\') {
            buffer_append_byte(out, '\\');
            buffer_append_byte(out, (char)character);
        } else if (character < 0xa0 || is_control(character)) {
            buffer_append(out, SLICE("\\u"));
            buffer_append_hex(out, (unsigned char)(character >> 8));
            buffer_append_hex(out, (unsigned char)character);
        } else {
            buffer_append_utf8(out, (uint32_t)character);
        }
    }
    buffer_append_byte(out, '"');
}

void append_json_string(struct buffer *out, struct slice text)
{
    append_json(out, text, SLICE("\"\\\x7f"));
}

/* Nothing but `<` can end a script element, or change how it is parsed. */
void append_json_string_for_html(struct buffer *out, struct slice text)
{
    append_json(out, text, SLICE("\"\\<"));
}

static inline void append_xml(struct buffer *out, struct slice text, bool spells_bytes)
{
    for (;;) {
        size_t plain = scan_plain(text, SLICE("<>&\""));
        buffer_append(out, slice_head(text, plain));
        text = slice_skip(text, plain);
        if (text.length == 0)
            return;
        const char *start = text.bytes;
        int32_t character = text_take_character(&text);
        if (character == '<' || character == '>') {
            buffer_append(out, character == '<' ? SLICE("&lt;") : SLICE("&gt;"));
        } else if (character == '&' || character == '"') {
            buffer_append(out, character == '&' ? SLICE("&amp;") : SLICE("&quot;"));
        } else if (character >= ' ' && character != 0xfffe && character != 0xffff) {
            buffer_append(out, slice_between(start, text.bytes));
        } else if (!spells_bytes) {
            buffer_append_utf8(out, REPLACEMENT);
        } else {
            for (; start < text.bytes; start++) {
                buffer_append(out, SLICE("\\x"));
                buffer_append_hex(out, (unsigned char)*start);
            }
        }
    }
}

void append_xml_text(struct buffer *out, struct slice text)
{
    append_xml(out, text, false);
}

static void open_attribute(struct buffer *out, const char *name)
{
    buffer_append_byte(out, ' ');
    buffer_append_string(out, name);
    buffer_append(out, SLICE("=\""));
}

void append_xml_attribute(struct buffer *out, const char *name, struct slice text)
{
    open_attribute(out, name);
    append_xml_text(out, text);
    buffer_append_byte(out, '"');
}

void append_xml_key(struct buffer *out, const char *name, struct slice text)
{
    open_attribute(out, name);
    append_xml(out, text, true);
    buffer_append_byte(out, '"');
}

void append_xml_number(struct buffer *out, const char *name, uint64_t number)
{
    open_attribute(out, name);
    buffer_append_number(out, number);
    buffer_append_byte(out, '"');
}
