/* Checks what a report gives, as the records of a tracefile. */
#ifndef COVTAB_TESTS_READ_RECORDS_H
#define COVTAB_TESTS_READ_RECORDS_H

#include "read/reader.h"
#include "support/scenario.h"
#include "support/transcript.h"

struct reading {
    const char *text;
    const char *records; /* SF, FN, FNDA, DA, BRF and BRH, each with a blank after it; or NULL */
    const char *message; /* a part of the messages; NULL if there must be none */
};

#define HAS(records) (records), NULL
#define FAILS(message) NULL, (message)

static inline void append_records(struct buffer *out, struct slice tracefile)
{
    static const char *const types[] = {"SF:", "FN:", "FNDA:", "DA:", "BRF:", "BRH:"};
    for (struct cut line = {.after = tracefile}; (line = slice_cut(line.after, '\n')).found;) {
        EACH (type, types) {
            if (slice_starts_with(line.before, slice_from(*type)))
                buffer_print(out, "%.*s ", SLICE_ARGS(line.before));
        }
    }
}

static inline void expect_the_same_in_pieces(struct slice text)
{
    struct buffer padded = {.allocator = &heap};
    buffer_append(&padded, text);
    buffer_append_repeated(&padded, '\0', SCAN_PADDING);
    const struct format *format =
        detect_format(slice_head(buffer_slice(&padded), text.length), SLICE("")).format;
    for (size_t size = 1; format && text.length < 4096 && size < 12; size++) {
        struct buffer whole = transcribe(&test_runtime, format, text, SIZE_MAX),
                      pieces = transcribe(&test_runtime, format, text, size);
        expect_text(padded.bytes, buffer_slice(&pieces), buffer_slice(&whole));
        buffer_release(&whole);
        buffer_release(&pieces);
    }
    buffer_release(&padded);
}

/* Reads the text as the file `in` of the current folder. */
static inline void expect_reading(struct slice text, const char *records, const char *message)
{
    struct trial run = {0};
    struct buffer given = {.allocator = &heap};
    write_file("in", text);
    run_covtab(&run, "merge --format lcov --no-markers in");
    append_records(&given, buffer_slice(&run.out));
    struct slice messages = buffer_slice(&run.messages);
    if (run.status != (records ? COVTAB_OK : COVTAB_ERROR_INPUT) ||
        !slice_equal(buffer_slice(&given), slice_from(records ? records : "")) ||
        (message ? !slice_contains(messages, slice_from(message)) : messages.length > 0))
        fail_msg("%.*s\ngave '%.*s', and said '%.*s'", SLICE_ARGS(slice_head(text, 600)),
                 SLICE_ARGS(buffer_slice(&given)), SLICE_ARGS(messages));
    buffer_release(&given);
    run_release(&run);
    expect_the_same_in_pieces(text);
}

#define CHECK_READINGS(...)                                                    \
    do {                                                                       \
        static const struct reading all[] = {__VA_ARGS__};                     \
        EACH (one, all)                                                        \
            expect_reading(slice_from(one->text), one->records, one->message); \
    } while (0)

/* Tests write JSON with single quotes, which C need not escape. */
static inline struct buffer with_double_quotes(const char *text)
{
    struct buffer json = {.allocator = &heap};
    for (; *text; text++)
        buffer_append_byte(&json, (char)(*text == '\'' ? '"' : *text));
    return json;
}

#define CHECK_JSON_READINGS(...)                                             \
    do {                                                                     \
        static const struct reading all[] = {__VA_ARGS__};                   \
        EACH (one, all) {                                                    \
            struct buffer json = with_double_quotes(one->text);              \
            expect_reading(buffer_slice(&json), one->records, one->message); \
            buffer_release(&json);                                           \
        }                                                                    \
    } while (0)

/* The path lies in the folder `all`, beside a sound report. */
static inline void expect_refusal_wherever_cut(const char *path, const char *report)
{
    enter_scratch_folder();
    write_file("all/other.info", SLICE(SECTION("b.c", "DA:1,1\n")));
    for (size_t length = 1; length < strlen(report); length++) {
        struct trial run = {0};
        write_file(path, (struct slice){report, length});
        run_covtab(&run, "summary all");
        if (run.status != COVTAB_ERROR_INPUT ||
            !slice_contains(buffer_slice(&run.messages), SLICE("cut short")))
            fail_msg("%.*s: %.*s", (int)length, report, SLICE_ARGS(buffer_slice(&run.messages)));
        run_release(&run);
    }
}

#endif
