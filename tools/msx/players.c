#include "tools/msx/players.h"

#include <glib.h>

#define DECLARE(name)                                                                                        \
    extern const unsigned char msx_##name[];                                                                 \
    extern const size_t msx_##name##_size
#define FILE_OF(name) ((EmbeddedFile){msx_##name, msx_##name##_size})

DECLARE(ascii16_forward_demo);
DECLARE(ascii16_reversible_demo);
DECLARE(ascii8_forward_demo);
DECLARE(ascii8_reversible_demo);
DECLARE(konami_scc_forward_demo);
DECLARE(konami_scc_reversible_demo);
DECLARE(player_source);
DECLARE(reversible_source);
DECLARE(c_calls_source);
DECLARE(player_header);

EmbeddedFile msx_demo(MapperKind mapper, bool is_reversible)
{
    const EmbeddedFile demos[MAPPER_COUNT][2] = {
        [MAPPER_ASCII16] = {FILE_OF(ascii16_forward_demo), FILE_OF(ascii16_reversible_demo)},
        [MAPPER_ASCII8] = {FILE_OF(ascii8_forward_demo), FILE_OF(ascii8_reversible_demo)},
        [MAPPER_KONAMI_SCC] = {FILE_OF(konami_scc_forward_demo), FILE_OF(konami_scc_reversible_demo)},
    };
    return demos[mapper][is_reversible];
}

char *msx_player_text(const char *name)
{
    const struct {
        const char *name;
        EmbeddedFile file;
    } texts[] = {{"parallax.asm", FILE_OF(player_source)},
                 {"parallax_reversible.asm", FILE_OF(reversible_source)},
                 {"parallax_c.asm", FILE_OF(c_calls_source)},
                 {"parallax.h", FILE_OF(player_header)}};
    for (size_t at = 0; at < G_N_ELEMENTS(texts); at++)
        if (g_str_equal(texts[at].name, name))
            return g_strndup((const char *)texts[at].file.bytes, texts[at].file.size);
    g_return_val_if_reached(NULL);
}
