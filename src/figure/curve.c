/* Lines and bands. Where points are closer than the eye can part, each narrow column is filled
 * from its least to its greatest value, which keeps every extreme. */
#include "figure/paint.h"

#define PRINTED_COLUMN 0.2 /* points */
#define FAR 1e9

/* Cairo's coordinates overflow when a zoom takes points far away, so a path is bent to run along
 * a box outside the frame wherever it would leave it. */
typedef struct {
    cairo_t *cr;
    GrBox limit;
    GrPoint last;
    gsize length; /* of the stretch being drawn */
} Pen;

static Pen pen_for(GrCanvas canvas)
{
    return (Pen){.cr = canvas.cr, .limit = gr_box_grow(canvas.frame->box, 2 * canvas.style->em)};
}

static void pen_cross(Pen *pen, GrPoint to)
{
    const GrPoint from = pen->last;
    const GrBox limit = pen->limit;
    const double crossings[] = {
        (limit.left - from.x) / (to.x - from.x), (limit.right - from.x) / (to.x - from.x),
        (limit.top - from.y) / (to.y - from.y), (limit.bottom - from.y) / (to.y - from.y)};

    for (double done = 0;;) {
        double next = 1;
        for (gsize i = 0; i < G_N_ELEMENTS(crossings); i++)
            next = crossings[i] > done && crossings[i] < next ? crossings[i] : next;
        if (next == 1)
            return;
        const GrPoint at = gr_box_clamp(
            limit, (GrPoint){from.x + next * (to.x - from.x), from.y + next * (to.y - from.y)});
        cairo_line_to(pen->cr, at.x, at.y);
        done = next;
    }
}

static void pen_to(Pen *pen, GrPoint to)
{
    to = gr_box_clamp((GrBox){-FAR, -FAR, FAR, FAR}, to);
    const GrPoint at = gr_box_clamp(pen->limit, to);

    if (pen->length++ == 0) {
        cairo_move_to(pen->cr, at.x, at.y);
    } else {
        if (!gr_box_holds(pen->limit, to) || !gr_box_holds(pen->limit, pen->last))
            pen_cross(pen, to);
        cairo_line_to(pen->cr, at.x, at.y);
    }
    pen->last = to;
}

typedef struct {
    gsize begin, end;
} Stretch;

/* The points in view, and one more on each side. */
static Stretch in_view(const GrFrame *frame, const GrLayer *layer)
{
    Stretch stretch = {0, layer->n};

    while (layer->measured.ascending && stretch.begin + 1 < stretch.end &&
           layer->x[stretch.begin + 1] < frame->x.min)
        stretch.begin++;
    while (layer->measured.ascending && stretch.begin + 1 < stretch.end &&
           layer->x[stretch.end - 2] > frame->x.max)
        stretch.end--;
    return stretch;
}

typedef struct {
    double left, width; /* of the first column */
    int n;
    GrRange *columns; /* top and bottom on the page; empty while min > max */
} Envelope;

static double column_width(const GrStyle *style)
{
    return style->pixel > 0 ? style->pixel : PRINTED_COLUMN;
}

static gboolean is_dense(GrCanvas canvas, const GrLayer *layer, Stretch stretch)
{
    const double per_column = canvas.style->pixel > 0 && layer->measured.rough ? 1 : 2;
    return layer->measured.ascending &&
           stretch.end - stretch.begin >
               per_column * gr_box_width(canvas.frame->box) / column_width(canvas.style);
}

static Envelope envelope_new(GrCanvas canvas)
{
    const GrBox box = canvas.frame->box;
    const double width = column_width(canvas.style);
    Envelope envelope = {floor(box.left / width) * width, width,
                         (int)(gr_box_width(box) / width) + 2, NULL};

    envelope.columns = g_new0(GrRange, envelope.n);
    for (int i = 0; i < envelope.n; i++)
        envelope.columns[i] = (GrRange){INFINITY, -INFINITY};
    return envelope;
}

