#include "formats/manifest.h"

#include "formats/bytes.h"
#include "formats/pictures.h"
#include "lib/paths.h"
#include "lib/text.h"

#define FORMAT_NAME "beamkit-asset"

enum {
    FORMAT_VERSION = 1,
    MAX_MANIFEST_BYTES = 16 << 20,
    MAX_ENTRIES = 1 << 16, // buffers, and constants
    MAX_ASSET_BYTES = 256 << 20,
    // Predicting blocks is as slow as packing, so this is just above what a stream can have.
    MAX_PREDICTED_ASSET_BYTES = 4 << 20
};

// Goes by what the manifest says, so that nothing has to be read or unpacked first.
static bool check_limits(const json_t *files, size_t constants, const Packer *packer, GError **error)
{
    if (json_array_size(files) > MAX_ENTRIES || constants > MAX_ENTRIES)
        return fail(error, "the asset is past the limits of %d buffers and as many constants", MAX_ENTRIES);
    int most = packer->predict ? MAX_PREDICTED_ASSET_BYTES : MAX_UNPACKED_BYTES;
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

static char *buffer_path(const char *manifest_path, const char *buffer, const char *extension)
{
    g_autofree char *stem = path_without_extension(manifest_path);
    return g_strjoin(".", stem, buffer, extension, NULL);
}

char *manifest_buffer_path(const char *manifest_path, const Asset *asset, const Buffer *buffer)
{
    return buffer_path(manifest_path, buffer->name, asset->packer->extension);
}

static bool describe_buffer(const char *manifest_path, const Asset *asset, const Buffer *buffer,
                            json_t *files, GError **error)
{
    g_autofree char *path = manifest_buffer_path(manifest_path, asset, buffer);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, buffer->packed);
    json_t *entry = json_pack("{ss ss sI sI ss}", "buffer", buffer->name, "file", name, "raw_bytes",
                              (json_int_t)g_bytes_get_size(buffer->raw), "packed_bytes",
                              (json_int_t)g_bytes_get_size(buffer->packed), "sha256", checksum);
    if (entry && asset->packer->predict)
        json_object_set_new(entry, "predicted_blocks", json_integer(buffer->blocks));
    return json_array_append_new(files, entry) == 0 ||
           fail(error, "a manifest cannot hold the name %s, which is not UTF-8", name);
}

