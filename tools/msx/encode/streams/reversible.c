// The stream that plays either way. Each frame has a record with its SAT and the step that leads to it, where
// an upload also names the pattern that it replaces. An index finds any frame's record, and key frames say
// what every slot holds.
#include "tools/msx/encode/streams/kinds.h"

enum {
    // Roughly, in T-states. A jump walks for at most KEY_REACH from a key frame, which takes 3 kB.
    STEP_COST = 700,
    CHANGE_COST = 100,
    UPLOAD_COST = 1100,
    KEY_REACH = 330000,
    MOST_STEP_COST = STEP_COST + 2 * SAT_ENTRIES * CHANGE_COST + SAT_ENTRIES * UPLOAD_COST
};

// As the player holds them: each entry's Y, and then the number of each one's colour table.
typedef struct {
    uint8_t bytes[LOOKS_BYTES];
} Looks;

typedef struct {
    const LevelDesign *design;
    RecordSet *store, *colour_tables;
    GByteArray *stream, *record;
    Looks *looks; // of each frame
    int *keys;    // for each frame, the number of its key frame
    int key_frames[MAX_KEY_FRAMES], key_count;
    int slots[MAX_PATS][PAT_SLOTS], filled[MAX_PATS]; // the patterns that each PAT holds, and how many
    guint upload;                                     // the next
} ReversibleWriter;

static void find_looks(ReversibleWriter *writer, SatState sat)
{
    for (int frame = 0; frame < writer->design->level->frames; frame++) {
        sat_advance(&sat);
        for (int entry = 0; entry < sat.seating->count; entry++) {
            writer->looks[frame].bytes[entry] = sat.entries[entry].y;
            writer->looks[frame].bytes[SAT_ENTRIES + entry] =
                (uint8_t)record_set_intern(writer->colour_tables, sat.entries[entry].colours);
        }
    }
}

// What it takes to walk from frame 0 to each.
static int64_t *walking_costs(const ReversibleWriter *writer)
{
    int64_t *costs = g_new0(int64_t, (size_t)writer->design->level->frames);
    const UploadSchedule *schedule = writer->design->schedule;
    guint upload = schedule->uploads->len - (guint)schedule->total;
    for (int frame = 1; frame < writer->design->level->frames; frame++) {
        costs[frame] = costs[frame - 1] + STEP_COST;
        for (; upload_during(schedule, upload, frame - 1); upload++)
            costs[frame] += UPLOAD_COST;
        for (int at = 0; at < LOOKS_BYTES; at++)
            costs[frame] +=
                writer->looks[frame].bytes[at] != writer->looks[frame - 1].bytes[at] ? CHANGE_COST : 0;
    }
    return costs;
}

// The level is cut into stretches of equal cost, with a key frame in the middle of each.
static void choose_key_frames(ReversibleWriter *writer)
{
    int frames = writer->design->level->frames;
    g_autofree int64_t *costs = walking_costs(writer);
    int64_t whole = costs[frames - 1] + 1;
    writer->key_count = (int)MIN(whole / KEY_REACH / 2 + 1, MAX_KEY_FRAMES);
    for (int frame = 0; frame < frames; frame++) {
        int half = (int)(costs[frame] * 2 * writer->key_count / whole);
        writer->keys[frame] = half / 2;
        if (half % 2 == 0)
            writer->key_frames[half / 2] = frame;
    }
}
G_STATIC_ASSERT(MOST_STEP_COST < KEY_REACH / 2); // so the first half of every stretch has a frame

// The player finds a pattern's bank and address with few shifts.
static void put_pattern(GByteArray *record, int number)
{
    put_byte(record, (number & 7) << 5 | (number >> 4 & 31));
    put_byte(record, number >> 9 << 1 | (number >> 3 & 1));
}

static void put_run(GByteArray *record, const SpriteSetup *setup, int pat, int slot, const int *patterns,
                    int count)
{
    if (count == 0)
        return;
    put_byte(record, count);
    put_slot(record, setup, pat, slot);
    for (int at = 0; at < count; at++)
        put_pattern(record, patterns[at]);
}

// Moves the record to the stream, and returns its offset there.
static int place_record(GByteArray *stream, GByteArray *record)
{
    guint size = record->len;
    put_record(stream, record);
    return (int)(stream->len - size);
}

static int put_gameplay(ReversibleWriter *writer)
{
    const Gameplay *gameplay = writer->design->gameplay;
    for (int pat = 0; pat < setup_pat_count(writer->design->setup); pat++) {
        int patterns[PAT_SLOTS];
        for (int slot = 0; slot < gameplay->count; slot++)
            patterns[slot] = store_pattern(writer->store, &gameplay->shapes[pat % gameplay->phases][slot]);
        put_run(writer->record, writer->design->setup, pat, 0, patterns, gameplay->count);
    }
    put_byte(writer->record, 0);
    return place_record(writer->stream, writer->record);
}

static GByteArray *key_frame_record(const ReversibleWriter *writer, int frame)
{
    const SpriteSetup *setup = writer->design->setup;
    GByteArray *record = g_byte_array_append(g_byte_array_new(), writer->looks[frame].bytes, LOOKS_BYTES);
    for (int pat = 0; pat < setup_pat_count(setup); pat++)
        put_run(record, setup, pat, setup->gameplay_patterns, writer->slots[pat], writer->filled[pat]);
    put_byte(record, 0);
    put_word(record, frame);
    return record;
}

