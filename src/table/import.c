#include "table/import.h"

#include "base/error.h"
#include "table/edit.h"
#include "table/read/decode.h"
#include "table/read/reader.h"

#include <glib/gi18n.h>

#define PREVIEW_BYTES (256 << 10)

static gboolean unpack(const GrRecord *packed, const GrRecord *settings, GrSource *source,
                       GrRecipe *recipe, GError **error)
{
    return gr_record_unpack(packed, gr_source_fields, source, error) &&
           gr_record_require(source->name && source->bytes, error) &&
           gr_recipe_read(settings, recipe, error);
}

GrImport *gr_import_new(const GrRecord *source, const GrRecord *recipe, GrJob *job, GError **error)
{
    g_autoptr(GrImport) import = g_atomic_rc_box_new0(GrImport);
    GrSource file = {0};
    GrRecipe choices;

    if (!unpack(source, recipe, &file, &choices, error) ||
        !gr_read(&file, &choices, NULL, job, job, import, error))
        return NULL;
    return gr_edit(import, NULL, &choices, job, error) ? g_steal_pointer(&import) : NULL;
}

GrImport *gr_import_ref(const GrImport *import)
{
    return g_atomic_rc_box_acquire((GrImport *)import);
}

static void import_clear(gpointer data)
{
    GrImport *import = data;
    g_clear_pointer(&import->table, gr_table_unref);
    g_clear_pointer(&import->whole, gr_table_unref);
    g_clear_pointer(&import->rows, g_array_unref);
    g_clear_pointer(&import->notes, g_ptr_array_unref);
    g_clear_pointer(&import->doubts, g_ptr_array_unref);
    g_clear_pointer(&import->skipped, gr_table_unref);
    g_clear_pointer(&import->unread, gr_table_unref);
    g_clear_pointer(&import->settling, gr_record_unref);
    g_clear_pointer(&import->found, gr_record_unref);
}

void gr_import_unref(GrImport *import)
{
    g_atomic_rc_box_release_full(import, import_clear);
}

gboolean gr_import_reads_alike(const GrRecord *recipe, const GrRecord *other)
{
    for (const GrParam *param = gr_reading_group.params; param->key; param++)
        if (!gr_value_equal(gr_record_get(recipe, param->key), gr_record_get(other, param->key)))
            return FALSE;
    return TRUE;
}

GrImport *gr_import_edit(const GrImport *import, const GrRecord *recipe, const GrJob *job,
                         GError **error)
{
    GrRecipe choices;
    if (!gr_recipe_read(recipe, &choices, error))
        return NULL;

    g_autoptr(GrImport) edited = g_atomic_rc_box_new(GrImport);
    *edited = (GrImport){
        .whole = gr_table_ref(import->whole),
        .notes = g_ptr_array_ref(import->notes),
        .doubts = g_ptr_array_ref(import->doubts),
        .skipped = import->skipped ? gr_table_ref(import->skipped) : NULL,
        .unread = import->unread ? gr_table_ref(import->unread) : NULL,
        .settling = gr_record_ref(import->settling),
        .found = gr_record_ref(import->found),
    };
    return gr_edit(edited, import, &choices, job, error) ? g_steal_pointer(&edited) : NULL;
}

GrRecord *gr_import_accept_guesses(const GrImport *import, const GrRecord *recipe)
{
    const GrTexts lists[] = {gr_recipe_list(recipe, "type"),
                             gr_recipe_list(import->settling, "type")};
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    GrRecord *accepted = gr_record_ref(recipe);

    for (guint i = 0; i < gr_record_size(import->settling); i++)
        gr_record_put(&accepted, gr_record_name_at(import->settling, i),
                      gr_record_value_at(import->settling, i));
    for (gsize list = 0; list < G_N_ELEMENTS(lists); list++)
        for (gsize i = 0; i < lists[list].n; i++)
            g_ptr_array_add(types, (char *)lists[list].at[i]);
    gr_record_put(&accepted, "type",
                  types->len > 0 ? GR_TEXTS(types->pdata, types->len) : GR_NO_VALUE);
    return accepted;
}

GrTable *gr_import_like(const GrRecord *source, const GrTable *like, const GrJob *job,
                        GError **error)
{
    g_autoptr(GrImport) import = g_atomic_rc_box_new0(GrImport);
    GrSource file = {0};
    GrRecipe choices;

    if (!unpack(source, NULL, &file, &choices, error))
        return NULL;
    /* Were a row skipped, the predictions after it would belong to other rows. */
    choices.ragged = GR_RAGGED_KEEP;
    if (!gr_read(&file, &choices, like, job, NULL, import, error))
        return NULL;
    if (import->doubts->len > 0) {
        g_set_error(
            error, GR_ERROR, GR_ERROR_DATA,
            _("“%s” can be read in more than one way. Save it as the first file is saved. %s"),
            file.name, (char *)import->doubts->pdata[0]);
        return NULL;
    }

    g_autoptr(GPtrArray) formulas = g_ptr_array_new();
    g_autoptr(GPtrArray) ids = gr_table_ids(import->whole);
    for (guint i = 0; i < like->n_columns; i++)
        if (like->columns[i]->formula && !gr_texts_contain(gr_texts_of(ids), like->columns[i]->id))
            g_ptr_array_add(formulas, like->columns[i]->formula);
    choices.derived = gr_texts_of(formulas);
    return gr_edit(import, NULL, &choices, job, error) ? gr_table_ref(import->table) : NULL;
}

GStrv gr_import_first_lines(const GrRecord *source, const GrRecord *recipe, guint most)
{
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    GrSource file = {0};
    GrRecipe choices;

    if (!unpack(source, recipe, &file, &choices, NULL))
        return g_strv_builder_end(lines);

    g_autoptr(GBytes) start =
        g_bytes_new_from_bytes(file.bytes, 0, MIN(g_bytes_get_size(file.bytes), PREVIEW_BYTES));
    g_autofree char *encoding =
        choices.encoding ? g_strdup(choices.encoding) : gr_encoding_guess(start);
    const GrStretch bytes = gr_stretch_of(start);
    gsize n_read = 0;
    g_autofree char *converted =
        g_convert(bytes.start, bytes.end - bytes.start, "UTF-8", encoding, &n_read, NULL, NULL);
    g_autofree char *text = converted ? g_utf8_make_valid(converted, -1)
                                      : g_utf8_make_valid(bytes.start, bytes.end - bytes.start);

    GrCursor cursor = gr_cursor_new((GrStretch){text, text + strlen(text), 1}, (GrDialect){0});
    for (GrRow row; cursor.rest.line <= most && gr_cursor_next(&cursor, &row);) {
        g_autofree char *line = g_strndup(row.text.start, row.text.end - row.text.start);
        g_strv_builder_add(lines, line);
    }
    return g_strv_builder_end(lines);
}
