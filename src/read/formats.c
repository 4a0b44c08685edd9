#include "read/formats.h"

#include "read/reader.h"

/* clang-format off */
#define FORMATS(ROW) \
    ROW(objects_format) \
    ROW(gcov_text_format) \
    ROW(lcov_format) \
    ROW(gcov_json_format) \
    ROW(llvm_json_format) \
    ROW(istanbul_format) \
    ROW(coveragepy_format) \
    ROW(cobertura_format) \
    ROW(jacoco_format) \
    ROW(clover_format) \
    ROW(go_format) \
    ROW(page_format) \
    ROW(table_format) \
    ROW(other_json_format) \
    ROW(prefaced_format) \
    ROW(unconverted_format)
/* clang-format on */

#define DECLARE(name) extern const struct format name;
#define POINT_AT(name) &(name),

FORMATS(DECLARE)

const struct format *const input_formats[] = {FORMATS(POINT_AT) NULL};

struct detection detect_format(struct slice bytes, struct slice name)
{
    struct head head = {bytes, bytes, name};
    slice_take(&head.text, BYTE_ORDER_MARK);
    struct cut nul = slice_cut(head.text, '\0');
    head.text = nul.before;

    struct detection best = {0};
    for (uint32_t rank = 0; input_formats[rank] && best.probe.match < MATCH_SURE; rank++) {
        struct probe probe = input_formats[rank]->probe(&head);
        if (probe.match > best.probe.match)
            best = (struct detection){probe.match >= MATCH_LIKELY ? input_formats[rank] : NULL,
                                      rank, probe};
    }
    if (nul.found && best.format && best.format->framing != FRAMING_BINARY)
        return (struct detection){
            .probe = {MATCH_BROKEN, NUL_PROBLEM, scan_count(nul.before, '\n') + 1}};
    return best;
}

void append_format_names(struct buffer *out)
{
    const char *before = "";
    for (const struct format *const *format = input_formats; *format; format++) {
        if ((*format)->name) {
            buffer_print(out, "%s%s", before, (*format)->name);
            before = "; ";
        }
    }
}
