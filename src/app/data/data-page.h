/* The Data page: the table with its filter and notes, the choice of target and inputs, and the
 * import view, which takes its place on request and whenever the reading needs attention. */
#pragma once

#include "app/work/session.h"

#include <adwaita.h>

#define GR_TYPE_DATA_PAGE (gr_data_page_get_type())
G_DECLARE_FINAL_TYPE(GrDataPage, gr_data_page, GR, DATA_PAGE, AdwBin)

GtkWidget *gr_data_page_new(GrSession *session);
