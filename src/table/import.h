/* From a file's bytes to a table, by a recipe: the settings of gr_recipe_groups. */
#pragma once

#include "base/source.h"
#include "table/recipe.h"
#include "table/table.h"

/* The table, with an account of how it was read. Immutable. */
typedef struct {
    GrTable *table;
    GrTable *whole;   /* before the edits */
    GArray *rows;     /* those of the whole that the filter keeps; NULL for all */
    GPtrArray *notes; /* sentences on whatever was skipped, unread or read as missing */
    GPtrArray
        *doubts; /* the first of the notes: guesses that may be wrong, and how to settle them */
    GrTable *skipped;   /* line, reason, text; NULL when no line was */
    GrTable *unread;    /* line, column, text; NULL when no cell was */
    GrRecord *found;    /* the guesses, as the settings that would make them */
    GrRecord *settling; /* of those, the ones that would end the doubts */
} GrImport;

/* `source` is a packed GrSource. Plans and reports its own progress. */
GrImport *gr_import_new(const GrRecord *source, const GrRecord *recipe, GrJob *job, GError **error);
GrImport *gr_import_ref(const GrImport *import);
void gr_import_unref(GrImport *import);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrImport, gr_import_unref)

/* Whether two recipes differ at most in their edits. */
gboolean gr_import_reads_alike(const GrRecord *recipe, const GrRecord *other);

/* The import by a recipe that reads alike, without reading the file again. */
GrImport *gr_import_edit(const GrImport *import, const GrRecord *recipe, const GrJob *job,
                         GError **error);

/* The recipe with the doubtful guesses as the user's own choices. */
GrRecord *gr_import_accept_guesses(const GrImport *import, const GrRecord *recipe);

/* A second file, of test rows or new cases, whose columns are read with the types that their
 * namesakes have in `like`. A cell of theirs that cannot be read is an error. */
GrTable *gr_import_like(const GrRecord *source, const GrTable *like, const GrJob *job,
                        GError **error);

/* The first lines of the file, to show people, whether or not it can be read. Quick. */
GStrv gr_import_first_lines(const GrRecord *source, const GrRecord *recipe, guint most);
