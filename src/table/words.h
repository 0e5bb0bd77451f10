/* Words end to end in one block, each with its NUL: millions of labels take little more than their
 * letters, and are freed at once. */
#pragma once

#include "base/job.h"

typedef struct {
    char *letters;
    gsize size, room;
    guint n;
} GrWords;

void gr_words_clear(GrWords *words);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GrWords, gr_words_clear)

/* The block may move. The first gives FALSE without memory, where the second aborts. */
gboolean gr_words_try_add(GrWords *words, const char *word);
void gr_words_add(GrWords *words, const char *word);

static inline char *gr_words_next(const char *word)
{
    return strchr(word, 0) + 1;
}

/* Where each starts, and then NULL. Only the array is the caller's. NULL if cancelled. */
char **gr_words_index(const GrWords *words, const GrJob *job, GError **error);

/* gr_job_check for a loop of light steps, such as one for each word or row. */
static inline gboolean gr_check_step(gsize step, const GrJob *job, GError **error)
{
    return step % 4096 != 0 || gr_job_check(job, error);
}
