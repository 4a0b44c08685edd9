/* Whether two files have the same text. Git gives a file other line ends on Windows. */
#include "base/hash.h"
#include "checkout/state.h"
#include "checkout/text.h"

static covtab_status digest_file(struct checkout *checkout, struct slice file, uint64_t *digest)
{
    struct buffer text = {.allocator = checkout->runtime->allocator};
    enum text_state state;
    covtab_status status = checkout_read_unshown(checkout, file, &text, &state);
    *digest = 0;
    if (status == COVTAB_OK && state == TEXT_READ) {
        size_t kept = 0;
        for (size_t i = 0; i < text.length; i++) {
            text.bytes[kept] = text.bytes[i];
            kept += text.bytes[i] != '\r';
        }
        *digest = hash_bytes(checkout->runtime->seed, (struct slice){text.bytes, kept}) | 1;
    }
    buffer_release(&text);
    return status;
}

covtab_status checkout_digest(struct checkout *checkout, struct slice file, uint64_t *digest)
{
    *digest = checkout_recall(checkout, &checkout->digests, file);
    if (*digest != 0)
        return COVTAB_OK;
    TRY(digest_file(checkout, file, digest));
    return checkout_remember(checkout, &checkout->digests, file, *digest);
}

covtab_status checkout_compare_texts(struct checkout *checkout, struct slice file,
                                     struct slice other, bool *are_equal)
{
    uint64_t digest, other_digest;
    TRY(checkout_digest(checkout, file, &digest));
    TRY(checkout_digest(checkout, other, &other_digest));
    *are_equal = digest != 0 && digest == other_digest;
    return COVTAB_OK;
}
