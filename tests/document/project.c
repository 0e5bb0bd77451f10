#include "document/project/project.h"
#include "document/compare.h"
#include "document/project/record-json.h"
#include "document/work.h"
#include "model/model.h"

static GrDocument *saved_and_opened(const GrDocument *document)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) zip = gr_project_pack(document, NULL, &error);
    GrDocument *opened = gr_project_unpack(zip, "test", NULL, &error);

    g_assert_no_error(error);
    for (GrPart part = 0; part < GR_N_PARTS; part++)
        g_assert_true(gr_record_equal(opened->parts[part], document->parts[part]));
    return opened;
}

static void assert_same_report(const GrDocument *a, const GrDocument *b, const GrAnalysis *analysis)
{
    g_autoptr(GrReport) before = gr_document_report(a, analysis, NULL);
    g_autoptr(GrReport) after = gr_document_report(b, analysis, NULL);
    g_autoptr(GPtrArray) differences = gr_reports_compare(before, after, NULL);
    g_autofree char *listed = gr_text_join(gr_texts_of(differences), "\n");

    g_assert_cmpstr(listed, ==, "");
    g_assert_false(gr_document_is_stale(b, analysis));
}

static void test_every_analysis_survives(void)
{
    g_autofree char *text = test_table_text(140);

    for (const GrAnalysis *const *analysis = gr_analyses; *analysis; analysis++) {
        GrDocument *asked = test_document_new(text);
        if ((*analysis)->uses_models &&
            gr_settings_find_param(gr_analysis_groups(*analysis), "models"))
            asked = test_document_set(asked, (*analysis)->id, "models", "svr");
        g_autoptr(GrDocument) document = test_document_run(asked, (*analysis)->id);
        g_autoptr(GrDocument) opened = saved_and_opened(document);
        g_autoptr(GrDocument) again = test_document_run(gr_document_ref(opened), (*analysis)->id);

        assert_same_report(document, opened, *analysis);
        assert_same_report(opened, again, *analysis);
    }
}

static void test_every_model_predicts_after_opening(void)
{
    g_autofree char *text = test_table_text(80);
    g_autofree char *cases = test_scratch_path("cases.csv");

    g_assert_true(g_file_set_contents(cases, text, -1, NULL));
    for (const GrModel *const *model = gr_models; *model; model++) {
        GrDocument *asked =
            test_document_set(test_document_new(text), "predict", "models", (*model)->choice.id);
        asked = test_document_set(test_document_set(asked, "predict", "folds", "2"), "predict",
                                  "lstm-epochs", "3");
        g_autoptr(GrDocument) trained = test_document_run(asked, "predict");
        g_autoptr(GrDocument) opened =
            test_document_set(saved_and_opened(trained), "predict", "apply", cases);
        g_autoptr(GrDocument) unsaved =
            test_document_set(gr_document_ref(trained), "predict", "apply", cases);
        g_autoptr(GrReport) report = gr_document_report(opened, gr_analysis_find("predict"), NULL);
        g_autoptr(GrTable) predictions = test_report_table(report, "predictions");

        g_assert_cmpuint(gr_table_find(predictions, "prediction", NULL)->summary.count, ==, 80);
        assert_same_report(unsaved, opened, gr_analysis_find("predict"));
    }
}

