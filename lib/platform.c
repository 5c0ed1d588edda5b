// NOLINTBEGIN(bugprone-reserved-identifier)
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE // for flock
// NOLINTEND(bugprone-reserved-identifier)

#include "lib/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <jansson.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static _Noreturn void run_out_of_memory(void)
{
    static const char message[] = "beamkit: error: not enough memory; try -j 1, or smaller art\n";
    static atomic_flag said = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&said))
        sleep(1); // another thread is ending the program
    G_GNUC_UNUSED ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    _exit(1);
}

static void on_glib_error(const char *domain, GLogLevelFlags level, const char *message, void *unused)
{
    if (strstr(message, "failed to allocate"))
        run_out_of_memory();
    g_log_default_handler(domain, level, message, unused);
}

// Large allocations are checked where they are made. This is for the many small ones.
static void catch_lack_of_memory(void)
{
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_glib_error, NULL);
    json_set_alloc_funcs(g_malloc, g_free); // or a tree would silently lack what did not fit
}

#ifdef G_OS_WIN32
#include <io.h>

char **platform_start(char **argv)
{
    (void)argv;
    catch_lack_of_memory();
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    return g_win32_get_command_line();
}

bool platform_is_terminal(FILE *stream)
{
    return _isatty(_fileno(stream));
}

void platform_start_thread(void)
{
}

int platform_lock_folder(const char *path)
{
    (void)path;
    return -1;
}

bool platform_has_drive(const char *path)
{
    return g_ascii_isalpha(path[0]) && path[1] == ':' && G_IS_DIR_SEPARATOR(path[2]);
}

char *platform_real_path(const char *path)
{
    return g_canonicalize_filename(path, NULL);
}

#else
#include <sys/file.h>

// With no room even for its message, GLib aborts or, in some versions, recurses until the stack overflows.
static void on_crash(int number)
{
    if (errno == ENOMEM)
        run_out_of_memory();
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

// A sanitizer's handler and stack, which come first, are left in place.
static void catch_crash(int number)
{
    struct sigaction before;
    if (sigaction(number, NULL, &before) == 0 && before.sa_handler == SIG_DFL)
        sigaction(number, &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_ONSTACK}, NULL);
}

void platform_start_thread(void)
{
    static _Thread_local char spare_stack[1 << 15];
    stack_t before;
    if (sigaltstack(NULL, &before) == 0 && before.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
}

char **platform_start(char **argv)
{
    catch_lack_of_memory();
    catch_crash(SIGABRT);
    catch_crash(SIGSEGV);
    platform_start_thread();
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    return g_strdupv(argv);
}

bool platform_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

int platform_lock_folder(const char *path)
{
    int descriptor = open(path, O_RDONLY);
    if (descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) == 0)
        return descriptor;
    close(descriptor);
    return -1;
}

bool platform_has_drive(const char *path)
{
    (void)path;
    return false;
}

char *platform_real_path(const char *path)
{
    g_autofree char *resolved = realpath(path, NULL);
    if (resolved)
        return g_steal_pointer(&resolved);
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_str_equal(folder, path))
        return g_strdup(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *real_folder = platform_real_path(folder);
    return g_canonicalize_filename(name, real_folder);
}
#endif
