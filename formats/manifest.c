#include "formats/manifest.h"

#include "formats/bytes.h"
#include "formats/outputs.h"
#include "lib/files.h"

#include <jansson.h>

#define FORMAT_NAME "beamkit-asset"

enum {
    FORMAT_VERSION = 1,
    MAX_MANIFEST_BYTES = 16 << 20,
    MAX_ENTRIES = 1 << 16, // buffers, and constants
    MAX_ASSET_BYTES = 256 << 20,
    // Predicting blocks is as slow as packing, so these are just above what a stream can have.
    MAX_PREDICTED_BUFFER_BYTES = 4 << 10,
    MAX_PREDICTED_ASSET_BYTES = 4 << 20
};

// Goes by what the manifest says, so that nothing has to be read or unpacked first.
static bool check_limits(const json_t *files, size_t constants, const Packer *packer, GError **error)
{
    if (json_array_size(files) > MAX_ENTRIES || constants > MAX_ENTRIES)
        return fail(error, "the asset is past the limits of %d buffers and as many constants", MAX_ENTRIES);
    int most = packer->predict ? MAX_PREDICTED_BUFFER_BYTES : MAX_UNPACKED_BYTES;
    int most_in_all = packer->predict ? MAX_PREDICTED_ASSET_BYTES : MAX_ASSET_BYTES;
    json_int_t total = 0;
    for (size_t at = 0; at < json_array_size(files); at++) {
        json_int_t size = json_integer_value(json_object_get(json_array_get(files, at), "raw_bytes"));
        total += CLAMP(size, 0, most);
        if (size > most || total > most_in_all)
            return fail(error,
                        "the asset is past the limits of %d bytes a buffer and %d in all for packer %s", most,
                        most_in_all, packer->name);
    }
    return true;
}

static json_t *describe_value(const Option *option, const char *value)
{
    g_autofree char *shown =
        option->may_be_path ? g_filename_display_basename(value) : g_utf8_make_valid(value, -1);
    return json_string(shown);
}

static json_t *describe_options(const Settings *settings)
{
    json_t *options = json_object();
    for (guint at = 0; at < settings->all->len; at++) {
        const Setting *setting = &g_array_index(settings->all, Setting, at);
        const Option *option = setting->option;
        if (!option->recorded || !setting->values)
            continue;
        json_t *described = option->repeats
                                ? json_array()
                                : describe_value(option, settings_text(settings, option->name, ""));
        for (char **value = setting->values; option->repeats && *value; value++)
            json_array_append_new(described, describe_value(option, *value));
        json_object_set_new(options, option->name, described);
    }
    return options;
}

static json_t *describe_layout(const Asset *asset)
{
    json_t *layout = json_object();
    for (guint at = 0; at < asset->constants->len; at++) {
        const Constant *constant = asset->constants->pdata[at];
        json_object_set_new(layout, constant->name, json_integer(constant->value));
    }
    return layout;
}

static json_t *describe_palette(const Asset *asset)
{
    json_t *palette = json_array();
    for (int at = 0; at < asset->palette_size; at++)
        json_array_append_new(palette, json_sprintf("%06x", colour_rgb(asset->palette[at])));
    return palette;
}

static bool add_buffer_file(Job *job, const char *manifest_path, const Asset *asset, const Buffer *buffer,
                            json_t *files, GError **error)
{
    g_autofree char *stem = path_without_extension(manifest_path);
    g_autofree char *path = g_strjoin(".", stem, buffer->name, asset->packer->extension, NULL);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, buffer->packed);
    json_t *entry = json_pack("{ss ss sI sI ss}", "buffer", buffer->name, "file", name, "raw_bytes",
                              (json_int_t)g_bytes_get_size(buffer->raw), "packed_bytes",
                              (json_int_t)g_bytes_get_size(buffer->packed), "sha256", checksum);
    if (entry && asset->packer->predict)
        json_object_set_new(entry, "predicted_blocks", json_integer(buffer->blocks));
    if (json_array_append_new(files, entry) != 0)
        return fail(error, "a manifest cannot hold the name %s, which is not UTF-8", name);
    return job_add_file(job, path, buffer->packed, error);
}

