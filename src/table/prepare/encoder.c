#include "table/prepare/encoder.h"

#include "base/error.h"
#include "base/parallel.h"

#include <glib/gi18n.h>
#include <math.h>

/* More indicators than this would swamp the distances that KNN and SVR go by. */
#define MOST_INDICATORS 16
/* A level's mean is drawn toward the overall mean as if by so many rows. */
#define PRIOR_ROWS 10
#define CALENDAR_FEATURES 4
#define SECONDS_PER_DAY 86400
#define ROWS_PER_CHUNK 2048

typedef struct {
    const char *id;
    GrColumnType type;
    GrTexts levels;
    GrIndices indicated; /* the levels that have an indicator */
    GrReals means;       /* instead: the mean target of each level, then of an unseen one */
} Input;

static const GrField input_fields[] = {GR_FIELD(Input, id),     GR_FIELD(Input, type),
                                       GR_FIELD(Input, levels), GR_FIELD(Input, indicated),
                                       GR_FIELD(Input, means),  {0}};

typedef struct {
    GrRecords inputs;
    GrRecord *filler;
} Encoder;

static const GrField encoder_fields[] = {GR_FIELD(Encoder, inputs), GR_FIELD(Encoder, filler), {0}};

static gsize count_indicators(gsize n_levels)
{
    return n_levels > MOST_INDICATORS ? 0 : n_levels == 2 ? 1 : n_levels;
}

static guint count_features(GrColumnType type, gsize n_indicators)
{
    return type == GR_COLUMN_TIME ? CALENDAR_FEATURES : MAX(n_indicators, 1);
}

guint gr_encoder_width(const GrTable *inputs)
{
    guint width = 0;

    for (guint i = 0; i < inputs->n_columns; i++)
        width += count_features(inputs->columns[i]->type,
                                count_indicators(inputs->columns[i]->n_levels));
    return width;
}

static GrRecord *fit_input(const GrColumn *column, const double *targets, GrIndices rows)
{
    const guint n_levels = column->n_levels;
    Input input = {column->id, column->type, .levels = {(const char **)column->levels, n_levels}};

    if (!column->levels)
        return gr_record_pack(input_fields, &input);

    g_autofree guint *counts = g_new0(guint, n_levels + 1);
    g_autofree double *means = g_new0(double, n_levels + 1);
    g_autofree guint *seen = g_new(guint, n_levels);
    double overall = 0;
    gsize n_seen = 0;

    for (gsize i = 0; i < rows.n; i++) {
        const double level = column->values[rows.at[i]];
        overall += targets[rows.at[i]] / rows.n;
        if (!isnan(level)) {
            counts[(guint)level]++;
            means[(guint)level] += targets[rows.at[i]];
        }
    }
    for (guint level = 0; level <= n_levels; level++) {
        means[level] = (means[level] + PRIOR_ROWS * overall) / (counts[level] + PRIOR_ROWS);
        if (counts[level] > 0)
            seen[n_seen++] = level;
    }

    input.indicated = (GrIndices){seen, count_indicators(n_seen)};
    if (input.indicated.n == 0)
        input.means = (GrReals){means, n_levels + 1};
    return gr_record_pack(input_fields, &input);
}

GrRecord *gr_encoder_fit(const GrTable *inputs, const double *targets, GrIndices rows,
                         GrGapRule gaps)
{
    g_autoptr(GPtrArray) fitted = gr_records_new(0);
    g_autoptr(GrRecord) filler = gr_filler_fit(inputs, rows, gaps);

    for (guint i = 0; i < inputs->n_columns; i++)
        g_ptr_array_add(fitted, fit_input(inputs->columns[i], targets, rows));
    return gr_record_pack(encoder_fields, &(Encoder){gr_records_of(fitted), filler});
}

static gboolean has_levels(GrColumnType type)
{
    return type == GR_COLUMN_CATEGORY || type == GR_COLUMN_TEXT;
}

const GrColumn *gr_encoder_find_input(const GrTable *table, const char *id, GrColumnType type,
                                      GError **error)
{
    for (guint i = 0; i < table->n_columns; i++) {
        const GrColumn *column = table->columns[i];
        if (!g_str_equal(column->id, id))
            continue;
        if (column->type == type || (has_levels(column->type) && has_levels(type)) ||
            column->summary.count == 0)
            return column;
        g_set_error(error, GR_ERROR, GR_ERROR_DATA,
                    _("The column “%s” holds another type of values than in the training data. "
                      "Correct its cells."),
                    id);
        return NULL;
    }
    g_set_error(error, GR_ERROR, GR_ERROR_DATA,
                _("The column “%s” is missing. Add it, or leave it out of the inputs."), id);
    return NULL;
}

guint *gr_encoder_match_levels(const GrColumn *column, GrTexts levels)
{
    g_autoptr(GHashTable) positions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint *matches = g_new(guint, column->n_levels);

    for (gsize i = 0; i < levels.n; i++)
        g_hash_table_insert(positions, g_utf8_casefold(levels.at[i], -1), GSIZE_TO_POINTER(i));
    for (guint i = 0; i < column->n_levels; i++) {
        g_autofree char *folded = g_utf8_casefold(column->levels[i], -1);
        gpointer position = NULL;
        matches[i] = g_hash_table_lookup_extended(positions, folded, NULL, &position)
                         ? GPOINTER_TO_UINT(position)
                         : levels.n;
    }
    return matches;
}

/* An input joined to its column in the table being encoded. */
typedef struct {
    Input input;
    const GrColumn *column;
    guint *matches;
    guint n_features;
} Binding;

