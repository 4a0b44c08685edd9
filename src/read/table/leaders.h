/* genhtml 2 heads a group of aliases with a row that repeats one's name and holds their sum. In
 * text nothing marks it: a row is a leader if the next two or more rows add up to its count and
 * one of them has its name. Rows wait here until that is settled. */
#ifndef COVTAB_READ_TABLE_LEADERS_H
#define COVTAB_READ_TABLE_LEADERS_H

#include "base/dictionary.h"
#include "read/genhtml/header.h"

/* Each candidate's count is at least the sum of all later ones, so 64 bits bound their number. */
enum { MOST_CANDIDATES = 66 };

struct candidate {
    struct slice name;
    uint64_t hits, unexplained;
    bool has_member, has_namesake;
};

struct leaders {
    uint32_t source;
    struct table_totals totals;
    size_t count;
    struct dictionary uncalled; /* the names of the latest rows without hits */
    struct candidate candidates[MOST_CANDIDATES];
};

/* Takes these rows of the sink, which are the table's next. It gives them their source and counts
 * them, and removes those that must wait. They come back if they prove to be functions. */
covtab_status leaders_take(struct leaders *leaders, struct sink *sink, size_t start, size_t end);

covtab_status leaders_end_table(struct leaders *leaders, struct sink *sink);

void leaders_hold(const struct leaders *leaders, struct reader *reader);
void leaders_resume(struct leaders *leaders, struct reader *reader);

#endif
