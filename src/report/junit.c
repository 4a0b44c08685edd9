/* A JUnit test report, with a test for each row. GitLab keeps only the first test of a class and
 * name, so these hold the gate, the scope and the file. */
#include "report/writers.h"

#include "report/escape.h"

enum { SCOPE_COLUMN = 1 };

static void append_row(const void *context, struct buffer *out, size_t index,
                       const struct sheet_row *row)
{
    (void)context;
    (void)index;
    const struct verdict *verdict = row->verdict;
    struct slice scope = row->values[SCOPE_COLUMN].text;
    buffer_append_string(out, "    <testcase classname=\"covtab ");
    append_xml_text(out, verdict->title);
    buffer_append_string(out, "\" name=\"");
    append_xml_text(out, scope);
    if (verdict->file.length > 0 && !slice_equal(verdict->file, scope)) {
        buffer_append_string(out, " in ");
        append_xml_text(out, verdict->file);
    }
    buffer_append_string(out, "\" time=\"0\"");
    if (verdict->file.length > 0)
        append_xml_attribute(out, "file", verdict->file);
    if (row->tone != TONE_BAD) {
        buffer_append_string(out, "/>\n");
        return;
    }
    buffer_append_string(out, "><failure type=\"coverage\"");
    append_xml_attribute(out, "message", verdict->message);
    buffer_append_byte(out, '>');
    append_xml_text(out, verdict->message);
    buffer_append_string(out, "</failure></testcase>\n");
}

covtab_status write_junit(struct printer *printer, struct sheet *sheet)
{
    size_t failures = 0;
    for (size_t index = 0; index < sheet->row_count; index++) {
        struct sheet_row row;
        sheet->fill(sheet, index, &row);
        failures += row.tone == TONE_BAD;
    }
    struct buffer *out = &printer->text;
    buffer_append_string(out, XML_DECLARATION
                         "<testsuites>\n  <testsuite name=\"covtab\" errors=\"0\" time=\"0\"");
    append_xml_number(out, "tests", sheet->row_count);
    append_xml_number(out, "failures", failures);
    buffer_append_string(out, ">\n");
    TRY(printer_rows(printer, sheet, sheet->row_count, append_row, sheet));
    buffer_append_string(out, "  </testsuite>\n</testsuites>\n");
    return COVTAB_OK;
}
