/* Pulls JSON from a stream, a value at a time:
 *
 *     struct slice key;
 *     for (json_enter_object(json); json_next_member(json, &key);) {
 *         if (JSON_IS(key, "count"))
 *             count = json_count(json);
 *         else
 *             json_skip(json);
 *     }
 *
 * The first error is sticky. After it every loop ends and every value is empty, so a reader looks
 * at `status` only before it hands something on. A text lasts until the next call. A shortcut
 * starts from `at`, and is taken by storing its end there. */
#ifndef COVTAB_READ_SYNTAX_JSON_H
#define COVTAB_READ_SYNTAX_JSON_H

#include "read/syntax/cursor.h"

enum { MOST_JSON_DEPTH = 256 };

struct json {
    const char *at, *end;
    struct reader *reader; /* NULL if only the start of a file is looked at */
    const char *command;   /* that writes a sound report */
    covtab_status status;
    unsigned depth;
    bool is_first; /* an object or array has just been entered */
    struct buffer decoded;
};

#define JSON_IS(key, literal) slice_equal(key, SLICE(literal))

/* Calls `read` for each object at the top of the stream: `cat` and gcov write several. */
covtab_status json_read(struct reader *reader, struct slice text, const char *command,
                        void (*read)(struct json *json));

/* Does the start of a file have this chain of keys? Blanks part them, and `*` stands for the first
 * member or item: "data * files". */
bool json_has_keys(struct slice padded, const char *keys);

/* Is this whole file the start of an object, without its end? */
bool json_is_cut_short(struct slice padded);

/* ---- Errors ---- */

/* Adds the place, and the command that writes a sound report. */
PRINTF_LIKE(2) void json_fail(struct json *json, const char *format, ...);

/* Makes the failure of another call the reader's own. Returns true while all is well. */
bool json_check(struct json *json, covtab_status status);

#define JSON_PUSH(json, array, ...)                                                    \
    (void)(ARRAY_PUSH((json)->reader->sink->runtime->allocator, array, __VA_ARGS__) || \
           json_check(json, COVTAB_ERROR_MEMORY))

/* ---- What the inline functions below leave to json.c ---- */

char json_peek_slowly(struct json *json);
void json_expected(struct json *json, const char *what);
struct slice json_key_slowly(struct json *json);
uint64_t json_count_slowly(struct json *json);

/* ---- Objects and arrays ---- */

/* The first byte of the next token, or NUL. */
static inline char json_peek(struct json *json)
{
    const char *at = json->at;
    if ((signed char)*at <= ' ')
        at = at[0] == ' ' && at[1] > ' ' ? at + 1 : cursor_skip_blanks(at);
    if (UNLIKELY(at >= json->end))
        return json_peek_slowly(json);
    json->at = at;
    return *at;
}

static inline void json_enter(struct json *json, char opener)
{
    if (json_peek(json) != opener) {
        json_expected(json, opener == '{' ? "an object" : "an array");
        return;
    }
    json->at++;
    json->depth++;
    json->is_first = true;
}

static inline bool json_next(struct json *json, char closer)
{
    char byte = json_peek(json);
    bool is_first = json->is_first;
    json->is_first = false;
    if (byte == closer) {
        json->at++;
        json->depth--;
        return false;
    }
    if (is_first)
        return json->status == COVTAB_OK;
    if (byte != ',') {
        json_expected(json, closer == '}' ? "',' or '}'" : "',' or ']'");
        return false;
    }
    json->at++;
    return true;
}

static inline void json_enter_object(struct json *json)
{
    json_enter(json, '{');
}

static inline void json_enter_array(struct json *json)
{
    json_enter(json, '[');
}

/* After each of these that gives true, one value must be read or skipped. */
static inline bool json_next_item(struct json *json)
{
    return json_next(json, ']');
}

static inline bool json_next_member(struct json *json, struct slice *key)
{
    if (!json_next(json, '}'))
        return false;
    if (json_peek(json) == '"') {
        const char *start = json->at + 1;
        const char *stop = start + word_lowest_bit(scan_either(start, '"', '\\') |
                                                   scan_equal(start, '\0') | 1U << 16);
        if (stop + 1 < json->end && stop[0] == '"' && stop[1] == ':') {
            *key = slice_between(start, stop);
            json->at = stop + 2;
            return true;
        }
    }
    *key = json_key_slowly(json);
    return json->status == COVTAB_OK;
}

/* These heed only strings and brackets, and so take 64 bytes at a step. */
void json_skip(struct json *json);
void json_leave(struct json *json); /* the rest of the object or array that was entered last */

/* ---- Values ---- */

struct slice json_text(struct json *json);
bool json_flag(struct json *json); /* true or false; old writers have 1 or 0 */

/* Takes the next value if it is null. */
bool json_take_null(struct json *json);

/* Whether digits that end here are surely a whole value. */
ALWAYS_INLINE bool json_ends_value(const char *at)
{
    return *at == ',' || *at == '}' || *at == ']' || *at == '\n' || *at == '\r';
}

/* Clamps and warns, as reader_count does. */
static inline uint64_t json_count(struct json *json)
{
    json_peek(json);
    const char *at = json->at;
    uint64_t count;
    if (!number_take_digits(&at, &count) || !json_ends_value(at))
        return json_count_slowly(json);
    json->at = at;
    return count;
}

/* A whole number that is no further from 0 than LARGEST_LINE. */
int64_t json_signed_line(struct json *json);

static inline uint32_t json_line(struct json *json)
{
    json_peek(json);
    const char *at = json->at;
    uint64_t line;
    if (number_take_digits(&at, &line) && json_ends_value(at) && line <= LARGEST_LINE) {
        json->at = at;
        return (uint32_t)line;
    }
    int64_t signed_line = json_signed_line(json);
    return signed_line < 0 ? 0 : (uint32_t)signed_line;
}

#endif
