#include "table/read/labels.h"

#include "base/pages.h"
#include "table/read/cell.h"

#include <math.h>

#define MOST_CATEGORIES 1000
#define FEW_CATEGORIES 20

/* So many are sorted in a few milliseconds. */
#define SORTED_AT_ONCE 8192

gboolean gr_labels_are_text(const GrLabels *labels)
{
    const guint n = labels->words.n;
    return n > MOST_CATEGORIES || (n > FEW_CATEGORIES && n > labels->n_rows / 2);
}

char *gr_level_key(const char *word)
{
    g_autofree char *tidy = gr_cell_tidy(word);
    g_autoptr(GString) plain = g_string_new(NULL);

    for (const char *at = tidy; *at; at = g_utf8_next_char(at))
        g_string_append_unichar(plain, gr_plain_letter(g_utf8_get_char(at)));
    return g_utf8_casefold(plain->str, -1);
}

/* G_MAXUINT makes a gap. */
static gboolean renumber(const GrLabels *labels, const guint *numbers, GError **error)
{
    double *values = labels->values;

    for (guint row = 0; row < labels->n_rows; row++) {
        if (!gr_check_step(row, labels->job, error))
            return FALSE;
        const guint number = isnan(values[row]) ? G_MAXUINT : numbers[(guint)values[row]];
        values[row] = number == G_MAXUINT ? NAN : (double)number;
    }
    return TRUE;
}

/* Among two-letter codes of countries or regions, NA is one of them. */
static gboolean are_region_codes(const GrWords *words)
{
    const char *word = words->letters;

    for (guint i = 0; i < words->n; i++, word = gr_words_next(word))
        if (strlen(word) != 2 || !g_ascii_isupper(word[0]) || !g_ascii_isupper(word[1]))
            return FALSE;
    return words->n > 4;
}

static gboolean is_gap(const char *word)
{
    if ((guchar)*word < 0x80)
        return gr_cell_is_gap_among_words(word);

    g_autofree char *tidy = gr_cell_tidy(word);
    return gr_cell_is_gap_among_words(tidy);
}

/* Closes up the words that are no gaps, and gives each word's new number. */
static gboolean keep_filled(GrLabels *labels, guint *numbers, GError **error)
{
    GrWords *words = &labels->words;
    const guint n = words->n;
    const char *word = words->letters;

    words->n = words->size = 0;
    for (guint i = 0; i < n; i++) {
        const gsize size = strlen(word) + 1;
        if (!gr_check_step(i, labels->job, error))
            return FALSE;
        numbers[i] = is_gap(word) ? G_MAXUINT : words->n++;
        if (numbers[i] != G_MAXUINT) {
            memmove(words->letters + words->size, word, size);
            words->size += size;
        }
        word += size;
    }
    return TRUE;
}

gboolean gr_labels_drop_gaps(GrLabels *labels, GError **error)
{
    const GrColumn *like = labels->like;
    const guint n = labels->words.n;

    if (are_region_codes(&labels->words) ||
        (like && like->levels && g_strv_contains((const char *const *)like->levels, "NA")))
        return TRUE;

    guint *numbers = gr_pages_new(n * sizeof(guint));
    const gboolean done = keep_filled(labels, numbers, error) &&
                          (labels->words.n == n || renumber(labels, numbers, error));
    gr_pages_free(numbers);
    return done;
}

typedef struct {
    const char *word, *key;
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

/* qsort cannot be cancelled, so it gets short runs, which are merged. */
static gboolean sort_levels(Level *levels, guint n, const GrJob *job, GError **error)
{
    if (n <= SORTED_AT_ONCE) {
        qsort(levels, n, sizeof *levels, compare_levels);
        return gr_job_check(job, error);
    }

    const guint half = n / 2;
    if (!sort_levels(levels, half, job, error) || !sort_levels(levels + half, n - half, job, error))
        return FALSE;
    g_autofree Level *first = g_memdup2(levels, half * sizeof *levels);
    for (guint at = 0, a = 0, b = half; a < half; at++) {
        if (!gr_check_step(at, job, error))
            return FALSE;
        levels[at] = b < n && compare_levels(&levels[b], &first[a]) < 0 ? levels[b++] : first[a++];
    }
    return TRUE;
}

/* `keys` holds the letters of theirs. */
static gboolean describe_levels(const GrLabels *labels, Level *levels, GrWords *keys,
                                GError **error)
{
    const char *word = labels->words.letters;

    for (guint i = 0; i < labels->words.n; i++, word = gr_words_next(word)) {
        if (!gr_check_step(i, labels->job, error))
            return FALSE;
        g_autofree char *key = gr_level_key(word);
        char *end = NULL;
        const double value = g_ascii_strtod(key, &end);
        levels[i] = (Level){word, NULL, i, 0, !*end && isfinite(value) ? value : INFINITY};
        gr_words_add(keys, key);
    }
    for (guint i = 0; i < keys->n; i++)
        levels[i].key = i == 0 ? keys->letters : gr_words_next(levels[i - 1].key);
    for (guint row = 0; row < labels->n_rows; row++) {
        if (!gr_check_step(row, labels->job, error))
            return FALSE;
        if (!isnan(labels->values[row]))
            levels[(guint)labels->values[row]].count++;
    }
    return TRUE;
}

static gboolean learn_spellings(const GrLabels *labels, GHashTable *by_key, GError **error)
{
    const GrColumn *like = labels->like;

    for (guint i = 0; like && like->levels && i < like->n_levels; i++) {
        if (!gr_check_step(i, labels->job, error))
            return FALSE;
        g_hash_table_insert(by_key, gr_level_key(like->levels[i]), like->levels[i]);
    }
    return TRUE;
}

gboolean gr_labels_join(GrLabels *labels, char *joined[2], GError **error)
{
    const guint n = labels->words.n;
    g_autofree Level *levels = g_new0(Level, n + 1);
    g_autofree guint *numbers = g_new0(guint, n + 1);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GrWords) keys = {0};

    if (!learn_spellings(labels, known, error) || !describe_levels(labels, levels, &keys, error) ||
        !sort_levels(levels, n, labels->job, error))
        return FALSE;

    g_auto(GrWords) spellings = labels->words;
    GrWords *kept = &labels->words;
    gsize last = 0;
    *kept = (GrWords){0};
    for (guint i = 0; i < n; i++) {
        if (!gr_check_step(i, labels->job, error))
            return FALSE;
        g_autofree char *tidy = gr_cell_tidy(levels[i].word);
        if (i == 0 || !g_str_equal(levels[i].key, levels[i - 1].key)) {
            const char *model = g_hash_table_lookup(known, levels[i].key);
            last = kept->size;
            gr_words_add(kept, model ? model : tidy);
        } else if (!joined[0] && !g_str_equal(tidy, kept->letters + last)) {
            joined[0] = g_strdup(kept->letters + last);
            joined[1] = g_steal_pointer(&tidy);
        }
        numbers[levels[i].number] = kept->n - 1;
    }
    return renumber(labels, numbers, error);
}
