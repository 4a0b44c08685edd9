#include "platform/decoder.h"

#include <iconv.h>

int decoder_start(struct decoder *decoder, covtab_reader input, struct buffer *start)
{
    *decoder = (struct decoder){.input = input, .coded = *start};
    *start = (struct buffer){.allocator = start->allocator};
    iconv_t converter =
        iconv_open("UTF-8", decoder->coded.bytes[0] == '\xff' ? "UTF-16LE" : "UTF-16BE");
    if ((intptr_t)converter == -1)
        return errno;
    decoder->converter = converter;
    return 0;
}

void decoder_stop(struct decoder *decoder)
{
    if (decoder->converter)
        iconv_close(decoder->converter);
    decoder->converter = NULL;
    buffer_release(&decoder->coded);
}

/* Keeps the start of a character that the last read has cut. */
static int read_more(struct decoder *decoder, size_t *got)
{
    struct buffer *coded = &decoder->coded;
    coded->length -= decoder->used;
    memmove(coded->bytes, coded->bytes + decoder->used, coded->length);
    decoder->used = *got = 0;
    int error = decoder->input.read(decoder->input.context, coded->bytes + coded->length,
                                    coded->capacity - coded->length, got);
    coded->length += *got;
    return !error && *got == 0 && coded->length > 0 ? NOT_UTF16 : error;
}

/* Gives at least one character, unless the stream has ended. There is room for any one. */
static int decode(struct decoder *decoder, char *bytes, size_t capacity, size_t *length)
{
    for (size_t got = 1; got > 0;) {
        char *from = decoder->coded.bytes + decoder->used, *to = bytes;
        size_t left = decoder->coded.length - decoder->used, room = capacity;
        bool is_broken =
            iconv(decoder->converter, &from, &left, &to, &room) == SIZE_MAX && errno == EILSEQ;
        decoder->used = decoder->coded.length - left;
        *length = capacity - room;
        int error = *length > 0 ? 0 : is_broken ? NOT_UTF16 : read_more(decoder, &got);
        if (*length > 0 || error)
            return error;
    }
    return 0;
}

static int read_decoded(void *context, char *bytes, size_t capacity, size_t *length)
{
    struct decoder *decoder = context;
    if (decoder->spilled == 0 && capacity >= sizeof decoder->spill)
        return decode(decoder, bytes, capacity, length);
    int error = decoder->spilled > 0
                    ? 0
                    : decode(decoder, decoder->spill, sizeof decoder->spill, &decoder->spilled);
    *length = smaller(capacity, decoder->spilled);
    memcpy(bytes, decoder->spill, *length);
    decoder->spilled -= *length;
    memmove(decoder->spill, decoder->spill + *length, decoder->spilled);
    return error;
}

covtab_reader decoder_reader(struct decoder *decoder)
{
    return (covtab_reader){read_decoded, decoder};
}
