#include "table/prepare/problem.h"
#include "support/support.h"
#include "table/import.h"
#include "table/prepare/thin.h"

#include <math.h>

static const GrParamGroup *const groups[] = {&gr_target_params,  &gr_input_params,
                                             &gr_holdout_params, &gr_problem_params,
                                             &gr_gap_params,     NULL};

static GrTable *read_table(const char *text)
{
    g_autoptr(GrRecord) source = test_source(text);
    g_autoptr(GrImport) import = gr_import_new(source, NULL, NULL, NULL);
    return gr_table_ref(import->table);
}

static GrProblem *pose(const char *text, const char *key, const char *value, GError **error)
{
    g_autoptr(GrTable) table = read_table(text);
    g_autoptr(GrRecord) settings = test_settings(groups, key, value, NULL);
    return gr_problem_new(table, settings, 3, NULL, error);
}

static GrProblemFacts facts_of(const GrProblem *problem)
{
    GrProblemFacts facts;
    g_assert_true(gr_record_unpack(problem->facts, gr_problem_facts_fields, &facts, NULL));
    return facts;
}

static void test_roles(void)
{
    const char *text =
        "n,name,lab,dose,y,site\n1,ann,7,5,1.5,a\n2,bo,7,9,2.5,b\n3,cy,7,4,,a\n4,di,7,5,3,b\n";
    g_autoptr(GrProblem) problem = pose(text, NULL, NULL, NULL);
    g_autoptr(GrProblem) kept = pose(text, "include", "n", NULL);
    g_autoptr(GrProblem) ignored = pose(text, "ignore", "4", NULL);
    const GrProblemFacts facts = facts_of(problem);

    g_assert_cmpstr(facts.target, ==, "y");
    g_assert_cmpstrv(facts.inputs.at, ((const char *[]){"dose", "site", NULL}));
    g_assert_cmpstrv(facts.identifiers.at, ((const char *[]){"n", "name", NULL}));
    g_assert_cmpstrv(facts.constants.at, ((const char *[]){"lab", NULL}));
    g_assert_cmpuint(facts.n_without_target, ==, 1);
    g_assert_cmpstrv(facts_of(kept).inputs.at, ((const char *[]){"n", "dose", "site", NULL}));
    g_assert_cmpstrv(facts_of(ignored).inputs.at, ((const char *[]){"site", NULL}));
}

static void test_row_names_are_no_input(void)
{
    g_autoptr(GrProblem) problem =
        pose("\"\",\"x\",\"y\"\n\"1\",5,1\n\"2\",3,9\n\"3\",4,2\n", NULL, NULL, NULL);
    g_assert_cmpstrv(facts_of(problem).inputs.at, ((const char *[]){"x", NULL}));
}

static void test_gaps_learn_from_training_rows(void)
{
    const char *text = "a,b,y\n1,10,1\n2,20,5\n9,90,2\n8,,7\n8,5000,3\n";
    const GrIndices training = {(const guint[]){0, 1, 2}, 3};
    g_autoptr(GrProblem) by_mean = pose(text, NULL, NULL, NULL);
    g_autoptr(GrProblem) by_nearest = pose(text, "gaps", "nearest", NULL);
    g_autoptr(GrProblem) dropping = pose(text, "gaps", "drop", NULL);
    g_auto(GrEncoded) mean = {0};
    g_auto(GrEncoded) nearest = {0};

    g_assert_true(gr_problem_encode(by_mean, training, &mean, NULL, NULL));
    g_assert_true(gr_problem_encode(by_nearest, training, &nearest, NULL, NULL));
    g_assert_cmpfloat(gr_dataset_row(&mean.data, 3)[1], ==, 40);
    g_assert_cmpfloat(gr_dataset_row(&nearest.data, 3)[1], ==, 90);
    g_assert_cmpuint(dropping->rows.n, ==, 4);
    g_assert_cmpuint(facts_of(dropping).n_dropped, ==, 1);
}

static void test_new_cases_are_encoded_alike(void)
{
    g_autoptr(GrProblem) problem = pose("when,kind,y\n2024-03-01T06:30,a,1\n2024-03-02T00:00,b,5\n"
                                        "2024-03-03T00:00,c,2\n2024-03-04T00:00,b,4\n",
                                        NULL, NULL, NULL);
    g_autoptr(GrTable) cases =
        read_table("kind,when\nC,2024-03-01T06:30\nnew,2024-12-29T00:00\n,2024-03-01T00:00\n");
    g_autoptr(GrTable) lacking = read_table("when,y\n2024-03-01,1\n");
    g_autoptr(GError) error = NULL;
    g_auto(GrEncoded) encoded = {0};
    /* Hour, weekday, month, days since 1970, and an indicator for each kind. */
    const double expected[][7] = {{6.5, 5, 3, 19783 + 6.5 / 24, 0, 0, 1},
                                  {0, 7, 12, 20086, 0, 0, 0},
                                  {0, 5, 3, 19783, 0, 1, 0}};

    g_assert_true(gr_problem_encode(problem, problem->rows, &encoded, NULL, NULL));
    g_autoptr(GrFeatures) features = gr_encoder_apply(encoded.encoder, cases, NULL, NULL);
    g_assert_cmpuint(features->n_features, ==, 7);
    for (guint i = 0; i < 21; i++)
        g_assert_cmpfloat_with_epsilon(features->values[i], expected[i / 7][i % 7], 1e-9);

    g_assert_null(gr_encoder_apply(encoded.encoder, lacking, NULL, &error));
    assert_contains(error->message, "“kind” is missing");
}