static void envelope_mark(const Envelope *envelope, int column, double y)
{
    if (column >= 0 && column < envelope->n) {
        GrRange *range = &envelope->columns[column];
        *range = (GrRange){MIN(range->min, y), MAX(range->max, y)};
    }
}

static void envelope_add(const Envelope *envelope, const GrFrame *frame, const GrLayer *layer,
                         const double *values, Stretch stretch)
{
    const double per_unit = 1 / envelope->width;
    GrPoint last = {NAN, NAN};
    int last_column = 0;

    for (gsize i = stretch.begin; i < stretch.end; i++) {
        const GrPoint at = {(gr_map_apply(&frame->x, layer->x[i]) - envelope->left) * per_unit,
                            gr_map_apply(&frame->y, values[i])};
        if (!isfinite(at.x + at.y)) {
            last.x = NAN;
            continue;
        }
        const int column = at.x < 0 ? -1 : (int)MIN(at.x, envelope->n);
        for (int edge = last_column + 1; edge <= column && !isnan(last.x); edge++) {
            const double share =
                layer->kind == GR_LAYER_STEPS ? 0 : (edge - last.x) / (at.x - last.x);
            envelope_mark(envelope, edge - 1, last.y + share * (at.y - last.y));
            envelope_mark(envelope, edge, last.y + share * (at.y - last.y));
        }
        envelope_mark(envelope, column, at.y);
        last = at;
        last_column = column;
    }
}

/* What a round pen of this radius covers in a column. */
static GrRange envelope_cover(const Envelope *envelope, int column, double radius)
{
    const int reach = (int)(radius / envelope->width);
    GrRange cover = {INFINITY, -INFINITY};

    for (int i = MAX(column - reach, 0); i <= MIN(column + reach, envelope->n - 1); i++) {
        const double aside = (i - column) * envelope->width;
        const double extra = sqrt(MAX(radius * radius - aside * aside, 0));
        cover.min = MIN(cover.min, envelope->columns[i].min - extra);
        cover.max = MAX(cover.max, envelope->columns[i].max + extra);
    }
    return cover;
}

/* Traces each run of filled columns, out along its top and back along its bottom. */
static void envelope_finish(Envelope *envelope, GrCanvas canvas, double radius)
{
    const GrBox limit = pen_for(canvas).limit;

    for (int begin = 0, end; begin < envelope->n; begin = end + 1) {
        for (end = begin; end < envelope->n && isfinite(envelope_cover(envelope, end, radius).min);)
            end++;
        cairo_new_sub_path(canvas.cr);
        for (int step = 0; step < 2 * (end - begin); step++) {
            const gboolean back = step >= end - begin;
            const int column = back ? 2 * end - begin - 1 - step : begin + step;
            const GrRange cover = envelope_cover(envelope, column, radius);
            const double y = CLAMP(back ? cover.max : cover.min, limit.top, limit.bottom);
            cairo_line_to(canvas.cr, envelope->left + (column + back) * envelope->width, y);
            cairo_line_to(canvas.cr, envelope->left + (column + !back) * envelope->width, y);
        }
        cairo_close_path(canvas.cr);
    }
    g_free(envelope->columns);
}

void gr_curve_use_pen(GrCanvas canvas, const GrLayer *layer)
{
    const GrStyle *style = canvas.style;
    const gboolean rule = layer->kind == GR_LAYER_RULE_X || layer->kind == GR_LAYER_RULE_Y;
    const double width =
        rule || layer->measured.rough ? MAX(0.6 * style->line, style->hairline) : style->line;
    const GrLook look = rule && layer->look <= 0 ? 1 : layer->look;

    gr_colour_use(gr_style_colour(style, layer), canvas.cr);
    cairo_set_line_width(canvas.cr, width);
    cairo_set_line_join(canvas.cr,
                        layer->measured.rough ? CAIRO_LINE_JOIN_BEVEL : CAIRO_LINE_JOIN_ROUND);
    gr_look_use_dashes(layer->solid || layer->measured.rough ? 0 : look, style->line, canvas.cr);
}

