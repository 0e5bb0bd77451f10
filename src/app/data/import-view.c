#include "app/data/import-view.h"

#include "app/data/raw-text.h"
#include "app/data/table-view.h"
#include "app/data/type-list.h"
#include "app/settings/settings-panel.h"
#include "config.h"

#include <glib/gi18n.h>

#define MOST_DOUBTS 2

struct _GrImportView {
    GtkBox parent_instance;
    GtkRevealer *banner;
    GtkLabel *problem, *raw_caption;
    GtkWidget *accept, *result_area, *switcher, *reset, *done;
    GtkTextView *raw;
    GrTableView *table, *skipped, *unread;
    GtkStackPage *skipped_page, *unread_page;
    GrSettingsPanel *settings;
    GtkEditable *marks;
    GrTypeList *types;

    GrSession *session;
    GrDocument *shown;
    GrRecord *recipe; /* ahead of the document's while the file is being read again */
};

G_DEFINE_FINAL_TYPE(GrImportView, gr_import_view, GTK_TYPE_BOX)

static guint done_signal;

/* An automatic choice says what it came to. The panel names each row by its parameter's key. */
static void show_guesses(GrImportView *self, GtkWidget *widget, const GrRecord *found)
{
    const GrParam *param = gr_settings_find_param(gr_recipe_groups, gtk_widget_get_name(widget));

    if (!param) {
        for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
             child = gtk_widget_get_next_sibling(child))
            show_guesses(self, child, found);
        return;
    }

    const GrValue guess = gr_record_get(found, param->key);
    g_autofree char *text = gr_param_format(param, guess);
    if (ADW_IS_COMBO_ROW(widget) && adw_combo_row_get_selected(ADW_COMBO_ROW(widget)) == 0) {
        const int choice = text ? gr_param_find_choice(param, text) : 0;
        g_autofree char *subtitle =
            choice > 0 ? g_strdup_printf(_("Automatic: %s"), _(param->choices[choice].label))
                       : g_strdup(_("Automatic"));
        adw_action_row_set_subtitle(ADW_ACTION_ROW(widget), subtitle);
    } else if (!ADW_IS_COMBO_ROW(widget) && ADW_IS_ACTION_ROW(widget)) {
        const gboolean automatic = text && !gr_record_get(self->recipe, param->key).type;
        adw_action_row_set_subtitle(ADW_ACTION_ROW(widget), automatic ? text : "");
    }
}

static void show_recipe(GrImportView *self, const GrRecord *recipe)
{
    g_autoptr(GrRecord) before = self->recipe;
    const GrImport *import = self->shown->import;
    g_autofree char *marks = gr_text_join(gr_recipe_list(recipe, "missing"), "; ");

    self->recipe = gr_record_ref(recipe);
    gr_settings_panel_show(self->settings, recipe, NULL);
    show_guesses(self, GTK_WIDGET(self->settings), import ? import->found : NULL);
    gr_type_list_show(self->types, recipe, import ? import->whole : NULL);
    if (!g_str_equal(marks, gtk_editable_get_text(self->marks)))
        gtk_editable_set_text(self->marks, marks);
    gtk_widget_set_sensitive(self->reset, gr_record_size(recipe) > 0);
}

static void on_recipe_proposed(GrImportView *self, const GrRecord *recipe)
{
    gr_session_set_recipe(self->session, recipe);
    show_recipe(self, recipe);
}

static void on_marks_given(GrImportView *self)
{
    g_autoptr(GrRecord) recipe = gr_record_with(self->recipe, "missing", GR_NO_VALUE);
    g_auto(GStrv) marks = g_strsplit(gtk_editable_get_text(self->marks), ";", -1);

    for (char **mark = marks; *mark; mark++)
        if (*g_strstrip(*mark))
            gr_settings_set_listed(&recipe, "missing", *mark, TRUE);
    on_recipe_proposed(self, recipe);
}

static void on_accept(GrImportView *self)
{
    g_autoptr(GrRecord) recipe = gr_import_accept_guesses(self->shown->import, self->recipe);
    on_recipe_proposed(self, recipe);
}

static void on_reset(GrImportView *self)
{
    g_autoptr(GrRecord) recipe = gr_record_new();
    on_recipe_proposed(self, recipe);
}

static void on_done(GrImportView *self)
{
    g_signal_emit(self, done_signal, 0);
}

static gboolean on_escape(GtkWidget *widget, GVariant *arguments, gpointer unused)
{
    if (gtk_widget_get_sensitive(GR_IMPORT_VIEW(widget)->done))
        on_done(GR_IMPORT_VIEW(widget));
    return TRUE;
}

static void show_problem(GrImportView *self)
{
    const GrImport *import = self->shown->import;
    g_autofree char *message = import
                                   ? gr_text_join((GrTexts){(const char **)import->doubts->pdata,
                                                            MIN(import->doubts->len, MOST_DOUBTS)},
                                                  "\n")
                                   : g_strdup(self->shown->unreadable->message);
    g_autofree char *plain = gr_recipe_without_options(message);

    if (*message)
        gtk_label_set_text(self->problem, plain);
    gtk_revealer_set_reveal_child(self->banner, *message != 0);
    gtk_widget_set_visible(self->accept, import && *message);
    gtk_widget_set_sensitive(self->done, !*message);
}

