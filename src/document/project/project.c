#include "document/project/project.h"

#include "base/error.h"
#include "config.h"
#include "document/export/save.h"
#include "document/project/record-json.h"
#include "document/project/zip.h"
#include "figure/export.h"

#include <glib/gi18n.h>

#define LARGEST_JSON 200000000 /* parsed, it takes some twenty times as much */
#define ZIP_NAME_OFFSET 30

/* The members in their order. Whole files follow them, and the checksum comes last. */
enum {
    MEMBER_HEADER,
    MEMBER_WORK,
    MEMBER_ARRAYS,
    MEMBER_FIRST_FILE,
};

#define HEADER_NAME "granary.json"

typedef struct {
    guint format;
    const char *program;
} Header;

static const GrField header_fields[] = {GR_FIELD(Header, format), GR_FIELD(Header, program), {0}};

static const char *const part_names[GR_N_PARTS] = {
    [GR_PART_SOURCE] = "source",     [GR_PART_RECIPE] = "recipe",   [GR_PART_SHARED] = "shared",
    [GR_PART_SETTINGS] = "settings", [GR_PART_RESULTS] = "results", [GR_PART_EXPORT] = "export",
    [GR_PART_EDITS] = "edits",
};

gboolean gr_file_is_project(GFile *file)
{
    g_autofree char *name = g_file_get_basename(file);
    char start[ZIP_NAME_OFFSET + sizeof HEADER_NAME] = {0};

    if (g_str_has_suffix(name, GR_PROJECT_EXTENSION))
        return TRUE;
    /* What is read from a pipe is gone. */
    if (g_file_query_file_type(file, G_FILE_QUERY_INFO_NONE, NULL) != G_FILE_TYPE_REGULAR)
        return FALSE;

    g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, NULL);
    return stream &&
           g_input_stream_read_all(G_INPUT_STREAM(stream), start, sizeof start - 1, NULL, NULL,
                                   NULL) &&
           g_str_has_prefix(start, "PK") && g_str_equal(start + ZIP_NAME_OFFSET, HEADER_NAME);
}

GFile *gr_project_name_file(GFile *file, GError **error)
{
    g_autofree char *extension = gr_file_extension(file);
    g_autofree char *name = g_file_get_basename(file);

    if (g_str_has_suffix(name, GR_PROJECT_EXTENSION))
        return g_object_ref(file);
    if (!extension)
        return gr_file_completed(file, &GR_PROJECT_EXTENSION[1]);
    g_set_error(error, GR_ERROR, GR_ERROR_FILE,
                _("A project cannot be saved as “.%s”. End its name with .granary."), extension);
    return NULL;
}

static gboolean add_to_checksum(gpointer checksum, const char *data, gsize size, GError **error)
{
    g_checksum_update(checksum, (const guchar *)data, (gssize)size);
    return TRUE;
}

GBytes *gr_project_checksum(const GArray *members, guint n, const GrJob *job, GError **error)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);

    for (guint i = 0; i < n; i++)
        if (!gr_member_sweep(&g_array_index(members, GrMember, i), add_to_checksum, checksum, job,
                             error))
            return NULL;

    const char *text = g_checksum_get_string(checksum);
    return g_bytes_new(text, strlen(text));
}

static GBytes *write_json(const GrRecord *record, GrBulkWriter *bulk)
{
    g_autoptr(JsonNode) node = gr_record_to_json(record, bulk);
    char *text = json_to_string(node, FALSE);
    return g_bytes_new_take(text, strlen(text));
}

static GrRecord *pack_work(const GrDocument *document)
{
    GrRecord *work = gr_record_with(NULL, "data_version", GR_INTEGER((int)document->data_version));

    for (GrPart part = 0; part < GR_N_PARTS; part++)
        gr_record_put(&work, part_names[part], GR_RECORD(document->parts[part]));
    return work;
}

