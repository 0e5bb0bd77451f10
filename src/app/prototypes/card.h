/* One prototype: its picture, the histogram of its labels and its sentences. Pointing at a
 * sentence, or giving it the focus, lights the spokes that support it. */
#pragma once

#include "analysis/prototypes/result.h"

#include <adwaita.h>

#define GR_TYPE_PROTOTYPE_CARD (gr_prototype_card_get_type())
G_DECLARE_FINAL_TYPE(GrPrototypeCard, gr_prototype_card, GR, PROTOTYPE_CARD, AdwBin)

/* Pictures are only made anew when the result or the radar's scale differs. */
void gr_prototype_card_show(GrPrototypeCard *self, const GrReport *report, const GrPrototypes *view,
                            guint cluster);

/* The attributes that are lit now. */
GrIndices gr_prototype_card_lit(GrPrototypeCard *self);
