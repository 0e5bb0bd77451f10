#include "document/export/save.h"

#include "base/error.h"
#include "base/pages.h"
#include "figure/export.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>

#define LONGEST_ID 60 /* characters */
#define CHUNK_SIZE ((gsize)4 << 20)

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

/* These two give 0 or an errno. In chunks, as a project may be larger than the memory to spare. */
static int write_chunks(int file, GBytes *bytes, const GrJob *job)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);

    for (gsize done = 0; done < size;) {
        if (!gr_job_check(job, NULL))
            return ECANCELED;
        const gssize written = write(file, data + done, MIN(CHUNK_SIZE, size - done));
        if (written < 0 && errno != EINTR)
            return errno;
        gr_pages_release(data + done, MAX(written, 0));
        done += MAX(written, 0);
    }
    return 0;
}

static int replace(const char *path, gboolean exists, int mode, GBytes *bytes, const GrJob *job)
{
    g_autofree char *draft = g_strconcat(path, ".XXXXXX", NULL);
    const int file = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, mode);
    if (file < 0)
        return errno;

    int failure = write_chunks(file, bytes, job);
    if (!failure && exists && fsync(file) != 0)
        failure = errno;
    if (close(file) != 0 && !failure)
        failure = errno;
    if (!failure && g_rename(draft, path) != 0)
        failure = errno;
    if (failure)
        g_unlink(draft);
    return failure;
}

gboolean gr_export_write(GFile *file, GBytes *bytes, const GrJob *job, GError **error)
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

    const int failure = replace(existing ? existing : path, existing != NULL,
                                (int)(status.st_mode & 0777), bytes, job);
    return !failure || (gr_job_check(job, error) && explain_errno(file, failure, error));
}

gboolean gr_export_make_folder(GFile *folder, GError **error)
{
    const char *path = g_file_peek_path(folder);
    return (path && g_mkdir_with_parents(path, 0777) == 0) ||
           explain_errno(folder, path ? errno : ENOTSUP, error);
}

char *gr_file_extension(GFile *file)
{
    g_autofree char *name = g_file_get_basename(file);
    const char *dot = strrchr(name, '.');

    return dot && dot > name &&
                   g_regex_match_simple("^[a-z]{2,4}$", dot + 1, G_REGEX_CASELESS | G_REGEX_RAW, 0)
               ? g_strdup(dot + 1)
               : NULL;
}

/* A sandbox grants only the very name that was chosen. */
GFile *gr_file_completed(GFile *file, const char *extension)
{
    g_autofree char *uri = g_file_get_uri(file);
    g_autofree char *longer_uri = g_strconcat(uri, ".", extension, NULL);
    g_autoptr(GFile) longer = g_file_new_for_uri(longer_uri);
    const gboolean keep = g_file_test("/.flatpak-info", G_FILE_TEST_EXISTS) ||
                          g_file_query_exists(file, NULL) || g_file_query_exists(longer, NULL);

    return g_object_ref(keep ? file : longer);
}

static GFile *finish(GFile *file, const char *missing_extension, GBytes *bytes, const GrJob *job,
                     GError **error)
{
    g_autoptr(GFile) target =
        missing_extension ? gr_file_completed(file, missing_extension) : g_object_ref(file);
    return bytes && gr_export_write(target, bytes, job, error) ? g_steal_pointer(&target) : NULL;
}

GFile *gr_save_figure(const GrFigure *figure, const GrRecord *settings, GFile *file,
                      const GrJob *job, GError **error)
{
    g_autofree char *extension = gr_file_extension(file);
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
    g_autoptr(GBytes) bytes = gr_export_figure(figure, chosen, job, error);
    return finish(file, extension || !bytes ? NULL : gr_export_extension(chosen), bytes, job,
                  error);
}

GFile *gr_save_table(const GrTable *table, const char *title, GrTableFormat format, GFile *file,
                     const GrJob *job, GError **error)
{
    g_autofree char *extension = gr_file_extension(file);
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
    return finish(file, extension ? NULL : gr_table_extensions[format], bytes, job, error);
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