GBytes *gr_project_pack(const GrDocument *document, const GrJob *job, GError **error)
{
    g_autoptr(GrRecord) header =
        gr_record_pack(header_fields, &(Header){GR_PROJECT_FORMAT, GR_VERSION});
    g_autoptr(GrRecord) work = pack_work(document);
    g_autoptr(GArray) members = gr_members_new();
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    GrBulkWriter bulk = {g_string_new(NULL), files};

    gr_members_add(members, HEADER_NAME, write_json(header, &bulk));
    gr_members_add(members, "work.json", write_json(work, &bulk));
    gr_members_add(members, "arrays.bin", g_string_free_to_bytes(bulk.arrays));
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *name = g_strdup_printf("file-%u.txt", i + 1);
        gr_members_add(members, name, g_bytes_ref(files->pdata[i]));
    }

    if (g_bytes_get_size(g_array_index(members, GrMember, MEMBER_WORK).bytes) > LARGEST_JSON) {
        g_set_error_literal(error, GR_ERROR, GR_ERROR_FILE,
                            _("The results are too many for a project. Export them, or run again "
                              "with fewer repeats."));
        return NULL;
    }

    GBytes *checksum = gr_project_checksum(members, members->len, job, error);
    if (!checksum)
        return NULL;
    gr_members_add(members, "sha256.txt", checksum);
    return gr_zip_pack(members, job, error);
}

gboolean gr_project_save(const GrDocument *document, GFile *file, const GrJob *job, GError **error)
{
    g_autoptr(GBytes) zip = gr_project_pack(document, job, error);
    return zip && gr_export_write(file, zip, job, error);
}

static GrRecord *read_json(const GArray *members, guint index, GrBulkReader *bulk)
{
    GBytes *text = g_array_index(members, GrMember, index).bytes;
    g_autoptr(JsonNode) node = g_bytes_get_size(text) <= LARGEST_JSON ? gr_json_parse(text) : NULL;
    return gr_record_from_json(node, bulk);
}

static GrRecord *read_work(const GArray *members, const GrJob *job, GError **error)
{
    if (members->len <= MEMBER_FIRST_FILE) {
        g_set_error_literal(error, GR_ERROR, GR_ERROR_FILE, _("parts of it are missing"));
        return NULL;
    }

    const guint last = members->len - 1;
    g_autoptr(GBytes) checksum = gr_project_checksum(members, last, job, error);
    if (!checksum)
        return NULL;
    if (!g_bytes_equal(checksum, g_array_index(members, GrMember, last).bytes)) {
        g_set_error_literal(error, GR_ERROR, GR_ERROR_FILE, _("it was changed after it was saved"));
        return NULL;
    }

    g_autofree GBytes **files = g_new(GBytes *, last - MEMBER_FIRST_FILE);
    GrBulkReader bulk = {.files = files};
    bulk.arrays =
        g_bytes_get_data(g_array_index(members, GrMember, MEMBER_ARRAYS).bytes, &bulk.arrays_size);
    for (guint i = MEMBER_FIRST_FILE; i < last; i++)
        files[bulk.n_files++] = g_array_index(members, GrMember, i).bytes;

    g_autoptr(GrRecord) work = read_json(members, MEMBER_WORK, &bulk);
    gboolean sound = gr_record_get(work, "data_version").type == GR_VALUE_INTEGER &&
                     gr_record_unpack(gr_record_get_record(work, part_names[GR_PART_SOURCE]),
                                      gr_source_fields, &(GrSource){0}, NULL);
    for (GrPart part = 0; part < GR_N_PARTS; part++)
        sound = sound && gr_record_get_record(work, part_names[part]);
    if (!sound)
        g_set_error_literal(error, GR_ERROR, GR_ERROR_FILE, _("its contents make no sense"));
    return sound ? g_steal_pointer(&work) : NULL;
}