static void binding_clear(gpointer binding)
{
    g_free(((Binding *)binding)->matches);
}

static gboolean bind_input(const GrRecord *record, const GrTable *table, Binding *binding,
                           GError **error)
{
    Input *input = &binding->input;

    if (!gr_record_unpack(record, input_fields, input, error) ||
        !gr_record_require(!has_levels(input->type) || input->indicated.n > 0 ||
                               input->means.n == input->levels.n + 1,
                           error))
        return FALSE;
    binding->n_features =
        count_features(input->type, has_levels(input->type) ? input->indicated.n : 0);
    binding->column = gr_encoder_find_input(table, input->id, input->type, error);
    if (binding->column && has_levels(input->type))
        binding->matches = gr_encoder_match_levels(binding->column, input->levels);
    return binding->column != NULL;
}

static GrFeatureKind feature_kind(const Input *input, guint feature)
{
    if (input->type == GR_COLUMN_TIME && feature == CALENDAR_FEATURES - 1)
        return GR_FEATURE_TREND;
    return input->indicated.n > 0 ? GR_FEATURE_INDICATOR : GR_FEATURE_NUMBER;
}

static void write_calendar(double seconds, double *features)
{
    const double days_before_1970 = 719163;
    const double last_day = 3652059; /* of the year 9999 */
    const double days = floor(seconds / SECONDS_PER_DAY);
    GDate date;

    g_date_clear(&date, 1);
    g_date_set_julian(&date, (guint32)fmin(fmax(days + days_before_1970, 1), last_day));
    features[0] = (seconds - days * SECONDS_PER_DAY) / 3600;
    features[1] = g_date_get_weekday(&date);
    features[2] = g_date_get_month(&date);
    features[3] = seconds / SECONDS_PER_DAY;
}

static void write_features(const Input *input, double value, double *features)
{
    if (input->type == GR_COLUMN_TIME)
        write_calendar(value, features);
    else if (!has_levels(input->type))
        features[0] = value;
    else if (input->indicated.n == 0)
        features[0] = input->means.at[(gsize)fmin(fmax(value, 0), input->levels.n)];
    else
        for (gsize i = 0; i < input->indicated.n; i++)
            features[i] = value == input->indicated.at[i];
}

typedef struct {
    const Binding *bindings;
    GrFiller filler;
    GrFeatures *features;
} Encoding;

static void encode_rows(gsize begin, gsize end, gpointer work)
{
    const Encoding *encoding = work;
    const gsize n_inputs = encoding->filler.typical.n;
    g_autofree double *values = g_new(double, n_inputs);
    double *features = encoding->features->values + begin * encoding->features->n_features;

    for (gsize row = begin; row < end; row++) {
        for (gsize i = 0; i < n_inputs; i++) {
            const Binding *binding = &encoding->bindings[i];
            const double value = binding->column->values[row];
            values[i] = binding->matches && !isnan(value) ? binding->matches[(guint)value] : value;
        }
        gr_filler_fill(&encoding->filler, values);
        for (gsize i = 0; i < n_inputs; i++) {
            write_features(&encoding->bindings[i].input, values[i], features);
            features += encoding->bindings[i].n_features;
        }
    }
}

static GrFeatures *features_new(const Binding *bindings, gsize n_inputs, guint n_rows)
{
    GrFeatures *features = g_atomic_rc_box_new0(GrFeatures);

    for (gsize i = 0; i < n_inputs; i++)
        features->n_features += bindings[i].n_features;
    features->n_rows = n_rows;
    features->values = g_new(double, (gsize)n_rows * features->n_features);
    features->kinds = g_new(GrFeatureKind, features->n_features);
    features->inputs = g_new(guint, features->n_features);

    for (guint i = 0, feature = 0; i < n_inputs; i++) {
        for (guint j = 0; j < bindings[i].n_features; j++, feature++) {
            features->kinds[feature] = feature_kind(&bindings[i].input, j);
            features->inputs[feature] = i;
        }
    }
    return features;
}

GrFeatures *gr_encoder_apply(const GrRecord *encoder, const GrTable *table, const GrJob *job,
                             GError **error)
{
    Encoder fitted;
    Encoding encoding = {0};

    if (!gr_record_unpack(encoder, encoder_fields, &fitted, error) ||
        !gr_filler_unpack(fitted.filler, fitted.inputs.n, &encoding.filler, error))
        return NULL;

    g_autoptr(GArray) bindings = g_array_new(FALSE, TRUE, sizeof(Binding));
    g_array_set_clear_func(bindings, binding_clear);
    g_array_set_size(bindings, fitted.inputs.n);
    for (gsize i = 0; i < fitted.inputs.n; i++)
        if (!bind_input(fitted.inputs.at[i], table, &g_array_index(bindings, Binding, i), error))
            return NULL;

    encoding.bindings = (const Binding *)bindings->data;
    encoding.features = features_new(encoding.bindings, bindings->len, table->n_rows);
    if (!gr_parallel_chunks(job, table->n_rows, ROWS_PER_CHUNK, encode_rows, &encoding, error))
        g_clear_pointer(&encoding.features, gr_features_unref);
    return encoding.features;
}

GrFeatures *gr_features_ref(GrFeatures *features)
{
    return g_atomic_rc_box_acquire(features);
}

static void features_clear(gpointer data)
{
    GrFeatures *features = data;
    g_free(features->values);
    g_free(features->kinds);
    g_free(features->inputs);
}

void gr_features_unref(GrFeatures *features)
{
    g_atomic_rc_box_release_full(features, features_clear);
}
