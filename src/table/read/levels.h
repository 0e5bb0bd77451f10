/* The distinct words of a column, numbered as they come. */
#pragma once

#include "table/words.h"

typedef struct GrLevels GrLevels;

/* For a column of at most so many rows. */
GrLevels *gr_levels_new(guint most_rows, const GrJob *job);
void gr_levels_free(GrLevels *levels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrLevels, gr_levels_free)

/* The word's number; G_MAXUINT if memory has run out, or the job is cancelled, after which nothing
 * can be added. */
guint gr_levels_add(GrLevels *levels, const char *word);

/* About how many bytes they take. */
gsize gr_levels_weight(const GrLevels *levels);

/* The words as they came. Nothing can be added afterwards. */
GrWords gr_levels_steal(GrLevels *levels);
