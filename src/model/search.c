#include "model/search.h"

#include "base/parallel.h"
#include "numeric/scale.h"

#include <math.h>

#define LEAST_ROWS 4

/* A cell is dropped when it trails the leader by this many standard errors of their row-by-row
 * difference. Of the rest, at most SURVIVORS / √(rows scored) go on. */
#define ERRORS_TO_DROP 2
#define SURVIVORS 70

/* The search stops widening once that lowers the RMSE by less than this share. */
#define LEAST_GAIN 0.005

const GrField gr_search_fields[] = {
    GR_FIELD(GrSearch, x_key),
    GR_FIELD(GrSearch, y_key),
    GR_FIELD(GrSearch, x),
    GR_FIELD(GrSearch, y),
    GR_FIELD(GrSearch, rmse),
    GR_FIELD(GrSearch, best),
    {0},
};

typedef struct {
    guint x, y;
    guint n_folds;  /* that it has been scored on */
    double *losses; /* the squared error of each row of those folds, in units of the spread */
} Cell;

typedef struct {
    const GrGrid *grid;
    const GrTraining *training;
    GrSearchAxis x, y; /* the open ones; without a second, y has one value and no key */
    Cell *cells;       /* x fastest */
    GrScale scale;

    GrFolds *folds;
    gsize *fold_ends;  /* in a cell's losses, after 0, 1, 2… folds */
    GPtrArray *racing; /* of Cell */
    guint fold;        /* that is being scored */
} Search;

static gsize count_cells(const Search *search)
{
    return search->x.values.n * search->y.values.n;
}

