/* Takes items through stages, on all cores. The first stage takes them in any order; each later one
 * meets them one at a time, in order. A thread tends to keep its item, which so stays in its cache,
 * and turns to another rather than wait. */
#pragma once

#include "base/job.h"

#define GR_RELAY_SLOTS 64

/* An item has one of the slots to itself from its first stage to its last. */
typedef void (*GrStageFunc)(guint stage, guint item, guint slot, gpointer work);

/* Fails only when cancelled. */
gboolean gr_relay_run(const GrJob *job, guint n_items, guint n_stages, GrStageFunc run,
                      gpointer work, GError **error);
