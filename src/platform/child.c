/* One socket is both a filter's input and its output. Unlike a pipe, it can be written without the
 * risk of SIGPIPE, which a library may not catch. */
#include "platform/child.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef __linux__
extern char **environ;
#endif

int child_spawn(const char *const *arguments, int input, int output, int *process)
{
    char *const *unchanged; /* POSIX promises so, but its type cannot say it */
    memcpy(&unchanged, &arguments, sizeof unchanged);
    posix_spawn_file_actions_t actions;
    pid_t started = 0;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    if (!(error = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO)) &&
        !(error = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO)) &&
        !(error =
              posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0)))
        error = posix_spawnp(&started, arguments[0], &actions, NULL, unchanged, environ);
    posix_spawn_file_actions_destroy(&actions);
    *process = error ? 0 : started;
    return error;
}

int child_wait(int process)
{
    int status = 0;
    while (waitpid(process, &status, 0) < 0) {
        if (errno != EINTR)
            return errno;
    }
    return status == 0 ? 0 : CHILD_FAILED;
}

int filter_start(struct filter *filter, const char *const *arguments, covtab_reader input,
                 struct buffer *start)
{
    *filter = (struct filter){.input = input, .unsent = *start, .socket = -1, .sending = true};
    *start = (struct buffer){.allocator = start->allocator};
    int ends[2], room = 1 << 20;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return errno;
    setsockopt(ends[1], SOL_SOCKET, SO_SNDBUF, &room, sizeof room);
    int error = child_spawn(arguments, ends[1], ends[1], &filter->process);
    close(ends[1]);
    filter->socket = ends[0];
    return error;
}

static int await_verdict(struct filter *filter)
{
    int process = filter->process;
    filter->process = 0;
    return process ? child_wait(process) : 0;
}

void filter_stop(struct filter *filter)
{
    if (filter->socket >= 0)
        close(filter->socket);
    await_verdict(filter);
    buffer_release(&filter->unsent);
}

static int send_more(struct filter *filter)
{
    struct buffer *unsent = &filter->unsent;
    if (filter->sent == unsent->length) {
        filter->sent = 0;
        int error = filter->input.read(filter->input.context, unsent->bytes, unsent->capacity,
                                       &unsent->length);
        if (error)
            return error;
    }
    ssize_t sent = send(filter->socket, unsent->bytes + filter->sent, unsent->length - filter->sent,
                        MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent > 0) {
        filter->sent += (size_t)sent;
    } else if (sent == 0 || (errno != EAGAIN && errno != EINTR)) {
        filter->sending = false; /* all is sent, or the program has given up */
        shutdown(filter->socket, SHUT_WR);
    }
    return 0;
}

static int read_filtered(void *context, char *bytes, size_t capacity, size_t *length)
{
    struct filter *filter = context;
    for (;;) {
        struct pollfd ready = {filter->socket, filter->sending ? POLLIN | POLLOUT : POLLIN, 0};
        if (poll(&ready, 1, -1) < 0 && errno != EINTR)
            return errno;
        int error = filter->sending && (ready.revents & POLLOUT) ? send_more(filter) : 0;
        if (error)
            return error;
        ssize_t got = recv(filter->socket, bytes, capacity, MSG_DONTWAIT);
        if (got >= 0 || errno == ECONNRESET) {
            *length = got > 0 ? (size_t)got : 0;
            return got > 0 ? 0 : await_verdict(filter);
        }
        if (errno != EAGAIN && errno != EINTR)
            return errno;
    }
}

covtab_reader filter_reader(struct filter *filter)
{
    return (covtab_reader){read_filtered, filter};
}

static int read_nothing(void *context, __attribute__((unused)) char *bytes, size_t capacity,
                        size_t *length)
{
    (void)context;
    (void)capacity;
    *length = 0;
    return 0;
}

int child_collect(const char *const *arguments, struct buffer *printed)
{
    enum { STEP = 64 * 1024 };
    struct filter filter;
    struct buffer start = {.allocator = printed->allocator};
    int error = buffer_reserve(&start, 1) ? 0 : ENOMEM;
    if (error)
        return error;
    error = filter_start(&filter, arguments, (covtab_reader){read_nothing, NULL}, &start);
    for (size_t got = 1; !error && got > 0; printed->length += error ? 0 : got)
        error = buffer_reserve(printed, STEP)
                    ? read_filtered(&filter, printed->bytes + printed->length,
                                    printed->capacity - printed->length, &got)
                    : ENOMEM;
    filter_stop(&filter);
    return error;
}
