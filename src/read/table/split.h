/* Cuts a line, which is padded, into cells. Names hold bars and blanks too, so the text on both
 * sides decides. */
#ifndef COVTAB_READ_TABLE_SPLIT_H
#define COVTAB_READ_TABLE_SPLIT_H

#include "read/table/layout.h"

/* Takes white space and bars, and gives them. */
struct slice take_gap(struct slice *text);

/* Takes all up to the next gap. */
struct slice take_word(struct slice *text);

/* Takes the words in any letter case, with blanks or `_` between them. */
bool take_two_words(struct slice *text, struct slice first, struct slice second);

bool is_count(struct slice cell);

/* genhtml 2 may put a category before the count, such as CBC, or else Hit or Missed. */
bool is_label(struct slice cell);

/* After the count it may put shares, such as 75.0 % (3 / 4). A piece of one is a share too. */
bool is_share(struct slice cell);

/* Does the rest of the line, or else the next line, start with a row's label or count? */
bool count_follows(const struct layout *layout, struct line line);

/* Takes a cell, which may be empty, and the bar or tab that ends it. */
struct slice take_cell(const struct layout *layout, struct slice *line);

struct spaced_row {
    struct slice name, count; /* without a count, the name is all the text */
    bool is_set_off;          /* by more than one blank */
    bool is_doubtful;         /* the count may as well be a word of a longer name */
};

/* Takes a row from text that has only blanks between its cells. With `has_name`, an earlier line
 * has begun the row. */
struct spaced_row take_spaced_row(const struct layout *layout, struct slice *text, bool has_name);

#endif
