/* The page before anything is open: Open, and the examples. */
#pragma once

#include <adwaita.h>

#define GR_TYPE_WELCOME (gr_welcome_get_type())
G_DECLARE_FINAL_TYPE(GrWelcome, gr_welcome, GR, WELCOME, AdwBin)
