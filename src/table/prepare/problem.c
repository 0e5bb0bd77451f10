#include "table/prepare/problem.h"

#include "base/error.h"
#include "base/rows.h"
#include "table/prepare/relations.h"
#include "table/prepare/test-file.h"

#include <glib/gi18n.h>
#include <math.h>

static const GrParam params[] = {
    {
        .key = "log-target",
        .label = N_("Log scale"),
        .help = N_("Model the logarithm of the target, which suits values that span orders of "
                   "magnitude. Results stay in the target’s units."),
        .type = GR_PARAM_FLAG,
        .flags = GR_PARAM_ADVANCED,
        .fallback = "no",
    },
    {0},
};

const GrParamGroup gr_problem_params = {.params = params};

const GrField gr_problem_facts_fields[] = {
    GR_FIELD(GrProblemFacts, target),
    GR_FIELD(GrProblemFacts, log_target),
    GR_FIELD(GrProblemFacts, split),
    GR_FIELD(GrProblemFacts, split_column),
    GR_FIELD(GrProblemFacts, test_file),
    GR_FIELD(GrProblemFacts, possible_group),
    GR_FIELD(GrProblemFacts, n_rows),
    GR_FIELD(GrProblemFacts, n_test_rows),
    GR_FIELD(GrProblemFacts, n_without_target),
    GR_FIELD(GrProblemFacts, n_without_time),
    GR_FIELD(GrProblemFacts, n_dropped),
    GR_FIELD(GrProblemFacts, n_filled),
    GR_FIELD(GrProblemFacts, gaps),
    GR_FIELD(GrProblemFacts, inputs),
    GR_FIELD(GrProblemFacts, constants),
    GR_FIELD(GrProblemFacts, identifiers),
    {0},
};

/* The columns that matter, as found in the user's table. */
typedef struct {
    const GrTable *table;
    const GrColumn *target;
    GrRole *roles;
    GrHoldout holdout;
} Cast;

static gboolean check_target(const GrColumn *target, guint least_rows, gboolean logarithm,
                             GError **error)
{
    if (target->type != GR_COLUMN_NUMBER)
        return gr_fail(error, GR_ERROR_DATA,
                       _("“%s” does not hold numbers, so it cannot be the target. Choose a number "
                         "column as the target."),
                       target->name);
    if (target->summary.count == 0)
        return gr_fail(error, GR_ERROR_DATA, _("“%s” has no values. Choose another target."),
                       target->name);
    if (target->summary.count < least_rows)
        return gr_fail(error, GR_ERROR_DATA,
                       ngettext("Only %u row has a value of “%s”, and at least %u are needed. Add "
                                "rows, or choose another target.",
                                "Only %u rows have a value of “%s”, and at least %u are needed. "
                                "Add rows, or choose another target.",
                                target->summary.count),
                       target->summary.count, target->name, least_rows);
    if (target->summary.min == target->summary.max)
        return gr_fail(error, GR_ERROR_DATA,
                       _("“%s” has the same value in every row, so there is nothing to predict. "
                         "Choose another target."),
                       target->name);
    if (logarithm && target->summary.min < 0)
        return gr_fail(error, GR_ERROR_DATA,
                       _("“%s” has negative values, which have no logarithm. Turn the log scale "
                         "off."),
                       target->name);
    return TRUE;
}

static gboolean cast_columns(Cast *cast, const GrRecord *settings, guint least_rows,
                             gboolean logarithm, GError **error)
{
    const GrTable *table = cast->table;

    if (!(cast->target = gr_roles_target(table, settings, error)) ||
        !check_target(cast->target, least_rows, logarithm, error) ||
        !gr_holdout_choose(table, settings, &cast->holdout, error) ||
        !(cast->roles = gr_roles_assign(table, settings, cast->target, error)))
        return FALSE;

    for (guint i = 0; i < table->n_columns; i++)
        if (table->columns[i] == cast->holdout.group && table->columns[i] != cast->target)
            cast->roles[i] = GR_ROLE_IGNORED;
    return TRUE;
}

static GPtrArray *names_with_role(const Cast *cast, GrRole role, GrRole or_role)
{
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < cast->table->n_columns; i++)
        if (cast->roles[i] == role || cast->roles[i] == or_role)
            g_ptr_array_add(names, cast->table->columns[i]->name);
    return names;
}

static gboolean gather_columns(GrProblem *problem, const Cast *cast, const GrJob *job,
                               GError **error)
{
    g_autoptr(GPtrArray) columns = g_ptr_array_new();

    for (guint i = 0; i < cast->table->n_columns; i++)
        if (cast->roles[i] == GR_ROLE_INPUT)
            g_ptr_array_add(columns, cast->table->columns[i]);
    if (columns->len == 0)
        return gr_fail(error, GR_ERROR_DATA,
                       _("There is no input to predict “%s” from. Choose at least one other "
                         "column as an input."),
                       cast->target->name);
    g_ptr_array_add(columns, (GrColumn *)cast->target);

    g_autoptr(GrTable) own = gr_table_new((GrColumn **)columns->pdata, columns->len);
    g_autoptr(GrTable) all = cast->holdout.test
                                 ? gr_test_file_append(own, cast->holdout.test, job, error)
                                 : gr_table_ref(own);
    if (!all)
        return FALSE;
    problem->inputs = gr_table_new(all->columns, all->n_columns - 1);
    problem->target = gr_column_ref(all->columns[all->n_columns - 1]);
    return TRUE;
}

