#include "platform/child.h"

#include "platform/files.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef __linux__
extern char **environ;
#endif

/* macOS has other means for both. */
#ifndef SOCK_CLOEXEC
#define SOCK_CLOEXEC 0
#endif
#ifndef MSG_NOSIGNAL
#define MSG_NOSIGNAL 0
#endif

/* Unlike a pipe, a socket can be written without the risk of SIGPIPE, which a library may not
 * catch. The first end is ours. It never blocks, since macOS ignores MSG_DONTWAIT in a send. */
static int open_sockets(int ends[2])
{
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return errno;
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
#ifdef SO_NOSIGPIPE
    setsockopt(ends[0], SOL_SOCKET, SO_NOSIGPIPE, &(int){1}, sizeof(int));
#endif
    for (int i = 0; i < 2; i++) {
        int room = 1 << 20; /* the BSDs give 8 KB */
        setsockopt(ends[i], SOL_SOCKET, SO_SNDBUF, &room, sizeof room);
        setsockopt(ends[i], SOL_SOCKET, SO_RCVBUF, &room, sizeof room);
        if (SOCK_CLOEXEC == 0)
            fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    }
    return 0;
}

struct program {
    const char *const *arguments, *const *environment;
};

/* POSIX promises not to change them, but its types cannot say so. */
static char *const *without_const(const char *const *texts)
{
    char *const *same;
    memcpy((void *)&same, (const void *)&texts, sizeof same);
    return same;
}

static int spawn_with(struct program program, const posix_spawn_file_actions_t *actions,
                      pid_t *process)
{
    posix_spawnattr_t attributes;
    int error = posix_spawnattr_init(&attributes);
    if (error)
        return error;
#ifdef POSIX_SPAWN_CLOEXEC_DEFAULT
    /* Another thread may have a socket that it has not yet marked to be closed. */
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_CLOEXEC_DEFAULT);
#endif
    error = posix_spawnp(process, program.arguments[0], actions, &attributes,
                         without_const(program.arguments),
                         program.environment ? without_const(program.environment) : environ);
    posix_spawnattr_destroy(&attributes);
    return error;
}

static int spawn_between(struct program program, int input, int output, pid_t *process)
{
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    error = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (!error)
        error = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (!error)
        error = posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (!error)
        error = spawn_with(program, &actions, process);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static int start_program(struct child *child, struct program program, int output)
{
    int ends[2];
    pid_t process = 0;
    *child = (struct child){0};
    int error = open_sockets(ends);
    if (error)
        return error;
    error = spawn_between(program, ends[1], output == CHILD_ANSWERS ? ends[1] : output, &process);
    close(ends[1]);
    if (error)
        close(ends[0]);
    else
        *child = (struct child){.process = process, .socket = ends[0]};
    return error;
}

int child_start(struct child *child, const char *const *arguments, int output)
{
    return start_program(child, (struct program){.arguments = arguments}, output);
}

static bool is_overruled(const char *variable, const char *const *settings)
{
    struct slice name = slice_cut(slice_from(variable), '=').before;
    while (*settings && !slice_equal(slice_cut(slice_from(*settings), '=').before, name))
        settings++;
    return *settings;
}

int child_launch(struct child *child, const char *const *arguments, const char *const *settings,
                 const covtab_allocator *allocator)
{
    ARRAY(const char *) environment = {0};
    bool fits = true;
    *child = (struct child){0};
    for (char *const *variable = environ; fits && variable && *variable; variable++)
        fits = is_overruled(*variable, settings) || ARRAY_PUSH(allocator, environment, *variable);
    for (; fits && *settings; settings++)
        fits = !strchr(*settings, '=') || ARRAY_PUSH(allocator, environment, *settings);
    int error =
        fits && ARRAY_PUSH(allocator, environment, NULL)
            ? start_program(child, (struct program){arguments, environment.items}, CHILD_ANSWERS)
            : ENOMEM;
    memory_release(allocator, (void *)environment.items);
    if (!error)
        shutdown(child->socket, SHUT_WR);
    return error;
}

int child_send(const struct child *child, struct slice text)
{
    while (text.length > 0) {
        ssize_t sent = send(child->socket, text.bytes, text.length, MSG_NOSIGNAL);
        if (sent >= 0)
            text = slice_skip(text, (size_t)sent);
        else if (descriptor_recover(child->socket, POLLOUT) != 0)
            return CHILD_FAILED;
    }
    return 0;
}

int child_finish(struct child *child)
{
    if (!child->process)
        return 0;
    pid_t process = child->process;
    close(child->socket);
    *child = (struct child){0};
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
    *filter = (struct filter){.input = input, .unsent = *start, .sending = true};
    *start = (struct buffer){.allocator = start->allocator};
    return child_start(&filter->child, arguments, CHILD_ANSWERS);
}

void filter_stop(struct filter *filter)
{
    child_finish(&filter->child);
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
    ssize_t sent = send(filter->child.socket, unsent->bytes + filter->sent,
                        unsent->length - filter->sent, MSG_NOSIGNAL);
    if (sent > 0) {
        filter->sent += (size_t)sent;
    } else if (sent == 0 || (errno != EAGAIN && errno != EINTR)) {
        filter->sending = false; /* all is sent, or the program has given up */
        shutdown(filter->child.socket, SHUT_WR);
    }
    return 0;
}

static int read_filtered(void *context, char *bytes, size_t capacity, size_t *length)
{
    struct filter *filter = context;
    *length = 0;
    while (filter->child.process) {
        struct pollfd ready = {filter->child.socket, filter->sending ? POLLIN | POLLOUT : POLLIN,
                               0};
        if (poll(&ready, 1, -1) < 0 && errno != EINTR)
            return errno;
        int error = filter->sending && (ready.revents & POLLOUT) ? send_more(filter) : 0;
        if (error)
            return error;
        ssize_t got = recv(filter->child.socket, bytes, capacity, 0);
        if (got >= 0 || errno == ECONNRESET) {
            *length = got > 0 ? (size_t)got : 0;
            return got > 0 ? 0 : child_finish(&filter->child);
        }
        if (errno != EAGAIN && errno != EINTR)
            return errno;
    }
    return 0;
}

covtab_reader filter_reader(struct filter *filter)
{
    return (covtab_reader){read_filtered, filter};
}

int child_collect(struct child *child, struct buffer *printed)
{
    enum { STEP = 64 * 1024 };
    struct filter filter = {.child = *child};
    int error = 0;
    *child = (struct child){0};
    for (size_t got = 1; !error && got > 0; printed->length += error ? 0 : got)
        error = buffer_reserve(printed, STEP)
                    ? read_filtered(&filter, printed->bytes + printed->length,
                                    printed->capacity - printed->length, &got)
                    : ENOMEM;
    child_finish(&filter.child);
    return error;
}
