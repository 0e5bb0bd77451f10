/* Undo and redo, by keeping earlier documents. */
#pragma once

#include "document/document.h"

typedef struct GrHistory GrHistory;

GrHistory *gr_history_new(void);
void gr_history_free(GrHistory *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrHistory, gr_history_free)

/* Notes a change, unless only results differ. Changes to one value in quick succession, as from a
 * slider or from typing, are one step. `now` is in microseconds. */
void gr_history_record(GrHistory *history, const GrDocument *before, const GrDocument *after,
                       gint64 now);

typedef enum {
    GR_UNDO,
    GR_REDO,
} GrDirection;

gboolean gr_history_can_go(const GrHistory *history, GrDirection direction);

/* The document to make current, which is not to be recorded. It keeps the newest results, except
 * where it has one of its own that fits its settings. */
GrDocument *gr_history_go(GrHistory *history, GrDirection direction, const GrDocument *current);
