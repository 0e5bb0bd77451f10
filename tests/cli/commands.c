/* The real granary-cli, as a script would call it. */

#include "document/command-line.h"
#include "document/project/project.h"
#include "support/support.h"

#include <json-glib/json-glib.h>
#include <locale.h>

#define WORKED_VALUES "z (°C)\n1\n4\n5\n6\n7\n8\n9\n10\n12\n13\n16\n29\n"

typedef struct {
    int status;
    char *out, *err;
} Run;

static void run_clear(Run *run)
{
    g_free(run->out);
    g_free(run->err);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

/* In the scratch folder. */
static Run run_in_locale(const char *locale, const char *arguments)
{
    g_autofree char *line =
        g_strconcat("env LANGUAGE=en LC_ALL=", locale, " program ", arguments, NULL);
    g_auto(GStrv) argv = NULL;
    Run run = {0};

    g_assert_true(g_shell_parse_argv(line, NULL, &argv, NULL));
    g_free(argv[3]);
    argv[3] = g_strdup(g_getenv("GRANARY_CLI"));
    g_assert_true(g_spawn_sync(test_scratch_folder(), argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                               &run.out, &run.err, &run.status, NULL));
    g_assert_true(WIFEXITED(run.status));
    run.status = WEXITSTATUS(run.status);
    return run;
}

static Run run_cli(const char *arguments)
{
    return run_in_locale("C", arguments);
}

static void write_file(const char *name, const char *text)
{
    g_autofree char *path = test_scratch_path(name);
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static JsonNode *run_json(const char *arguments)
{
    g_auto(Run) run = run_cli(arguments);

    g_assert_cmpstr(run.err, ==, "");
    g_assert_cmpint(run.status, ==, 0);
    JsonNode *root = json_from_string(run.out, NULL);
    g_assert_nonnull(root);
    return root;
}

static JsonObject *section(JsonNode *root, const char *name)
{
    return json_object_get_object_member(json_node_get_object(root), name);
}

static JsonObject *table_row(JsonNode *root, const char *table, guint row)
{
    return json_array_get_object_element(
        json_object_get_array_member(section(root, "tables"), table), row);
}

static void assert_keys(JsonObject *row, const char *keys)
{
    g_auto(GStrv) names = g_strsplit(keys, " ", -1);

    for (char **name = names; *name; name++)
        if (!json_object_has_member(row, *name))
            g_error("No key “%s”", *name);
}

static void test_granule(void)
{
    write_file("z.csv", WORKED_VALUES);
    g_autoptr(JsonNode) json =
        run_json("granule z.csv --column 'z (°C)' --alpha 0.5 --seed 3 --json");
    g_auto(Run) csv = run_cli("granule z.csv --column 1 --centre median --table granule");
    g_auto(Run) plain = run_cli("granule z.csv");
    JsonObject *row = table_row(json, "granule", 0);

    g_assert_cmpfloat(json_object_get_double_member(row, "lower"), ==, 4);
    g_assert_cmpfloat(json_object_get_double_member(row, "upper"), ==, 16);
    g_assert_cmpfloat(json_object_get_double_member(row, "coverage"), ==, 10.0 / 12);
    g_assert_cmpfloat(json_object_get_double_member(section(json, "settings"), "alpha"), ==, 0.5);
    assert_contains(csv.out,
                    "lower,centre,upper,coverage,specificity,q\n5,8.5,13,0.6666666666666666,");
    assert_contains(plain.out, "58% of the values of “z (°C)” lie from 6 to 13");
}

static void test_inspect(void)
{
    write_file("mixed.csv",
               "day;\"say \"\"x\"\"\";kind\n2024-01-01;1.5;a\n2024-01-03;;a\n2024-01-02;2.5;b\n");
    g_autoptr(JsonNode) json = run_json("inspect mixed.csv --json");

    g_assert_cmpstr(json_object_get_string_member(table_row(json, "columns", 0), "max"), ==,
                    "2024-01-03");
    g_assert_cmpstr(json_object_get_string_member(table_row(json, "columns", 1), "name"), ==,
                    "say \"x\"");
    g_assert_cmpfloat(json_object_get_double_member(table_row(json, "columns", 1), "mean"), ==, 2);
    g_assert_cmpint(json_object_get_int_member(table_row(json, "columns", 1), "missing"), ==, 1);
    g_assert_true(json_object_get_null_member(table_row(json, "columns", 2), "mean"));
}

static void test_doubts_are_never_silent(void)
{
    write_file("dates.csv", "day,x\n01/02/2024,1\n03/02/2024,5\n02/11/2024,2\n");
    g_auto(Run) inspected = run_cli("inspect dates.csv --table columns");
    g_auto(Run) refused = run_cli("granule dates.csv");
    g_auto(Run) settled = run_cli("granule dates.csv --dates dmy");

    assert_contains(inspected.err, "--dates");
    g_assert_cmpint(refused.status, ==, 1);
    g_assert_cmpint(settled.status, ==, 0);
}

static void test_sampling(void)
{
    g_autofree char *example = g_shell_quote(test_example_path("diabetes.csv"));
    g_autofree char *line =
        g_strdup_printf("sampling %s --knn-k 3 --preset paper --models knn --step 50 --repeats 2 "
                        "--json --out figures --format svg --width 89",
                        example);
    g_autoptr(JsonNode) json = run_json(line);
    g_autofree char *figure = test_scratch_path("figures/sampling-rmse.svg");
    g_autofree char *table = test_scratch_path("figures/sampling-cells.csv");

    assert_keys(table_row(json, "cells", 5), "sampler model ratio rows coverage specificity q "
                                             "band_coverage band_specificity band_q rmse seconds");
    assert_keys(table_row(json, "knees", 2), "sampler model q_ratio rmse_ratio");
    g_assert_cmpint(json_object_get_int_member(section(json, "settings"), "knn-k"), ==, 3);
    g_assert_false(json_object_get_boolean_member(section(json, "settings"), "knn-scale"));
    g_assert_true(g_file_test(figure, G_FILE_TEST_IS_REGULAR));
    g_assert_true(g_file_test(table, G_FILE_TEST_IS_REGULAR));
}

static void test_project(void)
{
    write_file("gone.csv", WORKED_VALUES);
    g_auto(Run) first = run_cli("granule gone.csv --alpha 5 --save p.granary");
    write_file("gone.csv", "");
    g_autoptr(JsonNode) again = run_json("run p.granary --json --out again");
    g_autoptr(JsonNode) moved = run_json("granule p.granary --alpha 0.5 --json");
    g_autofree char *figure = test_scratch_path("again/granule-histogram.pdf");

    g_assert_cmpfloat(json_object_get_double_member(table_row(again, "granule", 0), "lower"), ==,
                      9);
    g_assert_cmpfloat(json_object_get_double_member(table_row(moved, "granule", 0), "lower"), ==,
                      4);
    g_assert_true(g_file_test(figure, G_FILE_TEST_IS_REGULAR));
}

static void assert_same_files(const char *a, const char *b)
{
    g_autoptr(GFile) first = g_file_new_build_filename(test_scratch_folder(), a, NULL);
    g_autoptr(GFile) second = g_file_new_build_filename(test_scratch_folder(), b, NULL);
    g_autoptr(GBytes) one = g_file_load_bytes(first, NULL, NULL, NULL);
    g_autoptr(GBytes) other = g_file_load_bytes(second, NULL, NULL, NULL);

    g_assert_true(g_bytes_equal(one, other));
}

static void test_german_locale(void)
{
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8")) {
        g_test_skip("There is no German locale");
        return;
    }
    setlocale(LC_NUMERIC, "C");

    write_file("point.csv", "x\n0.375\n12.250\n");
    g_auto(Run) english =
        run_cli("granule point.csv --alpha 0.5 --save en.granary --out en --table granule");
    g_auto(Run) german =
        run_in_locale("de_DE.UTF-8", "granule point.csv --alpha 0.5 --save de.granary");
    g_auto(Run) again = run_in_locale("de_DE.UTF-8", "run de.granary --out de --table granule");

    assert_contains(english.out, "0.375,6.3125,12.25,");
    g_assert_cmpstr(again.out, ==, english.out);
    assert_same_files("en.granary", "de.granary");
    assert_same_files("en/granule-histogram.pdf", "de/granule-histogram.pdf");
}

static GrDocument *load(const char *name)
{
    g_autoptr(GFile) file = g_file_new_build_filename(test_scratch_folder(), name, NULL);
    return gr_project_load(file, NULL, NULL);
}

static void test_differences_are_reported(void)
{
    const GrAnalysis *granule = gr_analysis_find("granule");
    g_autoptr(GFile) file = g_file_new_build_filename(test_scratch_folder(), "mixed.granary", NULL);

    write_file("a.csv", WORKED_VALUES);
    write_file("b.csv", WORKED_VALUES "23\n");
    g_auto(Run) first = run_cli("granule a.csv --save a.granary");
    g_auto(Run) second = run_cli("granule b.csv --save b.granary");
    g_autoptr(GrDocument) a = load("a.granary");
    g_autoptr(GrDocument) b = load("b.granary");
    g_autoptr(GrDocument) mixed =
        gr_document_with_outcome(b, granule, gr_document_outcome(a, granule));
    g_assert_true(gr_project_save(mixed, file, NULL, NULL));

    g_auto(Run) run = run_cli("run mixed.granary");
    g_assert_cmpint(run.status, ==, 1);
    assert_contains(run.err, "“centre” differs in 1 row: row 1 was 10 and is now 11.");
}

static void test_copied_command_line(void)
{
    g_autofree char *text = NULL;

    g_assert_true(g_file_get_contents(test_example_path("diabetes.csv"), &text, NULL, NULL));
    write_file("-it's $(x).csv", text);
    g_auto(Run) first =
        run_cli("sampling \"./-it's \\$(x).csv\" --models knn,mean --no-knn-scale --target 3 "
                "--ignore 'cholesterol / HDL' "
                "--ignore sex --filter 'age>30' --alpha 0.7 --step 50 --save first.granary");
    g_autoptr(GrDocument) document = load("first.granary");
    g_autofree char *line = gr_document_command_line(document, gr_analysis_find("sampling"));
    g_autofree char *arguments =
        g_strconcat(line + strlen("granary-cli"), " --save second.granary", NULL);
    g_auto(Run) second = run_cli(arguments);
    g_autoptr(GrDocument) again = load("second.granary");

    assert_contains(line, "--target='body mass index'");
    g_assert_cmpstr(second.out, ==, first.out);
    for (GrPart part = 0; part < GR_PART_RESULTS; part++)
        g_assert_true(gr_record_equal(again->parts[part], document->parts[part]));
}

static void test_faults(void)
{
    const struct {
        const char *arguments;
        int status;
        const char *message;
    } cases[] = {
        {"granule absent.csv", 1, "no file “absent.csv”"},
        {"granule empty.csv", 1, "empty"},
        {"sampling words.csv --target word", 1, "Choose a number column"},
        {"sampling words.csv", 1, "at least 40"},
        {"granule words.csv --alpha -1", 2, "--alpha"},
        {"granule words.csv --table none", 2, "Choose from: granule"},
        {"sampling words.csv --models tree", 2, "Choose from: knn"},
        {"granule words.csv --colour", 2, "--colour"},
        {"run words.csv", 1, "words.csv"},
        {"granule words.csv --save words.csv", 2, "would replace the data"},
        {"granule", 2, "Name one file"},
        {"grain words.csv", 2, "no command"},
    };

    write_file("empty.csv", "");
    write_file("words.csv", "x,word,y\n3,a,1\n1,b,5\n2,a,2\n");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Run) run = run_cli(cases[i].arguments);
        assert_contains(run.err, cases[i].message);
        g_assert_cmpint(run.status, ==, cases[i].status);
        g_assert_cmpstr(run.out, ==, "");
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/cli/granule", test_granule);
    g_test_add_func("/cli/inspect", test_inspect);
    g_test_add_func("/cli/doubts-are-never-silent", test_doubts_are_never_silent);
    g_test_add_func("/cli/sampling", test_sampling);
    g_test_add_func("/cli/project", test_project);
    g_test_add_func("/cli/differences-are-reported", test_differences_are_reported);
    g_test_add_func("/cli/copied-command-line", test_copied_command_line);
    g_test_add_func("/cli/german-locale", test_german_locale);
    g_test_add_func("/cli/faults", test_faults);
    return g_test_run();
}
