/* Where one case is typed in, and its prediction, its band and the rows most like it are shown. */
#pragma once

#include "app/work/session.h"

#include <adwaita.h>

#define GR_TYPE_CASE_CARD (gr_case_card_get_type())
G_DECLARE_FINAL_TYPE(GrCaseCard, gr_case_card, GR, CASE_CARD, AdwBin)

GtkWidget *gr_case_card_new(GrSession *session, GrRunner *runner);
