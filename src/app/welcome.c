#include "app/welcome.h"

#include "app/examples.h"
#include "config.h"

#include <glib/gi18n.h>

struct _GrWelcome {
    AdwBin parent_instance;
    AdwPreferencesGroup *examples;
};

G_DEFINE_FINAL_TYPE(GrWelcome, gr_welcome, ADW_TYPE_BIN)

static GtkWidget *example_row_new(const GrExample *example)
{
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", _(example->title), "subtitle",
                                  _(example->description), "activatable", TRUE, NULL);

    adw_action_row_add_prefix(ADW_ACTION_ROW(row), gtk_image_new_from_icon_name(
                                                       gr_analysis_find(example->analysis)->icon));
    adw_action_row_add_suffix(ADW_ACTION_ROW(row),
                              gtk_image_new_from_icon_name("go-next-symbolic"));
    gtk_actionable_set_action_target(GTK_ACTIONABLE(row), "s", example->analysis);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(row), "win.open-example");
    return row;
}

static void gr_welcome_class_init(GrWelcomeClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget_class, GR_RESOURCE_PATH "/welcome.ui");
    gtk_widget_class_bind_template_child(widget_class, GrWelcome, examples);
}

static void gr_welcome_init(GrWelcome *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (const GrExample *example = gr_examples; example->file; example++)
        adw_preferences_group_add(self->examples, example_row_new(example));
}
