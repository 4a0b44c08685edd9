/* JSON that lies beside reports, or looks like one, and that covtab does not read. What holds no
 * counts of lines is passed over in a folder. What does must not be, or a gate would miss it. */
#include "read/formats.h"
#include "read/syntax/json.h"

#define RAW "covtab does not read "

static const struct {
    const char *keys;
    enum match match;
    const char *problem;
} kinds[] = {
    {"total lines pct", MATCH_NO_DATA,
     "this summary has no lines; pass the coverage-final.json of 'nyc report --reporter=json'"},
    {"result * scriptId", MATCH_NO_DATA,
     RAW "V8's raw data; convert them with 'c8 report --reporter=json'"},
    {"gcovr/summary_format_version", MATCH_NO_DATA,
     "this summary has no lines; write a report with 'gcovr --lcov'"},
    {"gcovr/format_version", MATCH_RAW,
     RAW "gcovr's JSON; convert it with 'gcovr -a FILE --cobertura coverage.xml'"},
    {"files * lines * line_number", MATCH_RAW,
     RAW "gcovr's JSON; convert it with 'gcovr -a FILE --cobertura coverage.xml'"},
    {"sources * * lines", MATCH_RAW,
     RAW "fastcov's JSON; convert it with 'fastcov -C FILE --lcov -o coverage.info'"},
    {"* * * * Lines", MATCH_RAW,
     RAW "coverlet's JSON; write the report with '--format lcov' or '--format cobertura'"},
    {"* coverage * lines", MATCH_RAW,
     RAW "SimpleCov's JSON; write the report with simplecov-lcov or simplecov-cobertura"},
    {"coverage * lines *", MATCH_RAW,
     RAW "SimpleCov's JSON; write the report with simplecov-lcov or simplecov-cobertura"},
    {"source_files * coverage", MATCH_RAW,
     RAW "the JSON that Coveralls takes; have the same tool write LCOV"},
};

static struct probe probe_other_json(const struct head *head)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (json_has_keys(head->text, kinds[i].keys))
            return (struct probe){kinds[i].match, kinds[i].problem, 0};
    }
    /* A report may end before it shows whose it is. */
    if (head->bytes.length < HEAD_SIZE && suggests_coverage(head->name) &&
        json_is_cut_short(head->text))
        return (struct probe){MATCH_BROKEN, "the JSON has no end" CUT_SHORT,
                              scan_count(head->text, '\n') + 1};
    return (struct probe){0};
}

const struct format other_json_format = {.probe = probe_other_json};
