/* The labels of a radar plot. Spokes carry their names if those fit, and else numbers. */
#include "base/text.h"
#include "figure/layout.h"

#define GAP 0.55 /* between a spoke and its label, in font sizes */
#define LARGEST_RADIUS 11.0

static GrPoint direction(gsize spoke, gsize n)
{
    const double angle = 2 * G_PI * spoke / n;
    return (GrPoint){sin(angle), -cos(angle)};
}

/* The share of a label, across and down, that lies before its anchor. */
static GrPoint alignment(GrPoint towards, gboolean numbered)
{
    const double side = fabs(towards.x) < 1e-6 ? 0 : copysign(1, towards.x);
    return (GrPoint){0.5 - 0.5 * (numbered ? towards.x : side), 0.5 - 0.5 * towards.y};
}

static GrLabel spoke_label(const GrScene *scene, const GrFrame *frame, gsize spoke, double width,
                           GPtrArray *key)
{
    const GrTexts names = frame->panel->x.categories;
    const double across = alignment(direction(spoke, names.n), FALSE).x;
    guint number = spoke;

    if (!key)
        return gr_scene_set(scene, names.at[spoke],
                            (GrWrap){(across == 0.5 ? 0.6 : 0.27) * width, 3,
                                     across == 0.5 ? PANGO_ALIGN_CENTER
                                     : across == 0 ? PANGO_ALIGN_LEFT
                                                   : PANGO_ALIGN_RIGHT,
                                     FALSE});
    if (spoke >= key->len || !g_str_equal(key->pdata[spoke], names.at[spoke]))
        g_ptr_array_find_with_equal_func(key, names.at[spoke], g_str_equal, &number);
    return gr_scene_set(scene, gr_text_exact(number + 1).text, (GrWrap){0});
}

/* The largest radius that keeps the labels within the size, and the height that it then takes. */
static double fit_radius(const GrScene *scene, const GrFrame *frame, double width, double *height,
                         GPtrArray *key)
{
    const gsize n = frame->panel->x.categories.n;
    const double em = scene->style.em;
    double reach = MIN(MIN(width, *height) / 2, LARGEST_RADIUS * em), half_height = 0;

    for (int pass = 0; pass < 2; pass++) {
        for (gsize i = 0; i < n; i += n / 200 + 1) {
            const GrLabel label = spoke_label(scene, frame, i, width, key);
            const GrPoint towards = direction(i, n), share = alignment(towards, key != NULL);
            const double wide = label.width * MAX(share.x, 1 - share.x);
            const double tall = label.height * MAX(share.y, 1 - share.y);
            reach = MIN(reach, (width / 2 - wide) / MAX(fabs(towards.x), 1e-6));
            reach = MIN(reach, (*height / 2 - tall) / MAX(fabs(towards.y), 1e-6));
            if (pass == 1)
                half_height = MAX(half_height, reach * fabs(towards.y) + tall);
        }
    }
    *height = 2 * MAX(half_height, reach);
    return MAX(reach - GAP * em, em);
}

double gr_radar_height(const GrScene *scene, const GrFrame *frame, double width, GPtrArray *key)
{
    double height = INFINITY;
    fit_radius(scene, frame, width, &height, key);
    return height;
}

/* Adds the label unless it would overlap one from `first` on. */
static gboolean add_if_clear(GrScene *scene, guint first, GrLabel label, GrPoint anchor,
                             GrPoint share)
{
    GrLabel spaced = label;
    spaced.width += 0.4 * scene->style.em;
    gr_label_place(&spaced, anchor, share.x, share.y);

    for (guint i = first; i < scene->labels->len; i++)
        if (gr_labels_overlap(&spaced, &g_array_index(scene->labels, GrLabel, i)))
            return FALSE;
    gr_scene_add(scene, label, anchor, share.x, share.y);
    return TRUE;
}

static gboolean stands_out(const GrScene *scene, gsize spoke)
{
    for (guint i = 0; i < scene->spokes->len; i++)
        if (g_array_index(scene->spokes, guint, i) == spoke)
            return TRUE;
    return scene->spokes->len == 0;
}

static gboolean add_spoke_labels(GrScene *scene, const GrFrame *frame, GPtrArray *key)
{
    const gsize n = frame->panel->x.categories.n;
    const guint first = scene->labels->len;
    const GrPoint centre = gr_box_centre(frame->box);
    const double em = scene->style.em, reach = frame->y.to + GAP * em;
    const gsize stride = key ? (gsize)MAX(1, ceil(1.35 * em * n / (2 * G_PI * reach))) : 1;
    gboolean all_fit = TRUE;

    for (gsize i = 0; i < n && (key || all_fit); i += stride) {
        GrLabel label = spoke_label(scene, frame, i, gr_box_width(frame->box), key);
        const GrPoint towards = direction(i, n);
        const GrPoint anchor = {centre.x + reach * towards.x, centre.y + reach * towards.y};
        label.faint = !stands_out(scene, i);
        all_fit &= add_if_clear(scene, first, label, anchor, alignment(towards, key != NULL)) &&
                   !label.shortened && !label.broken;
    }
    return all_fit;
}

/* They hang inside their rings, beside the first spoke, from the outermost in. */
static void add_ring_labels(GrScene *scene, GrFrame *frame, guint first)
{
    const GrTexts levels = frame->panel->y.categories;
    const gboolean named = frame->y.scale == GR_SCALE_CATEGORY;
    const double em = scene->style.em;

    g_clear_pointer(&frame->y_ticks, g_array_unref);
    frame->y_ticks = named ? g_array_new(FALSE, FALSE, sizeof(GrTick))
                           : gr_axes_fit_ticks(scene, &frame->y, TRUE);
    for (gsize i = 0; named && i < levels.n; i++)
        g_array_append_val(frame->y_ticks, ((GrTick){(double)i, " "}));

    for (guint i = frame->y_ticks->len; i-- > 0;) {
        const GrTick *tick = &g_array_index(frame->y_ticks, GrTick, i);
        const GrPoint ring = gr_frame_place(frame, 0, tick->value);
        GrLabel label = gr_scene_set(scene, named ? levels.at[i] : tick->text,
                                     (GrWrap){.width = MAX(frame->y.to, 4 * em)});
        label.faint = label.halo = TRUE;
        if (tick->value > frame->y.min)
            add_if_clear(scene, first, label, (GrPoint){ring.x + 0.25 * em, ring.y},
                         (GrPoint){0, 0});
    }
}

gboolean gr_radar_lay_out(GrScene *scene, GrFrame *frame, GPtrArray *key)
{
    const guint first = scene->labels->len;
    const double width = gr_box_width(frame->box);
    double height = gr_box_height(frame->box);

    gr_map_place(&frame->y, 0, fit_radius(scene, frame, width, &height, key));
    const gboolean fit = add_spoke_labels(scene, frame, key);
    add_ring_labels(scene, frame, first);
    return key || (fit && frame->y.to > 4 * scene->style.em);
}
