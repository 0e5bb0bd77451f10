#include "analysis/intervals/labelled.h"

#include "analysis/intervals/intervals.h"
#include "base/error.h"
#include "numeric/sort.h"
#include "table/prepare/holdout.h"
#include "table/prepare/test-file.h"

#include <glib/gi18n.h>

/* A number column with more values is not taken for the classes unless its name says so. */
#define MOST_CLASS_CODES 10

typedef struct {
    guint n; /* one past the limit when there are too many */
    double at[GR_MOST_CLASSES + 1];
} Distinct;

static Distinct distinct_values(const GrColumn *column)
{
    Distinct found = {0};

    for (guint row = 0; row < column->n_rows && found.n <= GR_MOST_CLASSES; row++) {
        const double value = column->values[row];
        const gsize place = gr_sorted_count_below((GrReals){found.at, found.n}, value);
        if (isnan(value) || (place < found.n && found.at[place] == value))
            continue;
        memmove(found.at + place + 1, found.at + place, (found.n++ - place) * sizeof(double));
        found.at[place] = value;
    }
    return found;
}

/* Above 0 for a column that may hold the classes, and the more so the likelier. */
static guint likeness(const GrColumn *column, GrRole role, gboolean is_last)
{
    if (role == GR_ROLE_IGNORED || role == GR_ROLE_EMPTY || column->type == GR_COLUMN_TIME)
        return 0;

    const guint n_distinct = distinct_values(column).n;
    if (g_regex_match_simple("^(class|label|diagnosis|outcome)$", column->name, G_REGEX_CASELESS,
                             0) &&
        n_distinct <= GR_MOST_CLASSES)
        return 4;
    if (role != GR_ROLE_INPUT ||
        n_distinct >
            MIN(column->levels ? GR_MOST_CLASSES : MOST_CLASS_CODES, column->summary.count / 2))
        return 0;
    return is_last ? 3 : column->levels ? 2 : 1;
}

static const GrColumn *likeliest_column(const GrTable *table, const GrRecord *settings,
                                        GError **error)
{
    g_autofree GrRole *roles = gr_roles_assign(table, settings, NULL, error);
    const GrColumn *best = NULL;
    gboolean is_last = TRUE;

    for (guint i = table->n_columns, greatest = 0; roles && i-- > 0;) {
        const GrColumn *column = table->columns[i];
        const guint own = column->formula ? 0 : likeness(column, roles[i], is_last);
        is_last &= column->formula != NULL || roles[i] == GR_ROLE_IGNORED;
        best = own > greatest ? column : best;
        greatest = MAX(greatest, own);
    }
    if (roles && !best)
        g_set_error(error, GR_ERROR, GR_ERROR_DATA,
                    _("No column looks like classes: two or more labels, such as healthy and ill, "
                      "each in several rows. Choose the class column, or add one."));
    return best;
}

const GrColumn *gr_labelled_column(const GrTable *table, const GrRecord *settings, GError **error)
{
    const char *name = NULL;

    gr_settings_read(settings, &gr_class_column_params, &name);
    return name ? gr_table_find(table, name, error) : likeliest_column(table, settings, error);
}

static gboolean check_classes(const GrColumn *column, guint n_classes, GError **error)
{
    if (n_classes == 0)
        return gr_fail(error, GR_ERROR_DATA, _("“%s” has no values. Choose another class column."),
                       column->name);
    if (n_classes == 1)
        return gr_fail(error, GR_ERROR_DATA,
                       _("“%s” holds only one class, so there is nothing to tell apart. Choose a "
                         "column with two or more classes."),
                       column->name);
    if (n_classes > GR_MOST_CLASSES)
        return gr_fail(error, GR_ERROR_DATA,
                       _("“%s” has over %d different values, too many for classes. Choose a column "
                         "with a few labels that many rows share."),
                       column->name, GR_MOST_CLASSES);
    if (2 * n_classes > column->summary.count)
        return gr_fail(error, GR_ERROR_DATA,
                       _("“%s” has %u different values in %u rows, too many for classes. Choose a "
                         "column with a few labels that many rows share, or add rows."),
                       column->name, n_classes, column->summary.count);
    return TRUE;
}