static GrIndices usable_rows(const GrProblem *problem, const guint8 *has_gap,
                             const GrColumn *needed_time, guint begin, guint end,
                             GrProblemFacts *facts)
{
    guint *rows = g_new(guint, end - begin);
    gsize n = 0;

    for (guint row = begin; row < end; row++) {
        if (isnan(problem->target->values[row])) {
            facts->n_without_target++;
        } else if (needed_time && isnan(needed_time->values[row])) {
            facts->n_without_time++;
        } else if (has_gap[row] && problem->gaps == GR_GAPS_DROP) {
            facts->n_dropped++;
        } else {
            facts->n_filled += has_gap[row];
            rows[n++] = row;
        }
    }
    return (GrIndices){rows, n};
}

static gboolean choose_rows(GrProblem *problem, const Cast *cast, guint least_rows,
                            GrProblemFacts *facts, GError **error)
{
    const guint n_own = cast->table->n_rows;
    g_autofree guint8 *has_gap = gr_gaps_mark(problem->inputs);

    problem->origins = gr_rows_from(0, problem->inputs->n_rows);
    facts->test_file = gr_record_get(cast->holdout.test, "name").text;
    problem->rows = usable_rows(problem, has_gap,
                                cast->holdout.kind == GR_SPLIT_TIME ? cast->holdout.time : NULL, 0,
                                n_own, facts);
    problem->test_rows = usable_rows(problem, has_gap, NULL, n_own, problem->inputs->n_rows, facts);

    if (problem->rows.n < least_rows && problem->rows.n + facts->n_dropped >= least_rows)
        return gr_fail(error, GR_ERROR_DATA,
                       _("Dropping the rows with gaps leaves %u, and at least %u are needed. Fill "
                         "the gaps instead, or leave out the inputs that have most."),
                       (guint)problem->rows.n, least_rows);
    if (problem->rows.n < least_rows)
        return gr_fail(
            error, GR_ERROR_DATA,
            _("Too few rows have a time to hold out the newest. Hold out random rows instead."));
    if (facts->test_file && problem->test_rows.n == 0)
        return gr_fail(error, GR_ERROR_DATA,
                       _("No row of “%s” can be scored. A test file needs values of “%s”."),
                       facts->test_file, cast->target->name);
    return TRUE;
}

/* The test file's rows follow the table's, in their own order, each a unit of its own. */
static guint *units_of(const GrColumn *column, guint n_own, guint n_rows)
{
    guint *units = column ? gr_units_by_value((GrReals){column->values, n_own}) : NULL;

    units = g_renew(guint, units, n_rows);
    for (guint row = column ? n_own : 0; row < n_rows; row++)
        units[row] = row;
    return units;
}

static gboolean relate_rows(GrProblem *problem, const Cast *cast, const GrJob *job, GError **error)
{
    const guint n_own = cast->table->n_rows;
    const guint n_rows = problem->inputs->n_rows;
    const gboolean ordered = cast->holdout.time || cast->holdout.kind == GR_SPLIT_TIME;
    g_autofree guint *moments = ordered ? units_of(cast->holdout.time, n_own, n_rows) : NULL;
    g_autofree guint *groups =
        cast->holdout.group ? units_of(cast->holdout.group, n_own, n_rows) : NULL;

    /* A test file has no known place in the table's time, so no row may look back. */
    if (ordered && n_rows == n_own)
        problem->previous = gr_previous_rows(moments, groups, n_rows);

    problem->split.kind = cast->holdout.kind;
    if (cast->holdout.kind == GR_SPLIT_TIME)
        problem->split.units = g_steal_pointer(&moments);
    else if (cast->holdout.kind == GR_SPLIT_GROUP)
        problem->split.units = g_steal_pointer(&groups);
    else
        problem->split.units =
            gr_units_by_duplicates(problem->inputs, problem->target->values, job, error);
    return problem->split.units != NULL;
}

static void scale_target(GrProblem *problem, const Cast *cast, gboolean logarithm)
{
    const GrColumn *target = problem->target;

    problem->log_shift = !logarithm ? NAN : cast->target->summary.min > 0 ? 0 : 1;
    problem->modelled = g_new(double, target->n_rows);
    for (guint row = 0; row < target->n_rows; row++)
        problem->modelled[row] =
            logarithm ? log(target->values[row] + problem->log_shift) : target->values[row];
}

