#include "read/gcov/records.h"

enum { NOTES_MAGIC = 0x67636e6f, DATA_MAGIC = 0x67636461 }; /* "gcno" and "gcda" */

static enum file_role role_of(uint32_t magic)
{
    return magic == NOTES_MAGIC ? NOTES : magic == DATA_MAGIC ? DATA : NEITHER;
}

/* `B22*` is 12.2, and the older `408*` is 4.8. Anything else is left as 0.0. */
static void read_version(struct header *header, uint32_t word)
{
    char first = (char)(word >> 24), second = (char)(word >> 16), third = (char)(word >> 8);
    if (!is_digit(second) || !is_digit(third))
        return;
    if (is_digit(first)) {
        header->major = (unsigned)(first - '0');
        header->minor = (unsigned)(10 * (second - '0') + third - '0');
    } else if (first >= 'A' && first <= 'Z') {
        header->major = (unsigned)(10 * (first - 'A') + second - '0');
        header->minor = (unsigned)(third - '0');
    }
}

struct header header_read(struct slice bytes)
{
    struct header header = {.records = {.at = bytes.bytes, .left = (uint32_t)bytes.length}};
    struct cursor *cursor = &header.records;
    uint32_t magic = cursor_word(cursor);
    cursor->is_swapped = role_of(magic) == NEITHER;
    header.role = role_of(cursor->is_swapped ? __builtin_bswap32(magic) : magic);
    if (header.role == NEITHER)
        return header;
    read_version(&header, cursor_word(cursor));
    cursor->unit = header.major >= 12 ? 1 : WORD_SIZE;
    header.stamp = cursor_word(cursor);
    if (header.major >= 12)
        cursor_word(cursor);
    if (header.role == NOTES && header.major >= 9)
        header.folder = cursor_string(cursor);
    if (header.role == NOTES && header.major >= 8)
        cursor_word(cursor);
    return header;
}
