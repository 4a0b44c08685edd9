#include "api/session.h"

#include "platform/process.h"
#include "platform/processor.h"
#include "platform/quota.h"

static void erase_progress(struct session *session)
{
    if (session->shows_progress)
        session->listener.progress(session->listener.context, NULL);
    session->shows_progress = false;
}

static void relay_diagnostic(void *context, const covtab_diagnostic *diagnostic)
{
    struct session *session = context;
    lock_take(&session->ticker.lock);
    erase_progress(session);
    if (session->listener.diagnostic)
        session->listener.diagnostic(session->listener.context, diagnostic);
    lock_give(&session->ticker.lock);
}

/* Unless the caller has chosen their number, no more threads start than a container's CPU quota can
 * keep busy. The quota is read only when one would start, so a small run does not pay for that. */
static covtab_status run_job(void *context, const struct job *job, unsigned threads)
{
    struct session *session = context;
    if (session->useful_threads == 0 && smaller(threads, job->count) > 1)
        session->useful_threads = cpus_within_quota(threads, "/proc/self/cgroup", "/sys/fs/cgroup");
    return run_in_parallel(job, (unsigned)smaller(threads, session->useful_threads));
}

covtab_allocator allocator_of(const covtab_environment *environment)
{
    return environment && environment->allocator.resize ? environment->allocator
                                                        : (covtab_allocator){heap_resize, NULL};
}

void session_start(struct session *session, const covtab_environment *environment)
{
    covtab_environment given = environment ? *environment : (covtab_environment){0};
    *session = (struct session){
        .runtime = {.allocator = &session->allocator,
                    .listener = {.diagnostic = relay_diagnostic, .context = session},
                    .seed = random_seed(),
                    .other_seed = random_seed(),
                    .threads = (unsigned)smaller(given.threads ? given.threads : usable_cpus(),
                                                 MOST_THREADS),
                    .has_wide_vectors = processor_has_wide_vectors(),
                    .parallel = run_job,
                    .context = session},
        .allocator = allocator_of(environment),
        .listener = given.listener,
        .ticker.lock = lock_start(),
        .useful_threads = given.threads,
    };
}

static void show_progress(void *context)
{
    struct session *session = context;
    covtab_progress progress = {session->progress.bytes, session->progress.files_read,
                                session->progress.files};
    session->listener.progress(session->listener.context, &progress);
    session->shows_progress = true;
}

void session_start_progress(struct session *session)
{
    if (session->listener.progress)
        ticker_start(&session->ticker, show_progress, session);
}

void session_stop_progress(struct session *session)
{
    ticker_stop(&session->ticker);
    erase_progress(session);
}

void session_stop(struct session *session)
{
    session_stop_progress(session);
    lock_stop(&session->ticker.lock);
}

covtab_status tell_of_memory(covtab_listener listener)
{
    runtime_say(&(struct runtime){.listener = listener}, COVTAB_ERROR,
                "out of memory; allow the process more, or merge fewer inputs at a time");
    return COVTAB_ERROR_MEMORY;
}

covtab_status session_conclude(const struct session *session, covtab_status status)
{
    return status == COVTAB_ERROR_MEMORY ? tell_of_memory(session->runtime.listener) : status;
}