static void show_list(GrTableView *view, GtkStackPage *page, const char *title, const GrTable *list)
{
    g_autofree char *counted = g_strdup_printf(title, gr_text_count(list ? list->n_rows : 0).text);

    gr_table_view_set_table(view, list);
    gtk_stack_page_set_title(page, counted);
    gtk_stack_page_set_visible(page, list != NULL);
}

static void show_document(GrImportView *self)
{
    const GrImport *import = self->shown->import;
    const guint n_lines = gr_raw_text_show(self->raw, self->shown);
    g_autofree char *caption =
        g_strdup_printf(ngettext("First %u line; skipped lines are struck through",
                                 "First %u lines; skipped lines are struck through", n_lines),
                        n_lines);

    gtk_label_set_text(self->raw_caption, caption);
    show_problem(self);
    gtk_widget_set_visible(self->result_area, import != NULL);
    gtk_widget_set_visible(self->switcher, import && (import->skipped || import->unread));
    gr_table_view_set_table(self->table, import ? import->whole : NULL);
    show_list(self->skipped, self->skipped_page, _("Skipped (%s)"),
              import ? import->skipped : NULL);
    show_list(self->unread, self->unread_page, _("Unread (%s)"), import ? import->unread : NULL);
}

/* Also when reading ends, since a cancelled one leaves the recipe as it was. */
static void update(GrImportView *self)
{
    const GrDocument *document = gr_session_document(self->session);
    const gboolean changed = !self->shown || self->shown->import != document->import ||
                             (!document->import && self->shown != document);

    if (changed) {
        g_clear_pointer(&self->shown, gr_document_unref);
        self->shown = gr_document_ref(document);
        show_document(self);
    }
    if (changed || (!gr_session_loading(self->session) &&
                    !gr_record_equal(self->recipe, document->parts[GR_PART_RECIPE])))
        show_recipe(self, document->parts[GR_PART_RECIPE]);
}

GtkWidget *gr_import_view_new(GrSession *session)
{
    GrImportView *self = g_object_new(GR_TYPE_IMPORT_VIEW, NULL);

    self->session = g_object_ref(session);
    g_signal_connect_object(session, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "loading", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    update(self);
    return GTK_WIDGET(self);
}

static void gr_import_view_finalize(GObject *object)
{
    GrImportView *self = GR_IMPORT_VIEW(object);

    g_clear_object(&self->session);
    g_clear_pointer(&self->shown, gr_document_unref);
    gr_record_unref(self->recipe);
    G_OBJECT_CLASS(gr_import_view_parent_class)->finalize(object);
}

static void gr_import_view_class_init(GrImportViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = gr_import_view_finalize;
    done_signal = g_signal_new("done", GR_TYPE_IMPORT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
    g_type_ensure(GR_TYPE_SETTINGS_PANEL);
    g_type_ensure(GR_TYPE_TABLE_VIEW);
    g_type_ensure(GR_TYPE_TYPE_LIST);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GR_RESOURCE_PATH "/data/import-view.ui");
    gtk_widget_class_bind_template_child(widget_class, GrImportView, banner);
    gtk_widget_class_bind_template_child(widget_class, GrImportView, problem);
    gtk_widget_class_bind_template_child(widget_class, GrImportView, raw_caption);
    gtk_widget_class_bind_template_child(widget_class, GrImportView, accept);
    gtk_widget_class_bind_template_child(widget_class, GrImportView, result_area);
    gtk_widget_class_bind_template_child(widget_class, GrImportView, switcher);
    gtk_widget_class_bind_template_child(widget_class, GrImportView, reset);
    gtk_widget_class_bind_template_child(widget_class, GrImportView, done);
    gtk_widget_class_bind_template_child(widget_class, GrImportView, raw);
    gtk_widget_class_bind_template_child(widget_class, GrImportView, table);
    gtk_widget_class_bind_template_child(widget_class, GrImportView, skipped);
    gtk_widget_class_bind_template_child(widget_class, GrImportView, unread);
    gtk_widget_class_bind_template_child(widget_class, GrImportView, skipped_page);
    gtk_widget_class_bind_template_child(widget_class, GrImportView, unread_page);
    gtk_widget_class_bind_template_child(widget_class, GrImportView, settings);
    gtk_widget_class_bind_template_child(widget_class, GrImportView, marks);
    gtk_widget_class_bind_template_child(widget_class, GrImportView, types);
    gtk_widget_class_bind_template_callback(widget_class, on_recipe_proposed);
    gtk_widget_class_bind_template_callback(widget_class, on_marks_given);
    gtk_widget_class_bind_template_callback(widget_class, on_accept);
    gtk_widget_class_bind_template_callback(widget_class, on_reset);
    gtk_widget_class_bind_template_callback(widget_class, on_done);
}

static void gr_import_view_init(GrImportView *self)
{
    static const GrParamGroup *const groups[] = {&gr_reading_group, NULL};

    gtk_widget_init_template(GTK_WIDGET(self));
    gr_table_view_set_detailed(self->table, TRUE);
    gr_settings_panel_set_groups(self->settings, groups);
}
