/* Short messages at the foot of a window. */
#pragma once

#include <adwaita.h>

/* The text is not taken for markup. */
AdwToast *gr_toast_new(const char *text);

/* Use instead of adw_toast_overlay_add_toast, like which it takes the toast. */
void gr_toast_show(AdwToastOverlay *overlay, AdwToast *toast);
