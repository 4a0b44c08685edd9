/* The parts of the format of genhtml's pages. */
#ifndef COVTAB_READ_GENHTML_GENHTML_H
#define COVTAB_READ_GENHTML_GENHTML_H

#include "read/plan.h"

/* This much of a page holds its header, and the start of what follows. */
enum { USUAL_HEADER = 8 * 1024 };

bool is_source_or_function_page(struct slice text);
struct probe probe_page(const struct head *head);

/* Cuts a file's name at its last `.func.`, `.func-c.` or the like. */
struct cut cut_at_function_page(struct slice name);

/* Passes over the pages that a site's index does not lead to, and refuses a site that lacks one. */
covtab_status plan_indexes(struct plan *plan);

/* genhtml writes each function table several times, in different orders: X.func.html,
 * X.func-sort-c.html, X.func-c.html, ... Such twins count once if they are equal. */
covtab_status plan_twins(struct plan *plan);

/* A site may be the same run as the tracefile that its header names as the test, if that lies in
 * the site's folder or beside it. */
covtab_status plan_sites(struct plan *plan);

#endif
