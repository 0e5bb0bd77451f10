#include "base/source.h"

#include "base/error.h"

#include <glib/gi18n.h>

const GrField gr_source_fields[] = {GR_FIELD(GrSource, name), GR_FIELD(GrSource, bytes), {0}};

GrRecord *gr_source_load(GFile *file, const GrJob *job, GError **error)
{
    g_autofree char *basename = g_file_get_basename(file);
    g_autofree char *name = g_filename_display_name(basename);
    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) bytes = g_file_load_bytes(file, gr_job_cancellable(job), NULL, &cause);

    if (bytes)
        return gr_record_pack(gr_source_fields, &(GrSource){name, bytes});

    if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
        g_set_error(error, GR_ERROR, GR_ERROR_FILE,
                    _("There is no file “%s”. Check its name and folder."), name);
    else
        g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
}
