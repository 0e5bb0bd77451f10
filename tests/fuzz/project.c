/* libFuzzer's entry to the project loader. Random bytes would never get past the zip's and our own
 * checksums, so the input is a list of faults to put into a sound project at one of three depths.
 * Whatever still opens is presented, its tables are built, and now and then a figure is drawn. */

#include "document/project/project.h"
#include "base/parallel.h"
#include "base/process.h"
#include "document/project/zip.h"
#include "document/work.h"
#include "figure/export.h"
#include "model/model.h"

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);

static GPtrArray *documents;

typedef struct {
    const guint8 *at;
    gsize left;
} Input;

static guint draw(Input *input, gsize n_options)
{
    guint number = 0;

    for (gsize span = 1; span < n_options && input->left > 0; span *= 256, input->left--)
        number = number * 256 + *input->at++;
    return n_options > 0 ? number % n_options : 0;
}

static double odd_number(Input *input)
{
    static const double odd[] = {NAN, INFINITY, -INFINITY, 1e308, -1e308, 5e-324, 4e9, -1};
    return draw(input, 2) ? odd[draw(input, G_N_ELEMENTS(odd))] : draw(input, 256) / 2.0;
}

static int odd_integer(Input *input)
{
    static const int odd[] = {G_MAXINT, G_MININT, -1, 65536};
    return draw(input, 2) ? odd[draw(input, G_N_ELEMENTS(odd))] : (int)draw(input, 256);
}

static GrRecord *spoil(const GrRecord *record, Input *input);

/* All arrays lie alike in a value. This shortens one, or changes one of its items. */
static GrRecord *spoil_array(const GrRecord *record, const char *name, GrValue value, Input *input)
{
    const gsize item_size = value.type == GR_VALUE_FLOATS || value.type == GR_VALUE_INDICES ? 4 : 8;
    const guint at = draw(input, value.reals.n);
    g_autofree gpointer items = g_memdup2(value.reals.at, value.reals.n * item_size);
    g_autoptr(GrRecord) inner = NULL;

    value.reals.at = items;
    if (!items || draw(input, 8) == 0)
        value.reals.n = at;
    else if (value.type == GR_VALUE_REALS)
        ((double *)items)[at] = odd_number(input);
    else if (value.type == GR_VALUE_FLOATS)
        ((float *)items)[at] = (float)odd_number(input);
    else if (value.type == GR_VALUE_INDICES)
        ((guint *)items)[at] = odd_integer(input);
    else if (value.type == GR_VALUE_TEXTS)
        ((const char **)items)[at] = draw(input, 2) ? "" : value.texts.at[0];
    else
        ((GrRecord **)items)[at] = inner = spoil(value.records.at[at], input);
    return gr_record_with(record, name, value);
}

static GrRecord *spoil(const GrRecord *record, Input *input)
{
    if (gr_record_size(record) == 0)
        return gr_record_new();

    const guint index = draw(input, gr_record_size(record));
    const char *name = gr_record_name_at(record, index);
    const GrValue value = gr_record_value_at(record, index);
    g_autoptr(GrRecord) inner = NULL;

    if (draw(input, 32) == 31)
        return gr_record_with(record, name, draw(input, 2) ? GR_INTEGER(1) : GR_NO_VALUE);
    switch (value.type) {
    case GR_VALUE_INTEGER:
        return gr_record_with(record, name, GR_INTEGER(odd_integer(input)));
    case GR_VALUE_REAL:
        return gr_record_with(record, name, GR_REAL(odd_number(input)));
    case GR_VALUE_TEXT:
    case GR_VALUE_BYTES:
        return gr_record_with(record, name, GR_TEXT(gr_models[draw(input, 3)]->choice.id));
    case GR_VALUE_RECORD:
        inner = spoil(value.record, input);
        return gr_record_with(record, name, GR_RECORD(inner));
    default:
        return spoil_array(record, name, value, input);
    }
}

static GBytes *spoil_bytes(GBytes *bytes, Input *input)
{
    GByteArray *array = g_bytes_unref_to_array(bytes);

    while (input->left > 0 && array->len > 0) {
        const guint at = draw(input, array->len);
        array->data[at] = draw(input, 256);
    }
    return g_byte_array_free_to_bytes(array);
}

