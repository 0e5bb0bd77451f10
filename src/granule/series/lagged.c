#include "granule/series/lagged.h"

#include "base/parallel.h"

#include <math.h>

#define MOST_SEASONS 8
#define MOST_TUNING_ROWS 400

/* The series as seen from an origin: known frames before it, forecast ones from there on. */
typedef struct {
    const GrLagged *lagged;
    gint64 origin;
    const double *path;
} Sight;

static const double *frame_at(Sight sight, gint64 index)
{
    const guint width = sight.lagged->width;

    return index < sight.origin ? sight.lagged->frames + MAX(index, 0) * width
                                : sight.path + (index - sight.origin) * width;
}

static double middle_at(Sight sight, gint64 index)
{
    return frame_at(sight, index)[sight.lagged->middle];
}

static double level_before(Sight sight, gint64 index)
{
    double level = 0;

    for (guint lag = 1; lag <= sight.lagged->level_lags; lag++)
        level += middle_at(sight, index - lag);
    return level / MAX(sight.lagged->level_lags, 1);
}

static guint count_inputs(const GrLagged *lagged)
{
    return lagged->lags == 0
               ? 1
               : (lagged->lags + (lagged->season ? 2 : 0) + (lagged->memory ? 1 : 0)) *
                     lagged->width;
}

/* The frame's mean over earlier seasons: from today's level, and from the levels that they had. */
static void describe_seasons(Sight sight, gint64 index, double level, double *inputs)
{
    const guint width = sight.lagged->width;
    const gint64 season = sight.lagged->season;
    const gint64 n = CLAMP((index - 1) / season, 1, MOST_SEASONS);

    memset(inputs, 0, sizeof(double) * 2 * width);
    for (gint64 earlier = index - n * season; earlier < index; earlier += season) {
        const double level_then = level_before(sight, earlier);

        for (guint i = 0; i < width; i++) {
            inputs[i] += (frame_at(sight, earlier)[i] - level) / n;
            inputs[width + i] += (frame_at(sight, earlier)[i] - level_then) / n;
        }
    }
}

/* The mean of the last frames, from today's level. */
static void describe_recent(Sight sight, gint64 index, double level, double *inputs)
{
    const gint64 n = CLAMP(index, 1, sight.lagged->memory);

    memset(inputs, 0, sizeof(double) * sight.lagged->width);
    for (gint64 earlier = index - n; earlier < index; earlier++)
        for (guint i = 0; i < sight.lagged->width; i++)
            inputs[i] += (frame_at(sight, earlier)[i] - level) / n;
}

/* Fills in the inputs for a frame, and gives the level that they are relative to. */
static double describe(Sight sight, gint64 index, double *inputs)
{
    const GrLagged *lagged = sight.lagged;
    const double level = level_before(sight, index);

    inputs[0] = index + 1;
    for (guint lag = 1; lag <= lagged->lags; lag++)
        for (guint i = 0; i < lagged->width; i++)
            *inputs++ = frame_at(sight, index - lag)[i] - level;
    if (lagged->lags > 0 && lagged->memory > 0) {
        describe_recent(sight, index, level, inputs);
        inputs += lagged->width;
    }
    if (lagged->lags > 0 && lagged->season > 0)
        describe_seasons(sight, index, level, inputs);
    return level;
}

/* What there is to learn before an origin, and what was learnt. */
typedef struct {
    const GrLagged *lagged;
    guint n_rows;
    guint *rows;
    double *inputs;
    double *targets; /* n_rows for each value of a frame */
    GrRecord *trained[GR_MOST_FRAME_WIDTH];
    double least, most; /* of the targets */
} Lesson;