static void put_flips(GByteArray *record, const Looks *old, const Looks *new)
{
    guint count_at = record->len;
    put_byte(record, 0);
    for (int at = 0; at < LOOKS_BYTES; at++) {
        if (old->bytes[at] == new->bytes[at])
            continue;
        record->data[count_at]++;
        put_byte(record, at);
        put_byte(record, old->bytes[at] ^ new->bytes[at]);
    }
}

// The planner fills a PAT from its first slot on before the start, so a later upload always replaces a
// pattern. Those before the start are left to the key frames.
static void put_swaps(ReversibleWriter *writer, int frame)
{
    const LevelDesign *design = writer->design;
    guint count_at = writer->record->len;
    put_byte(writer->record, 0);
    for (const Upload *upload; (upload = upload_during(design->schedule, writer->upload, frame));
         writer->upload++) {
        int *slot = &writer->slots[upload->pat][upload->slot];
        int old = *slot;
        *slot = store_pattern(writer->store, demand_pattern(design->demand, upload->pattern));
        if (frame == BEFORE_START) {
            writer->filled[upload->pat]++;
            continue;
        }
        writer->record->data[count_at]++;
        put_slot(writer->record, design->setup, upload->pat, design->setup->gameplay_patterns + upload->slot);
        put_pattern(writer->record, *slot);
        put_pattern(writer->record, old);
    }
}

static int put_frame(ReversibleWriter *writer, const SatState *sat)
{
    put_byte(writer->record, 0);
    sat_put_pats(sat, writer->record);
    sat_put_entries(sat, writer->record);
    writer->record->data[0] = (uint8_t)writer->record->len;
    put_flips(writer->record, &writer->looks[MAX(sat->frame - 1, 0)], &writer->looks[sat->frame]);
    put_swaps(writer, sat->frame - 1);
    return place_record(writer->stream, writer->record);
}

// Returns the offset of that many zeros.
static int reserve(GByteArray *stream, int size)
{
    for (int at = 0; at < size; at++)
        put_byte(stream, 0);
    return (int)stream->len - size;
}

// All that comes before the index fits in the first bank. The key frames come last, as each might otherwise
// leave the end of a bank empty.
static void put_all(ReversibleWriter *writer, SatState sat)
{
    GByteArray *stream = writer->stream;
    int frames = writer->design->level->frames;
    g_byte_array_append(stream, writer->colour_tables->records,
                        (guint)writer->colour_tables->count * SHAPE_SIDE);
    int key_list = reserve(stream, writer->key_count * PLACE_BYTES);
    int gameplay = put_gameplay(writer);
    reserve(stream, (int)(-stream->len % INDEX_ENTRY_BYTES));
    int index = reserve(stream, frames * INDEX_ENTRY_BYTES);
    write_le(stream->data + HEADER_INDEX, 2, (uint32_t)index / INDEX_ENTRY_BYTES);
    write_le(stream->data + HEADER_KEY_LIST, 2, (uint32_t)(BANK_WINDOW + key_list));
    write_le(stream->data + HEADER_GAMEPLAY, 2, (uint32_t)(BANK_WINDOW + gameplay));
    g_autoptr(GPtrArray) key_records = g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref);
    for (int frame = 0; frame < frames; frame++, index += INDEX_ENTRY_BYTES) {
        sat_advance(&sat);
        int key = writer->keys[frame];
        int place = put_frame(writer, &sat);
        write_place(stream->data + index, place);
        stream->data[index + PLACE_BYTES] = (uint8_t)key;
        if (frame == writer->key_frames[key])
            g_ptr_array_add(key_records, key_frame_record(writer, frame));
    }
    for (guint key = 0; key < key_records->len; key++, key_list += PLACE_BYTES) {
        int place = place_record(stream, key_records->pdata[key]);
        write_place(stream->data + key_list, place);
    }
}

bool write_reversible_stream(const LevelDesign *design, const Seating *seating, RecordSet *store,
                             GByteArray *stream, GError **error)
{
    int frames = design->level->frames;
    if (frames > MAX_REVERSIBLE_FRAMES)
        return fail(error, "the level has %d frames, and --reversible allows %d; divide the level", frames,
                    MAX_REVERSIBLE_FRAMES);
    g_autoptr(RecordSet) colour_tables = record_set_new(SHAPE_SIDE);
    g_autoptr(GByteArray) record = g_byte_array_new();
    g_autofree Looks *looks = g_new0(Looks, (size_t)frames);
    g_autofree int *keys = g_new0(int, (size_t)frames);
    ReversibleWriter writer = {design, store, colour_tables, stream, record, looks, keys};
    SatState sat = sat_start(design, seating);
    find_looks(&writer, sat);
    if (colour_tables->count > MAX_COLOUR_TABLES)
        return fail(
            error,
            "the sprites have %d colour tables, counting one at the left edge twice, and --reversible "
            "allows %d; colour more of them alike, or divide the level",
            colour_tables->count, MAX_COLOUR_TABLES);
    choose_key_frames(&writer);
    put_all(&writer, sat);
    if (banks_of(stream->len) > CARTRIDGE_BANKS)
        return fail(error, "the stream is past the limit of %d banks; divide the level", CARTRIDGE_BANKS);
    return store->count <= MAX_REVERSIBLE_PATTERNS ||
           fail(error, "there are %d patterns, and --reversible allows %d; convert fewer or shorter levels",
                store->count, MAX_REVERSIBLE_PATTERNS);
}
