#include "lib/reduce/repaintings.h"

#include <pthread.h>

struct Repaintings {
    GPtrArray *recorded, *kept; // of RepaintedPicture
    pthread_mutex_t lock;       // over the second
};

static void repainted_picture_free(void *pointer)
{
    RepaintedPicture *repainted = pointer;
    g_free(repainted->subject);
    g_free(repainted->name);
    g_free(repainted->checksum);
    image_free(repainted->picture);
    g_free(repainted);
}

Repaintings *repaintings_new(void)
{
    Repaintings *all = g_new(Repaintings, 1);
    all->recorded = g_ptr_array_new_with_free_func(repainted_picture_free);
    all->kept = g_ptr_array_new_with_free_func(repainted_picture_free);
    pthread_mutex_init(&all->lock, NULL);
    return all;
}

void repaintings_free(Repaintings *all)
{
    g_ptr_array_unref(all->recorded);
    g_ptr_array_unref(all->kept);
    pthread_mutex_destroy(&all->lock);
    g_free(all);
}

void repaintings_add_recorded(Repaintings *all, RepaintedPicture repainted)
{
    g_ptr_array_add(all->recorded, g_memdup2(&repainted, sizeof repainted));
}

const GPtrArray *repaintings_kept(const Repaintings *all)
{
    return all->kept;
}

// Of what can be seen, so it is the same for the picture in any format.
static char *checksum_of(const Image *picture)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree uint32_t *line = g_new(uint32_t, (size_t)picture->width + 1);
    line[picture->width] = GUINT32_TO_LE((uint32_t)picture->width);
    for (const Colour *pixel = picture->pixels; pixel < picture->pixels + picture->width * picture->height;) {
        for (int x = 0; x < picture->width; x++, pixel++)
            line[x] = *pixel & OPAQUE ? GUINT32_TO_LE(*pixel) : 0;
        g_checksum_update(sum, (const guchar *)line, (gssize)sizeof *line * (picture->width + 1));
    }
    return g_strdup(g_checksum_get_string(sum));
}

static Image *copy_of(const Image *picture, Rect origin, GError **error)
{
    Image *copy = image_copy(picture, error);
    if (copy)
        copy->origin = origin;
    return copy;
}

bool repainting_keep(const Host *host, const char *name, const Image *source, const Image *repainted,
                     GError **error)
{
    Image *copy = host->repaintings ? copy_of(repainted, repainted->origin, error) : NULL;
    if (!copy)
        return !host->repaintings;
    RepaintedPicture kept = {g_strdup(host->subject), g_strdup(name), checksum_of(source), copy};
    pthread_mutex_lock(&host->repaintings->lock);
    g_ptr_array_add(host->repaintings->kept, g_memdup2(&kept, sizeof kept));
    pthread_mutex_unlock(&host->repaintings->lock);
    return true;
}

void repainting_revise(const Host *host, const char *name, guint number, const Image *repainted)
{
    for (guint at = 0; host->repaintings && at < host->repaintings->kept->len; at++) {
        const RepaintedPicture *kept = host->repaintings->kept->pdata[at];
        if (g_str_equal(kept->name, name) && number-- == 0)
            image_paste(kept->picture, 0, 0, repainted, image_area(repainted), false);
    }
}

static int count_kept(Repaintings *all, const char *name, const char *checksum)
{
    int count = 0;
    pthread_mutex_lock(&all->lock);
    for (guint at = 0; at < all->kept->len; at++) {
        const RepaintedPicture *kept = all->kept->pdata[at];
        count += g_str_equal(kept->name, name) && g_str_equal(kept->checksum, checksum);
    }
    pthread_mutex_unlock(&all->lock);
    return count;
}

// One source may have been repainted several times, and differently. Those records are taken in turn.
bool repainting_recall(const Host *host, const char *name, const Image *source, Image **repainted,
                       GError **error)
{
    g_autofree char *checksum = NULL;
    const Image *found = NULL;
    int matches = 0;
    for (guint at = 0; host->repaintings && at < host->repaintings->recorded->len; at++) {
        const RepaintedPicture *recorded = host->repaintings->recorded->pdata[at];
        const Image *picture = recorded->picture;
        if (!g_str_equal(recorded->name, name))
            continue;
        checksum = checksum ? checksum : checksum_of(source);
        g_autofree char *own =
            found || g_str_equal(checksum, recorded->checksum) ? NULL : checksum_of(picture);
        if (picture->width == source->width && picture->height == source->height &&
            (g_str_equal(checksum, recorded->checksum) || g_strcmp0(checksum, own) == 0) &&
            matches++ <= count_kept(host->repaintings, name, checksum))
            found = picture;
    }
    *repainted = found ? copy_of(found, source->origin, error) : NULL;
    return found ? *repainted != NULL
                 : !checksum || fail(error, "it has changed since --reduce repainted it");
}
