#include "lib/pack/packer.h"

#include "lib/paths.h"

GBytes *pack_nothing(GBytes *plain, GError **error)
{
    (void)error;
    return g_bytes_ref(plain);
}

GBytes *unpack_nothing(GBytes *packed, size_t limit, GError **error)
{
    if (g_bytes_get_size(packed) > limit)
        return fail_null(error, "the data is longer than %zu bytes", limit);
    return g_bytes_ref(packed);
}

const Packer no_packer = {"none", "bin", pack_nothing, unpack_nothing, NULL};

static const Packer *const packers[] = {&zx0_packer,      &lz4_packer,      &zstd_packer,
                                        &sparkle_packer,  &exomizer_packer, &exomizer_forward_packer,
                                        &tscrunch_packer, &pixel_packer,    &pixel_quick_packer,
                                        &no_packer};

const Packer *packer_named(const char *name)
{
    for (size_t at = 0; at < G_N_ELEMENTS(packers); at++)
        if (g_str_equal(packers[at]->name, name))
            return packers[at];
    return NULL;
}

const Packer *packer_of_file(const char *path)
{
    g_autofree char *extension = path_extension(path);
    for (size_t at = 0; at < G_N_ELEMENTS(packers); at++)
        if (packers[at]->pack != pack_nothing && g_str_equal(packers[at]->extension, extension))
            return packers[at];
    return NULL;
}
