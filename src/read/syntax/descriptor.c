#include "read/syntax/descriptor.h"

void descriptor_dot_packages(struct buffer *out, size_t start)
{
    char *bytes = out->bytes;
    for (size_t i = start, length = out->length; i < length; i++)
        bytes[i] = (char)(bytes[i] == '/' ? '.' : bytes[i]);
}

/* type: "["* (letter | "L" class ";") */
static bool append_type(struct buffer *out, struct slice *text)
{
    static const char *const primitives['Z' + 1] = {
        ['B'] = "byte", ['C'] = "char",  ['D'] = "double", ['F'] = "float",  ['I'] = "int",
        ['J'] = "long", ['S'] = "short", ['V'] = "void",   ['Z'] = "boolean"};
    size_t dimensions = 0;
    while (slice_take(text, SLICE("[")))
        dimensions++;
    unsigned char letter = text->length > 0 ? (unsigned char)text->bytes[0] : 0;
    *text = slice_skip(*text, 1);
    if (letter == 'L') {
        struct cut class = slice_cut(*text, ';');
        if (!class.found)
            return false;
        size_t start = out->length;
        buffer_append(out, class.before);
        descriptor_dot_packages(out, start);
        *text = class.after;
    } else if (letter < COUNT_OF(primitives) && primitives[letter]) {
        buffer_append_string(out, primitives[letter]);
    } else {
        return false;
    }
    while (dimensions-- > 0)
        buffer_append(out, SLICE("[]"));
    return true;
}

/* descriptor: "(" type* ")" type */
bool descriptor_append_parameters(struct buffer *out, struct slice descriptor)
{
    size_t start = out->length;
    bool is_sound = slice_take(&descriptor, SLICE("("));
    buffer_append_byte(out, '(');
    for (bool is_first = true; is_sound && !slice_take(&descriptor, SLICE(")")); is_first = false) {
        if (!is_first)
            buffer_append(out, SLICE(", "));
        is_sound = append_type(out, &descriptor);
    }
    buffer_append_byte(out, ')');
    size_t end = out->length;
    is_sound = is_sound && append_type(out, &descriptor) && descriptor.length == 0;
    out->length = is_sound ? end : start;
    return is_sound;
}
