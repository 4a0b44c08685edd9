#include "read/syntax/json.h"

#include <stdio.h>

enum { LONGEST_WORD = 512, WINDOW = 64 };

/* ---- Errors ---- */

bool json_check(struct json *json, covtab_status status)
{
    if (json->status == COVTAB_OK)
        json->status = status;
    if (json->status != COVTAB_OK)
        json->at = json->end = cursor_nothing;
    return json->status == COVTAB_OK;
}

void json_fail(struct json *json, const char *format, ...)
{
    struct reader *reader = json->reader;
    if (reader && json->status == COVTAB_OK) {
        char remedy[LONGEST_WORD];
        snprintf(remedy, sizeof remedy, " with `%s`", json->command);
        reader->position = json->at;
        va_list arguments;
        va_start(arguments, format);
        cursor_fail(reader, remedy, format, arguments);
        va_end(arguments);
    }
    json_check(json, COVTAB_ERROR_INPUT);
}

void json_expected(struct json *json, const char *what)
{
    if (json->at == json->end)
        json_fail(json, "the JSON is cut short");
    else if (*json->at == '\0')
        json_fail(json, "the JSON is garbled by a NUL byte");
    else
        json_fail(json, "the JSON is garbled or of an unknown shape: expected %s", what);
}

/* ---- Bytes ---- */

/* Are there so many bytes from `at` on? */
static bool has_bytes(struct json *json, size_t count)
{
    while ((size_t)(json->end - json->at) < count) {
        if (!cursor_refill(json->reader, &json->at, &json->end, &json->status)) {
            json_check(json, json->status);
            return false;
        }
    }
    return true;
}

char json_peek_slowly(struct json *json)
{
    while (has_bytes(json, 1)) {
        json->at = cursor_skip_blanks(json->at);
        if (json->at < json->end)
            return *json->at;
        json->at = json->end;
    }
    return '\0';
}

/* ---- Numbers and other words ---- */

static bool is_word_byte(char byte)
{
    return is_digit(byte) || is_letter(byte) || byte == '-' || byte == '+' || byte == '.';
}

/* The word that comes next, which is not taken yet. No report ends with a word, so one that
 * reaches the end of the input may be cut. */
static struct slice peek_word(struct json *json, const char *what)
{
    json_peek(json);
    size_t length = 0;
    do {
        while (length < LONGEST_WORD && is_word_byte(json->at[length]))
            length++;
    } while (json->at + length == json->end && has_bytes(json, length + 1));
    if (length >= (size_t)(json->end - json->at))
        json->at = json->end;
    if (length == 0 || json->at == json->end)
        json_expected(json, what);
    return (struct slice){json->at, json->status == COVTAB_OK ? length : 0};
}

/* Takes the word if it is what was expected. */
static bool take_word(struct json *json, struct slice word, bool is_sound, const char *what)
{
    if (is_sound)
        json->at = slice_end(word);
    else
        json_expected(json, what);
    return is_sound;
}

uint64_t json_count_slowly(struct json *json)
{
    struct slice word = peek_word(json, "a count");
    uint64_t count = 0;
    enum number_verdict verdict = number_parse(word, NUMBER_PLAIN, &count);
    if (!take_word(json, word, verdict <= NUMBER_HUGE, "a count"))
        return 0;
    json->reader->position = word.bytes;
    json_check(json, reader_count(json->reader, word, NUMBER_PLAIN, &count));
    return count;
}

int64_t json_signed_line(struct json *json)
{
    static const char what[] = "a line or an index below 2^32";
    struct slice word = peek_word(json, what), digits = word;
    bool is_negative = slice_take(&digits, SLICE("-"));
    uint64_t line = 0;
    bool is_whole = number_parse(digits, NUMBER_PLAIN, &line) == NUMBER_EXACT;
    if (!take_word(json, word, is_whole && line <= LARGEST_LINE, what))
        return 0;
    return is_negative ? -(int64_t)line : (int64_t)line;
}

bool json_flag(struct json *json)
{
    static const char what[] = "true or false";
    struct slice word = peek_word(json, what);
    bool flag = JSON_IS(word, "true") || JSON_IS(word, "1");
    take_word(json, word, flag || JSON_IS(word, "false") || JSON_IS(word, "0"), what);
    return flag;
}

bool json_take_null(struct json *json)
{
    if (json_peek(json) != 'n')
        return false;
    struct slice word = peek_word(json, "null");
    return take_word(json, word, JSON_IS(word, "null"), "null");
}

/* ---- Strings ---- */

/* The next quote, backslash or NUL, or the end. */
static inline const char *skip_plain_text(const char *at, const char *end)
{
    unsigned stops;
    while ((stops = scan_either(at, '"', '\\') | scan_equal(at, '\0')) == 0 && end - at > 16)
        at += 16;
    return at + smaller(word_lowest_bit(stops | 1U << 16), (size_t)(end - at));
}