static const char *possible_group(const Cast *cast)
{
    for (guint i = 0; cast->holdout.kind == GR_SPLIT_RANDOM && i < cast->table->n_columns; i++)
        if (cast->roles[i] != GR_ROLE_TARGET && gr_roles_looks_like_group(cast->table->columns[i]))
            return cast->table->columns[i]->name;
    return NULL;
}

static GrRecord *pack_facts(const GrProblem *problem, const Cast *cast, GrProblemFacts facts)
{
    const GrColumn *split_by = cast->holdout.kind == GR_SPLIT_TIME    ? cast->holdout.time
                               : cast->holdout.kind == GR_SPLIT_GROUP ? cast->holdout.group
                                                                      : NULL;
    g_autofree char *target = gr_column_title(cast->target);
    g_autoptr(GPtrArray) inputs = names_with_role(cast, GR_ROLE_INPUT, GR_ROLE_INPUT);
    g_autoptr(GPtrArray) constants = names_with_role(cast, GR_ROLE_CONSTANT, GR_ROLE_EMPTY);
    g_autoptr(GPtrArray) ids = names_with_role(cast, GR_ROLE_IDENTIFIER, GR_ROLE_IDENTIFIER);

    facts.target = target;
    facts.log_target = !isnan(problem->log_shift);
    facts.split = cast->holdout.kind;
    facts.split_column = split_by ? split_by->name : NULL;
    facts.possible_group = possible_group(cast);
    facts.n_rows = problem->rows.n;
    facts.n_test_rows = problem->test_rows.n;
    facts.gaps = problem->gaps;
    facts.inputs = gr_texts_of(inputs);
    facts.constants = gr_texts_of(constants);
    facts.identifiers = gr_texts_of(ids);
    return gr_record_pack(gr_problem_facts_fields, &facts);
}

GrProblem *gr_problem_new(const GrTable *table, const GrRecord *settings, guint least_rows,
                          const GrJob *job, GError **error)
{
    g_autoptr(GrProblem) problem = g_new0(GrProblem, 1);
    Cast cast = {.table = table};
    gboolean logarithm = FALSE;
    GrProblemFacts facts = {0};

    gr_settings_read(settings, &gr_problem_params, &logarithm);
    gr_settings_read(settings, &gr_gap_params, &problem->gaps);

    const gboolean sound = cast_columns(&cast, settings, least_rows, logarithm, error) &&
                           gather_columns(problem, &cast, job, error) &&
                           choose_rows(problem, &cast, least_rows, &facts, error) &&
                           relate_rows(problem, &cast, job, error);
    if (sound) {
        scale_target(problem, &cast, logarithm);
        problem->facts = pack_facts(problem, &cast, facts);
    }
    g_free(cast.roles);
    return sound ? g_steal_pointer(&problem) : NULL;
}

void gr_problem_free(GrProblem *problem)
{
    g_clear_pointer(&problem->inputs, gr_table_unref);
    g_clear_pointer(&problem->target, gr_column_unref);
    g_clear_pointer(&problem->features, gr_features_unref);
    gr_record_unref(problem->facts);
    g_free(problem->modelled);
    g_free(problem->origins);
    g_free((guint *)problem->rows.at);
    g_free((guint *)problem->test_rows.at);
    g_free((guint *)problem->split.units);
    g_free(problem->previous);
    g_free(problem);
}

gboolean gr_problem_encode(const GrProblem *problem, GrIndices training_rows, GrEncoded *encoded,
                           const GrJob *job, GError **error)
{
    encoded->encoder =
        gr_encoder_fit(problem->inputs, problem->modelled, training_rows, problem->gaps);
    encoded->features = problem->features
                            ? gr_features_ref(problem->features)
                            : gr_encoder_apply(encoded->encoder, problem->inputs, job, error);
    if (!encoded->features)
        return FALSE;

    encoded->data = (GrDataset){
        .n_rows = encoded->features->n_rows,
        .n_features = encoded->features->n_features,
        .kinds = encoded->features->kinds,
        .inputs = encoded->features->values,
        .targets = problem->modelled,
        .split = problem->split,
        .previous = problem->previous,
    };
    return TRUE;
}

gboolean gr_problem_share_features(GrProblem *problem, const GrJob *job, GError **error)
{
    g_auto(GrEncoded) encoded = {0};

    for (guint i = 0; i < problem->inputs->n_columns; i++)
        if (problem->inputs->columns[i]->levels || problem->inputs->columns[i]->summary.missing)
            return TRUE;
    if (!gr_problem_encode(problem, problem->rows, &encoded, job, error))
        return FALSE;
    problem->features = gr_features_ref(encoded.features);
    return TRUE;
}

void gr_encoded_clear(GrEncoded *encoded)
{
    g_clear_pointer(&encoded->encoder, gr_record_unref);
    g_clear_pointer(&encoded->features, gr_features_unref);
}

void gr_problem_restore_units(double log_shift, double *predictions, gsize n)
{
    for (gsize i = 0; !isnan(log_shift) && i < n; i++)
        predictions[i] = fmin(exp(predictions[i]), G_MAXDOUBLE) - log_shift;
}
