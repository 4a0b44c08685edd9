/* What the readers of Cobertura, JaCoCo and Clover share. */
#ifndef COVTAB_READ_XML_REPORT_H
#define COVTAB_READ_XML_REPORT_H

#include "read/gathering.h"
#include "read/syntax/xml.h"

enum xml_kind { XML_COBERTURA, XML_JACOCO, XML_CLOVER, XML_OTHER };

/* The first member of each reader's state. */
struct xml_report {
    struct xml xml;
    struct gathering gathering;
    struct buffer name, path;       /* scratch */
    bool states_lines, lists_lines; /* of the document being read */
};

struct xml_dialect {
    enum xml_kind kind;
    const char *remedy;
    /* Both are called at a start tag: the root, and then each of its children. */
    void (*read_root)(struct xml_report *report);
    covtab_status (*read_child)(struct xml_report *report);
    /* Hands on what has been gathered, at the end of a document. */
    covtab_status (*finish)(struct xml_report *report);
};

struct probe xml_report_probe(const struct head *head, enum xml_kind kind);

void xml_report_start(struct reader *reader);
void xml_report_release(struct reader *reader);

/* Files may have been joined with `cat`, so it reads each document as a run of its own. */
covtab_status xml_report_read(struct reader *reader, struct slice text,
                              const struct xml_dialect *dialect);

/* Whether an attribute of the last tag is a number above 0. */
bool xml_report_states(const struct xml_report *report, struct slice attribute);

/* Gathers the function under the report's `name`, which must not be blank. */
covtab_status xml_report_function(struct xml_report *report, struct gathered *source,
                                  struct row function);

#endif
