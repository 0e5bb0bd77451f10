#include "app/text-factory.h"

static void set_up_item(GtkListItemFactory *factory, GtkListItem *item, gpointer most_letters)
{
    gtk_list_item_set_child(item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                               PANGO_ELLIPSIZE_END, "max-width-chars",
                                               GPOINTER_TO_INT(most_letters), NULL));
}

static void bind_item(GtkListItemFactory *factory, GtkListItem *item)
{
    gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                       gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

GtkListItemFactory *gr_text_factory_new(int most_letters)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();

    g_signal_connect(factory, "setup", G_CALLBACK(set_up_item), GINT_TO_POINTER(most_letters));
    g_signal_connect(factory, "bind", G_CALLBACK(bind_item), NULL);
    return factory;
}