/* Brings the whole string at `at` into the block, and gives what lies between its quotes. */
static struct slice peek_string(struct json *json, bool *has_escapes)
{
    for (size_t length = 1; has_bytes(json, length + 1);) {
        const char *at = skip_plain_text(json->at + length, json->end);
        length = (size_t)(at - json->at);
        if (at == json->end)
            continue;
        if (*at == '"')
            return slice_between(json->at + 1, at);
        if (*at == '\0') {
            json->at = at;
            json_expected(json, "text");
        }
        *has_escapes = true;
        length += 2;
    }
    json->at = json->end;
    json_expected(json, "text");
    return SLICE("");
}

/* \uXXXX */
static bool take_code_unit(struct slice *text, uint32_t *unit)
{
    if (text->length < 6 || !slice_starts_with(*text, SLICE("\\u")))
        return false;
    *unit = 0;
    for (const char *at = text->bytes + 2; at < text->bytes + 6; at++) {
        int digit = hex_digit_value(*at);
        if (digit < 0)
            return false;
        *unit = *unit * 16 + (uint32_t)digit;
    }
    *text = slice_skip(*text, 6);
    return true;
}

/* Returns false for an escape that JSON lacks, or one that stands for NUL. */
static bool take_escape(struct slice *text, struct buffer *out)
{
    static const char letters[] = "\"\\/bfnrt", bytes[] = "\"\\/\b\f\n\r\t";
    uint32_t code, low;
    if (!take_code_unit(text, &code)) {
        const char *letter = memchr(letters, text->bytes[1], sizeof letters - 1);
        if (letter)
            buffer_append_byte(out, bytes[letter - letters]);
        *text = slice_skip(*text, 2);
        return letter;
    }
    struct slice rest = *text;
    /* A character above U+FFFF is a pair of surrogates. One without its partner is U+FFFD. */
    if (code >> 10 == 0xd800 >> 10 && take_code_unit(&rest, &low) && low >> 10 == 0xdc00 >> 10) {
        code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
        *text = rest;
    }
    if (code >> 7 == 0xdc80 >> 7) /* Python's escape for a byte that is not UTF-8 */
        buffer_append_byte(out, (char)(code & 0xff));
    else
        buffer_append_utf8(out, code >> 11 == 0xd800 >> 11 ? 0xfffd : code);
    return code != 0;
}

static struct slice decode(struct json *json, struct slice text)
{
    json->decoded.length = 0;
    while (text.length > 0) {
        struct slice plain = slice_cut(text, '\\').before;
        buffer_append(&json->decoded, plain);
        text = slice_skip(text, plain.length);
        if (text.length > 0 && !take_escape(&text, &json->decoded))
            json_fail(json, "the JSON is garbled: a text has an unknown escape, or NUL");
    }
    return json_check(json, buffer_status(&json->decoded)) ? buffer_slice(&json->decoded)
                                                           : SLICE("");
}

static struct slice take_string(struct json *json, const char *what, bool *has_escapes)
{
    if (json_peek(json) != '"')
        json_expected(json, what);
    struct slice text = peek_string(json, has_escapes);
    if (json->status == COVTAB_OK)
        json->at = slice_end(text) + 1;
    return text;
}

struct slice json_text(struct json *json)
{
    bool has_escapes = false;
    struct slice text = take_string(json, "text", &has_escapes);
    return has_escapes ? decode(json, text) : text;
}

struct slice json_key_slowly(struct json *json)
{
    bool has_escapes = false;
    struct slice key = take_string(json, "a key", &has_escapes);
    /* The way to the colon may lead into the next block, so the key then needs a copy. */
    if (json->reader && (has_escapes || *json->at != ':'))
        key = decode(json, key);
    if (json_peek(json) == ':')
        json->at++;
    else
        json_expected(json, "':'");
    return key;
}

/* ---- Skipping ---- */

static inline uint64_t window_either(const char *at, char first, char second)
{
    struct scanner scanner = {.first = first, .second = second};
    scanner_move(&scanner, at);
    return scanner.mask;
}

/* The builtin would be a call, since plain x86-64 has no such instruction. */
static inline unsigned count_bits(uint64_t mask)
{
    mask -= mask >> 1 & WORD_OF(0x55);
    mask = (mask & WORD_OF(0x33)) + (mask >> 2 & WORD_OF(0x33));
    return (unsigned)(((mask + (mask >> 4)) & WORD_OF(0x0f)) * WORD_OF(1) >> 56);
}

/* Sets each bit that has an odd number of quotes at or below it. */
static inline uint64_t between_quotes(uint64_t quotes)
{
#pragma GCC unroll 6
    for (unsigned shift = 1; shift < WINDOW; shift *= 2)
        quotes ^= quotes << shift;
    return quotes;
}

/* Follows brackets one by one, up to the one that ends the skip or is too deep. Returns its place
 * in the window, or WINDOW. */
static inline unsigned follow_brackets(uint64_t openers, uint64_t closers, unsigned outside,
                                       unsigned *depth)
{
    for (uint64_t brackets = openers | closers; brackets; brackets &= brackets - 1) {
        unsigned place = word_lowest_bit(brackets);
        *depth += 2 * (unsigned)(openers >> place & 1) - 1;
        if (*depth == outside || *depth > MOST_JSON_DEPTH)
            return place;
    }
    return WINDOW;
}

