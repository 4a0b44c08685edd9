/* Coverage data that covtab knows and does not read. Passing over it would let a gate pass on a
 * part of a project, so each kind has a message with the command that converts it. */
#include "base/glob.h"
#include "read/formats.h"

#define SIGN(literal)                   \
    {                                   \
        "" literal, sizeof(literal) - 1 \
    }

#define REPORTGENERATOR \
    "convert it with 'reportgenerator -reports:FILE -targetdir:. -reporttypes:lcov'"

static const struct {
    struct slice start;
    const char *name; /* a glob, for where the start alone does not tell */
    const char *problem;
} by_start[] = {
    {SIGN("\x81rforpl\xff"), "*",
     NOT_READ
     "LLVM's raw profiles; convert them with 'llvm-profdata merge -o all.profdata *.profraw' "
     "and 'llvm-cov export -format=lcov -instr-profile all.profdata PROGRAM'"},
    {SIGN("\xfflprofi\x81"), "*",
     NOT_READ
     "LLVM's merged profiles; convert this with 'llvm-cov export -format=lcov -instr-profile "
     "FILE PROGRAM'"},
    {SIGN("\x01\xc0\xc0"), "*",
     NOT_READ
     "JaCoCo's execution data; convert it with 'java -jar jacococli.jar report FILE "
     "--classfiles DIR --xml jacoco.xml'. With Gradle, turn on the XML of jacocoTestReport, "
     "and pass build/reports rather than build"},
    {SIGN("SQLite format 3"), ".coverage*",
     NOT_READ "coverage.py's database; convert it with 'coverage combine' and 'coverage lcov'"},
    {SIGN("!coverage.py:"), "*",
     NOT_READ "the data of coverage.py 4; convert them with 'coverage xml'"},
    {SIGN("\0cvm"), "*",
     NOT_READ
     "Go's binary coverage data; convert it with 'go tool covdata textfmt -i DIR -o cover.out'"},
    {SIGN("PCH\xff"), "*.coverage",
     NOT_READ "Visual Studio's coverage data; convert it with 'dotnet-coverage merge FILE -f "
              "cobertura -o coverage.xml'"},
    {SIGN(""), "luacov.*.out",
     NOT_READ "LuaCov's files; write the report with luacov-reporter-lcov"},
};

/* Each mark stands within the first kilobyte of its XML. */
static const struct {
    const char *mark, *problem;
} by_markup[] = {
    {"<CoverageSession", NOT_READ "OpenCover's XML; " REPORTGENERATOR},
    {"<CoverageDSPriv", NOT_READ "Visual Studio's XML; " REPORTGENERATOR},
    {" block_coverage=", NOT_READ "Visual Studio's XML; " REPORTGENERATOR},
    {" DotCoverVersion=", NOT_READ "dotCover's XML; " REPORTGENERATOR},
    {" statements-invoked=",
     NOT_READ "scoverage's own XML; pass the cobertura.xml that it writes too"},
    {"schema.phpunit.de/coverage/",
     NOT_READ "PHPUnit's own XML; pass the report of 'phpunit --coverage-clover FILE'"},
};

static const struct {
    size_t offset;
    struct slice sign;
} packings[] = {{0, SIGN("PK\3\4")},
                {257, SIGN("ustar")},
                {0, SIGN("\xfd"
                         "7zXZ")},
                {0, SIGN("\x28\xb5\x2f\xfd")},
                {0, SIGN("BZh")},
                {0, SIGN("7z\xbc\xaf")}};

static bool has_word(struct slice name, const char *const *words)
{
    for (size_t start = 0, end = 0; start < name.length; start = ++end) {
        while (end < name.length && is_letter(name.bytes[end]))
            end++;
        for (const char *const *word = words; *word; word++) {
            if (slice_equal_caseless(slice_skip(slice_head(name, end), start), slice_from(*word)))
                return true;
        }
    }
    return false;
}

bool suggests_coverage(struct slice name)
{
    static const char *const words[] = {"cov",      "lcov",      "gcov",   "cover",
                                        "coverage", "cobertura", "jacoco", "clover",
                                        "info",     "func",      NULL};
    return has_word(name, words);
}

static bool is_archive_of_reports(const struct head *head)
{
    static const char *const words[] = {"cov", "lcov", "coverage", NULL};
    /* Programs and documents are zip files too, and a tool's name says nothing of what it holds. */
    static const char *const other_uses[] = {"jar",  "war", "whl",  "nupkg",
                                             "xlsx", "ods", "docx", NULL};
    bool is_packed = false;
    for (size_t i = 0; i < COUNT_OF(packings); i++)
        is_packed |=
            slice_starts_with(slice_skip(head->bytes, packings[i].offset), packings[i].sign);
    return is_packed && !has_word(slice_cut_last(head->name, '.').after, other_uses) &&
           (has_word(head->name, words) || slice_contains(head->name, SLICE(".info.")) ||
            slice_contains(slice_head(head->bytes, 1024), SLICE(".info")));
}

/* In UTF-32, or in UTF-16 without its mark, NUL bytes stand between the letters. */
static bool is_wide_tracefile(struct slice bytes)
{
    char letters[3];
    size_t count = 0, at = 0;
    for (; at < smaller(bytes.length, 16) && count < sizeof letters; at++) {
        if (bytes.bytes[at] > 0 && bytes.bytes[at] < 0x7f)
            letters[count++] = bytes.bytes[at];
    }
    struct slice start = {letters, count};
    return slice_has(slice_head(bytes, at), '\0') &&
           (slice_equal(start, SLICE("TN:")) || slice_equal(start, SLICE("SF:")));
}

static struct probe probe_unconverted(const struct head *head)
{
    for (size_t i = 0; i < COUNT_OF(by_start); i++) {
        if (slice_starts_with(head->bytes, by_start[i].start) &&
            glob_match(slice_from(by_start[i].name), head->name))
            return (struct probe){MATCH_RAW, by_start[i].problem, 0};
    }
    bool is_markup = slice_starts_with(slice_trim(head->text), SLICE("<"));
    for (size_t i = 0; is_markup && i < COUNT_OF(by_markup); i++) {
        if (slice_contains(slice_head(head->text, 1024), slice_from(by_markup[i].mark)))
            return (struct probe){MATCH_RAW, by_markup[i].problem, 0};
    }
    if (is_wide_tracefile(head->bytes))
        return (struct probe){MATCH_BROKEN,
                              "this tracefile is in UTF-32, or in UTF-16 without a byte order "
                              "mark; save it as UTF-8",
                              0};
    if (is_archive_of_reports(head))
        return (struct probe){MATCH_BROKEN,
                              "this archive seems to hold coverage data; unpack it with unzip or "
                              "tar -xf and remove it, or pass the reports by name",
                              0};
    return (struct probe){0};
}

const struct format unconverted_format = {.probe = probe_unconverted};
