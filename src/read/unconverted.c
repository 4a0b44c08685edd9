/* Coverage data that covtab knows and does not read. Passing over it would let a gate pass on a
 * part of a project, so each kind has a message with the command that converts it. */
#include "read/formats.h"

#define SIGN(literal)                   \
    {                                   \
        "" literal, sizeof(literal) - 1 \
    }
#define RAW "covtab does not read "

static const struct {
    struct slice start;
    const char *name_start; /* where the start alone does not tell */
    const char *problem;
} raw_kinds[] = {
    {SIGN("\x81rforpl\xff"), "",
     RAW "LLVM's raw profiles; convert them with 'llvm-profdata merge -o all.profdata *.profraw' "
         "and 'llvm-cov export -format=lcov -instr-profile all.profdata PROGRAM'"},
    {SIGN("\xfflprofi\x81"), "",
     RAW "LLVM's merged profiles; convert this with 'llvm-cov export -format=lcov -instr-profile "
         "FILE PROGRAM'"},
    {SIGN("\x01\xc0\xc0"), "",
     RAW "JaCoCo's execution data; convert it with 'java -jar jacococli.jar report FILE "
         "--classfiles DIR --xml jacoco.xml'"},
    {SIGN("SQLite format 3"), ".coverage",
     RAW "coverage.py's database; convert it with 'coverage combine' and 'coverage lcov'"},
    {SIGN("\0cvm"), "",
     RAW
     "Go's binary coverage data; convert it with 'go tool covdata textfmt -i DIR -o cover.out'"},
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
    bool is_packed = false;
    for (size_t i = 0; i < COUNT_OF(packings); i++)
        is_packed |=
            slice_starts_with(slice_skip(head->bytes, packings[i].offset), packings[i].sign);
    /* Programs and libraries are zip files too, and a tool's name says nothing of what it holds. */
    return is_packed &&
           !has_word(
               slice_cut_last(head->name, '.').after,
               (const char *const[]){"jar", "war", "whl", "nupkg", "xlsx", "ods", "docx", NULL}) &&
           (has_word(head->name, (const char *const[]){"cov", "lcov", "coverage", NULL}) ||
            slice_contains(head->name, SLICE(".info.")) ||
            slice_contains(slice_head(head->bytes, 1024), SLICE(".info")));
}

static struct probe probe_unconverted(const struct head *head)
{
    for (size_t i = 0; i < COUNT_OF(raw_kinds); i++) {
        if (slice_starts_with(head->bytes, raw_kinds[i].start) &&
            slice_starts_with(head->name, slice_from(raw_kinds[i].name_start)))
            return (struct probe){MATCH_RAW, raw_kinds[i].problem, 0};
    }
    if (slice_starts_with(slice_trim(head->text), SLICE("<")) &&
        slice_contains(slice_head(head->text, 1024), SLICE("<CoverageSession")))
        return (struct probe){MATCH_RAW,
                              RAW "OpenCover's reports; convert this with 'reportgenerator "
                                  "-reports:FILE -targetdir:. -reporttypes:lcov'",
                              0};
    if (is_archive_of_reports(head))
        return (struct probe){MATCH_BROKEN,
                              "this archive seems to hold coverage data; unpack it with unzip or "
                              "tar -xf and remove it, or pass the reports by name",
                              0};
    return (struct probe){0};
}

const struct format unconverted_format = {.probe = probe_unconverted};
