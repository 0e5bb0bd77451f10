#include "table/words.h"

void gr_words_clear(GrWords *words)
{
    g_free(words->letters);
    *words = (GrWords){0};
}

gboolean gr_words_try_add(GrWords *words, const char *word)
{
    const gsize size = strlen(word) + 1;

    if (words->size + size > words->room) {
        const gsize room = words->size + words->size / 2 + size;
        char *letters = g_try_realloc(words->letters, room);
        if (!letters)
            return FALSE;
        words->letters = letters;
        words->room = room;
    }
    memcpy(words->letters + words->size, word, size);
    words->size += size;
    words->n++;
    return TRUE;
}

void gr_words_add(GrWords *words, const char *word)
{
    if (!gr_words_try_add(words, word))
        g_error("No memory for %u words", words->n);
}

char **gr_words_index(const GrWords *words, const GrJob *job, GError **error)
{
    g_autofree char **starts = g_new(char *, words->n + 1);
    char *word = words->letters;

    for (guint i = 0; i < words->n; i++, word = gr_words_next(word)) {
        if (!gr_check_step(i, job, error))
            return NULL;
        starts[i] = word;
    }
    starts[words->n] = NULL;
    return g_steal_pointer(&starts);
}
