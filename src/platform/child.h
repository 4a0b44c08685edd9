/* Other programs, started without a shell. `arguments` end with NULL, and the first is looked for
 * on PATH. An `int` result is 0 or an errno value. */
#ifndef COVTAB_PLATFORM_CHILD_H
#define COVTAB_PLATFORM_CHILD_H

#include "base/buffer.h"

#include <errno.h>

enum { CHILD_FAILED = EBADMSG }; /* the program ran, and did not exit with 0 */

enum { CHILD_ANSWERS = -1 };

/* Zero is one that is not running. */
struct child {
    int process;
    int socket; /* leads to its standard input */
};

/* The program prints to the descriptor `output`, or with CHILD_ANSWERS back into the socket. What
 * it says on standard error is dropped. */
int child_start(struct child *child, const char *const *arguments, int output);

/* Gives CHILD_FAILED if the program takes no more. */
int child_send(const struct child *child, struct slice text);

/* Ends the program's input, and waits for it. */
int child_finish(struct child *child);

/* Starts a program that gets no input, and answers while the caller works on. Each of `settings`
 * changes its environment: NAME=VALUE sets a variable, and NAME removes one. They end with NULL. */
int child_launch(struct child *child, const char *const *arguments, const char *const *settings,
                 const covtab_allocator *allocator);

/* Appends all that such a program prints, and waits for it. */
int child_collect(struct child *child, struct buffer *printed);

/* A program that turns one stream into another, beside this process. */
struct filter {
    struct child child;
    covtab_reader input;
    struct buffer unsent; /* bytes on their way to the program */
    size_t sent;
    bool sending;
};

/* Takes over `start`, the bytes already read from `input`. Stop it in either case. */
int filter_start(struct filter *filter, const char *const *arguments, covtab_reader input,
                 struct buffer *start);
void filter_stop(struct filter *filter);

/* At the end of the stream, it gives CHILD_FAILED if the program has. */
covtab_reader filter_reader(struct filter *filter);

#endif