/* What a skip knows of the bytes before `at`. */
struct skip {
    unsigned outside;   /* the depth at which it ends */
    uint64_t in_string; /* all bits or none */
};

/* Goes up to a backslash, a NUL or the end of the block, unless the skip ends before. */
static void skip_plain_bytes(struct json *json, struct skip *skip)
{
    const char *at = json->at;
    uint64_t in_string = skip->in_string;
    unsigned depth = json->depth;
    for (uint64_t stops = 0; !stops;) {
        size_t left = (size_t)(json->end - at);
        stops = window_either(at, '\\', '\0') | (left < WINDOW ? UINT64_C(1) << left : 0);
        uint64_t plain = (stops - 1) & ~stops;
        uint64_t strings = between_quotes(window_either(at, '"', '"') & plain) ^ in_string;
        uint64_t openers = window_either(at, '[', '{') & plain & ~strings;
        uint64_t closers = window_either(at, ']', '}') & plain & ~strings;
        unsigned opened = count_bits(openers), closed = count_bits(closers), place = WINDOW;
        in_string = 0 - (strings >> (WINDOW - 1));
        if (closed < depth - skip->outside && depth + opened <= MOST_JSON_DEPTH)
            depth += opened - closed;
        else
            place = follow_brackets(openers, closers, skip->outside, &depth);
        if (place < WINDOW) {
            at += place + 1;
            break;
        }
        at += stops ? word_lowest_bit(stops) : WINDOW;
    }
    json->at = at;
    json->depth = depth;
    skip->in_string = in_string;
}

void json_leave(struct json *json)
{
    struct skip skip = {.outside = json->depth - 1};
    json->is_first = false;
    while (json->depth != skip.outside && json->status == COVTAB_OK) {
        if (json->depth > MOST_JSON_DEPTH)
            json_fail(json, "the JSON nests more than %d deep", MOST_JSON_DEPTH);
        else if (!has_bytes(json, 1) || *json->at == '\0')
            json_expected(json, "a value");
        else if (*json->at != '\\')
            skip_plain_bytes(json, &skip);
        else
            json->at = has_bytes(json, 2) ? json->at + 2 : json->end;
    }
}

/* Unlike peek_string, this keeps nothing, so the string may have any length. */
static void skip_string(struct json *json)
{
    for (json->at++; has_bytes(json, 1) && *json->at != '"' && *json->at != '\0';) {
        if (*json->at == '\\')
            json->at = has_bytes(json, 2) ? json->at + 2 : json->end;
        else
            json->at = skip_plain_text(json->at, json->end);
    }
    if (json->at < json->end && *json->at == '"')
        json->at++;
    else
        json_expected(json, "text");
}

void json_skip(struct json *json)
{
    char byte = json_peek(json);
    if (byte == '{' || byte == '[') {
        json_enter(json, byte);
        json_leave(json);
    } else if (byte == '"') {
        skip_string(json);
    } else {
        json->at = slice_end(peek_word(json, "a value"));
    }
}

/* ---- Whole inputs ---- */

static bool has_next_document(struct json *json)
{
    json_peek(json);
    if (has_bytes(json, BYTE_ORDER_MARK.length) && fits_text(&json->at, BYTE_ORDER_MARK.bytes))
        json_peek(json);
    return json->at < json->end;
}

covtab_status json_read(struct reader *reader, struct slice text, const char *command,
                        void (*read)(struct json *json))
{
    struct json json = {.at = text.bytes,
                        .end = slice_end(text),
                        .reader = reader,
                        .command = command,
                        .decoded.allocator = reader->sink->runtime->allocator};
    while (has_next_document(&json))
        read(&json);
    buffer_release(&json.decoded);
    return json.status;
}

static bool enter_first(struct json *json)
{
    struct slice key;
    if (json_peek(json) == '[') {
        json_enter_array(json);
        return json_next_item(json);
    }
    json_enter_object(json);
    return json_next_member(json, &key);
}

static bool enter_member(struct json *json, struct slice sought)
{
    struct slice key;
    for (json_enter_object(json); json_next_member(json, &key); json_skip(json)) {
        if (slice_equal(key, sought))
            return true;
    }
    return false;
}

bool json_has_keys(struct slice padded, const char *keys)
{
    struct json json = {.at = padded.bytes, .end = slice_end(padded)};
    if (json_peek(&json) != '{')
        return false;
    bool found = true;
    for (struct cut key = {.after = slice_from(keys)}; found && key.after.length > 0;) {
        key = slice_cut(key.after, ' ');
        found = JSON_IS(key.before, "*") ? enter_first(&json) : enter_member(&json, key.before);
    }
    return found;
}

bool json_is_cut_short(struct slice padded)
{
    struct json json = {.at = padded.bytes, .end = slice_end(padded)};
    if (json_peek(&json) == '{')
        json_skip(&json);
    return json.status != COVTAB_OK;
}
