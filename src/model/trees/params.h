/* The parameters that the two granular models each have, under their own ids. */
#pragma once

#include "model/trees/granules.h"

#include <glib/gi18n.h>

#define GR_CENTRES_PARAM(id, member_offset)                                                        \
    {                                                                                              \
        .key = id "-centres", .label = N_("Centres"),                                              \
        .help = N_("How many typical rows each value is compared with, to make its granule."),     \
        .type = GR_PARAM_COUNT, .offset = (member_offset),                                         \
        .flags = GR_PARAM_ADVANCED | GR_PARAM_LOGARITHMIC, .unset = N_("Automatic"),               \
        .range = {1, GR_MOST_CENTRES}, .suggested = {2, 1000}, .shown_when = {"models", id},       \
    }

#define GR_SIGNED_PARAM(id, member_offset)                                                         \
    {                                                                                              \
        .key = id "-signed", .label = N_("Tell low from high"),                                    \
        .help = N_("Lets trees see on which side of the centres a value lies, and not only how "   \
                   "far from them. The published method does not, and is far less accurate."),     \
        .type = GR_PARAM_FLAG, .offset = (member_offset), .flags = GR_PARAM_ADVANCED,              \
        .fallback = "yes", .shown_when = {"models", id},                                           \
    }
