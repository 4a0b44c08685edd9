/* JSON that lies beside reports, or looks like one, and that covtab does not read. What holds no
 * counts of lines is passed over in a folder. What does must not be, or a gate would miss it. */
#include "base/glob.h"
#include "read/formats.h"
#include "read/syntax/json.h"

#define GCOVR NOT_READ "gcovr's JSON; convert it with 'gcovr -a FILE --cobertura coverage.xml'"
#define SIMPLECOV \
    NOT_READ "SimpleCov's JSON; write the report with simplecov-lcov or simplecov-cobertura"
#define SAME_TOOL "; have the same tool write LCOV"

static const struct {
    const char *keys; /* as json_has_keys takes them */
    const char *name; /* a glob, for where the keys could also be those of settings */
    enum match match;
    const char *problem;
} kinds[] = {
    {"total lines pct", "*", MATCH_NO_DATA,
     "this summary has no lines; pass the coverage-final.json of 'nyc report --reporter=json'"},
    {"result * scriptId", "*", MATCH_NO_DATA,
     NOT_READ "V8's raw data; convert them with 'c8 report --reporter=json'"},
    {"gcovr/summary_format_version", "*", MATCH_NO_DATA,
     "this summary has no lines; write a report with 'gcovr --lcov'"},
    {"gcovr/format_version", "*", MATCH_RAW, GCOVR},
    {"files * lines * line_number", "*", MATCH_RAW, GCOVR},
    {"sources * * lines", "*", MATCH_RAW,
     NOT_READ "fastcov's JSON; convert it with 'fastcov -C FILE --lcov -o coverage.info'"},
    {"* * * * Lines", "*", MATCH_RAW,
     NOT_READ "coverlet's JSON; write the report with '--format lcov' or '--format cobertura'"},
    {"* coverage * lines", "*", MATCH_RAW, SIMPLECOV},
    {"* coverage * *", "*resultset*", MATCH_RAW, SIMPLECOV},
    {"coverage * lines *", "*", MATCH_RAW, SIMPLECOV},
    {"files * coverage *", "coverage.json", MATCH_RAW, SIMPLECOV},
    {"coverage * *", "codecov*", MATCH_RAW, NOT_READ "the JSON that Codecov takes" SAME_TOOL},
    {"source_files * coverage", "*", MATCH_RAW, NOT_READ "the JSON that Coveralls takes" SAME_TOOL},
    {"children * linesCovered", "*", MATCH_RAW, NOT_READ "grcov's covdir" SAME_TOOL},
    {"files * traces * stats", "*", MATCH_RAW, NOT_READ "tarpaulin's JSON" SAME_TOOL},
    {"targets * coveredLines", "*", MATCH_RAW,
     NOT_READ "xccov's JSON; pass the output of 'xcrun llvm-cov export -format=lcov'"},
};

static struct probe probe_other_json(const struct head *head)
{
    if (!slice_starts_with(slice_trim(head->text), SLICE("{")))
        return (struct probe){0};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (json_has_keys(head->text, kinds[i].keys) &&
            glob_match(slice_from(kinds[i].name), head->name))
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
