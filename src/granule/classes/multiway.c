#include "granule/classes/multiway.h"

#include "numeric/sort.h"

#include <math.h>

#define MOST_WORK 1e6 /* sets of cuts to try, times the classes */
#define MOST_SWEEPS 8

static const GrField fields[] = {
    GR_FIELD(GrMultiway, compactness),
    GR_FIELD(GrMultiway, lower),
    GR_FIELD(GrMultiway, upper),
    GR_FIELD(GrMultiway, rows),
    GR_FIELD(GrMultiway, commonest),
    GR_FIELD(GrMultiway, inside),
    {0},
};

/* Pairs of rows that share an interval. */
typedef struct {
    double alike, mixed;
} Pairs;

/* Places and cuts count the sorted rows before them. */
typedef struct {
    const GrLineup *lineup;
    const guint8 *classes;
    guint n_classes;
    Pairs all;
    guint n_places;
    guint *places; /* the grid, with both ends */
    guint *before; /* by place and class */
    guint trial[GR_NO_CLASS], cuts[GR_NO_CLASS];
    Pairs pairs; /* at `cuts` */
    double best;
} Search;

static guint class_at(const Search *search, guint i)
{
    return search->classes[search->lineup->order[i]];
}

static gboolean ends_value(const GrLineup *lineup, guint i)
{
    return lineup->sorted[i] < lineup->sorted[i + 1];
}

static double merit(const Search *search, Pairs pairs)
{
    return pairs.alike * (search->all.mixed - pairs.mixed);
}

static Pairs add_interval(const Search *search, Pairs pairs, guint from, guint to)
{
    const guint *start = search->before + (gsize)from * search->n_classes;
    const guint *end = search->before + (gsize)to * search->n_classes;
    const double rows = search->places[to] - search->places[from];
    double squares = 0;

    for (guint class = 0; class < search->n_classes; class ++)
        squares += (double)(end[class] - start[class]) * (end[class] - start[class]);
    return (Pairs){pairs.alike + (squares - rows) / 2, pairs.mixed + (rows * rows - squares) / 2};
}

static guint most_stretches(guint n_classes)
{
    guint n = n_classes;
    for (double sets = n; sets * n_classes <= MOST_WORK; sets *= n / (n - n_classes + 1.0))
        n++;
    return n;
}

static void lay_grid(Search *search, guint n_values)
{
    const guint k = search->n_classes;
    const guint n = MIN(n_values, most_stretches(k));
    guint counts[GR_NO_CLASS] = {0};

    search->places = g_new0(guint, n + 1);
    search->before = g_new0(guint, (gsize)(n + 1) * k);
    search->n_places = 1;
    for (guint i = 0, values = 0; i < search->lineup->n_sorted; i++) {
        counts[class_at(search, i)]++;
        values += ends_value(search->lineup, i);
        if ((guint64)values * n < (guint64)search->n_places * n_values)
            continue;
        memcpy(search->before + (gsize)search->n_places * k, counts, k * sizeof(guint));
        search->places[search->n_places++] = i + 1;
    }
    search->all = add_interval(search, (Pairs){0}, 0, n);
}

static void try_cuts(Search *search, guint interval, guint from, Pairs pairs)
{
    const guint last = search->n_places - 1, later = search->n_classes - interval - 1;

    for (guint to = later > 0 ? from + 1 : last; to + later <= last; to++) {
        const Pairs sum = add_interval(search, pairs, from, to);
        search->trial[interval + 1] = search->places[to];
        if (later > 0) {
            try_cuts(search, interval + 1, to, sum);
        } else if (merit(search, sum) > search->best) {
            search->best = merit(search, sum);
            search->pairs = sum;
            memcpy(search->cuts, search->trial, sizeof search->cuts);
        }
    }
}

/* Two neighbouring intervals, as rows cross from one to the other. */
typedef struct {
    guint counts[2][GR_NO_CLASS];
    guint rows[2];
    Pairs pairs;
} Sides;

static void cross(Sides *sides, guint class, guint from)
{
    const double left = --sides->counts[from][class], joined = sides->counts[!from][class]++;

    sides->pairs.alike += joined - left;
    sides->pairs.mixed += (sides->rows[!from]++ - joined) - (--sides->rows[from] - left);
}

static gboolean move_cut(Search *search, guint index)
{
    const guint begin = search->cuts[index - 1], end = search->cuts[index + 1];
    const guint old = search->cuts[index];
    Sides sides = {.rows = {old - begin, end - old}, .pairs = search->pairs};

    for (guint i = begin; i < end; i++)
        sides.counts[i >= old][class_at(search, i)]++;
    for (guint i = begin; i < old; i++)
        cross(&sides, class_at(search, i), 0);
    for (guint i = begin; i + 1 < end; i++) {
        cross(&sides, class_at(search, i), 1);
        if (ends_value(search->lineup, i) && merit(search, sides.pairs) > search->best) {
            search->best = merit(search, sides.pairs);
            search->pairs = sides.pairs;
            search->cuts[index] = i + 1;
        }
    }
    return search->cuts[index] != old;
}

