/* Users' bytes as text in JSON and XML, which must be valid UTF-8: other bytes become U+FFFD. */
#ifndef COVTAB_REPORT_ESCAPE_H
#define COVTAB_REPORT_ESCAPE_H

#include "base/buffer.h"

/* With its quotes. */
void append_json_string(struct buffer *out, struct slice text);

/* The same, and safe inside an HTML script element. */
void append_json_string_for_html(struct buffer *out, struct slice text);

/* For content, or an attribute in double quotes. */
void append_xml_text(struct buffer *out, struct slice text);

/* Appends ` name="text"`. */
void append_xml_attribute(struct buffer *out, const char *name, struct slice text);
void append_xml_number(struct buffer *out, const char *name, uint64_t number);

/* An attribute whose texts must stay distinct: what XML cannot hold becomes \xNN. */
void append_xml_key(struct buffer *out, const char *name, struct slice text);

#define XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

#endif
