/* libadwaita frees a toast that has faded out, even if its animation of sliding in still runs, and
 * that animation then crashes. A double click on a toast's close button is enough. So ours come and
 * go unanimated. */
#include "app/toast.h"

#define ANIMATIONS "gtk-enable-animations"

static gboolean stilled;

static void still_animations(void)
{
    g_object_get(gtk_settings_get_default(), ANIMATIONS, &stilled, NULL);
    if (stilled)
        g_object_set(gtk_settings_get_default(), ANIMATIONS, FALSE, NULL);
}

static void restore_animations(void)
{
    if (stilled)
        gtk_settings_reset_property(gtk_settings_get_default(), ANIMATIONS);
    stilled = FALSE;
}

AdwToast *gr_toast_new(const char *text)
{
    g_autofree char *markup = g_markup_escape_text(text, -1);
    return adw_toast_new(markup);
}

void gr_toast_show(AdwToastOverlay *overlay, AdwToast *toast)
{
    /* Between these two, the overlay brings in the next toast that is waiting. */
    g_signal_connect(toast, "dismissed", still_animations, NULL);
    g_signal_connect_after(toast, "dismissed", restore_animations, NULL);

    still_animations();
    adw_toast_overlay_add_toast(overlay, toast);
    restore_animations();
}
