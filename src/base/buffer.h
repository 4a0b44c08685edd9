/* Bytes that grow. A failed allocation is sticky, so a run of appends is checked once. */
#ifndef COVTAB_BASE_BUFFER_H
#define COVTAB_BASE_BUFFER_H

#include "base/memory.h"
#include "base/slice.h"

/* `{.allocator = allocator}` is an empty buffer. */
struct buffer {
    char *bytes;
    size_t length, capacity;
    const covtab_allocator *allocator;
    bool failed;
};

bool buffer_grow(struct buffer *buffer, size_t more);
void buffer_release(struct buffer *buffer);

/* Makes room for `more` bytes after the end. */
static inline bool buffer_reserve(struct buffer *buffer, size_t more)
{
    return buffer->capacity - buffer->length >= more || buffer_grow(buffer, more);
}

static inline void buffer_append(struct buffer *buffer, struct slice text)
{
    if (text.length > 0 && buffer_reserve(buffer, text.length)) {
        memcpy(buffer->bytes + buffer->length, text.bytes, text.length);
        buffer->length += text.length;
    }
}

static inline void buffer_append_byte(struct buffer *buffer, char byte)
{
    if (buffer_reserve(buffer, 1))
        buffer->bytes[buffer->length++] = byte;
}

static inline void buffer_append_string(struct buffer *buffer, const char *text)
{
    buffer_append(buffer, slice_from(text));
}

__attribute__((format(printf, 2, 3))) void buffer_print(struct buffer *buffer, const char *format,
                                                        ...);
void buffer_append_repeated(struct buffer *buffer, char byte, size_t count);
void buffer_append_number(struct buffer *buffer, uint64_t number);
void buffer_append_grouped(struct buffer *buffer, uint64_t number); /* 1,234,567 */
void buffer_append_hex(struct buffer *buffer, unsigned char byte);
void buffer_append_utf8(struct buffer *buffer, uint32_t code_point);

static inline struct slice buffer_slice(const struct buffer *buffer)
{
    return (struct slice){buffer->bytes, buffer->length};
}

static inline covtab_status buffer_status(const struct buffer *buffer)
{
    return memory_status(!buffer->failed);
}

/* The content as a C string that lasts until the next append; NULL if the buffer has failed. */
const char *buffer_string(struct buffer *buffer);

#endif
