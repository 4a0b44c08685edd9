/* Nearly every table has one of a few plain spellings, in which a row can be cut out of the text
 * with no regard to what came before it. So threads can do that side by side, ahead of their turns.
 * Whatever is not plain is left to the readers of cells, who would give the same rows. */
#ifndef COVTAB_READ_TABLE_PLAIN_H
#define COVTAB_READ_TABLE_PLAIN_H

#include "read/reader.h"

/* How the rows are spelt if the reader stands between two of them, and else 0. */
unsigned plain_style(const struct reader *reader);

covtab_status skim_plain_rows(struct sink *sink, struct slice block, struct skim *skim);

/* Takes rows as long as they are plain, among them those that were skimmed. */
covtab_status read_plain_rows(struct reader *reader, struct slice *text);

#endif
