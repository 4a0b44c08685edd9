/* A pulling XML tokenizer. It holds one tag at a time, and never loads or expands a DTD.
 *
 * It is lenient where real tools are careless: a value may hold `<`, or an `&` that starts no
 * entity. It is strict where damage shows: tags must match, and no text may stand between them. */
#ifndef COVTAB_READ_SYNTAX_XML_H
#define COVTAB_READ_SYNTAX_XML_H

#include "read/syntax/cursor.h"

enum { XML_DEEPEST = 64, XML_MOST_ATTRIBUTES = 64, XML_KEPT_NAME = 32 };

struct xml_attribute {
    struct slice name, value;
};

struct xml {
    struct reader *reader; /* NULL if this is only a look at the text, which reports nothing */
    const char *remedy;    /* how to write the report again, as the end of a sentence */
    covtab_status status;  /* once it is not COVTAB_OK, no more tags come */
    bool is_cut_short;
    const char *at, *end; /* the bytes after the end are zeros */
    size_t depth;         /* the number of open elements */
    bool may_have_text;   /* the innermost of them has had no tag yet */

    /* The last start tag. Its slices last until the next tag is asked for. */
    struct slice name;
    size_t level; /* 1 for the root */
    size_t attribute_count;
    struct xml_attribute attributes[XML_MOST_ATTRIBUTES];

    struct {
        char start[XML_KEPT_NAME];
        size_t length;
    } open[XML_DEEPEST];
};

void xml_start(struct xml *xml, struct reader *reader, struct slice padded, const char *remedy);

/* Moves to the next start tag inside the element of that level, however deep. Returns false once
 * that element has ended, or on an error. Level 0 is the whole input. */
bool xml_next_within(struct xml *xml, size_t level);

/* The same for the element's children alone. */
static inline bool xml_next_child(struct xml *xml, size_t level)
{
    while (xml_next_within(xml, level)) {
        if (xml->level == level + 1)
            return true;
    }
    return false;
}

static inline bool xml_is(const struct xml *xml, struct slice name)
{
    return xml->name.length == name.length && memcmp(xml->name.bytes, name.bytes, name.length) == 0;
}

/* As it is written. Its bytes are NULL if the attribute is absent. */
static inline struct slice xml_attribute(const struct xml *xml, struct slice name)
{
    for (size_t i = 0; i < xml->attribute_count; i++) {
        const struct xml_attribute *attribute = &xml->attributes[i];
        if (attribute->name.length == name.length &&
            memcmp(attribute->name.bytes, name.bytes, name.length) == 0)
            return attribute->value;
    }
    return (struct slice){0};
}

/* Appends a value without white space at its ends, and with its entities decoded. */
void xml_append_value(struct buffer *out, struct slice value);

/* Appends the text that follows the last start tag, up to the next tag. */
covtab_status xml_append_text(struct xml *xml, struct buffer *out);

/* Each fails if the attribute is absent, or holds anything else. */
covtab_status xml_number(struct xml *xml, struct slice name, uint32_t largest, uint32_t *number);
covtab_status xml_count(struct xml *xml, struct slice name, uint64_t *count);

/* An error at the last tag, with its line and byte offset. The remedy is added. */
PRINTF_LIKE(2) covtab_status xml_fail(struct xml *xml, const char *format, ...);

/* ---- A shortcut starts from xml_peek, and takes a whole element. ---- */

/* Where the next child of the element of that level may start. */
ALWAYS_INLINE const char *xml_peek(const struct xml *xml, size_t level)
{
    return xml->depth == level ? cursor_skip_blanks(xml->at) : cursor_nothing;
}

/* The end of an empty tag, from the quote after its last value on. */
ALWAYS_INLINE bool xml_fits_tag_end(const char **at)
{
    return fits_text(at, "\"/>") || fits_text(at, "\" />");
}

ALWAYS_INLINE void xml_accept(struct xml *xml, const char *element_end)
{
    xml->at = element_end;
    xml->may_have_text = false;
}

#endif
