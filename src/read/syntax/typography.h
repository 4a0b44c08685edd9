/* Editors and converters turn dashes and quotes into typographic ones. */
#ifndef COVTAB_READ_SYNTAX_TYPOGRAPHY_H
#define COVTAB_READ_SYNTAX_TYPOGRAPHY_H

#include "base/buffer.h"

/* Takes a hyphen, or any dash that may stand for one. */
bool take_dash(struct slice *text);

/* Makes them plain from `start` on. A dash within a word may be a part of a path, so it stays. */
void undo_typography(struct buffer *words, size_t start);

#endif
