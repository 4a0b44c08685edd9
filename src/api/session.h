/* The caller's environment as a runtime, with progress shown between its diagnostics. */
#ifndef COVTAB_API_SESSION_H
#define COVTAB_API_SESSION_H

#include "load/load.h"
#include "platform/threads.h"

/* It must not move once started. */
struct session {
    struct runtime runtime;
    covtab_allocator allocator;
    covtab_listener listener;
    struct load_progress progress;
    struct ticker ticker;
    bool shows_progress;
    atomic_uint useful_threads; /* 0 until it is known */
};

/* `environment` may be NULL. */
covtab_allocator allocator_of(const covtab_environment *environment);
void session_start(struct session *session, const covtab_environment *environment);
void session_stop(struct session *session);

void session_start_progress(struct session *session);
void session_stop_progress(struct session *session);

/* Describes running out of memory, which is the one error that no lower layer does. */
covtab_status tell_of_memory(covtab_listener listener);
covtab_status session_conclude(const struct session *session, covtab_status status);

#endif
