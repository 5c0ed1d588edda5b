// A library for LD_PRELOAD that strikes on a chosen call. KILL_AT_WRITE=N, KILL_AT_RENAME=N and
// DISK_FULL_AT_WRITE=N count from 1.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static bool is_due(const char *variable, int call)
{
    const char *value = getenv(variable);
    return value && strtol(value, NULL, 10) == call;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
size_t fwrite(const void *data, size_t size, size_t count, FILE *stream)
{
    static int calls;
    size_t (*real)(const void *, size_t, size_t, FILE *);
    *(void **)&real = dlsym(RTLD_NEXT, "fwrite");
    calls += stream != stdout && stream != stderr;
    bool kills = is_due("KILL_AT_WRITE", calls);
    if (stream == stderr || (!kills && !is_due("DISK_FULL_AT_WRITE", calls)))
        return real(data, size, count, stream);
    size_t written = real(data, size, count / 2, stream);
    (void)fflush(stream);
    if (kills)
        (void)raise(SIGKILL);
    errno = ENOSPC;
    return written;
}

int rename(const char *from, const char *to)
{
    static int calls;
    int (*real)(const char *, const char *);
    *(void **)&real = dlsym(RTLD_NEXT, "rename");
    if (is_due("KILL_AT_RENAME", ++calls))
        (void)raise(SIGKILL);
    return real(from, to);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
