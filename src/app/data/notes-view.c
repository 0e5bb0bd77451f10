#include "app/data/notes-view.h"

#include "config.h"

#include <glib/gi18n.h>

#define FIRST_NOTES 3
#define MOST_NOTES 100

struct _GrNotesView {
    GtkBox parent_instance;
    GtkBox *first, *all;
    GtkMenuButton *more;
};

G_DEFINE_FINAL_TYPE(GrNotesView, gr_notes_view, GTK_TYPE_BOX)

static void add_note(GtkBox *box, const char *message, gboolean warning)
{
    g_autofree char *text = gr_recipe_without_options(message);
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 9);
    GtkWidget *icon = g_object_new(
        GTK_TYPE_IMAGE, "icon-name", warning ? "dialog-warning-symbolic" : "help-about-symbolic",
        "valign", GTK_ALIGN_START, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

    gtk_widget_add_css_class(icon, warning ? "warning" : "dim-label");
    gtk_box_append(GTK_BOX(line), icon);
    gtk_box_append(GTK_BOX(line),
                   g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE,
                                "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));
    gtk_box_append(box, line);
}

/* Long ones come from long names, and must not push the table out of sight. */
static void fill(GtkBox *box, const GrImport *import, const GPtrArray *warnings, guint most,
                 int lines)
{
    const guint n_warnings = warnings ? warnings->len : 0;

    for (GtkWidget *line; (line = gtk_widget_get_first_child(GTK_WIDGET(box)));)
        gtk_box_remove(box, line);
    for (guint i = 0; i < MIN(most, n_warnings + import->notes->len); i++) {
        add_note(box, i < n_warnings ? warnings->pdata[i] : import->notes->pdata[i - n_warnings],
                 i < n_warnings + import->doubts->len);
        GtkWidget *label = gtk_widget_get_last_child(gtk_widget_get_last_child(GTK_WIDGET(box)));
        g_object_set(label, "lines", lines, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    }
}

void gr_notes_view_show(GrNotesView *self, const GrImport *import, const GPtrArray *warnings)
{
    const guint n = import->notes->len + (warnings ? warnings->len : 0);
    g_autofree char *label =
        g_strdup_printf(ngettext("%s Note", "%s Notes", n), gr_text_count(n).text);

    fill(self->first, import, warnings, FIRST_NOTES, 3);
    fill(self->all, import, warnings, n > FIRST_NOTES ? MOST_NOTES : 0, 10);
    gtk_menu_button_set_label(self->more, label);
    gtk_widget_set_visible(GTK_WIDGET(self->more), n > FIRST_NOTES);
    gtk_widget_set_visible(GTK_WIDGET(self), n > 0);
}

static void gr_notes_view_class_init(GrNotesViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget_class,
                                                GR_RESOURCE_PATH "/data/notes-view.ui");
    gtk_widget_class_bind_template_child(widget_class, GrNotesView, first);
    gtk_widget_class_bind_template_child(widget_class, GrNotesView, all);
    gtk_widget_class_bind_template_child(widget_class, GrNotesView, more);
}

static void gr_notes_view_init(GrNotesView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