static void test_awkward_values_survive(void)
{
    const double reals[] = {-0.0, 5e-324, 1e300, 0.1 + 0.2, -INFINITY, NAN};
    const char *const texts[] = {"", "\"\\/\b\n\037\177", "😀 α", "[{"};
    g_autoptr(GrRecord) record = gr_record_with(NULL, "", GR_INTEGER(G_MININT));
    GrBulkWriter bulk = {g_string_new(NULL)};

    gr_record_put(&record, "é\"\n", GR_TEXTS(texts, G_N_ELEMENTS(texts)));
    gr_record_put(&record, "odd",
                  (GrValue){GR_VALUE_FLOATS, .floats = {(const float[]){1, 2, 3}, 3}});
    gr_record_put(&record, "reals",
                  (GrValue){GR_VALUE_REALS, .reals = {reals, G_N_ELEMENTS(reals)}});
    gr_record_put(&record, "none", (GrValue){GR_VALUE_RECORDS});
    for (gsize i = 0; i < G_N_ELEMENTS(reals); i++)
        gr_record_put(&record, gr_text_count(i).text, GR_REAL(reals[i]));

    g_autoptr(JsonNode) written = gr_record_to_json(record, &bulk);
    g_autoptr(GString) arrays = bulk.arrays;
    g_autofree char *json = json_to_string(written, FALSE);
    g_autoptr(GBytes) bytes = g_bytes_new(json, strlen(json));
    g_autoptr(JsonNode) parsed = gr_json_parse(bytes);
    g_autoptr(GrRecord) read =
        gr_record_from_json(parsed, &(GrBulkReader){arrays->str, arrays->len});
    g_assert_true(gr_record_equal(read, record));
}

static void test_moved_project_stands_alone(void)
{
    g_autofree char *text = test_table_text(60);
    g_autoptr(GFile) csv = g_file_new_build_filename(test_scratch_folder(), "data.csv", NULL);
    g_autoptr(GFile) saved = g_file_new_build_filename(test_scratch_folder(), "résultat #1", NULL);
    g_autoptr(GFile) moved = g_file_new_build_filename(test_scratch_folder(), "ailleurs", NULL);
    g_autoptr(GrRecord) recipe =
        test_settings(gr_recipe_groups, "filter", "kind=ill", "rename", "a=dose", NULL);

    g_assert_true(g_file_set_contents(g_file_peek_path(csv), text, -1, NULL));
    g_autoptr(GrRecord) source = gr_source_load(csv, NULL, NULL);
    g_autoptr(GrDocument) document =
        test_document_run(gr_document_new(source, recipe, NULL, NULL), "granule");
    g_assert_true(gr_project_save(document, saved, NULL, NULL));
    g_assert_true(g_file_move(saved, moved, 0, NULL, NULL, NULL, NULL));
    g_assert_false(gr_file_is_project(csv));
    g_assert_true(g_file_delete(csv, NULL, NULL));

    g_assert_true(gr_file_is_project(moved));
    g_autoptr(GrDocument) opened = gr_project_load(moved, NULL, NULL);
    g_assert_cmpuint(gr_document_table(opened)->n_rows, ==, gr_document_table(document)->n_rows);
    g_assert_cmpuint(gr_document_table(opened)->n_rows, <, 60);
    g_assert_cmpstr(gr_document_table(opened)->columns[2]->name, ==, "dose");
    assert_same_report(document, opened, gr_analysis_find("granule"));
}

static void test_differences_are_found(void)
{
    const char *const texts[] = {"x\n1\n2\n6\n", "x\n1\n2\n6.000001\n", "x\n1\n2\n6.001\n"};
    GrReport *reports[3];

    for (guint i = 0; i < 3; i++) {
        g_autoptr(GrTable) table = test_table_from_text(texts[i]);
        reports[i] = test_analyse("granule", table, NULL, NULL);
    }
    g_autoptr(GPtrArray) slight = gr_reports_compare(reports[0], reports[1], NULL);
    g_autoptr(GPtrArray) clear = gr_reports_compare(reports[0], reports[2], NULL);
    g_assert_cmpuint(slight->len, ==, 0);
    assert_contains(clear->pdata[0],
                    "“centre” differs in 1 row: row 1 was 3 and is now 3.00033333.");
    for (guint i = 0; i < 3; i++)
        gr_report_unref(reports[i]);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/project/awkward-values-survive", test_awkward_values_survive);
    g_test_add_func("/project/moved-project-stands-alone", test_moved_project_stands_alone);
    g_test_add_func("/project/differences-are-found", test_differences_are_found);
    g_test_add_func("/project/every-analysis-survives", test_every_analysis_survives);
    g_test_add_func("/project/every-model-predicts-after-opening",
                    test_every_model_predicts_after_opening);
    return g_test_run();
}
