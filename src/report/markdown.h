/* GitHub-flavoured Markdown that fits a pull request comment. */
#ifndef COVTAB_REPORT_MARKDOWN_H
#define COVTAB_REPORT_MARKDOWN_H

#include "base/buffer.h"

enum { LONGEST_COMMENT = 65536 };

/* The user's text as a code span, in which nothing is markup, and no @name or #12 is linked. */
void append_markdown_code(struct buffer *out, struct slice text, bool in_table);

#endif