static GBytes *spoil_member(GBytes *zip, Input *input)
{
    g_autoptr(GArray) members = gr_zip_unpack(zip, NULL, NULL);
    GrMember *member = &g_array_index(members, GrMember, draw(input, members->len - 1));

    member->bytes = spoil_bytes(member->bytes, input);
    g_array_set_size(members, members->len - 1);
    gr_members_add(members, "sha256.txt", gr_project_checksum(members, members->len, NULL, NULL));
    return gr_zip_pack(members, NULL, NULL);
}

static GrDocument *spoilt_project(Input *input)
{
    const guint depth = draw(input, 16);
    g_autoptr(GrDocument) document = gr_document_ref(documents->pdata[draw(input, documents->len)]);

    for (guint i = 0; depth > 1 && i < 3 && input->left > 0; i++) {
        g_autoptr(GrDocument) before = document;
        const GrPart part = draw(input, 8) == 7 ? GR_PART_SETTINGS : GR_PART_RESULTS;
        g_autoptr(GrRecord) spoilt = spoil(before->parts[part], input);
        document = gr_document_with_part(before, part, spoilt);
    }
    /* Records come out of the zip as they went in, so most runs spare themselves that. */
    if (depth > 2)
        return g_steal_pointer(&document);

    g_autoptr(GBytes) zip = gr_project_pack(document, NULL, NULL);
    g_autoptr(GBytes) spoilt = depth == 0   ? spoil_bytes(g_bytes_ref(zip), input)
                               : depth == 1 ? spoil_member(zip, input)
                                            : g_bytes_ref(zip);
    return gr_project_unpack(spoilt, "fuzzed", NULL, NULL);
}

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    Input input = {data, size};
    const guint drawn = draw(&input, 128);
    g_autoptr(GrDocument) document = spoilt_project(&input);

    for (const GrAnalysis *const *analysis = gr_analyses; document && *analysis; analysis++) {
        g_autoptr(GrReport) report = gr_document_outcome(document, *analysis)
                                         ? gr_document_report(document, *analysis, NULL)
                                         : NULL;
        if (!report)
            continue;
        if (drawn < report->figures->len)
            g_bytes_unref(gr_export_figure(report->figures->pdata[drawn], NULL, NULL, NULL));
        for (guint i = 0; i < report->tables->len; i++) {
            g_autoptr(GrTable) table =
                g_array_index(report->tables, GrReportTable, i).build(report, NULL);
            for (guint j = 0; table && table->n_rows > 0 && j < table->n_columns; j++)
                g_free(gr_column_cell_text(table->columns[j], 0));
        }
    }
    return 0;
}

/* Small, so that a run is quick; and with a file to apply the result to, where that can be done. */
static void add_document(const GrAnalysis *analysis, const char *model)
{
    static const char *const smaller[][2] = {
        {"repeats", "2"},      {"step", "50"},       {"samplers", "uniform"}, {"folds", "2"},
        {"max-clusters", "3"}, {"lstm-epochs", "1"}, {"forest-trees", "3"},   {"bfgrt-trees", "3"},
    };
    const GrParamGroup *const *groups = gr_analysis_groups(analysis);
    g_autofree char *text = test_table_text(60);
    g_autofree char *cases = test_scratch_path("cases.csv");
    GrDocument *document = test_document_new(text);

    g_file_set_contents(cases, text, -1, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(smaller); i++)
        if (gr_settings_find_param(groups, smaller[i][0]))
            document = test_document_set(document, analysis->id, smaller[i][0], smaller[i][1]);
    if (gr_settings_find_param(groups, "apply"))
        document = test_document_set(document, analysis->id, "apply", cases);
    if (model)
        document = test_document_set(document, analysis->id, "models", model);
    g_ptr_array_add(documents, test_document_run(document, analysis->id));
}

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    gr_process_init();
    gr_parallel_set_threads(1);
    documents = g_ptr_array_new();
    for (const GrAnalysis *const *analysis = gr_analyses; *analysis; analysis++)
        add_document(*analysis, NULL);
    for (const GrModel *const *model = gr_models; *model; model++)
        add_document(gr_analysis_find("predict"), (*model)->choice.id);
    return 0;
}
