#include "api/formats.h"

#include "read/formats.h"

#define FORMAT(id, word, for_reports) \
    .facts.format = COVTAB_FORMAT_##id, .facts.name = (word), .facts.reports = (for_reports)

/* clang-format off */
static const struct output_format formats[] = {
    {FORMAT(TABLE, "table", COVTAB_EVERY_REPORT),
     .write = write_table, .write_shown = write_listing, .for_people = true},
    {FORMAT(TSV, "tsv", COVTAB_EVERY_REPORT), .facts.extensions = {"tsv"}, .write = write_tsv},
    {FORMAT(CSV, "csv", COVTAB_EVERY_REPORT), .facts.extensions = {"csv"}, .write = write_csv},
    {FORMAT(JSON, "json", COVTAB_EVERY_REPORT), .facts.extensions = {"json"}, .write = write_json},
    {FORMAT(MARKDOWN, "markdown", COVTAB_EVERY_REPORT), .facts.extensions = {"md"},
     .write = write_markdown, .write_shown = write_markdown_listing, .for_people = true},
    {FORMAT(LCOV, "lcov", COVTAB_MERGE), .write = write_lcov, .has_own_order = true,
     .facts.extensions = {"info", "lcov", "dat"}, .facts.has_totals = true},
    {FORMAT(COBERTURA, "cobertura", COVTAB_MERGE), .write = write_cobertura, .has_own_order = true,
     .facts.extensions = {"xml"}, .facts.has_totals = true, .facts.needs_checkout = true},
    {FORMAT(HTML, "html", COVTAB_MERGE), .write = write_html, .has_own_order = true,
     .facts.extensions = {"html", "htm"}, .facts.has_totals = true, .facts.needs_checkout = true},
    {FORMAT(BADGE, "badge", COVTAB_SUMMARY), .write = write_badge, .facts.extensions = {"svg"}},
    {FORMAT(GITHUB, "github", COVTAB_CHECK | COVTAB_SHOW), .write = write_github,
     .write_shown = write_github_stretches, .wants_worst_first = true,
     .facts.needs_checkout = true},
    {FORMAT(JUNIT, "junit", COVTAB_CHECK), .write = write_junit, .facts.extensions = {"xml"}},
};
/* clang-format on */

const char *covtab_input_format(size_t index)
{
    for (const struct format *const *format = input_formats; *format; format++) {
        if ((*format)->name && index-- == 0)
            return (*format)->name;
    }
    return NULL;
}

const covtab_format_facts *covtab_output_format(size_t index)
{
    return index < COUNT_OF(formats) ? &formats[index].facts : NULL;
}

const struct output_format *output_format_of(covtab_format format)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i].facts.format == format)
            return &formats[i];
    }
    return NULL;
}
