/* The distinct words of a column, numbered as they come, and the levels that are made of them. */
#pragma once

#include "table/column.h"

typedef struct GrLevels GrLevels;

GrLevels *gr_levels_new(void);
void gr_levels_free(GrLevels *levels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrLevels, gr_levels_free)

/* The word's number; G_MAXUINT if memory has run out. */
guint gr_levels_add(GrLevels *levels, const char *word);

/* The words as they came. Nothing can be added afterwards. */
GStrv gr_levels_steal(GrLevels *levels);

/* Whether they are too many to group so many rows. */
gboolean gr_levels_are_text(const GrLevels *levels, guint n_rows);

/* Turns marks such as NA into gaps, and renumbers the values. For a category it also sorts the
 * words, and joins those that differ only in case or spaces under their commonest spelling, or that
 * of `like`. `joined` gets two that were, or stays NULL. */
GStrv gr_levels_finish(GrLevels *levels, GrColumnType type, const GrColumn *like, double *values,
                       guint n_rows, char *joined[2]);

/* What two spellings of one category have in common. */
char *gr_level_key(const char *word);
