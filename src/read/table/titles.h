/* The heading of a run of cells. It may be cut into lines like the rows, and wrap at any blank, so
 * it is known by its words: Function Name, then TLA or Hit?, Hit count, Lines, Branches and MC/DC,
 * each perhaps with the text of the icon that sorts it. */
#ifndef COVTAB_READ_TABLE_TITLES_H
#define COVTAB_READ_TABLE_TITLES_H

#include "read/table/heading.h"

/* If such a heading may start the line, takes as much as belongs to it. */
bool titles_start(struct heading *heading, struct line *line);

void titles_continue(struct heading *heading, struct line *line);

#endif
