/* One self-contained page: the template of page/, with its style, its script and the data. */
#include "report/writers.h"

#include "report/html_data.h"
#include "report/page/files.h"

static void append_up_to(struct buffer *out, struct slice *template, struct slice marker)
{
    struct cut cut = slice_cut_text(*template, marker);
    buffer_append(out, cut.before);
    *template = cut.after;
}

covtab_status write_html(struct printer *printer, struct sheet *sheet)
{
    struct buffer *out = &printer->text;
    struct slice template = slice_from(page_template);
    append_up_to(out, &template, SLICE("/*STYLE*/"));
    buffer_append_string(out, page_style);
    append_up_to(out, &template, SLICE("/*SCRIPT*/"));
    buffer_append_string(out, page_script);
    append_up_to(out, &template, SLICE("/*OVERVIEW*/"));
    TRY(write_page_overview(printer, sheet));
    append_up_to(out, &template, SLICE("<!--LISTINGS-->"));
    TRY(write_page_listings(printer, sheet));
    buffer_append(out, template);
    return COVTAB_OK;
}