/* After this, the rest of the program may rely on the settings and outcomes. */
static gboolean check_document(const GrDocument *document, GError **error)
{
    if (!gr_settings_check(document->parts[GR_PART_EXPORT],
                           (const GrParamGroup *[]){&gr_export_params, NULL}, error) ||
        !gr_settings_check(document->parts[GR_PART_RECIPE], gr_recipe_groups, error))
        return FALSE;

    for (const GrAnalysis *const *analysis = gr_analyses; *analysis; analysis++) {
        g_autoptr(GrRecord) settings = gr_document_settings(document, *analysis);
        const GrRecord *outcome = gr_document_outcome(document, *analysis);
        if (!gr_settings_check(settings, gr_analysis_groups(*analysis), error))
            return FALSE;
        g_autoptr(GrReport) report =
            outcome ? gr_document_present(document, *analysis, outcome, error) : NULL;
        if (outcome && !report)
            return FALSE;
    }
    return TRUE;
}

static GrDocument *restore_document(const GArray *members, GrJob *job, GError **error)
{
    g_autoptr(GrRecord) work = read_work(members, job, error);
    GrDocument stored = {0};

    if (!work)
        return NULL;
    stored.data_version = gr_record_get(work, "data_version").integer;
    for (GrPart part = 0; part < GR_N_PARTS; part++)
        stored.parts[part] = gr_record_get_record(work, part_names[part]);
    if (!check_document(&stored, error))
        return NULL;

    g_autoptr(GrDocument) data =
        gr_document_new(stored.parts[GR_PART_SOURCE], stored.parts[GR_PART_RECIPE], job, error);
    return data ? gr_document_with_data(&stored, data) : NULL;
}

/* Takes the zip, to be rid of it before the table needs the memory. */
static GrDocument *unpack(GBytes *zip, const char *name, GrJob *job, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GArray) members = gr_zip_unpack(zip, job, &cause);
    g_bytes_unref(zip);

    g_autoptr(GrRecord) record =
        members && members->len > 0 ? read_json(members, MEMBER_HEADER, &(GrBulkReader){0}) : NULL;
    Header header = {0};

    if (members &&
        (!gr_record_unpack(record, header_fields, &header, NULL) || header.format == 0)) {
        g_set_error(error, GR_ERROR, GR_ERROR_FILE, _("“%s” is not a Granary project."), name);
        return NULL;
    }
    if (header.format > GR_PROJECT_FORMAT) {
        g_set_error(error, GR_ERROR, GR_ERROR_FILE,
                    _("“%s” was saved by Granary %.20s in format %u, and this version reads up to "
                      "format %u. Update Granary to open it."),
                    name, g_str_is_ascii(header.program) ? header.program : "?", header.format,
                    GR_PROJECT_FORMAT);
        return NULL;
    }

    GrDocument *document = members ? restore_document(members, job, &cause) : NULL;
    if (!document && gr_job_check(job, error))
        g_set_error(error, GR_ERROR, GR_ERROR_FILE,
                    _("“%s” is damaged and cannot be opened (%s). Try another copy of it."), name,
                    cause->message);
    return document;
}

GrDocument *gr_project_unpack(GBytes *zip, const char *name, GrJob *job, GError **error)
{
    return unpack(g_bytes_ref(zip), name, job, error);
}

/* Mapped, so that a huge file which is no project costs nothing to refuse. */
static GBytes *load_bytes(GFile *file, const GrJob *job, GError **error)
{
    const char *path = g_file_peek_path(file);
    if (!path)
        return g_file_load_bytes(file, gr_job_cancellable(job), NULL, error);

    g_autoptr(GMappedFile) mapped = g_mapped_file_new(path, FALSE, error);
    return mapped ? g_mapped_file_get_bytes(mapped) : NULL;
}

GrDocument *gr_project_load(GFile *file, GrJob *job, GError **error)
{
    g_autofree char *name = gr_file_display_name(file);
    g_autoptr(GError) cause = NULL;
    GBytes *zip = load_bytes(file, job, &cause);

    if (zip)
        return unpack(zip, name, job, error);
    gr_source_explain(cause, name, error);
    return NULL;
}
