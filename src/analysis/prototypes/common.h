/* What the Prototypes and Stability pages share. */
#pragma once

#include "analysis/analysis.h"
#include "granule/clusters/attributes.h"
#include "granule/clusters/fit.h"

#define GR_PROTOTYPES_CITATION                                                                     \
    "Shen, Pedrycz et al. (2023), “Exploring the Structure of IoT Data: A Symbolic Analysis "    \
    "Perspective”, doi:10.1155/2023/3267820"

/* Its struct is a GrFitSettings, but for the starts, of which each page has its own number. */
extern const GrParamGroup gr_fit_params;

#define GR_STARTS_PARAM(Struct, usual)                                                             \
    {                                                                                              \
        .key = "starts", .label = N_("Starts"),                                                    \
        .help = N_("How often clustering begins afresh. The closest fit is kept."),                \
        .type = GR_PARAM_COUNT, .offset = offsetof(Struct, n_starts), .flags = GR_PARAM_ADVANCED,  \
        .fallback = (usual), .range = {1, 1000},                                                   \
    }

GrFitSettings gr_fit_settings(const GrRecord *settings, guint n_starts);
GrSeed gr_chosen_seed(const GrRecord *settings);

/* Notes on the rows and columns that were left out or filled in. */
void gr_report_attribute_notes(GrReport *report, const GrAttributeFacts *facts);
