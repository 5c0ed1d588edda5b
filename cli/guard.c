#include "cli/guard.h"

#include "cli/files.h"
#include "cli/platform.h"
#include "formats/manifest.h"
#include "formats/pictures.h"
#include "formats/signature.h"
#include "lib/paths.h"

#include <pthread.h>

struct Guard {
    bool is_batch;
    pthread_mutex_t lock;         // not GLib's, which ThreadSanitizer cannot see
    GHashTable *inputs, *outputs; // real paths and, for files that exist, identities
    GError *first_clash;
};

Guard *guard_new(bool is_batch)
{
    Guard *guard = g_new(Guard, 1);
    *guard = (Guard){is_batch, .inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     .outputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    pthread_mutex_init(&guard->lock, NULL);
    return guard;
}

void guard_free(Guard *guard)
{
    pthread_mutex_destroy(&guard->lock);
    g_hash_table_unref(guard->inputs);
    g_hash_table_unref(guard->outputs);
    g_clear_error(&guard->first_clash);
    g_free(guard);
}

typedef enum {
    CLAIMED,
    TAKEN_BY_OTHER_SIDE,
    TAKEN_BY_OWN_SIDE
} Claim;

// The identity tells that two names are of one file where the paths do not: a redirection, a hard link, or a
// file system that ignores case.
static Claim claim(Guard *guard, const char *path, bool is_output)
{
    char *place = path_is_stream(path) ? g_strdup(is_output ? "standard output" : "standard input")
                                       : platform_real_path(path);
    char *identity = platform_file_identity(path_is_stream(path) ? NULL : path, is_output);
    GHashTable *own = is_output ? guard->outputs : guard->inputs;
    GHashTable *other = is_output ? guard->inputs : guard->outputs;
    pthread_mutex_lock(&guard->lock);
    Claim result = g_hash_table_contains(other, place) || (identity && g_hash_table_contains(other, identity))
                       ? TAKEN_BY_OTHER_SIDE
                   : g_hash_table_contains(own, place) ? TAKEN_BY_OWN_SIDE
                                                       : CLAIMED;
    if (result == CLAIMED) {
        g_hash_table_add(own, g_steal_pointer(&place));
        if (identity)
            g_hash_table_add(own, g_steal_pointer(&identity));
    }
    pthread_mutex_unlock(&guard->lock);
    g_free(place);
    g_free(identity);
    return result;
}

static bool claim_input(Guard *guard, const char *path, const char *manifest, GError **error)
{
    if (claim(guard, path, false) != TAKEN_BY_OTHER_SIDE)
        return true;
    GError *clash = NULL;
    if (manifest)
        (void)fail_usage(&clash, "%s names %s as a source, so that cannot be an output; choose another name",
                         manifest, path);
    else
        (void)fail_usage(&clash, "%s is an input and cannot be an output too", path);
    pthread_mutex_lock(&guard->lock);
    guard->first_clash = guard->first_clash ? guard->first_clash : g_error_copy(clash);
    pthread_mutex_unlock(&guard->lock);
    g_propagate_error(error, clash);
    return false;
}

bool guard_claim_input(Guard *guard, const char *path, GError **error)
{
    return claim_input(guard, path, NULL, error);
}

bool guard_claim_sources(Guard *guard, const char *manifest, const GPtrArray *paths, GError **error)
{
    for (guint at = 0; at < paths->len; at++)
        if (!claim_input(guard, paths->pdata[at], manifest, error))
            return false;
    return true;
}

bool guard_check_inputs(Guard *guard, GError **error)
{
    pthread_mutex_lock(&guard->lock);
    bool is_clear = !guard->first_clash || fail_usage(error, "%s", guard->first_clash->message);
    pthread_mutex_unlock(&guard->lock);
    return is_clear;
}

bool guard_claim_output(Guard *guard, const char *path, GError **error)
{
    Claim result = claim(guard, path, true);
    if (result == TAKEN_BY_OTHER_SIDE)
        return fail_usage(error, "%s is an input and cannot be an output too",
                          path_is_stream(path) ? "standard output" : path);
    return result == CLAIMED ||
           fail_usage(
               error, "two outputs would both go to %s%s", path_is_stream(path) ? "standard output" : path,
               guard->is_batch ? "; in a batch, % stands for each input's stem, and the stems must differ"
                               : "");
}

static bool check_manifest(Guard *guard, const char *path, GBytes *old, GHashTable *old_buffers,
                           GError **error)
{
    g_auto(Provenance) provenance = {0};
    if (g_bytes_get_size(old) > 0 && !manifest_inspect(path, old, &provenance, old_buffers))
        return fail_usage(
            error, "%s is not a Beamkit manifest, and a manifest replaces nothing else; choose another name",
            path);
    // A source that has gone needs no keeping.
    g_autoptr(GPtrArray) sources = provenance_paths(&provenance, path);
    for (guint at = sources->len; at-- > 0;)
        if (!g_file_test(sources->pdata[at], G_FILE_TEST_IS_REGULAR))
            g_ptr_array_remove_index_fast(sources, at);
    return guard_claim_sources(guard, path, sources, error);
}

static bool is_users_own(const Output *output, GBytes *old)
{
    if (g_bytes_get_size(old) == 0 || picture_is_signed(old))
        return false;
    if (output->kind->is_ours && !output->packer)
        return !output->kind->is_ours(old);
    // Raw data may begin as a picture does by chance, so it has to be a whole one.
    g_autoptr(Image) picture = has_picture_signature(old) ? picture_file_read(old, NULL) : NULL;
    return picture != NULL;
}

bool guard_check_place(Guard *guard, const Output *output, GHashTable *old_buffers, GError **error)
{
    const char *path = output->path;
    if (is_written_through(path))
        return !output->kind->names_others ||
               fail_usage(
                   error,
                   "a .%s file has others beside it, so it cannot go to standard output, a pipe or a device",
                   output->kind->extension);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !(output->is_derived || output->kind->is_manifest))
        return true;
    g_autoptr(GBytes) old = file_read(path, error);
    if (!old) {
        g_prefix_error(error, "cannot tell whether %s may be replaced: ", path);
        return false;
    }
    if (output->kind->is_manifest)
        return check_manifest(guard, path, old, old_buffers, error);
    return !is_users_own(output, old) ||
           fail_usage(
               error,
               "%s is a file that Beamkit did not write, or that was edited since, and a name made from an "
               "input's never replaces one; choose another name, or move that file away",
               path);
}
