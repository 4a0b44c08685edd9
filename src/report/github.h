/* Workflow commands of GitHub Actions:    ::error file=a.c,line=3,title=...::message */
#ifndef COVTAB_REPORT_GITHUB_H
#define COVTAB_REPORT_GITHUB_H

#include "analysis/sheet.h"

/* `level` is "error", "warning" or "notice". */
void append_annotation(struct buffer *out, const char *level, const struct verdict *verdict);

#endif