GBytes *manifest_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    json_auto_t *files = json_array();
    for (guint at = 0; at < asset->buffers->len; at++)
        if (!add_buffer_file(job, output->path, asset, asset_buffer(asset, at), files, error))
            return NULL;
    if (!check_limits(files, asset->constants->len, asset->packer, error))
        return NULL;

    json_auto_t *sources = json_array();
    g_autofree char *folder = g_path_get_dirname(output->path);
    for (int at = 0; at < job->input_count; at++) {
        if (path_is_stream(job->inputs[at]))
            continue;
        g_autofree char *source = path_relative_to(folder, job->inputs[at]);
        if (json_array_append_new(sources, json_string(source)) != 0)
            return fail_null(error, "a manifest cannot hold the art's path, which is not UTF-8");
    }

    json_auto_t *manifest =
        json_pack("{ss si ss sO so so so ss sO}", "format", FORMAT_NAME, "version", FORMAT_VERSION, "tool",
                  job->tool->name, "sources", sources, "options", describe_options(job->settings), "layout",
                  describe_layout(asset), "palette", describe_palette(asset), "packer", asset->packer->name,
                  "files", files);
    g_autofree char *text = json_dumps(manifest, JSON_INDENT(2));
    return g_string_free_to_bytes(g_string_append_c(g_string_new(text), '\n'));
}

bool is_manifest(const char *path, GBytes *file)
{
    g_autofree char *extension = path_extension(path);
    return g_str_equal(extension, "json") || bytes_start_with(file, "{\n  \"format\"");
}

static bool damaged(const char *cause, GError **error)
{
    return fail(error, "the manifest is damaged: %s", cause);
}

static char *path_beside(const char *manifest_path, const char *relative)
{
    g_autofree char *folder = g_path_get_dirname(manifest_path);
    bool stands_alone =
        g_path_is_absolute(relative) || (g_str_equal(folder, ".") && !path_is_stream(relative));
    return stands_alone ? g_strdup(relative) : g_build_filename(folder, relative, NULL);
}

static bool read_buffer_file(Job *job, json_t *entry, Asset *asset, GError **error)
{
    const char *buffer;
    const char *name;
    const char *checksum;
    json_int_t raw_bytes;
    json_int_t packed_bytes;
    json_error_t cause;
    if (json_unpack_ex(entry, &cause, 0, "{ss ss sI sI ss}", "buffer", &buffer, "file", &name, "raw_bytes",
                       &raw_bytes, "packed_bytes", &packed_bytes, "sha256", &checksum) != 0)
        return damaged(cause.text, error);
    if (strpbrk(name, "/" G_DIR_SEPARATOR_S) || raw_bytes < 0)
        return damaged("a file lies in another folder or has a negative size", error);

    g_autofree char *path = path_beside(job->input, name);
    g_autoptr(GBytes) packed = job_read(job, path, error);
    if (!packed)
        return false;
    g_autofree char *actual = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, packed);
    if (!g_str_equal(actual, checksum) || (json_int_t)g_bytes_get_size(packed) != packed_bytes)
        return fail(error,
                    "%s does not have the manifest's size and checksum: it is damaged or from another run; "
                    "convert again",
                    path);
    return asset_add_packed(asset, buffer, packed, (size_t)raw_bytes, error);
}

static bool read_layout(json_t *layout, Asset *asset, GError **error)
{
    const char *name;
    json_t *value;
    json_object_foreach (layout, name, value) {
        if (!json_is_integer(value) || json_integer_value(value) < INT_MIN ||
            json_integer_value(value) > INT_MAX)
            return damaged("the layout holds something other than a size or an offset", error);
        asset_add_constant(asset, name, (int)json_integer_value(value));
    }
    return true;
}

static bool read_palette(const json_t *palette, Asset *asset, GError **error)
{
    for (size_t at = 0; at < json_array_size(palette); at++) {
        const char *text = json_string_value(json_array_get(palette, at));
        Colour colour;
        if (at == MAX_PALETTE || !text || !colour_from_text(text, &colour))
            return damaged("the palette is not a list of RRGGBB colours", error);
        asset->palette[asset->palette_size++] = colour;
    }
    return true;
}

