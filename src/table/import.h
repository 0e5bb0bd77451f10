/* From a file's bytes to a table, by a recipe: the settings of gr_recipe_groups. */
#pragma once

#include "base/settings.h"
#include "base/source.h"
#include "table/table.h"

/* The import choices, row filter, names and units. With none set, everything is worked out. */
extern const GrParamGroup *const gr_recipe_groups[];

/* The table, with an account of how it was read. Immutable. */
typedef struct {
    GrTable *table;
    GPtrArray *notes; /* sentences on whatever was skipped, unread or read as missing */
} GrImport;

/* `source` is a packed GrSource. Plans and reports its own progress. */
GrImport *gr_import_new(const GrRecord *source, const GrRecord *recipe, GrJob *job, GError **error);
GrImport *gr_import_ref(const GrImport *import);
void gr_import_unref(GrImport *import);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrImport, gr_import_unref)

/* A second file, of test rows or new cases, whose columns are read with the types that their
 * namesakes have in `like`. */
GrTable *gr_import_like(const GrRecord *source, const GrTable *like, const GrJob *job,
                        GError **error);
