/* A card for each prototype of the runner's report. */
#pragma once

#include "app/work/session.h"

#include <gtk/gtk.h>

#define GR_TYPE_PROTOTYPE_CARDS (gr_prototype_cards_get_type())
G_DECLARE_FINAL_TYPE(GrPrototypeCards, gr_prototype_cards, GR, PROTOTYPE_CARDS, GtkBox)

GtkWidget *gr_prototype_cards_new(GrSession *session, GrRunner *runner);

/* Whether the cards, or the editor of terms, stand for this figure, and offer its export. */
gboolean gr_prototype_cards_export(const char *id);
