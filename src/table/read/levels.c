#include "table/read/levels.h"

#include "table/read/body.h"
#include "table/read/cell.h"

#include <math.h>

#define MOST_CATEGORIES 1000
#define FEW_CATEGORIES 20

#define NUMBER_BITS 0x07FFFFFFU
G_STATIC_ASSERT(GR_MOST_ROWS < NUMBER_BITS);

/* Open addressing over the words' numbers: a quarter of a GHashTable's memory, and it can fail. */
struct GrLevels {
    char **words; /* room for half as many as there are slots, and a NULL */
    guint n;
    guint *slots; /* 0, or a word's number from 1 under a few bits of its hash */
    gsize n_slots;
};

GrLevels *gr_levels_new(void)
{
    return g_new0(GrLevels, 1);
}

void gr_levels_free(GrLevels *levels)
{
    g_strfreev(levels->words);
    g_free(levels->slots);
    g_free(levels);
}

/* The word's slot, or the free one where it belongs; and the tag that its slot has. */
static guint *find_slot(const GrLevels *levels, const char *word, guint *tag)
{
    guint64 hash = 0xCBF29CE484222325; /* FNV-1a */

    for (const char *letter = word; *letter; letter++)
        hash = (hash ^ (guchar)*letter) * 0x100000001B3;
    hash = (hash ^ (hash >> 32)) * 0x9E3779B97F4A7C15;
    *tag = (guint)(hash >> 32) & ~NUMBER_BITS;
    for (gsize at = hash >> 30;; at++) {
        guint *slot = &levels->slots[at & (levels->n_slots - 1)];
        if (*slot == 0 || ((*slot & ~NUMBER_BITS) == *tag &&
                           strcmp(levels->words[(*slot & NUMBER_BITS) - 1], word) == 0))
            return slot;
    }
}

static gboolean grow(GrLevels *levels)
{
    const gsize n_slots = MAX(16, 2 * levels->n_slots);
    char **words = g_try_renew(char *, levels->words, n_slots / 2 + 1);
    if (!words)
        return FALSE;
    levels->words = words;
    words[levels->n] = NULL;

    guint *slots = g_try_new0(guint, n_slots);
    if (!slots)
        return FALSE;
    g_free(levels->slots);
    levels->slots = slots;
    levels->n_slots = n_slots;
    for (guint i = 0, tag = 0; i < levels->n; i++) {
        guint *slot = find_slot(levels, words[i], &tag);
        *slot = tag | (i + 1);
    }
    return TRUE;
}

guint gr_levels_add(GrLevels *levels, const char *word)
{
    if (levels->n == levels->n_slots / 2 && !grow(levels))
        return G_MAXUINT;

    guint tag = 0;
    guint *slot = find_slot(levels, word, &tag);
    if (*slot == 0) {
        const gsize size = strlen(word) + 1;
        char *copy = g_try_malloc(size);
        if (!copy)
            return G_MAXUINT;
        levels->words[levels->n++] = memcpy(copy, word, size);
        levels->words[levels->n] = NULL;
        *slot = tag | levels->n;
    }
    return (*slot & NUMBER_BITS) - 1;
}

GStrv gr_levels_steal(GrLevels *levels)
{
    g_clear_pointer(&levels->slots, g_free);
    return levels->words ? g_steal_pointer(&levels->words) : g_new0(char *, 1);
}

gboolean gr_levels_are_text(const GrLevels *levels, guint n_rows)
{
    return levels->n > MOST_CATEGORIES || (levels->n > FEW_CATEGORIES && levels->n > n_rows / 2);
}

char *gr_level_key(const char *word)
{
    g_autofree char *tidy = gr_cell_tidy(word);
    g_autoptr(GString) plain = g_string_new(NULL);

    for (const char *at = tidy; *at; at = g_utf8_next_char(at))
        g_string_append_unichar(plain, gr_plain_letter(g_utf8_get_char(at)));
    return g_utf8_casefold(plain->str, -1);
}

/* Among two-letter codes of countries or regions, NA is one of them. */
static gboolean are_region_codes(char *const *words, guint n)
{
    for (guint i = 0; i < n; i++)
        if (strlen(words[i]) != 2 || !g_ascii_isupper(words[i][0]) || !g_ascii_isupper(words[i][1]))
            return FALSE;
    return n > 4;
}

