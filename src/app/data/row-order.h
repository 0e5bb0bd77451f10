/* Sorting a table's rows by a column, off the main thread. */
#pragma once

#include "table/column.h"

#include <gio/gio.h>

/* Equal values keep their order, and gaps come last. */
void gr_row_order_async(gpointer owner, const GrColumn *column, gboolean falling,
                        GCancellable *cancellable, GAsyncReadyCallback done);

/* NULL if it was cancelled. */
guint *gr_row_order_finish(GAsyncResult *result);