static void lesson_clear(Lesson *lesson)
{
    g_free(lesson->rows);
    g_free(lesson->inputs);
    g_free(lesson->targets);
    for (guint i = 0; i < GR_MOST_FRAME_WIDTH; i++)
        g_clear_pointer(&lesson->trained[i], gr_record_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lesson, lesson_clear)

/* The newest frames of observed windows, newest first: those with a full past, or at least one. */
static GArray *choose_frames(const GrLagged *lagged, gint64 end)
{
    GArray *frames = g_array_new(FALSE, FALSE, sizeof(gint64));
    const gint64 first = lagged->lags > 0 ? MAX(lagged->lags, lagged->season) : 0;

    for (gint64 i = end - 1; frames->len == 0 || (i >= first && frames->len < lagged->most_rows);
         i--)
        if (!lagged->stage->windows->at[i / lagged->per_window].filled)
            g_array_append_val(frames, i);
    return frames;
}

static Lesson prepare(const GrLagged *lagged, const GrRound *round)
{
    const Sight sight = {lagged, (gint64)round->origins.at[0] * lagged->per_window};
    g_autoptr(GArray) frames = choose_frames(lagged, sight.origin);
    const gsize n = frames->len;
    Lesson lesson = {lagged,
                     n,
                     g_new(guint, n),
                     g_new(double, n *count_inputs(lagged)),
                     g_new(double, n * lagged->width),
                     .least = INFINITY,
                     .most = -INFINITY};

    for (gsize row = 0; row < n; row++) {
        const gint64 index = g_array_index(frames, gint64, n - 1 - row);
        const double level = describe(sight, index, lesson.inputs + row * count_inputs(lagged));

        lesson.rows[row] = row;
        for (guint i = 0; i < lagged->width; i++) {
            const double target = frame_at(sight, index)[i] - level;
            lesson.targets[i * n + row] = target;
            lesson.least = MIN(lesson.least, target);
            lesson.most = MAX(lesson.most, target);
        }
    }
    return lesson;
}

static GrDataset dataset_of(const Lesson *lesson, gsize value)
{
    return (GrDataset){lesson->n_rows, count_inputs(lesson->lagged), .inputs = lesson->inputs,
                       .targets = lesson->targets + value * lesson->n_rows,
                       .split = {GR_SPLIT_TIME}};
}

gboolean gr_lagged_tune(GrLagged *lagged, GError **error)
{
    const GrStage *stage = lagged->stage;
    g_auto(Lesson) lesson = prepare(lagged, stage->rounds);
    const GrDataset data = dataset_of(&lesson, lagged->middle);
    const guint n = MIN(lesson.n_rows, MOST_TUNING_ROWS);
    const GrTraining training = {
        &data, {lesson.rows + lesson.n_rows - n, n}, lagged->settings, stage->seed, stage->job};

    return gr_model_tune(lagged->model, &training, &lagged->tuning, error);
}

void gr_lagged_clear(GrLagged *lagged)
{
    gr_tuning_clear(&lagged->tuning);
}

static gboolean learn_value(gsize value, gpointer work, GError **error)
{
    Lesson *lesson = work;
    const GrLagged *lagged = lesson->lagged;
    const GrDataset data = dataset_of(lesson, value);
    const GrTraining training = {&data,
                                 {lesson->rows, lesson->n_rows},
                                 lagged->tuning.settings,
                                 gr_seed_derive(lagged->stage->seed, "value", value),
                                 lagged->stage->job};

    lesson->trained[value] = lagged->model->fit(&training, error);
    return lesson->trained[value] != NULL;
}

/* Adds the frame `ahead` to the paths of all origins at once. A change is held to those seen, or a
 * model that is fed its own forecasts could run away. */
static gboolean extend(const Lesson *lesson, const GrRound *round, gsize ahead, double *paths,
                       GError **error)
{
    const GrLagged *lagged = lesson->lagged;
    const gsize n = round->origins.n;
    const gsize path_length = (gsize)round->n_steps * lagged->per_window * lagged->width;
    g_autofree double *inputs = g_new(double, n *count_inputs(lagged));
    g_autofree double *levels = g_new(double, n);
    g_autofree double *changes = g_new(double, n);
    g_autofree guint *rows = g_new(guint, n);
    const GrDataset data = {n, count_inputs(lagged), .inputs = inputs};

    for (gsize row = 0; row < n; row++) {
        const Sight sight = {lagged, (gint64)round->origins.at[row] * lagged->per_window,
                             paths + row * path_length};
        levels[row] = describe(sight, sight.origin + ahead, inputs + row * data.n_features);
        rows[row] = row;
    }
    for (guint i = 0; i < lagged->width; i++) {
        if (!lagged->model->predict(lesson->trained[i], &data, (GrIndices){rows, n}, changes,
                                    lagged->stage->job, error))
            return FALSE;
        for (gsize row = 0; row < n; row++)
            paths[row * path_length + ahead * lagged->width + i] =
                levels[row] + CLAMP(changes[row], lesson->least, lesson->most);
    }
    return gr_job_check(lagged->stage->job, error);
}

gboolean gr_lagged_forecast(const GrLagged *lagged, const GrRound *round, double *paths,
                            GError **error)
{
    g_auto(Lesson) lesson = prepare(lagged, round);

    if (!gr_parallel_for(lagged->stage->job, lagged->width, learn_value, &lesson, error))
        return FALSE;
    for (gsize ahead = 0; ahead < (gsize)round->n_steps * lagged->per_window; ahead++)
        if (!extend(&lesson, round, ahead, paths, error))
            return FALSE;
    return TRUE;
}
