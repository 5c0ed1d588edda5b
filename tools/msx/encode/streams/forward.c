// The streams that play forwards only: one of uploads, and one for the SAT.
#include "tools/msx/encode/streams/kinds.h"

enum {
    START_RECORD_UPLOADS = 64
};

typedef struct {
    const LevelDesign *design;
    RecordSet *store;
    GByteArray *stream, *record;
} StreamWriter;

static void put_upload(StreamWriter *writer, const SpriteShape *shape, int pat, int slot)
{
    int from = store_pattern(writer->store, shape) * PATTERN_BYTES;
    if (writer->record->len == 0)
        put_byte(writer->record, 0);
    writer->record->data[0]++;
    put_slot(writer->record, writer->design->setup, pat, slot);
    put_byte(writer->record, from / BANK_BYTES);
    put_word(writer->record, BANK_WINDOW | from % BANK_BYTES | from / BANK_BYTES / CARTRIDGE_BANKS);
    if (writer->record->data[0] == START_RECORD_UPLOADS)
        put_record(writer->stream, writer->record);
}

static void end_uploads(StreamWriter *writer)
{
    if (writer->record->len == 0)
        put_byte(writer->record, 0);
    put_record(writer->stream, writer->record);
}

// Writes those of one frame, and returns the number of the next.
static guint put_uploads(StreamWriter *writer, int frame, guint number)
{
    const LevelDesign *design = writer->design;
    for (const Upload *upload; (upload = upload_during(design->schedule, number, frame)); number++)
        put_upload(writer, demand_pattern(design->demand, upload->pattern), upload->pat,
                   design->setup->gameplay_patterns + upload->slot);
    return number;
}

static guint put_initial_patterns(StreamWriter *writer)
{
    const Gameplay *gameplay = writer->design->gameplay;
    for (int pat = 0; pat < setup_pat_count(writer->design->setup); pat++)
        for (int slot = 0; slot < gameplay->count; slot++)
            put_upload(writer, &gameplay->shapes[pat % gameplay->phases][slot], pat, slot);
    guint next = put_uploads(writer, BEFORE_START, 0);
    put_record(writer->stream, writer->record);
    end_uploads(writer);
    return next;
}

// With no `old`, everything is a change.
static void put_changes(GByteArray *record, const SatState *old, const SatState *new)
{
    guint count_at = record->len;
    put_byte(record, 0);
    for (int entry = 0; entry < new->seating->count; entry++) {
        if (old && old->entries[entry].y == new->entries[entry].y)
            continue;
        record->data[count_at]++;
        put_byte(record, entry);
        put_byte(record, new->entries[entry].y);
    }
    count_at = record->len;
    put_byte(record, 0);
    for (int entry = 0; entry < new->seating->count; entry++) {
        if (old && memcmp(old->entries[entry].colours, new->entries[entry].colours, SHAPE_SIDE) == 0)
            continue;
        record->data[count_at]++;
        put_word(record, (new->design->setup->gameplay_sprites + entry) * SHAPE_SIDE);
        g_byte_array_append(record, new->entries[entry].colours, SHAPE_SIDE);
    }
}

void write_forward_streams(const LevelDesign *design, const Seating *seating, RecordSet *store,
                           Streams *streams)
{
    g_autoptr(GByteArray) record = g_byte_array_new();
    StreamWriter writer = {design, store, streams->bytes, record};
    SatState sat = sat_start(design, seating);
    put_changes(record, NULL, &sat);
    put_record(streams->bytes, record);
    guint upload = put_initial_patterns(&writer);

    streams->pat_offset = (int)streams->bytes->len;
    for (int frame = 0; frame < design->level->frames; frame++) {
        upload = put_uploads(&writer, frame, upload);
        end_uploads(&writer);
    }
    put_byte(streams->bytes, MARK_END);

    streams->sat_offset = (int)streams->bytes->len;
    for (int frame = 0; frame < design->level->frames; frame++) {
        SatState old = sat;
        sat_advance(&sat);
        sat_put_pats(&sat, record);
        put_changes(record, &old, &sat);
        sat_put_entries(&sat, record);
        put_record(streams->bytes, record);
    }
    put_byte(streams->bytes, MARK_END);
    write_place(streams->bytes->data + HEADER_PAT_STREAM, streams->pat_offset);
    write_place(streams->bytes->data + HEADER_SAT_STREAM, streams->sat_offset);
}