static void settle(Search *search)
{
    for (guint sweep = 0, moved = TRUE; moved && sweep < MOST_SWEEPS; sweep++) {
        moved = FALSE;
        for (guint index = 1; index < search->n_classes; index++)
            moved |= move_cut(search, index);
    }
}

/* Cuts as if the classes followed each other without mixing, in order of their mean rank. A coarse
 * grid can miss small classes, and this start does not. FALSE where ties leave an interval empty.
 */
static gboolean start_from_classes(Search *search)
{
    const guint k = search->n_classes, n = search->lineup->n_sorted;
    const guint *sizes = search->before + (gsize)(search->n_places - 1) * k;
    double ranks[GR_NO_CLASS] = {0};

    for (guint i = 0; i < n; i++)
        ranks[class_at(search, i)] += (double)i / sizes[class_at(search, i)];

    g_autofree guint *order = gr_sort_order((GrReals){ranks, k});
    search->pairs = (Pairs){0};
    for (guint interval = 0, i = 0, wanted = 0; interval < k; interval++) {
        guint counts[GR_NO_CLASS] = {0}, rows = 0;
        if (i == n)
            return FALSE;
        wanted += sizes[order[interval]];
        for (; rows == 0 || i < wanted || !ends_value(search->lineup, i - 1); i++) {
            const guint alike = counts[class_at(search, i)]++;
            search->pairs.alike += alike;
            search->pairs.mixed += rows++ - alike;
        }
        search->cuts[interval + 1] = i;
    }
    search->best = merit(search, search->pairs);
    return TRUE;
}

static GrRecord *describe(const Search *search)
{
    const guint k = search->n_classes;
    const guint *sizes = search->before + (gsize)(search->n_places - 1) * k;
    double lower[GR_NO_CLASS], upper[GR_NO_CLASS];
    guint rows[GR_NO_CLASS], commonest[GR_NO_CLASS] = {0}, inside[GR_NO_CLASS] = {0};

    for (guint interval = 0; interval < k; interval++) {
        const guint begin = search->cuts[interval], end = search->cuts[interval + 1];
        guint counts[GR_NO_CLASS] = {0};
        double greatest = 0;

        for (guint i = begin; i < end; i++)
            counts[class_at(search, i)]++;
        for (guint class = 0; class < k; class ++) {
            if (counts[class] == 0 || (double)counts[class] / sizes[class] <= greatest)
                continue;
            greatest = (double)counts[class] / sizes[class];
            commonest[interval] = class;
            inside[interval] = counts[class];
        }
        lower[interval] = search->lineup->sorted[begin];
        upper[interval] = search->lineup->sorted[end - 1];
        rows[interval] = end - begin;
    }
    return gr_record_pack(fields,
                          &(GrMultiway){search->best / (search->all.alike * search->all.mixed),
                                        {lower, k},
                                        {upper, k},
                                        {rows, k},
                                        {commonest, k},
                                        {inside, k}});
}

GrRecord *gr_multiway_split(const GrLineup *lineup, const guint8 *classes, guint n_classes)
{
    Search search = {lineup, classes, n_classes, .best = -1};
    guint n_values = 0;

    for (guint i = 0; i < lineup->n_sorted; i++)
        n_values += ends_value(lineup, i);
    if (lineup->n_levels > 0 || n_values < n_classes)
        return gr_record_pack(fields, &(GrMultiway){NAN});

    lay_grid(&search, n_values);
    try_cuts(&search, 0, 0, (Pairs){0});
    settle(&search);

    Search other = search;
    if (start_from_classes(&other)) {
        settle(&other);
        search = other.best > search.best ? other : search;
    }

    GrRecord *split = describe(&search);
    g_free(search.places);
    g_free(search.before);
    return split;
}

gboolean gr_multiway_unpack(const GrRecord *record, guint n_classes, GrMultiway *split,
                            GError **error)
{
    if (!gr_record_unpack(record, fields, split, error))
        return FALSE;

    const gsize n = split->lower.n;
    gboolean sound = split->upper.n == n && split->rows.n == n && split->commonest.n == n &&
                     split->inside.n == n;
    for (gsize i = 0; sound && i < n; i++)
        sound = split->commonest.at[i] < n_classes;
    return gr_record_require(sound, error);
}