static void test_split_fits_the_data(void)
{
    const char *dated =
        "day,who,y\n2024-01-03,a,1\n2024-01-01,b,5\n2024-01-02,a,2\n2024-01-03,b,4\n";
    g_autoptr(GrProblem) by_time = pose(dated, NULL, NULL, NULL);
    g_autoptr(GrProblem) by_group = pose(dated, "group", "who", NULL);
    g_autoptr(GrProblem) at_random = pose("x,y\n5,2\n3,4\n5,2\n5,3\n", NULL, NULL, NULL);
    const gsize size = 4 * sizeof(guint);

    g_assert_cmpint(by_time->split.kind, ==, GR_SPLIT_TIME);
    g_assert_cmpmem(by_time->split.units, size, ((guint[]){2, 0, 1, 2}), size);
    g_assert_cmpint(by_group->split.kind, ==, GR_SPLIT_GROUP);
    g_assert_cmpmem(by_group->split.units, size, ((guint[]){0, 1, 0, 1}), size);
    g_assert_cmpmem(by_group->previous, size, ((guint[]){2, 1, 2, 1}), size);
    g_assert_cmpint(at_random->split.kind, ==, GR_SPLIT_RANDOM);
    g_assert_cmpmem(at_random->split.units, size, ((guint[]){0, 1, 0, 3}), size);
}

static void test_log_scale_round_trip(void)
{
    g_autoptr(GrProblem) problem = pose("x,y\n5,0\n3,9\n4,99\n", "log-target", "yes", NULL);

    g_assert_cmpfloat_with_epsilon(problem->modelled[2], log(100), 1e-12);
    gr_problem_restore_units(problem->log_shift, problem->modelled, 3);
    g_assert_cmpfloat_with_epsilon(problem->modelled[1], 9, 1e-12);
}

static void test_refusals_say_what_to_do(void)
{
    const char *const cases[][4] = {
        {"x,y\n5,a\n3,b\n4,a\n", "target", "y", "Choose a number column"},
        {"x,y\n5,2\n3,2\n4,2\n", "target", "y", "Choose another target"},
        {"x,y\n5,2\n", NULL, NULL, "Only 1 row"},
        {"x,y\n5,2\n3,7\n", NULL, NULL, "Only 2 rows"},
        {"x,y\n5,2\n3,7\n4,-1\n", "log-target", "yes", "Turn the log scale off"},
        {"x,y\n5,2\n3,7\n4,1\n", "ignore", "x", "no input"},
        {"x,y\n5,2\n3,7\n4,1\n", "target", "z", "The table has “x” and “y”"},
        {"x,y\n5,2\n3,7\n4,1\n", "split", "group", "choose the column"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(pose(cases[i][0], cases[i][1], cases[i][2], &error));
        assert_contains(error->message, cases[i][3]);
    }
}

/* Time runs backwards through the file, and the fourth row has no target. */
static void test_thinning_keeps_rows_whole(void)
{
    g_autoptr(GString) text = g_string_new("day,x,y\n");

    for (guint row = 0; row < 28; row++)
        g_string_append_printf(text,
                               row == 3 ? "2024-02-%02u,%u.5,\n" : "2024-02-%02u,%u.5,%u.25\n",
                               28 - row, row, row);

    for (GrSeed seed = 0; seed < 20; seed++) {
        g_autoptr(GrProblem) problem = pose(text->str, NULL, NULL, NULL);

        g_assert_true(gr_problem_thin(problem, 9, seed, NULL, NULL));
        g_assert_cmpuint(problem->rows.n, ==, 9);
        g_assert_cmpuint(facts_of(problem).n_rows, ==, 27);
        for (guint row = 0; row < 9; row++) {
            const guint origin = problem->origins[row];
            g_assert_cmpuint(origin, !=, 3);
            g_assert_cmpfloat(problem->inputs->columns[1]->values[row], ==, origin + 0.5);
            g_assert_cmpfloat(problem->target->values[row], ==, origin + 0.25);
            g_assert_cmpfloat(problem->modelled[row], ==, origin + 0.25);
            g_assert_cmpuint(problem->split.units[row], ==, 27 - origin);
            g_assert_cmpuint(problem->previous[row], ==, MIN(row + 1, 8));
        }
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/problem/roles", test_roles);
    g_test_add_func("/problem/row-names-are-no-input", test_row_names_are_no_input);
    g_test_add_func("/problem/gaps-learn-from-training-rows", test_gaps_learn_from_training_rows);
    g_test_add_func("/problem/new-cases-are-encoded-alike", test_new_cases_are_encoded_alike);
    g_test_add_func("/problem/split-fits-the-data", test_split_fits_the_data);
    g_test_add_func("/problem/thinning-keeps-rows-whole", test_thinning_keeps_rows_whole);
    g_test_add_func("/problem/log-scale-round-trip", test_log_scale_round_trip);
    g_test_add_func("/problem/refusals-say-what-to-do", test_refusals_say_what_to_do);
    return g_test_run();
}
