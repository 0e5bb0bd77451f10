#include "figure/view.h"

#define CLOSEST 1e-6 /* the least share of an axis to zoom to */

void gr_view_init(GrViewState *view)
{
    *view = (GrViewState){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                          g_array_new(FALSE, TRUE, sizeof(GrZoom)),
                          g_array_new(FALSE, FALSE, sizeof(guint))};
}

void gr_view_clear(GrViewState *view)
{
    g_hash_table_unref(view->hidden);
    g_array_unref(view->zooms);
    g_array_unref(view->spokes);
}

static gboolean same_axis(const GrAxis *a, const GrAxis *b)
{
    return a->scale == b->scale && g_strcmp0(a->title, b->title) == 0;
}

void gr_view_follow(GrViewState *view, const GrFigure *before, const GrFigure *after)
{
    const gboolean same = before && after && g_strcmp0(before->id, after->id) == 0;
    gboolean same_axes = same && before->panels->len == after->panels->len;

    for (guint i = 0; same_axes && i < after->panels->len; i++) {
        const GrPanel *old = before->panels->pdata[i], *new = after->panels->pdata[i];
        same_axes = same_axis(&old->x, &new->x) && same_axis(&old->y, &new->y);
    }
    if (!same)
        g_hash_table_remove_all(view->hidden);
    if (!same_axes)
        g_array_set_size(view->zooms, 0);
}

void gr_view_toggle(GrViewState *view, const GrLayer *series)
{
    if (!g_hash_table_remove(view->hidden, series->id))
        g_hash_table_add(view->hidden, g_strdup(series->id));
}

/* It works in places on the screen, where every scale is straight. */
static GrRange moved(const GrMap *map, GrRange whole, double about, double magnification,
                     double shift)
{
    const double one_end = gr_map_apply(map, whole.min), other_end = gr_map_apply(map, whole.max);
    const double first = MIN(one_end, other_end), last = MAX(one_end, other_end);
    const double now = fabs(map->to - map->from);
    const double least = map->scale == GR_SCALE_CATEGORY ? 1 / (whole.max - whole.min) : CLOSEST;
    const double length = MAX(now / magnification, least * (last - first));

    if (length >= (last - first) * (1 - 1e-9))
        return (GrRange){0, 0};

    const double wanted = about + (MIN(map->from, map->to) - about) * length / now - shift;
    const double start = CLAMP(wanted, first, last - length);
    const double a = gr_map_invert(map, start), b = gr_map_invert(map, start + length);
    const GrRange range = {MIN(a, b), MAX(a, b)};
    return gr_map_can_show(map->scale, range) ? range : (GrRange){map->min, map->max};
}

void gr_view_move(GrViewState *view, const GrScene *scene, const GrFrame *frame, GrPoint about,
                  double magnification, GrPoint shift)
{
    if (frame->radar)
        return;

    const GrRange x = moved(&frame->x, frame->whole.x, about.x, magnification, shift.x);
    const GrRange y = moved(&frame->y, frame->whole.y, about.y, magnification, shift.y);
    g_array_set_size(view->zooms, scene->frames->len);
    for (guint i = 0; i < scene->frames->len; i++) {
        const GrFrame *other = &g_array_index(scene->frames, GrFrame, i);
        GrZoom *zoom = &g_array_index(view->zooms, GrZoom, i);
        if (other == frame || (other->figure == frame->figure && frame->figure->share_x))
            zoom->x = x;
        if (other == frame || (other->figure == frame->figure && frame->figure->share_y))
            zoom->y = y;
    }
}

gboolean gr_view_is_zoomed(const GrViewState *view)
{
    for (guint i = 0; i < view->zooms->len; i++) {
        const GrZoom *zoom = &g_array_index(view->zooms, GrZoom, i);
        if (zoom->x.min != zoom->x.max || zoom->y.min != zoom->y.max)
            return TRUE;
    }
    return FALSE;
}

static gboolean is_in_view(GrHit hit)
{
    return hit.index < hit.layer->n &&
           gr_box_holds(gr_box_grow(hit.frame->box, 0.5), gr_hit_place(hit));
}

GrHit gr_hit_step_point(GrHit hit, int direction)
{
    GrHit next = hit;

    for (next.index += direction; next.index < hit.layer->n; next.index += direction)
        if (is_in_view(next))
            return next;
    return hit;
}

GrHit gr_hit_step_to_end(GrHit hit, int direction)
{
    const GrHit beyond = {hit.frame, hit.layer, direction > 0 ? hit.layer->n : G_MAXSIZE};
    const GrHit end = gr_hit_step_point(beyond, -direction);
    return is_in_view(end) ? end : hit;
}

GrHit gr_hit_step_layer(const GrScene *scene, GrHit hit, int direction)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(GrHit));
    int now = direction > 0 ? -1 : 0;

    for (guint f = 0; f < scene->frames->len; f++) {
        const GrFrame *frame = &g_array_index(scene->frames, GrFrame, f);
        for (guint i = 0; i < frame->layers->len; i++) {
            GrHit candidate = {frame, frame->layers->pdata[i], hit.index};
            if (!is_in_view(candidate))
                candidate = gr_hit_step_to_end(candidate, -1);
            if (!is_in_view(candidate))
                continue;
            if (candidate.layer == hit.layer && frame == hit.frame)
                now = (int)all->len;
            g_array_append_val(all, candidate);
        }
    }
    return all->len ? g_array_index(all, GrHit, (now + direction + all->len) % all->len)
                    : (GrHit){0};
}
