/* Preloaded into the command, this makes chosen calls to the C library go wrong.
 *
 *   FAULT_CALL   the function, such as `read`
 *   FAULT_TURN   which of its calls, counted from 1 over all threads; 0 is every call
 *   FAULT        `error N` fails with errno N; `signal N` sends that signal first; `stutter`
 *                alternates between EINTR and a transfer of a few bytes
 *   FAULT_MARK   a file to create when the fault strikes, which tells a test when to stop
 *   FAULT_ROOT   a folder in which to look for /proc and /sys, if it is set
 *
 * Compile it with -D_GNU_SOURCE. */
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_STUTTER = 7 };

/* Keeps the faults away from gzip. */
__attribute__((constructor)) static void spare_children(void)
{
    unsetenv("LD_PRELOAD");
}

static int number_after(const char *fault, const char *kind)
{
    size_t length = strlen(kind);
    return strncmp(fault, kind, length) == 0 ? (int)strtol(fault + length, NULL, 10) : 0;
}

/* Returns whether this call must fail, and then sets errno. May shorten `*length`. */
static bool fails(const char *call, size_t *length)
{
    static atomic_ulong calls;
    static atomic_flag marked = ATOMIC_FLAG_INIT;
    const char *chosen_call = getenv("FAULT_CALL"), *chosen_turn = getenv("FAULT_TURN"),
               *fault = getenv("FAULT"), *mark = getenv("FAULT_MARK");
    if (!chosen_call || !chosen_turn || !fault || !mark || strcmp(call, chosen_call) != 0)
        return false;
    unsigned long turn = ++calls, chosen = strtoul(chosen_turn, NULL, 10);
    if (chosen != 0 && chosen != turn)
        return false;
    FILE *file = atomic_flag_test_and_set(&marked) ? NULL : fopen(mark, "w");
    if (file)
        fclose(file);

    int error = number_after(fault, "error"), signal = number_after(fault, "signal");
    if (signal) {
        kill(getpid(), signal);
        return false;
    }
    if (length && *length > LONGEST_STUTTER)
        *length = 1 + turn % LONGEST_STUTTER;
    errno = error ? error : EINTR;
    return error || turn % 2 == 1;
}

static const char *rerooted(const char *path)
{
    static _Thread_local char moved[4096];
    const char *root = getenv("FAULT_ROOT");
    if (!root || (strncmp(path, "/proc/", 6) != 0 && strncmp(path, "/sys/", 5) != 0))
        return path;
    snprintf(moved, sizeof moved, "%s%s", root, path);
    return moved;
}

/* The assembler name replaces the function without meeting the C library's own declaration. */
#define REPLACE(type, name, parameters, arguments, length, failure) \
    type faulty_##name parameters __asm__(#name);                   \
    type faulty_##name parameters                                   \
    {                                                               \
        __typeof__(faulty_##name) *real;                            \
        *(void **)&real = dlsym(RTLD_NEXT, #name);                  \
        return fails(#name, length) ? (failure) : real arguments;   \
    }

/* clang-format off */
REPLACE(ssize_t, read, (int from, void *bytes, size_t length), (from, bytes, length), &length, -1)
REPLACE(ssize_t, pread64, (int from, void *bytes, size_t length, int64_t at),
        (from, bytes, length, at), &length, -1)
REPLACE(ssize_t, write, (int to, const void *bytes, size_t length), (to, bytes, length),
        &length, -1)
REPLACE(ssize_t, recv, (int from, void *bytes, size_t length, int flags),
        (from, bytes, length, flags), &length, -1)
REPLACE(ssize_t, send, (int to, const void *bytes, size_t length, int flags),
        (to, bytes, length, flags), &length, -1)
REPLACE(int, open64, (const char *path, int flags, unsigned mode),
        (rerooted(path), flags, mode), NULL, -1)
REPLACE(int, close, (int descriptor), (descriptor), NULL, -1)
REPLACE(int, fchmod, (int descriptor, unsigned mode), (descriptor, mode), NULL, -1)
REPLACE(int, rename, (const char *from, const char *to), (from, to), NULL, -1)
REPLACE(int, fsync, (int descriptor), (descriptor), NULL, -1)
REPLACE(int, socketpair, (int domain, int type, int protocol, int *ends),
        (domain, type, protocol, ends), NULL, -1)
REPLACE(void *, opendir, (const char *path), (path), NULL, NULL)
REPLACE(void *, readdir64, (void *folder), (folder), NULL, NULL)
REPLACE(int, pthread_create,
        (void *thread, const void *attributes, void *(*run)(void *), void *job),
        (thread, attributes, run, job), NULL, errno)
/* clang-format on */
