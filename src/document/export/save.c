#include "document/export/save.h"

#include "base/error.h"
#include "figure/export.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>

#define LONGEST_ID 60 /* characters */

static gboolean explain(GFile *file, GFileError cause, const char *details, GError **error)
{
    g_autofree char *name = g_file_get_parse_name(file);

    switch (cause) {
    case G_FILE_ERROR_NOSPC:
        return gr_fail(
            error, GR_ERROR_FILE,
            _("“%s” was not saved, because the disk is full. Make room, or choose another place."),
            name);
    case G_FILE_ERROR_ACCES:
    case G_FILE_ERROR_PERM:
    case G_FILE_ERROR_ROFS:
        return gr_fail(
            error, GR_ERROR_FILE,
            _("“%s” was not saved, because that place is read-only. Choose another folder."), name);
    case G_FILE_ERROR_NOENT:
    case G_FILE_ERROR_NOTDIR:
        return gr_fail(
            error, GR_ERROR_FILE,
            _("“%s” was not saved, because there is no such folder. Choose another one."), name);
    default:
        return gr_fail(error, GR_ERROR_FILE, _("“%s” was not saved (%s). Choose another place."),
                       name, details);
    }
}

static gboolean explain_errno(GFile *file, int number, GError **error)
{
    return explain(file, g_file_error_from_errno(number), g_strerror(number), error);
}

gboolean gr_export_write(GFile *file, GBytes *bytes, GError **error)
{
    const char *path = g_file_peek_path(file);
    if (!path)
        return explain_errno(file, ENOTSUP, error);

    /* The new file takes the place of what a link points to, not of the link. */
    g_autofree char *existing = realpath(path, NULL);
    GStatBuf status = {.st_mode = 0666};
    if (existing && (g_stat(existing, &status) != 0 || g_access(existing, W_OK) != 0))
        return explain_errno(file, errno, error);
    if (existing && !S_ISREG(status.st_mode))
        return explain(file, G_FILE_ERROR_FAILED, _("it is not an ordinary file"), error);

    g_autoptr(GError) cause = NULL;
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    return g_file_set_contents_full(existing ? existing : path, data, (gssize)size,
                                    G_FILE_SET_CONTENTS_CONSISTENT |
                                        G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                    (int)(status.st_mode & 0777), &cause) ||
           explain(file, cause->code, cause->message, error);
}

gboolean gr_export_make_folder(GFile *folder, GError **error)
{
    const char *path = g_file_peek_path(folder);
    return (path && g_mkdir_with_parents(path, 0777) == 0) ||
           explain_errno(folder, path ? errno : ENOTSUP, error);
}

/* Without its dot. The ends of "run.2" and "results.final" are none. */
static char *extension_of(GFile *file)
{
    g_autofree char *name = g_file_get_basename(file);
    const char *dot = strrchr(name, '.');

    return dot && dot > name &&
                   g_regex_match_simple("^[a-z]{2,4}$", dot + 1, G_REGEX_CASELESS | G_REGEX_RAW, 0)
               ? g_strdup(dot + 1)
               : NULL;
}

/* A sandbox grants only the very name that was chosen. */
static GFile *completed(GFile *file, const char *extension)
{
    g_autofree char *uri = g_file_get_uri(file);
    g_autofree char *longer_uri = g_strconcat(uri, ".", extension, NULL);
    g_autoptr(GFile) longer = g_file_new_for_uri(longer_uri);
    const gboolean keep = g_file_test("/.flatpak-info", G_FILE_TEST_EXISTS) ||
                          g_file_query_exists(file, NULL) || g_file_query_exists(longer, NULL);

    return g_object_ref(keep ? file : longer);
}

static GFile *finish(GFile *file, const char *missing_extension, GBytes *bytes, GError **error)
{
    g_autoptr(GFile) target =
        missing_extension ? completed(file, missing_extension) : g_object_ref(file);
    return bytes && gr_export_write(target, bytes, error) ? g_steal_pointer(&target) : NULL;
}

GFile *gr_save_figure(const GrFigure *figure, const GrRecord *settings, GFile *file, GError **error)
{
    g_autofree char *extension = extension_of(file);
    const int format = extension ? gr_export_format_of(extension) : -1;

    if (extension && format < 0) {
        g_set_error(error, GR_ERROR, GR_ERROR_FILE,
                    _("A figure cannot be saved as “.%s”. End its name with .pdf, .svg, .eps, .png "
                      "or .tiff."),
                    extension);
        return NULL;
    }

    g_autoptr(GrRecord) chosen =
        extension ? gr_record_with(settings, "format", GR_TEXT(gr_format_choices[format].id))
                  : gr_record_ref(settings);
    g_autoptr(GBytes) bytes = gr_figure_export(figure, chosen, error);
    return finish(file, extension || !bytes ? NULL : gr_export_extension(chosen), bytes, error);
}

GFile *gr_save_table(const GrTable *table, const char *title, GrTableFormat format, GFile *file,
                     const GrJob *job, GError **error)
{
    g_autofree char *extension = extension_of(file);
    const int chosen = extension && g_ascii_strcasecmp(extension, "txt") != 0
                           ? gr_table_format_of(extension)
                           : (int)format;

    if (chosen < 0) {
        g_set_error(error, GR_ERROR, GR_ERROR_FILE,
                    _("A table cannot be saved as “.%s”. End its name with .csv, .tsv, .tex, .md "
                      "or .html."),
                    extension);
        return NULL;
    }

    g_autoptr(GBytes) bytes = gr_table_write(table, title, chosen, job, error);
    return finish(file, extension ? NULL : gr_table_extensions[format], bytes, error);
}

char *gr_export_file_name(const char *page, const char *id, const char *extension)
{
    g_autoptr(GString) safe = g_string_new(NULL);

    for (const char *at = id; *at && safe->len < LONGEST_ID; at = g_utf8_next_char(at))
        g_string_append_unichar(
            safe, g_unichar_isalnum(g_utf8_get_char(at)) || *at == '_' ? g_utf8_get_char(at) : '-');
    /* Ids that were changed must not come to share a name. */
    if (!g_str_equal(safe->str, id))
        g_string_append_printf(safe, "-%08x", g_str_hash(id));
    return g_strdup_printf("%s-%s.%s", page, safe->str, extension);
}
