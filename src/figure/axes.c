/* The ticks, labels and titles around a panel. */
#include "figure/layout.h"

#define TITLE_GAP 0.45 /* in font sizes */
#define MOST_NAMES_IN_FULL 60

static double label_distance(const GrScene *scene)
{
    return (GR_TICK_LENGTH + GR_TICK_GAP) * scene->style.em;
}

static GrLabel tick_label(const GrScene *scene, const GrTick *tick)
{
    return gr_scene_set(scene, tick->text, (GrWrap){.align = PANGO_ALIGN_CENTER});
}

static gboolean stay_apart(const GrScene *scene, const GrMap *map, const GArray *ticks,
                           gboolean upright)
{
    const double gap = (upright ? 0.25 : 0.7) * scene->style.em;
    double last_place = INFINITY, last_size = 0;

    for (guint i = 0; i < ticks->len; i++) {
        const GrTick *tick = &g_array_index(ticks, GrTick, i);
        if (!*tick->text)
            continue;
        const GrLabel label = tick_label(scene, tick);
        const double place = gr_map_apply(map, tick->value);
        const double size = upright ? label.height : label.width;
        if (fabs(place - last_place) < (size + last_size) / 2 + gap)
            return FALSE;
        last_place = place;
        last_size = size;
    }
    return TRUE;
}

static guint count_labels(const GArray *ticks)
{
    guint n = 0;
    for (guint i = 0; i < ticks->len; i++)
        n += *g_array_index(ticks, GrTick, i).text != '\0';
    return n;
}

static void halve_labels(GArray *ticks)
{
    for (guint i = 0, seen = 0; i < ticks->len; i++) {
        GrTick *tick = &g_array_index(ticks, GrTick, i);
        if (*tick->text && seen++ % 2 == 1)
            *tick->text = '\0';
    }
}

GArray *gr_axes_fit_ticks(const GrScene *scene, const GrMap *map, gboolean upright)
{
    const double spacing = (upright ? 2.4 : 4.2) * scene->style.em;
    guint most = CLAMP(fabs(map->to - map->from) / spacing + 1, 6, 12);
    GArray *ticks = gr_ticks_new(map, most);

    while (!stay_apart(scene, map, ticks, upright)) {
        g_autoptr(GArray) coarser = most > 2 ? gr_ticks_new(map, --most) : NULL;
        /* One label alone gives no scale. */
        if (coarser && count_labels(coarser) >= 2) {
            g_array_unref(ticks);
            ticks = g_steal_pointer(&coarser);
        } else {
            halve_labels(ticks);
        }
    }
    return ticks;
}

/* Ticks at every `stride`-th category in view. */
static GArray *category_ticks(GrScene *scene, const GrMap *map, GrTexts names, gsize stride)
{
    GArray *ticks = g_array_new(FALSE, FALSE, sizeof(GrTick));

    for (gsize i = 0; i < names.n; i += stride)
        if (i >= map->min && i <= map->max)
            g_array_append_val(ticks, ((GrTick){(double)i, " "}));
    scene->n_omitted += stride > 1;
    return ticks;
}

static double slot_of(const GrMap *map)
{
    return fabs(map->to - map->from) / (map->max - map->min);
}

static guint lines_in(const GrScene *scene, double room)
{
    return (guint)CLAMP(room / (GR_LINE_HEIGHT * scene->style.em) - 0.1, 1, 3);
}

static gsize stride_for(const GrScene *scene, double slot)
{
    return (gsize)CLAMP(ceil(1.3 * scene->style.em / slot - 1e-6), 1, G_MAXINT);
}

static gboolean names_fit(const GrScene *scene, GrTexts names, GrWrap wrap)
{
    for (gsize i = 0; i < names.n; i++) {
        const GrLabel label = gr_scene_set(scene, names.at[i], wrap);
        if (label.shortened || label.broken || label.width > wrap.width + 0.3 * scene->style.em)
            return FALSE;
    }
    return TRUE;
}