static void search_clear(Search *search)
{
    for (gsize i = 0; search->cells && i < count_cells(search); i++)
        g_free(search->cells[i].losses);
    g_free(search->cells);
    g_free(search->fold_ends);
    g_clear_pointer(&search->folds, gr_folds_free);
    g_clear_pointer(&search->racing, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

static void put_value(const Search *search, const GrSearchAxis *axis, guint index,
                      GrRecord **settings)
{
    if (!axis->key)
        return;

    const GrParamGroup *const groups[] = {search->grid->model->params, NULL};
    const gboolean real = gr_settings_find_param(groups, axis->key)->type == GR_PARAM_REAL;
    const double value = axis->values.at[index];
    gr_record_put(settings, axis->key, real ? GR_REAL(value) : GR_INTEGER((int)value));
}

static GrRecord *settings_at(const Search *search, guint x, guint y)
{
    GrRecord *settings = gr_record_ref(search->training->settings);

    put_value(search, &search->x, x, &settings);
    put_value(search, &search->y, y, &settings);
    return settings;
}

/* Last first: split by time, the last fold has the most rows to learn from. */
static const GrFold *fold_at(const Search *search, guint index)
{
    return &search->folds->at[search->folds->n - 1 - index];
}

static gboolean score_fold(const Search *search, Cell *cell, guint index, GError **error)
{
    const GrGrid *grid = search->grid;
    const GrDataset *data = search->training->data;
    const GrFold *fold = fold_at(search, index);
    g_autoptr(GrRecord) settings = settings_at(search, cell->x, cell->y);
    const GrTraining training = {data, fold->train, settings,
                                 gr_seed_derive(search->training->seed, "fold", index),
                                 search->training->job};
    g_autoptr(GrRecord) trained = (grid->fit ? grid->fit : grid->model->fit)(&training, error);
    double *losses = cell->losses + search->fold_ends[index];

    if (!trained || !grid->model->predict(trained, data, fold->test, losses, training.job, error))
        return FALSE;
    for (gsize i = 0; i < fold->test.n; i++) {
        const double miss = gr_scale_apply(search->scale, losses[i]) -
                            gr_scale_apply(search->scale, data->targets[fold->test.at[i]]);
        losses[i] = miss * miss;
    }
    return TRUE;
}

/* From the end, where the slowest cells are. */
static gboolean score_racer(gsize index, gpointer work, GError **error)
{
    const Search *search = work;
    Cell *cell = search->racing->pdata[search->racing->len - 1 - index];

    return cell->n_folds > search->fold || score_fold(search, cell, cell->n_folds++, error);
}

static double mean_loss(const Search *search, const Cell *cell, guint n_folds)
{
    double sum = 0;

    for (gsize i = 0; i < search->fold_ends[n_folds]; i++)
        sum += cell->losses[i];
    return sum / search->fold_ends[n_folds];
}

static gboolean clearly_trails(const Search *search, const Cell *cell, const Cell *leader)
{
    const gsize n = search->fold_ends[search->fold + 1];
    double sum = 0;
    double squares = 0;

    for (gsize i = 0; i < n; i++) {
        const double lag = cell->losses[i] - leader->losses[i];
        sum += lag;
        squares += lag * lag;
    }
    return n >= LEAST_ROWS && sum > ERRORS_TO_DROP * sqrt(MAX(squares - sum * sum / n, 0));
}

static int compare_places(gconstpointer a, gconstpointer b)
{
    const Cell *first = *(const Cell *const *)a;
    const Cell *second = *(const Cell *const *)b;
    return (first > second) - (first < second);
}

static int compare_losses(gconstpointer a, gconstpointer b, gpointer work)
{
    const Search *search = work;
    const double first = mean_loss(search, *(const Cell *const *)a, search->fold + 1);
    const double second = mean_loss(search, *(const Cell *const *)b, search->fold + 1);
    return (first > second) - (first < second);
}

/* Few rows rank the cells less surely, and cost less to learn from. */
static int most_survivors(const Search *search)
{
    const double n_scored = search->fold_ends[search->fold + 1];
    return MAX(2, SURVIVORS / sqrt(n_scored));
}

/* Leaves the winner alone in the race. */
static gboolean race(Search *search, GError **error)
{
    GPtrArray *racing = search->racing;

    for (search->fold = 0; racing->len > 1; search->fold++) {
        const gboolean last = search->fold + 1 == search->folds->n;
        const int most = last ? 1 : most_survivors(search);

        g_ptr_array_sort(racing, compare_places);
        if (!gr_parallel_for(search->training->job, racing->len, score_racer, search, error))
            return FALSE;
        g_ptr_array_sort_with_data(racing, compare_losses, search);
        for (guint i = racing->len - 1; i > 0; i--)
            if (clearly_trails(search, racing->pdata[i], racing->pdata[0]))
                g_ptr_array_remove_index(racing, i);
        g_ptr_array_set_size(racing, MIN((int)racing->len, most));
    }
    return TRUE;
}

/* Enters those cells of a rectangle that exist and have not been tried. */
static void enter(Search *search, int left, int right, int bottom, int top)
{
    for (int y = MAX(bottom, 0); y <= MIN(top, (int)search->y.values.n - 1); y++) {
        for (int x = MAX(left, 0); x <= MIN(right, (int)search->x.values.n - 1); x++) {
            Cell *cell = &search->cells[y * search->x.values.n + x];
            if (cell->losses)
                continue;
            *cell = (Cell){x, y, 0, g_new(double, search->fold_ends[search->folds->n])};
            g_ptr_array_add(search->racing, cell);
        }
    }
}

/* The RMSE of a cell over that of another, on the folds that both were scored on. */
static double rmse_ratio(const Search *search, const Cell *cell, const Cell *other)
{
    const guint n_folds = MIN(cell->n_folds, other->n_folds);
    const double loss = mean_loss(search, cell, n_folds);
    const double other_loss = mean_loss(search, other, n_folds);

    return loss == other_loss ? 1 : sqrt(loss / other_loss);
}

static gboolean is_worth_going_right(const Search *search, const Cell *best)
{
    for (const Cell *cell = search->cells; cell < search->cells + count_cells(search); cell++)
        if (cell->n_folds > 0 && cell->x < best->x &&
            rmse_ratio(search, best, cell) > 1 - search->x.least_gain)
            return FALSE;
    return TRUE;
}

/* A valley can run aslant, past a winner whose own row has levelled out. So the rows beside it go
 * on where a step to the right would win if it gained half as much as the last. */
static void follow_valley(Search *search, const Cell *best, int y)
{
    if (y < 0 || y >= (int)search->y.values.n)
        return;

    const Cell *row = &search->cells[y * search->x.values.n];
    guint x = search->x.values.n - 1;

    while (x > 0 && row[x].n_folds == 0)
        x--;
    if (x > 0 && row[x - 1].n_folds > 0 &&
        rmse_ratio(search, &row[x], best) * sqrt(rmse_ratio(search, &row[x], &row[x - 1])) <
            1 - search->x.least_gain)
        enter(search, (int)x + 1, (int)x + 1, y, y);
}

static void widen(Search *search, const Cell *best)
{
    enter(search, (int)best->x - 1, best->x + is_worth_going_right(search, best), (int)best->y - 1,
          best->y + 1);
    follow_valley(search, best, (int)best->y - 1);
    follow_valley(search, best, (int)best->y + 1);
}

static gboolean score_winner(gsize index, gpointer work, GError **error)
{
    const Search *search = work;
    Cell *winner = search->racing->pdata[0];
    return score_fold(search, winner, winner->n_folds + index, error);
}

static const Cell *find_best(Search *search, GError **error)
{
    Cell *best = NULL;

    enter(search, search->x.first, search->x.last, search->y.first, search->y.last);
    for (gboolean gaining = TRUE; gaining;) {
        const Cell *before = best;

        if (!race(search, error))
            return NULL;
        best = search->racing->pdata[0];
        gaining = !before || (best != before && rmse_ratio(search, best, before) < 1 - LEAST_GAIN);
        if (gaining)
            widen(search, best);
    }
    if (!gr_parallel_for(search->training->job, search->folds->n - best->n_folds, score_winner,
                         search, error))
        return NULL;
    best->n_folds = search->folds->n;
    return best;
}

/* A dropped cell's RMSE is an estimate: the winner's, times their ratio on the cell's folds. It is
 * left out where that would put it ahead, since it lost on those folds to a cell that later lost.
 */
static double reported_rmse(const Search *search, const Cell *cell, const Cell *best)
{
    if (cell->n_folds == 0)
        return NAN;

    const double ratio = rmse_ratio(search, cell, best);
    const double rmse = sqrt(mean_loss(search, best, best->n_folds)) * ratio * search->scale.spread;
    return ratio >= 1 && isfinite(rmse) ? rmse : NAN;
}

/* The least rectangle that holds every cell tried. */
static GrRecord *pack_search(const Search *search, const Cell *best)
{
    Cell low = *best;
    Cell high = *best;

    for (const Cell *cell = search->cells; cell < search->cells + count_cells(search); cell++) {
        if (cell->n_folds > 0) {
            low = (Cell){.x = MIN(low.x, cell->x), .y = MIN(low.y, cell->y)};
            high = (Cell){.x = MAX(high.x, cell->x), .y = MAX(high.y, cell->y)};
        }
    }

    const gsize width = high.x - low.x + 1;
    const gsize height = high.y - low.y + 1;
    g_autofree double *rmse = g_new(double, width *height);

    for (gsize y = 0; y < height; y++)
        for (gsize x = 0; x < width; x++)
            rmse[y * width + x] = reported_rmse(
                search, &search->cells[(low.y + y) * search->x.values.n + low.x + x], best);

    const GrSearch packed = {
        .x_key = search->x.key,
        .y_key = search->y.key ? search->y.key : "",
        .x = {search->x.values.at + low.x, width},
        .y = search->y.key ? (GrReals){search->y.values.at + low.y, height} : (GrReals){0},
        .rmse = {rmse, width * height},
        .best = (best->y - low.y) * width + best->x - low.x,
    };
    return gr_record_pack(gr_search_fields, &packed);
}

static void prepare(Search *search)
{
    const GrTraining *training = search->training;
    const GrDataset *data = training->data;
    g_autofree GrMoments *moments =
        gr_moments_new((GrPoints){data->targets, data->n_rows, 1}, training->rows);

    search->scale = gr_scale_standard(*moments);
    search->cells = g_new0(Cell, count_cells(search));
    search->racing = g_ptr_array_new();
    search->folds = gr_split_folds(&data->split, training->rows, search->grid->n_folds,
                                   gr_seed_derive(training->seed, "tuning folds", 0));
    search->fold_ends = g_new0(gsize, search->folds->n + 1);
    for (guint i = 0; i < search->folds->n; i++)
        search->fold_ends[i + 1] = search->fold_ends[i] + fold_at(search, i)->test.n;
}

gboolean gr_search_run(const GrGrid *grid, const GrTraining *training, GrTuning *tuning,
                       GError **error)
{
    g_auto(Search) search = {.grid = grid, .training = training, .y.values.n = 1};

    for (const GrSearchAxis *axis = grid->axes; axis < grid->axes + 2 && axis->key; axis++)
        if (gr_record_get(training->settings, axis->key).type == GR_VALUE_NONE)
            *(search.x.key ? &search.y : &search.x) = *axis;

    if (!search.x.key || count_cells(&search) == 1 || training->rows.n < LEAST_ROWS) {
        *tuning = (GrTuning){settings_at(&search, search.x.fallback, search.y.fallback), NULL};
        return TRUE;
    }

    prepare(&search);
    const Cell *best = find_best(&search, error);
    if (best)
        *tuning = (GrTuning){settings_at(&search, best->x, best->y), pack_search(&search, best)};
    return best != NULL;
}

guint gr_search_nearest(GrReals values, double value)
{
    guint nearest = 0;

    while (nearest + 1 < values.n && value > sqrt(values.at[nearest] * values.at[nearest + 1]))
        nearest++;
    return nearest;
}
