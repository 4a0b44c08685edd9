/* Only for the static binary, whose linker sends calls of realloc and free here. musl's own share
 * one lock, and give memory back to the system so eagerly that a merge spends a third of its time
 * getting it again. Here small blocks are cut from one region, and a freed one waits for the next
 * request of its size. Large blocks stay musl's, and so do all if there is no room. */
#include "base/compiler.h"
#include "platform/process.h"
#include "platform/threads.h"

#include <string.h>
#include <sys/mman.h>

void *quick_realloc(void *old, size_t size) __asm__("__wrap_realloc");
void quick_free(void *bytes) __asm__("__wrap_free");
void *musl_realloc(void *old, size_t size) __asm__("__real_realloc");
void musl_free(void *bytes) __asm__("__real_free");

enum { SMALLEST_BITS = 6, LARGEST_BITS = 21, STEP_BITS = 2 }; /* four sizes to each doubling */

static const size_t region_size = SIZE_MAX > UINT32_MAX ? (size_t)(UINT64_C(8) << 30) : 256 << 20;

/* It lies just before the bytes that the caller gets. */
struct block {
    _Alignas(max_align_t) size_t size;
    struct block *next_free;
};

static struct shelf {
    _Alignas(CACHE_LINE) struct lock lock; /* zero is an open lock in musl */
    struct block *first_free;
} shelves[((LARGEST_BITS - SMALLEST_BITS) << STEP_BITS) + 1];

static char *region;
static atomic_size_t region_used;

/* Pages cost nothing until they are used. A small run stays within the first, ordinary ones. */
__attribute__((constructor)) static void reserve_region(void)
{
    if (!has_unlimited_addresses())
        return;
    void *start = mmap(NULL, region_size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED)
        return;
    region = start;
    madvise(region + HUGE_PAGE, region_size - HUGE_PAGE, MADV_HUGEPAGE);
}

/* Rounds `*size` up to that of the shelf's blocks. */
static struct shelf *shelf_for(size_t *size)
{
    size_t last = larger(*size, 1 << SMALLEST_BITS) - 1;
    size_t shift = (size_t)(63 - __builtin_clzll(last)) - STEP_BITS;
    size_t steps = (last >> shift) + 1;
    *size = steps << shift;
    return &shelves[((shift + STEP_BITS - 1 - SMALLEST_BITS) << STEP_BITS) + steps];
}

static struct block *cut_block(size_t size)
{
    size_t whole = sizeof(struct block) + size, start = region_used;
    do {
        if (whole > region_size - start)
            return NULL;
    } while (!atomic_compare_exchange_weak(&region_used, &start, start + whole));
    struct block *block = (void *)(region + start);
    block->size = size;
    return block;
}

static void *allocate(size_t size)
{
    if (!region || size > 1 << LARGEST_BITS)
        return musl_realloc(NULL, size);
    struct shelf *shelf = shelf_for(&size);
    lock_take(&shelf->lock);
    struct block *block = shelf->first_free;
    if (block)
        shelf->first_free = block->next_free;
    lock_give(&shelf->lock);
    if (!block)
        block = cut_block(size);
    return block ? block + 1 : musl_realloc(NULL, size);
}

/* NULL if the bytes are musl's. */
static struct block *block_of(void *bytes)
{
    bool is_ours = region && (uintptr_t)bytes - (uintptr_t)region < region_size;
    return is_ours ? (struct block *)bytes - 1 : NULL;
}

void quick_free(void *bytes)
{
    struct block *block = block_of(bytes);
    if (!block) {
        musl_free(bytes);
        return;
    }
    struct shelf *shelf = shelf_for(&block->size);
    lock_take(&shelf->lock);
    block->next_free = shelf->first_free;
    shelf->first_free = block;
    lock_give(&shelf->lock);
}

void *quick_realloc(void *old, size_t size)
{
    const struct block *block = block_of(old);
    if (!block)
        return old ? musl_realloc(old, size) : allocate(size);
    if (size <= block->size)
        return old;
    void *bytes = allocate(size);
    if (bytes) {
        memcpy(bytes, old, block->size);
        quick_free(old);
    }
    return bytes;
}
