#include "base/scan.h"
#include "support/testing.h"
#include "support/transcript.h"

#include <ftw.h>

static size_t reports_read;

static int check_file(const char *path, const struct stat *status, int type, struct FTW *place)
{
    static const size_t piece_sizes[] = {1, 7, 64, 1000};
    (void)status, (void)place;
    if (type != FTW_F)
        return 0;
    struct buffer file = read_file(path);
    struct slice text = buffer_slice(&file);
    buffer_append_repeated(&file, '\0', SCAN_PADDING);
    text.bytes = file.bytes;
    const struct format *format = detect_format(slice_head(text, HEAD_SIZE), SLICE("")).format;
    if (format) {
        struct buffer whole = transcribe(&test_runtime, format, text, SIZE_MAX);
        EACH (size, piece_sizes) {
            struct buffer pieces = transcribe(&test_runtime, format, text, *size);
            expect_text(path, buffer_slice(&pieces), buffer_slice(&whole));
            buffer_release(&pieces);
        }
        buffer_release(&whole);
        reports_read++;
    }
    buffer_release(&file);
    return 0;
}

TEST(where_a_stream_is_cut_changes_nothing)
{
    assert_int_equal(nftw(FIXTURES, check_file, 16, FTW_PHYS), 0);
    assert_true(reports_read > 200);
}

RUN_TESTS(cmocka_unit_test(where_a_stream_is_cut_changes_nothing))