static gboolean gather_features(GrLabelled *labelled, const GrTable *table, const GrRole *roles,
                                const GrHoldout *holdout, const GrJob *job, GError **error)
{
    GrCases *cases = &labelled->cases;

    labelled->features = g_ptr_array_new();
    for (guint i = 0; i < table->n_columns; i++)
        if (roles[i] == GR_ROLE_INPUT && table->columns[i] != holdout->group)
            g_ptr_array_add(labelled->features, table->columns[i]);
    if (labelled->features->len == 0)
        return gr_fail(error, GR_ERROR_DATA,
                       _("No feature is left to tell the classes of “%s” apart. Choose at least "
                         "one other column that varies as an input."),
                       labelled->class_column->name);

    g_autoptr(GPtrArray) columns = g_ptr_array_copy(labelled->features, NULL, NULL);
    g_ptr_array_add(columns, (GrColumn *)labelled->class_column);
    g_autoptr(GrTable) own = gr_table_new((GrColumn **)columns->pdata, columns->len);
    labelled->joined =
        holdout->test ? gr_test_file_append(own, holdout->test, job, error) : gr_table_ref(own);
    if (!labelled->joined)
        return FALSE;

    cases->n_rows = labelled->joined->n_rows;
    cases->n_features = labelled->features->len;
    cases->features = g_new(GrMeasure, cases->n_features);
    for (guint i = 0; i < cases->n_features; i++) {
        const GrColumn *column = labelled->joined->columns[i];
        cases->features[i] =
            (GrMeasure){column->values, column->n_levels, column->type == GR_COLUMN_TIME};
    }
    return TRUE;
}

static void label_rows(GrLabelled *labelled, const Distinct *classes)
{
    const GrColumn *column = labelled->class_column;
    GrCases *cases = &labelled->cases;
    const double *values = labelled->joined->columns[cases->n_features]->values;
    guint *rows = g_new(guint, cases->n_rows);
    gsize n = 0;

    cases->n_classes = classes->n;
    cases->classes = memset(g_malloc(cases->n_rows), GR_NO_CLASS, cases->n_rows);
    cases->rows.at = rows;
    for (guint row = 0; row < cases->n_rows; row++) {
        const gsize class = gr_sorted_count_below((GrReals){classes->at, classes->n}, values[row]);
        if (class == classes->n || classes->at[class] != values[row])
            continue;
        cases->classes[row] = class;
        rows[n++] = row;
        cases->rows.n += row < column->n_rows;
        labelled->sizes[class] += row < column->n_rows;
    }
    cases->test_rows = (GrIndices){rows + cases->rows.n, n - cases->rows.n};

    for (guint class = 0; class < classes->n; class ++)
        g_ptr_array_add(labelled->class_names,
                        column->type == GR_COLUMN_NUMBER
                            ? g_strdup(gr_text_exact(classes->at[class]).text)
                            : gr_column_value_text(column, classes->at[class]));
}

static int find_class(const GrLabelled *labelled, const char *name)
{
    const GrTexts names = gr_texts_of(labelled->class_names);
    g_autofree char *wanted = g_strstrip(g_utf8_casefold(name, -1));
    int found = -1;

    for (gsize class = 0; class < names.n; class ++) {
        g_autofree char *own = g_utf8_casefold(names.at[class], -1);
        if (g_str_equal(names.at[class], name))
            return class;
        if (g_str_equal(own, wanted) || (gr_text_is_number(own) && gr_text_is_number(wanted) &&
                                         g_ascii_strtod(own, NULL) == g_ascii_strtod(wanted, NULL)))
            found = class;
    }
    return found;
}

