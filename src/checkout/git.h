/* The one way in which git is run: at the checkout's top, and beside this process.
 *
 * A checkout's settings cannot make git start a monitor, a hook or a download. A command that reads
 * the work tree must still turn off filters and diff drivers. */
#ifndef COVTAB_CHECKOUT_GIT_H
#define COVTAB_CHECKOUT_GIT_H

#include "checkout/checkout.h"
#include "platform/child.h"

/* One run. Zero is none. */
struct git {
    struct child child;
    int error; /* why it did not start */
};

/* What follows "git" on its command line. */
#define GIT_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

void git_start(struct git *git, const struct checkout *checkout, const char *const *words);

/* Sets `answer` to what git has printed. Only a lack of memory is an error. */
covtab_status git_finish(struct git *git, struct buffer *answer, bool *has_succeeded);

/* For a run whose answer is no longer needed, or none. */
void git_abandon(struct git *git);

#endif