/* A point between two gaps would otherwise not show. */
static void end_stretch(Pen *pen)
{
    if (pen->length == 1) {
        const GrPoint at = gr_box_clamp(pen->limit, pen->last);
        const double half = cairo_get_line_width(pen->cr);
        gr_trace_line(pen->cr, (GrPoint){at.x - half, at.y}, (GrPoint){at.x + half, at.y});
    }
    pen->length = 0;
}

static void stroke_points(GrCanvas canvas, const GrLayer *layer, Stretch stretch)
{
    const double least_move = column_width(canvas.style) / 2;
    Pen pen = pen_for(canvas);

    for (gsize i = stretch.begin; i < stretch.end; i++) {
        const GrPoint at = gr_frame_place(canvas.frame, layer->x[i], layer->y[i]);
        if (layer->kind == GR_LAYER_STEPS && pen.length > 0 && isfinite(at.x))
            pen_to(&pen, (GrPoint){at.x, pen.last.y});
        if (!isfinite(at.x + at.y))
            end_stretch(&pen);
        else if (pen.length == 0 || fabs(at.x - pen.last.x) + fabs(at.y - pen.last.y) > least_move)
            pen_to(&pen, at);

        /* Cairo is slow on one long path that crosses itself. */
        if (layer->measured.rough && pen.length > 24) {
            cairo_stroke(canvas.cr);
            pen.length = 0;
            pen_to(&pen, pen.last);
            pen.length++;
        }
    }
    end_stretch(&pen);
    cairo_stroke(canvas.cr);
}

void gr_curve_stroke(GrCanvas canvas, const GrLayer *layer)
{
    const Stretch stretch = in_view(canvas.frame, layer);

    gr_curve_use_pen(canvas, layer);
    if (is_dense(canvas, layer, stretch) && cairo_get_dash_count(canvas.cr) == 0) {
        Envelope envelope = envelope_new(canvas);
        envelope_add(&envelope, canvas.frame, layer, layer->y, stretch);
        envelope_finish(&envelope, canvas, cairo_get_line_width(canvas.cr) / 2);
        cairo_fill(canvas.cr);
    } else {
        stroke_points(canvas, layer, stretch);
    }
}

/* An end that is infinite, or that a log scale cannot show, lies beyond the frame. */
static GrPoint band_corner(const GrFrame *frame, double x, double y)
{
    return gr_frame_place(frame, x, frame->y.scale == GR_SCALE_LOG && y < 0 ? 0 : y);
}

static gboolean band_is_known(const GrFrame *frame, const GrLayer *layer, gsize i)
{
    return isfinite(gr_map_apply(&frame->x, layer->x[i])) && !isnan(layer->low[i]) &&
           !isnan(layer->high[i]);
}

void gr_curve_trace_band(GrCanvas canvas, const GrLayer *layer)
{
    const GrFrame *frame = canvas.frame;
    const Stretch stretch = in_view(frame, layer);

    if (is_dense(canvas, layer, stretch) ||
        (layer->measured.ascending && canvas.style->pixel > 0 &&
         stretch.end - stretch.begin > gr_box_width(frame->box))) {
        Envelope envelope = envelope_new(canvas);
        envelope_add(&envelope, frame, layer, layer->low, stretch);
        envelope_add(&envelope, frame, layer, layer->high, stretch);
        envelope_finish(&envelope, canvas, 0);
        return;
    }
    for (gsize begin = stretch.begin, end; begin < stretch.end; begin = end + 1) {
        Pen pen = pen_for(canvas);
        for (end = begin; end < stretch.end && band_is_known(frame, layer, end); end++)
            pen_to(&pen, band_corner(frame, layer->x[end], layer->high[end]));
        for (gsize i = end; i-- > begin;)
            pen_to(&pen, band_corner(frame, layer->x[i], layer->low[i]));
        if (end > begin)
            cairo_close_path(canvas.cr);
    }
}