static gboolean choose_positives(GrLabelled *labelled, const char *name, GError **error)
{
    GrCases *cases = &labelled->cases;
    const int chosen = name ? find_class(labelled, name) : -1;

    if (name && chosen < 0) {
        g_autofree char *names = gr_text_list(gr_texts_of(labelled->class_names), 10);
        return gr_fail(error, GR_ERROR_DATA,
                       _("“%s” has no class “%s”. Choose one of %s as the class of interest."),
                       labelled->class_column->name, name, names);
    }
    cases->positives = (GrIndices){labelled->positives, 1};
    if (name)
        labelled->positives[0] = chosen;
    else if (cases->n_classes == 2)
        labelled->positives[0] = labelled->sizes[1] <= labelled->sizes[0];
    else
        for (cases->positives.n = 0; cases->positives.n < cases->n_classes; cases->positives.n++)
            labelled->positives[cases->positives.n] = cases->positives.n;
    return TRUE;
}

static GrRecord *pack_facts(const GrLabelled *labelled, const GrTable *table, const GrRole *roles,
                            const GrRecord *test_file)
{
    g_autoptr(GPtrArray) constants = g_ptr_array_new();
    g_autoptr(GPtrArray) identifiers = g_ptr_array_new();
    GrProblemFacts facts = {
        .target = labelled->class_column->name,
        .split = labelled->cases.split.kind,
        .split_column = labelled->units ? labelled->units->name : NULL,
        .test_file = gr_record_get(test_file, "name").text,
        .n_rows = labelled->cases.rows.n,
        .n_test_rows = labelled->cases.test_rows.n,
    };

    for (guint i = 0; i < table->n_columns; i++) {
        const GrColumn *column = table->columns[i];
        if (roles[i] == GR_ROLE_CONSTANT || roles[i] == GR_ROLE_EMPTY)
            g_ptr_array_add(constants, column->name);
        if (roles[i] == GR_ROLE_IDENTIFIER)
            g_ptr_array_add(identifiers, column->name);
        if (!labelled->units && roles[i] != GR_ROLE_TARGET && gr_roles_looks_like_group(column))
            facts.possible_group = column->name;
    }
    facts.constants = gr_texts_of(constants);
    facts.identifiers = gr_texts_of(identifiers);
    return gr_record_pack(gr_problem_facts_fields, &facts);
}

GrLabelled *gr_labelled_new(const GrTable *table, const GrRecord *settings, const GrJob *job,
                            GError **error)
{
    g_autoptr(GrLabelled) labelled = g_new0(GrLabelled, 1);
    GrHoldout holdout;
    GrClassSettings chosen;

    gr_settings_read(settings, &gr_class_params, &chosen);
    labelled->class_names = g_ptr_array_new_with_free_func(g_free);
    const GrColumn *column = labelled->class_column = gr_labelled_column(table, settings, error);
    if (!column)
        return NULL;

    const Distinct classes = distinct_values(column);
    g_autofree GrRole *roles = gr_roles_assign(table, settings, column, error);
    if (!roles || !check_classes(column, classes.n, error) ||
        !gr_holdout_choose(table, settings, &holdout, error) ||
        !gather_features(labelled, table, roles, &holdout, job, error))
        return NULL;

    labelled->cases.split.kind = holdout.kind;
    labelled->units = holdout.kind == GR_SPLIT_TIME    ? holdout.time
                      : holdout.kind == GR_SPLIT_GROUP ? holdout.group
                                                       : NULL;
    label_rows(labelled, &classes);
    if (holdout.test && labelled->cases.test_rows.n == 0) {
        g_set_error(error, GR_ERROR, GR_ERROR_DATA,
                    _("No row of “%s” can be scored. A test file needs the classes of “%s”."),
                    gr_record_get(holdout.test, "name").text, column->name);
        return NULL;
    }
    labelled->facts = pack_facts(labelled, table, roles, holdout.test);
    return choose_positives(labelled, chosen.positive, error) ? g_steal_pointer(&labelled) : NULL;
}

void gr_labelled_free(GrLabelled *labelled)
{
    g_free(labelled->cases.features);
    g_free(labelled->cases.classes);
    g_free((guint *)labelled->cases.rows.at);
    g_clear_pointer(&labelled->features, g_ptr_array_unref);
    g_clear_pointer(&labelled->joined, gr_table_unref);
    g_clear_pointer(&labelled->facts, gr_record_unref);
    g_ptr_array_unref(labelled->class_names);
    g_free(labelled);
}
