#include "table/read/levels.h"

#include "base/pages.h"
#include "table/read/body.h"

#define NUMBER_BITS 0x07FFFFFFU
G_STATIC_ASSERT(GR_MOST_ROWS < NUMBER_BITS);

/* With more slots than this, only every eighth word has its start noted. */
#define FEW_SLOTS 65536
#define SPARSE_BITS 3

/* Open addressing over the words' numbers: a quarter of a GHashTable's memory, and it can fail. */
struct GrLevels {
    GrWords words;
    guint *starts; /* among the letters, of the words whose numbers are multiples of 2^sparse */
    guint sparse;
    guint *slots; /* 0, or a word's number from 1 under a few bits of its hash */
    gsize n_slots, most_slots;
    const GrJob *job;
};

GrLevels *gr_levels_new(guint most_rows, const GrJob *job)
{
    GrLevels *levels = g_new(GrLevels, 1);
    *levels = (GrLevels){.most_slots = (gsize)most_rows + most_rows / 3 + 1, .job = job};
    return levels;
}

GrWords gr_levels_steal(GrLevels *levels)
{
    const GrWords words = levels->words;

    gr_pages_free(levels->slots);
    gr_pages_free(levels->starts);
    *levels = (GrLevels){0};
    return words;
}

void gr_levels_free(GrLevels *levels)
{
    g_free(gr_levels_steal(levels).letters);
    g_free(levels);
}

gsize gr_levels_weight(const GrLevels *levels)
{
    return levels->words.size + levels->n_slots * sizeof(guint);
}

static inline guint words_since_start(const GrLevels *levels, guint number)
{
    return number & ((1U << levels->sparse) - 1);
}

static inline const char *word_at(const GrLevels *levels, guint number)
{
    const char *word = levels->words.letters + levels->starts[number >> levels->sparse];

    for (guint i = words_since_start(levels, number); i > 0; i--)
        word = gr_words_next(word);
    return word;
}

/* The word's slot, or the free one where it belongs; and the tag that its slot has. */
static inline guint *find_slot(const GrLevels *levels, const char *word, guint *tag)
{
    guint64 hash = 0xCBF29CE484222325; /* FNV-1a */

    for (const char *letter = word; *letter; letter++)
        hash = (hash ^ (guchar)*letter) * 0x100000001B3;
    hash = (hash ^ (hash >> 32)) * 0x9E3779B97F4A7C15;
    *tag = (guint)hash & ~NUMBER_BITS;
    for (gsize at = (hash >> 32) * levels->n_slots >> 32;;
         at = at + 1 == levels->n_slots ? 0 : at + 1) {
        const guint slot = levels->slots[at];
        if (slot == 0 || ((slot & ~NUMBER_BITS) == *tag &&
                          strcmp(word_at(levels, (slot & NUMBER_BITS) - 1), word) == 0))
            return &levels->slots[at];
    }
}

static void note_start(GrLevels *levels, guint number, gsize start)
{
    if (words_since_start(levels, number) == 0)
        levels->starts[number >> levels->sparse] = start;
}

static gboolean grow(GrLevels *levels)
{
    gr_pages_free(levels->slots);
    gr_pages_free(levels->starts);
    levels->n_slots = MIN(MAX(32, 4 * levels->n_slots), levels->most_slots);
    levels->sparse = levels->n_slots > FEW_SLOTS ? SPARSE_BITS : 0;
    levels->slots = gr_pages_try_new(levels->n_slots * sizeof(guint));
    levels->starts = gr_pages_try_new(((levels->n_slots >> levels->sparse) + 1) * sizeof(guint));
    if (!levels->slots || !levels->starts)
        return FALSE;

    const char *word = levels->words.letters;
    for (guint i = 0, tag = 0; i < levels->words.n; i++, word = gr_words_next(word)) {
        if (!gr_check_step(i, levels->job, NULL))
            return FALSE;
        guint *slot = find_slot(levels, word, &tag);
        *slot = tag | (i + 1);
        note_start(levels, i, word - levels->words.letters);
    }
    return TRUE;
}

guint gr_levels_add(GrLevels *levels, const char *word)
{
    GrWords *words = &levels->words;

    if (words->n >= levels->n_slots / 2 && levels->n_slots < levels->most_slots && !grow(levels))
        return G_MAXUINT;

    guint tag = 0;
    guint *slot = find_slot(levels, word, &tag);
    if (*slot == 0) {
        note_start(levels, words->n, words->size);
        if (words->size > G_MAXUINT || !gr_words_try_add(words, word))
            return G_MAXUINT;
        *slot = tag | words->n;
    }
    return (*slot & NUMBER_BITS) - 1;
}
