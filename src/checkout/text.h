/* The text of the project's files. Threads may call these at once. */
#ifndef COVTAB_CHECKOUT_TEXT_H
#define COVTAB_CHECKOUT_TEXT_H

#include "checkout/checkout.h"

enum { LARGEST_TEXT_MIB = 64 };

enum text_state {
    TEXT_READ,
    TEXT_ABSENT, /* no such regular file, or none that may be read */
    TEXT_TOO_LARGE,
    TEXT_UNREADABLE
};

/* Sets `text` to a file's bytes, padded for scanning. The path is from the top, or absolute. A
 * report chooses it, so it must lead to a place inside the checkout that holds no secrets. */
covtab_status checkout_read_text(struct checkout *checkout, struct slice path, struct buffer *text,
                                 enum text_state *state);

/* The same for any path from the top, and for any on this machine. Such text must never be shown.
 */
covtab_status checkout_read_unshown(const struct checkout *checkout, struct slice path,
                                    struct buffer *text, enum text_state *state);
covtab_status read_text_anywhere(struct slice path, struct buffer *text, enum text_state *state);

/* The byte that ends the text's lines: a line feed, unless it has only carriage returns. */
char text_line_end(struct slice text);

/* The last line needs no end. */
size_t text_count_lines(struct slice text);

/* Is that the line of this number, but for white space at its ends? There is no line 0. */
bool text_has_line(struct slice text, uint32_t number, struct slice line);

/* Appends all that a reader gives, and pads it. Returns 0 or an errno value, which is EFBIG once
 * the text is longer than `limit`. */
int read_to_end(covtab_reader reader, struct buffer *text, size_t limit);

#endif
