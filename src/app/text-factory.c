#include "app/text-factory.h"

#include <adwaita.h>

/* The list's own selection follows the pointer, so the row is asked what is chosen. */
static void show_tick(GtkWidget *tick, GtkListItem *item)
{
    GtkWidget *row = gtk_widget_get_ancestor(tick, ADW_TYPE_COMBO_ROW);

    gtk_widget_set_opacity(tick, row && adw_combo_row_get_selected(ADW_COMBO_ROW(row)) ==
                                            gtk_list_item_get_position(item));
}

static void set_up_item(GtkListItemFactory *factory, GtkListItem *item, gpointer most_letters)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *tick = g_object_new(GTK_TYPE_IMAGE, "icon-name", "object-select-symbolic",
                                   "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

    gtk_box_append(GTK_BOX(line),
                   g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                "max-width-chars", GPOINTER_TO_INT(most_letters), NULL));
    gtk_box_append(GTK_BOX(line), tick);
    g_signal_connect_object(tick, "map", G_CALLBACK(show_tick), item, 0);
    gtk_list_item_set_child(item, line);
}

static void bind_item(GtkListItemFactory *factory, GtkListItem *item)
{
    GtkWidget *line = gtk_list_item_get_child(item);
    const char *text = gtk_string_object_get_string(gtk_list_item_get_item(item));

    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(line)), text);
    show_tick(gtk_widget_get_last_child(line), item);
    /* The item's own widget takes the focus, and GTK 4.8 gives it no name. */
    gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_widget_get_parent(line)),
                                   GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
}

GtkListItemFactory *gr_text_factory_new(int most_letters)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();

    g_signal_connect(factory, "setup", G_CALLBACK(set_up_item), GINT_TO_POINTER(most_letters));
    g_signal_connect(factory, "bind", G_CALLBACK(bind_item), NULL);
    return factory;
}
