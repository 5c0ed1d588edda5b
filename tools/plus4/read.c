#include "tools/plus4/stages.h"

#include "formats/import.h"

Artwork *plus4_read(const Host *host, const Settings *settings, const GPtrArray *sources, GError **error)
{
    Film *film = import_films(host, sources, &settings->shared.import, error);
    return film ? g_memdup2(&(Artwork){sources->len == 1 ? sources->pdata[0] : NULL, film}, sizeof(Artwork))
                : NULL;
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
