/* Tells the user when a long run ends out of sight: with a toast if the window shows another page,
 * and with a notification if the user is in another window. */
#pragma once

#include "app/window.h"

void gr_notifier_watch(GrWindow *window, AdwToastOverlay *toasts);
