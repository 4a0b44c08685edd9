/* An index page of a genhtml site, which lists folders or sources. */
#ifndef COVTAB_READ_GENHTML_INDEX_PAGE_H
#define COVTAB_READ_GENHTML_INDEX_PAGE_H

#include "read/syntax/html.h"

enum index_kind {
    INDEX_NONE,      /* some other page */
    INDEX_OF_FOLDER, /* its breadcrumb leads further up */
    INDEX_OF_SITE
};

/* Takes the padded start of a file. */
enum index_kind index_kind_of(struct slice start);

bool index_is_whole(struct slice page);

struct index_row {
    struct slice link;  /* as genhtml wrote it, without any escapes; empty if it wrote no page */
    struct slice label; /* markup */
};

bool index_next_row(struct html *html, struct index_row *row);

#endif
