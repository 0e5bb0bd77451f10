/* The application: its windows, style, shortcuts and About.
 *
 * Actions (app.): new-window, shortcuts, about, quit, show-page (us: a window's id, its page) */
#pragma once

#include <adwaita.h>

#define GR_TYPE_APPLICATION (gr_application_get_type())
G_DECLARE_FINAL_TYPE(GrApplication, gr_application, GR, APPLICATION, AdwApplication)

GApplication *gr_application_new(GApplicationFlags flags);
