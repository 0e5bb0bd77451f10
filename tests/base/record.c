#include "base/error.h"
#include "support/support.h"

typedef struct {
    guint count;
    const char *name;
    GrReals weights;
    GrRecord *inner;
} Fit;

static const GrField fields[] = {
    GR_FIELD(Fit, count), GR_FIELD(Fit, name), GR_FIELD(Fit, weights), GR_FIELD(Fit, inner), {0}};

static void test_pack_copies(void)
{
    double weights[] = {1.5, -2};
    g_autoptr(GrRecord) inner = gr_record_with(NULL, "x", GR_REAL(3));
    g_autoptr(GrRecord) record = gr_record_pack(fields, &(Fit){7, "svr", {weights, 2}, inner});
    Fit fit;

    weights[0] = 0;
    g_assert_true(gr_record_unpack(record, fields, &fit, NULL));
    g_assert_cmpuint(fit.count, ==, 7);
    g_assert_cmpstr(fit.name, ==, "svr");
    g_assert_cmpmem(fit.weights.at, fit.weights.n * sizeof(double), ((double[]){1.5, -2}),
                    sizeof weights);
    g_assert_true(fit.inner == inner);
}

static void test_take_does_not_copy(void)
{
    g_autoptr(GrRecord) record = gr_record_new();
    const double *values = g_new0(double, 3);

    gr_record_take(&record, "values", (GrValue){GR_VALUE_REALS, .reals = {values, 3}});
    g_assert_true(gr_record_get(record, "values").reals.at == values);
}

static void test_wrong_type_is_damage(void)
{
    g_autoptr(GrRecord) record = gr_record_pack(fields, &(Fit){0});
    g_autoptr(GError) error = NULL;

    gr_record_put(&record, "weights", GR_TEXT("none"));
    g_assert_false(gr_record_unpack(record, fields, &(Fit){0}, &error));
    g_assert_error(error, GR_ERROR, GR_ERROR_FILE);
}

static void test_changes_leave_the_original(void)
{
    g_autoptr(GrRecord) a = gr_record_with(NULL, "a", GR_INTEGER(1));
    g_autoptr(GrRecord) b = gr_record_with(NULL, "b", GR_TEXT("two"));
    g_autoptr(GrRecord) ab = gr_record_with(a, "b", GR_TEXT("two"));
    g_autoptr(GrRecord) ba = gr_record_with(b, "a", GR_INTEGER(1));
    g_autoptr(GrRecord) other = gr_record_with(ab, "b", GR_TEXT("three"));
    g_autoptr(GrRecord) removed = gr_record_with(ab, "b", GR_NO_VALUE);

    g_assert_true(gr_record_equal(ab, ba));
    g_assert_false(gr_record_equal(ab, other));
    g_assert_false(gr_record_equal(ab, a));
    g_assert_true(gr_record_equal(removed, a));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/record/pack-copies", test_pack_copies);
    g_test_add_func("/record/take-does-not-copy", test_take_does_not_copy);
    g_test_add_func("/record/wrong-type-is-damage", test_wrong_type_is_damage);
    g_test_add_func("/record/changes-leave-the-original", test_changes_leave_the_original);
    return g_test_run();
}
