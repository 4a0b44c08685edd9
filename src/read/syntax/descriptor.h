/* Java's names, as class files have them. */
#ifndef COVTAB_READ_SYNTAX_DESCRIPTOR_H
#define COVTAB_READ_SYNTAX_DESCRIPTOR_H

#include "base/buffer.h"

/* Turns `com/acme/Cart` into `com.acme.Cart`, in the buffer from `start` on. */
void descriptor_dot_packages(struct buffer *out, size_t start);

/* Appends `(int, java.lang.String[])` for `(I[Ljava/lang/String;)V`. Returns false, and appends
 * nothing, if the text is no descriptor of a method. */
bool descriptor_append_parameters(struct buffer *out, struct slice descriptor);

#endif