typedef struct {
    char *word, *key;
    guint number, count;
    double value; /* of a word that is a number */
} Level;

/* Numbers by their value, then words with their digits in order: A2 before A10. */
static int compare_levels(const void *first, const void *second)
{
    const Level *a = first, *b = second;

    if (a->value != b->value)
        return a->value < b->value ? -1 : 1;
    const int order = strverscmp(a->key, b->key);
    if (order != 0)
        return order;
    return a->count != b->count ? (a->count > b->count ? -1 : 1) : strcmp(a->word, b->word);
}

static GHashTable *words_by_key(const GrColumn *like)
{
    GHashTable *words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; like && like->levels && i < like->n_levels; i++)
        g_hash_table_insert(words, gr_level_key(like->levels[i]), like->levels[i]);
    return words;
}

static void renumber(double *values, guint n_rows, const guint *numbers)
{
    for (guint row = 0; row < n_rows; row++) {
        const guint number = isnan(values[row]) ? G_MAXUINT : numbers[(guint)values[row]];
        values[row] = number == G_MAXUINT ? NAN : (double)number;
    }
}

static void join(GStrv words, const GrColumn *like, double *values, guint n_rows, char *joined[2])
{
    const guint n = g_strv_length(words);
    g_autofree Level *levels = g_new0(Level, n + 1);
    g_autofree guint *numbers = g_new0(guint, n + 1);
    g_autoptr(GHashTable) known = words_by_key(like);

    for (guint i = 0; i < n; i++) {
        char *key = gr_level_key(words[i]), *end = NULL;
        const double value = g_ascii_strtod(key, &end);
        levels[i] = (Level){words[i], key, i, 0, !*end && isfinite(value) ? value : INFINITY};
        words[i] = NULL;
    }
    for (guint row = 0; row < n_rows; row++)
        if (!isnan(values[row]))
            levels[(guint)values[row]].count++;
    qsort(levels, n, sizeof *levels, compare_levels);

    for (guint i = 0, n_kept = 0; i < n; i++) {
        g_autofree char *tidy = gr_cell_tidy(levels[i].word);
        if (i == 0 || !g_str_equal(levels[i].key, levels[i - 1].key)) {
            const char *model = g_hash_table_lookup(known, levels[i].key);
            words[n_kept++] = g_strdup(model ? model : tidy);
        } else if (!joined[0] && !g_str_equal(tidy, words[n_kept - 1])) {
            joined[0] = g_strdup(words[n_kept - 1]);
            joined[1] = g_steal_pointer(&tidy);
        }
        numbers[levels[i].number] = n_kept - 1;
    }
    renumber(values, n_rows, numbers);
    for (guint i = 0; i < n; i++) {
        g_free(levels[i].word);
        g_free(levels[i].key);
    }
}

static gboolean is_gap(const char *word)
{
    if ((guchar)*word < 0x80)
        return gr_cell_is_gap_among_words(word);

    g_autofree char *tidy = gr_cell_tidy(word);
    return gr_cell_is_gap_among_words(tidy);
}

static void drop_gaps(GStrv words, guint n, double *values, guint n_rows)
{
    if (are_region_codes(words, n))
        return;

    g_autofree guint *numbers = g_new0(guint, n + 1);
    guint n_kept = 0;
    for (guint i = 0; i < n; i++) {
        char *word = g_steal_pointer(&words[i]);
        numbers[i] = is_gap(word) ? G_MAXUINT : n_kept;
        if (numbers[i] == G_MAXUINT)
            g_free(word);
        else
            words[n_kept++] = word;
    }
    if (n_kept < n)
        renumber(values, n_rows, numbers);
}

GStrv gr_levels_finish(GrLevels *levels, GrColumnType type, const GrColumn *like, double *values,
                       guint n_rows, char *joined[2])
{
    GStrv words = gr_levels_steal(levels);

    if (!like || !like->levels || !g_strv_contains((const char *const *)like->levels, "NA"))
        drop_gaps(words, g_strv_length(words), values, n_rows);
    if (type == GR_COLUMN_CATEGORY)
        join(words, like, values, n_rows, joined);
    return words;
}