static bool read_origin(const Job *job, const json_t *sources, json_t *options, Asset *asset, GError **error)
{
    asset->sources = g_ptr_array_new_with_free_func(g_free);
    for (size_t at = 0; at < json_array_size(sources); at++) {
        const char *source = json_string_value(json_array_get(sources, at));
        if (!source)
            return damaged("a source is not a path", error);
        g_ptr_array_add(asset->sources, path_beside(job->input, source));
    }
    asset->options = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    const char *name;
    json_t *value;
    json_object_foreach (options, name, value) {
        if (json_is_string(value))
            g_hash_table_insert(asset->options, g_strdup(name), g_strdup(json_string_value(value)));
    }
    return true;
}

static bool check_identity(const Job *job, json_t *manifest, GError **error)
{
    const char *format;
    const char *tool = "another tool";
    json_int_t version;
    if (json_unpack(manifest, "{ss sI s?s}", "format", &format, "version", &version, "tool", &tool) != 0 ||
        !g_str_equal(format, FORMAT_NAME) || version < 1)
        return fail(error, "this JSON file is not a Beamkit manifest");
    if (version > FORMAT_VERSION)
        return fail(error,
                    "the asset has format version %" JSON_INTEGER_FORMAT
                    ", and this release reads up to %d; use a newer Beamkit",
                    version, FORMAT_VERSION);
    return g_str_equal(tool, job->tool->name) || fail(error, "the asset belongs to %s", tool);
}

static bool read_asset(Job *job, json_t *manifest, Asset *asset, GError **error)
{
    const char *packer;
    json_t *sources;
    json_t *options;
    json_t *layout;
    json_t *palette;
    json_t *files;
    json_error_t cause;
    if (json_unpack_ex(manifest, &cause, 0, "{so so so so ss so}", "sources", &sources, "options", &options,
                       "layout", &layout, "palette", &palette, "packer", &packer, "files", &files) != 0)
        return damaged(cause.text, error);
    asset->packer = packer_named(packer);
    if (!asset->packer)
        return damaged("its packer is unknown", error);
    if (!check_limits(files, json_object_size(layout), asset->packer, error))
        return false;
    for (size_t at = 0; at < json_array_size(files); at++)
        if (!read_buffer_file(job, json_array_get(files, at), asset, error))
            return false;
    return read_layout(layout, asset, error) && read_palette(palette, asset, error) &&
           read_origin(job, sources, options, asset, error);
}

Asset *manifest_read(Job *job, GBytes *file, GError **error)
{
    if (g_bytes_get_size(file) > MAX_MANIFEST_BYTES)
        return fail_null(error, "the manifest is larger than the limit of %d MiB", MAX_MANIFEST_BYTES >> 20);
    g_autofree char *text = text_decode(file, error);
    if (!text)
        return NULL;
    json_error_t cause;
    json_auto_t *manifest = json_loads(text, JSON_REJECT_DUPLICATES, &cause);
    if (!manifest)
        return fail_null(error, "the manifest is damaged: %s, line %d", cause.text, cause.line);
    g_autoptr(Asset) asset = asset_new(NULL);
    return check_identity(job, manifest, error) && read_asset(job, manifest, asset, error)
               ? g_steal_pointer(&asset)
               : NULL;
}

Asset *manifest_load(Job *job, GError **error)
{
    g_autoptr(GBytes) file = job_read(job, job->input, error);
    if (file && !is_manifest(job->input, file))
        return fail_null(error, "this is not an asset; give the .json file that convert wrote");
    return file ? manifest_read(job, file, error) : NULL;
}

const char *recorded_text(const Settings *settings, const Asset *asset, const char *name)
{
    return settings_text(settings, name,
                         asset && asset->options ? g_hash_table_lookup(asset->options, name) : NULL);
}

char *job_source(const Job *job, const Asset *asset, GError **error)
{
    const char *given = settings_text(job->settings, "source", NULL);
    if (given)
        return job_expand(job, given);
    if (asset->sources->len != 1)
        return fail_null(
            error, "the manifest names no art, as when that came from standard input; name it with --source");
    return g_strdup(asset->sources->pdata[0]);
}
