#include "tools/plus4/stages.h"

#include "formats/import.h"

Artwork *plus4_read(const Host *host, const Settings *settings, const GPtrArray *sources, GError **error)
{
    g_autoptr(Film) film = NULL;
    for (guint at = 0; at < sources->len; at++) {
        g_autoptr(GBytes) file = host_read(host, sources->pdata[at], error);
        Film *more =
            file ? import_film(host, sources->pdata[at], file, &settings->shared.import, error) : NULL;
        if (!more || (film && !film_join(film, more, error)))
            return NULL;
        film = film ? film : more;
    }
    return g_memdup2(&(Artwork){sources->len == 1 ? sources->pdata[0] : NULL, g_steal_pointer(&film)},
                     sizeof(Artwork));
}

bool plus4_recall(Settings *settings, const Asset *asset, const GPtrArray *sources, GError **error)
{
    return sources->len > 0 || sources_expect(sources, 1, error);
}

void plus4_free_artwork(Artwork *artwork)
{
    film_free(artwork->film);
    g_clear_pointer(&artwork->frames, frames_free);
    g_clear_pointer(&artwork->sheet, sheet_free);
    g_free(artwork);
}