/* Names lie level where they fit, else they slant, and when crowded they stand upright. */
static void add_x_names(GrScene *scene, GrFrame *frame, GrTrim trim, double top)
{
    const GrTexts names = frame->panel->x.categories;
    const double em = scene->style.em, slot = slot_of(&frame->x);
    GrWrap wrap = {slot - 0.5 * em, 4, PANGO_ALIGN_CENTER, FALSE};
    double angle = 0;

    if (wrap.width < 0.5 * em || !names_fit(scene, names, wrap)) {
        const double length = MIN(14 * em, 0.5 * trim.column_width);
        /* The first slanting name reaches out to the left, and narrows the slots by as much. */
        const double reach =
            MIN(gr_scene_set(scene, names.n ? names.at[0] : "", (GrWrap){0}).width, length);
        const double narrowed =
            (trim.column_width - MAX(0.7 * reach, 4 * em)) / (frame->x.max - frame->x.min);
        angle = MIN(slot, narrowed) > 1.85 * em ? G_PI / 4 : G_PI / 2;
        wrap = (GrWrap){length, lines_in(scene, slot * sin(angle)), PANGO_ALIGN_RIGHT, FALSE};
    }
    frame->x_ticks = category_ticks(scene, &frame->x, names, angle ? stride_for(scene, slot) : 1);
    for (guint i = 0; trim.x_labels && i < frame->x_ticks->len; i++) {
        const double value = g_array_index(frame->x_ticks, GrTick, i).value;
        GrLabel label = gr_scene_set(scene, names.at[(gsize)value], wrap);
        label.angle = angle;
        const double drop = angle ? cos(angle) * label.height / 2 : 0;
        const GrPoint anchor = {gr_map_apply(&frame->x, value), top + drop};
        gr_scene_add(scene, label, anchor, angle ? 1 : 0.5, angle ? 0.5 : 0);
    }
}

static GrWrap y_name_wrap(const GrScene *scene, double column_width, guint lines)
{
    return (GrWrap){MIN(0.5 * column_width, 30 * scene->style.em), lines, PANGO_ALIGN_RIGHT, FALSE};
}

double gr_axes_least_height(const GrScene *scene, const GrFrame *frame, double column_width)
{
    const GrTexts names = frame->panel->y.categories;
    if (frame->y.scale != GR_SCALE_CATEGORY || names.n > MOST_NAMES_IN_FULL)
        return frame->y.scale == GR_SCALE_CATEGORY ? 40 * scene->style.em : 0;

    guint lines = 1;
    while (lines < (names.n > 20 ? 2 : 3) &&
           !names_fit(scene, names, y_name_wrap(scene, column_width, lines)))
        lines++;
    return names.n * (lines * GR_LINE_HEIGHT + 0.25) * scene->style.em;
}

static void add_y_names(GrScene *scene, GrFrame *frame, GrTrim trim)
{
    const GrTexts names = frame->panel->y.categories;
    const double slot = slot_of(&frame->y);
    const GrWrap wrap = y_name_wrap(scene, trim.column_width, lines_in(scene, slot));

    frame->y_ticks = category_ticks(scene, &frame->y, names, stride_for(scene, slot));
    for (guint i = 0; trim.y_labels && i < frame->y_ticks->len; i++) {
        const double value = g_array_index(frame->y_ticks, GrTick, i).value;
        const GrPoint anchor = {frame->box.left - label_distance(scene),
                                gr_map_apply(&frame->y, value)};
        gr_scene_add(scene, gr_scene_set(scene, names.at[(gsize)value], wrap), anchor, 1, 0.5);
    }
}

/* `across` is 1 for labels that end at x, and 0 for those that begin there. */
static void add_upright_labels(GrScene *scene, const GrMap *map, const GArray *ticks, double x,
                               double across)
{
    for (guint i = 0; i < ticks->len; i++) {
        const GrTick *tick = &g_array_index(ticks, GrTick, i);
        gr_scene_add(scene, tick_label(scene, tick), (GrPoint){x, gr_map_apply(map, tick->value)},
                     across, 0.5);
    }
}

