#include "base/buffer.h"

#include "base/count.h"

#include <stdarg.h>
#include <stdio.h>

enum { SMALLEST_CAPACITY = 128 };

bool buffer_grow(struct buffer *buffer, size_t more)
{
    size_t needed = buffer->length + more;
    if (!buffer->failed) {
        buffer->bytes = memory_grow(buffer->allocator, buffer->bytes, &buffer->capacity,
                                    needed < SMALLEST_CAPACITY ? SMALLEST_CAPACITY : needed, 1);
        buffer->failed = buffer->capacity < needed;
    }
    return !buffer->failed;
}

void buffer_release(struct buffer *buffer)
{
    memory_release(buffer->allocator, buffer->bytes);
    *buffer = (struct buffer){.allocator = buffer->allocator};
}

void buffer_print(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (!buffer_reserve(buffer, length + 1))
        return;
    va_start(arguments, format);
    vsnprintf(buffer->bytes + buffer->length, length + 1, format, arguments);
    va_end(arguments);
    buffer->length += length;
}

void buffer_append_repeated(struct buffer *buffer, char byte, size_t count)
{
    if (count > 0 && buffer_reserve(buffer, count)) {
        memset(buffer->bytes + buffer->length, byte, count);
        buffer->length += count;
    }
}

void buffer_append_number(struct buffer *buffer, uint64_t number)
{
    if (buffer_reserve(buffer, COUNT_TEXT_SIZE))
        buffer->length =
            (size_t)(count_print(buffer->bytes + buffer->length, number) - buffer->bytes);
}

void buffer_append_grouped(struct buffer *buffer, uint64_t number)
{
    char digits[COUNT_TEXT_SIZE];
    size_t length = (size_t)(count_print(digits, number) - digits);
    for (size_t i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            buffer_append_byte(buffer, ',');
        buffer_append_byte(buffer, digits[i]);
    }
}

void buffer_append_hex(struct buffer *buffer, unsigned char byte)
{
    static const char digits[] = "0123456789abcdef";
    buffer_append_byte(buffer, digits[byte >> 4]);
    buffer_append_byte(buffer, digits[byte & 15]);
}

void buffer_append_utf8(struct buffer *buffer, uint32_t code_point)
{
    static const unsigned char marks[] = {0x00, 0xc0, 0xe0, 0xf0};
    int following = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    buffer_append_byte(buffer, (char)(marks[following] | code_point >> (6 * following)));
    while (following-- > 0)
        buffer_append_byte(buffer, (char)(0x80 | (code_point >> (6 * following) & 0x3f)));
}

const char *buffer_string(struct buffer *buffer)
{
    if (!buffer_reserve(buffer, 1) || buffer->failed)
        return NULL;
    buffer->bytes[buffer->length] = '\0';
    return buffer->bytes;
}
