/* The frame of every analysis's page: its question or its results, its settings, and Run. */
#pragma once

#include "app/work/session.h"

#include <adwaita.h>

#define GR_TYPE_ANALYSIS_PAGE (gr_analysis_page_get_type())
G_DECLARE_FINAL_TYPE(GrAnalysisPage, gr_analysis_page, GR, ANALYSIS_PAGE, GtkBox)

GtkWidget *gr_analysis_page_new(GrSession *session, const GrAnalysis *analysis);