static void add_x_axis(GrScene *scene, GrFrame *frame, GrTrim trim, double top)
{
    gr_map_place(&frame->x, frame->box.left, frame->box.right);
    if (frame->x.scale == GR_SCALE_CATEGORY) {
        add_x_names(scene, frame, trim, top);
        return;
    }
    frame->x_ticks = gr_axes_fit_ticks(scene, &frame->x, FALSE);
    for (guint i = 0; trim.x_labels && i < frame->x_ticks->len; i++) {
        const GrTick *tick = &g_array_index(frame->x_ticks, GrTick, i);
        const GrPoint anchor = {gr_map_apply(&frame->x, tick->value), top};
        gr_scene_add(scene, tick_label(scene, tick), anchor, 0.5, 0);
    }
}

static void add_y_axis(GrScene *scene, GrFrame *frame, GrTrim trim)
{
    if (frame->y.scale == GR_SCALE_CATEGORY) {
        gr_map_place(&frame->y, frame->box.top, frame->box.bottom);
        add_y_names(scene, frame, trim);
        return;
    }
    gr_map_place(&frame->y, frame->box.bottom, frame->box.top);
    frame->y_ticks = gr_axes_fit_ticks(scene, &frame->y, TRUE);
    if (trim.y_labels)
        add_upright_labels(scene, &frame->y, frame->y_ticks,
                           frame->box.left - label_distance(scene), 1);
}

static GrLabel axis_title(const GrScene *scene, const char *title, double length, double angle)
{
    GrLabel label =
        gr_scene_set(scene, title ? title : "", (GrWrap){length, 4, PANGO_ALIGN_CENTER, FALSE});
    label.angle = angle;
    return label;
}

void gr_axes_add_x_title(GrScene *scene, const char *title, GrBox data, double top)
{
    gr_scene_add(scene, axis_title(scene, title, gr_box_width(data), 0),
                 (GrPoint){gr_box_centre(data).x, top + TITLE_GAP * scene->style.em}, 0.5, 0);
}

void gr_axes_add_y_title(GrScene *scene, const char *title, GrBox data, double right)
{
    gr_scene_add(scene, axis_title(scene, title, gr_box_height(data), G_PI / 2),
                 (GrPoint){right - TITLE_GAP * scene->style.em, gr_box_centre(data).y}, 0.5, 1);
}

static void add_colour_bar(GrScene *scene, GrFrame *frame)
{
    const double em = scene->style.em, left = frame->box.right + 0.8 * em;
    const guint first = scene->labels->len;

    frame->bar = (GrBox){left, frame->box.top, left + 0.9 * em, frame->box.bottom};
    gr_map_place(&frame->z, frame->bar.bottom, frame->bar.top);
    g_clear_pointer(&frame->z_ticks, g_array_unref);
    frame->z_ticks = gr_axes_fit_ticks(scene, &frame->z, TRUE);
    add_upright_labels(scene, &frame->z, frame->z_ticks, frame->bar.right + label_distance(scene),
                       0);

    const GrPoint anchor = {gr_scene_reach(scene, first, frame->bar).right + TITLE_GAP * em,
                            gr_box_centre(frame->bar).y};
    gr_scene_add(scene, axis_title(scene, frame->heat->label, gr_box_height(frame->bar), G_PI / 2),
                 anchor, 0.5, 0);
}

void gr_axes_lay_out(GrScene *scene, GrFrame *frame, GrTrim trim)
{
    g_clear_pointer(&frame->x_ticks, g_array_unref);
    g_clear_pointer(&frame->y_ticks, g_array_unref);

    const guint first_y = scene->labels->len;
    add_y_axis(scene, frame, trim);
    const GrBox beside = gr_scene_reach(scene, first_y, frame->box);
    if (trim.y_title)
        gr_axes_add_y_title(scene, frame->panel->y.title, frame->box, beside.left);

    const guint first_x = scene->labels->len;
    add_x_axis(scene, frame, trim, MAX(frame->box.bottom + label_distance(scene), beside.bottom));
    if (trim.x_title)
        gr_axes_add_x_title(scene, frame->panel->x.title, frame->box,
                            gr_scene_reach(scene, first_x, frame->box).bottom);
    if (frame->heat)
        add_colour_bar(scene, frame);
}