GBytes *manifest_write(const char *path, const char *tool, const Asset *asset, const Provenance *provenance,
                       GError **error)
{
    json_auto_t *files = json_array();
    for (guint at = 0; at < asset->buffers->len; at++)
        if (!describe_buffer(path, asset, asset_buffer(asset, at), files, error))
            return NULL;
    if (!check_limits(files, asset->constants->len, asset->packer, error))
        return NULL;
    json_auto_t *manifest = json_pack(
        "{ss si ss sO sO sO* sO* so so ss sO sO*}", "format", FORMAT_NAME, "version", FORMAT_VERSION, "tool",
        tool, "sources", provenance->sources, "options", provenance->options, "option_files",
        json_object_size(provenance->option_files) ? provenance->option_files : NULL, "also_read",
        json_array_size(provenance->also_read) ? provenance->also_read : NULL, "layout",
        describe_layout(asset), "palette", describe_palette(asset), "packer", asset->packer->name, "files",
        files, "repainted", provenance->repainted);
    g_autofree char *text = json_dumps(manifest, JSON_INDENT(2));
    if (strlen(text) >= MAX_MANIFEST_BYTES)
        return fail_null(error, "the manifest would be larger than the limit of %d MiB",
                         MAX_MANIFEST_BYTES >> 20);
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

static bool read_buffer_file(const Host *host, const char *manifest_path, json_t *entry, Asset *asset,
                             GError **error)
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

    g_autofree char *path = path_beside(manifest_path, name);
    g_autoptr(GBytes) packed = host_read_named(host, path, error);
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

static bool is_path_list(const json_t *paths)
{
    for (size_t at = 0; at < json_array_size(paths); at++)
        if (!json_is_string(json_array_get(paths, at)))
            return false;
    return true;
}

static bool read_provenance(const json_t *manifest, Provenance *provenance, GError **error)
{
    Provenance own = {json_object_get(manifest, "sources"), json_object_get(manifest, "options"),
                      json_object_get(manifest, "option_files"), json_object_get(manifest, "also_read"),
                      json_object_get(manifest, "repainted")};
    bool is_sound = json_is_array(own.sources) && is_path_list(own.sources) && is_path_list(own.also_read);
    const char *name;
    json_t *paths;
    json_object_foreach (own.option_files, name, paths)
        is_sound &= json_array_size(paths) > 0 && is_path_list(paths);
    if (!is_sound || !json_is_object(own.options))
        return damaged("its sources or options are missing, or a source is not a path", error);
    *provenance =
        (Provenance){json_incref(own.sources), json_incref(own.options), json_incref(own.option_files),
                     json_incref(own.also_read), json_incref(own.repainted)};
    return true;
}

void provenance_clear(Provenance *provenance)
{
    json_decref(provenance->sources);
    json_decref(provenance->options);
    json_decref(provenance->option_files);
    json_decref(provenance->also_read);
    json_decref(provenance->repainted);
}

bool provenance_add_repainted(Provenance *provenance, const RepaintedPicture *repainted, GError **error)
{
    g_autoptr(GBytes) file = png_file_write(repainted->picture, error);
    if (!file)
        return false;
    g_autofree char *text = g_base64_encode(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    provenance->repainted = provenance->repainted ? provenance->repainted : json_array();
    json_array_append_new(
        provenance->repainted,
        json_pack("{ss ss ss}", "name", repainted->name, "source_sha256", repainted->checksum, "png", text));
    return true;
}

bool provenance_recall_repainted(const Provenance *provenance, Repaintings *repaintings, GError **error)
{
    for (size_t at = 0; at < json_array_size(provenance->repainted); at++) {
        const char *name;
        const char *checksum;
        const char *text;
        json_error_t cause;
        if (json_unpack_ex(json_array_get(provenance->repainted, at), &cause, 0, "{ss ss ss}", "name", &name,
                           "source_sha256", &checksum, "png", &text) != 0)
            return damaged(cause.text, error);
        size_t size = 0;
        guchar *bytes = g_base64_decode(text, &size);
        g_autoptr(GBytes) file = g_bytes_new_take(bytes, size);
        Image *picture = png_file_read(file, error);
        if (!picture) {
            g_prefix_error(error, "the manifest's repainted art cannot be read: ");
            return false;
        }
        repaintings_add_recorded(repaintings,
                                 (RepaintedPicture){NULL, g_strdup(name), g_strdup(checksum), picture});
    }
    return true;
}

static void add_paths(GPtrArray *all, const json_t *paths, const char *manifest_path)
{
    for (size_t at = 0; at < json_array_size(paths); at++)
        g_ptr_array_add(all, path_beside(manifest_path, json_string_value(json_array_get(paths, at))));
}

GPtrArray *provenance_paths(const Provenance *provenance, const char *manifest_path)
{
    GPtrArray *all = g_ptr_array_new_with_free_func(g_free);
    add_paths(all, provenance->sources, manifest_path);
    const char *name;
    json_t *paths;
    json_object_foreach (provenance->option_files, name, paths)
        add_paths(all, paths, manifest_path);
    add_paths(all, provenance->also_read, manifest_path);
    return all;
}

static bool check_identity(json_t *manifest, const char *own_tool, GError **error)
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
    return g_str_equal(tool, own_tool) || fail(error, "the asset belongs to %s", tool);
}

static bool read_asset(const Host *host, const char *path, json_t *manifest, Asset *asset, GError **error)
{
    const char *packer;

    json_t *layout;
    json_t *palette;
    json_t *files;
    json_error_t cause;
    if (json_unpack_ex(manifest, &cause, 0, "{so so ss so}", "layout", &layout, "palette", &palette, "packer",
                       &packer, "files", &files) != 0)
        return damaged(cause.text, error);
    asset->packer = packer_named(packer);
    if (!asset->packer)
        return damaged("its packer is unknown", error);
    if (!check_limits(files, json_object_size(layout), asset->packer, error))
        return false;
    for (size_t at = 0; at < json_array_size(files); at++)
        if (!read_buffer_file(host, path, json_array_get(files, at), asset, error))
            return false;
    return read_layout(layout, asset, error) && read_palette(palette, asset, error);
}

static json_t *parse(GBytes *file, GError **error)
{
    if (g_bytes_get_size(file) > MAX_MANIFEST_BYTES)
        return fail_null(error, "the manifest is larger than the limit of %d MiB", MAX_MANIFEST_BYTES >> 20);
    g_autofree char *text = text_decode(file, error);
    if (!text)
        return NULL;
    json_error_t cause;
    json_t *manifest = json_loads(text, JSON_REJECT_DUPLICATES, &cause);
    return manifest ? manifest
                    : fail_null(error, "the manifest is damaged: %s, line %d", cause.text, cause.line);
}

Asset *manifest_read(const Host *host, const char *path, GBytes *file, const char *tool,
                     Provenance *provenance, GError **error)
{
    json_auto_t *manifest = parse(file, error);
    g_autoptr(Asset) asset = asset_new(NULL);
    bool is_sound = manifest && check_identity(manifest, tool, error) &&
                    read_asset(host, path, manifest, asset, error) &&
                    read_provenance(manifest, provenance, error);
    return is_sound ? g_steal_pointer(&asset) : NULL;
}

bool manifest_inspect(const char *path, GBytes *file, Provenance *provenance, GHashTable *buffers)
{
    json_auto_t *manifest = parse(file, NULL);
    if (!manifest)
        return bytes_start_with(file, "{\n  \"format\": \"" FORMAT_NAME "\"");
    if (g_strcmp0(json_string_value(json_object_get(manifest, "format")), FORMAT_NAME) != 0)
        return false;
    read_provenance(manifest, provenance, NULL);
    const json_t *files = json_object_get(manifest, "files");
    for (size_t at = 0; at < json_array_size(files); at++) {
        const char *buffer;
        const char *name;
        const char *checksum;
        if (json_unpack(json_array_get(files, at), "{ss ss ss}", "buffer", &buffer, "file", &name, "sha256",
                        &checksum) != 0)
            continue;
        // A manifest that was copied or renamed names another's buffers.
        g_autofree char *extension = path_extension(name);
        g_autofree char *own = buffer_path(path, buffer, extension);
        g_autofree char *own_name = g_path_get_basename(own);
        if (g_str_equal(own_name, name) && !strpbrk(buffer, "/" G_DIR_SEPARATOR_S))
            g_hash_table_insert(buffers, g_steal_pointer(&own), g_strdup(checksum));
    }
    return true;
}
