#include "figure/label.h"

#include <math.h>

enum {
    LINE_DOWN = 0x8b,
    LINE_UP = 0x8c,
    MOST_CHARACTERS = 500,
    MOST_REMEMBERED = 3000,
};

struct GrTypesetter {
    PangoContext *context;
    double size;
    GHashTable *labels; /* by wrap and text */
};

static void label_free(gpointer data)
{
    GrLabel *label = data;
    g_object_unref(label->layout);
    g_free(label);
}

GrTypesetter *gr_typesetter_new(const char *family, double size)
{
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());

    /* Hinting and rounding would make a label's width depend on where it is drawn. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    pango_context_set_language(context, pango_language_from_string("en"));

    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family(font, family);
    pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
    pango_context_set_font_description(context, font);
    pango_font_description_free(font);

    GrTypesetter *typesetter = g_new(GrTypesetter, 1);
    *typesetter = (GrTypesetter){
        context, size, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, label_free)};
    return typesetter;
}

void gr_typesetter_free(GrTypesetter *typesetter)
{
    g_hash_table_unref(typesetter->labels);
    g_object_unref(typesetter->context);
    g_free(typesetter);
}

char *gr_typesetter_family(const GrTypesetter *typesetter)
{
    g_autoptr(PangoFont) font = pango_context_load_font(
        typesetter->context, pango_context_get_font_description(typesetter->context));
    return g_strdup(
        font ? pango_font_family_get_name(pango_font_face_get_family(pango_font_get_face(font)))
             : "");
}

PangoLayout *gr_typesetter_new_layout(const GrTypesetter *typesetter)
{
    return pango_layout_new(typesetter->context);
}

void gr_typesetter_tidy(GrTypesetter *typesetter)
{
    if (g_hash_table_size(typesetter->labels) > MOST_REMEMBERED)
        g_hash_table_remove_all(typesetter->labels);
}

static void add_attribute(PangoAttrList *list, PangoAttribute *attribute, guint start, guint end)
{
    attribute->start_index = start;
    attribute->end_index = end;
    pango_attr_list_insert(list, attribute);
}

static void fill_layout(PangoLayout *layout, const char *text, GrWrap wrap, double size)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    PangoAttrList *list = pango_attr_list_new();
    int level = 0;
    guint run_start = 0;

    for (int count = 0;; count++, text = g_utf8_next_char(text)) {
        const gunichar letter = count < MOST_CHARACTERS ? g_utf8_get_char(text) : 0;
        if (letter && letter != LINE_DOWN && letter != LINE_UP) {
            g_string_append_unichar(plain, g_unichar_iscntrl(letter) ? ' ' : letter);
            if (letter == '_' && wrap.width > 0)
                g_string_append(plain, "\u200b"); /* lets long_column_names wrap */
            continue;
        }
        if (level != 0) {
            const double rise = (level > 0 ? 0.36 : -0.18) * size * PANGO_SCALE;
            add_attribute(list, pango_attr_rise_new((int)rise), run_start, plain->len);
            add_attribute(list, pango_attr_scale_new(0.75), run_start, plain->len);
        }
        if (!letter)
            break;
        level += letter == LINE_UP ? 1 : -1;
        run_start = plain->len;
    }
    pango_attr_list_insert(list, pango_attr_insert_hyphens_new(FALSE));
    pango_attr_list_insert(
        list, pango_attr_line_height_new_absolute((int)(GR_LINE_HEIGHT * size * PANGO_SCALE)));
    if (wrap.bold)
        pango_attr_list_insert(list, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
    pango_layout_set_text(layout, plain->str, (int)plain->len);
    pango_layout_set_attributes(layout, list);
    pango_attr_list_unref(list);
}

/* The box reaches from capitals to descenders, whatever spacing the font asks for, or further
 * where the ink does. */
static void measure(GrLabel *label, double size)
{
    PangoRectangle ink, logical;
    pango_layout_get_extents(label->layout, &ink, &logical);

    const double baseline = pango_units_to_double(pango_layout_get_baseline(label->layout));
    const double more_lines = pango_layout_get_line_count(label->layout) - 1;
    GrBox box = {pango_units_to_double(logical.x), baseline - 0.88 * size,
                 pango_units_to_double(logical.x + logical.width),
                 baseline + (0.2 + more_lines * GR_LINE_HEIGHT) * size};
    if (ink.width > 0)
        box = gr_box_union(box, (GrBox){pango_units_to_double(ink.x), pango_units_to_double(ink.y),
                                        pango_units_to_double(ink.x + ink.width),
                                        pango_units_to_double(ink.y + ink.height)});
    label->inset = (GrPoint){box.left, box.top};
    label->width = gr_box_width(box);
    label->height = gr_box_height(box);
}

static GrLabel set_anew(const GrTypesetter *typesetter, const char *text, GrWrap wrap)
{
    GrLabel label = {.layout = pango_layout_new(typesetter->context)};

    fill_layout(label.layout, text, wrap, typesetter->size);
    pango_layout_set_alignment(label.layout, wrap.align);
    if (wrap.width > 0) {
        pango_layout_set_width(label.layout, pango_units_from_double(wrap.width));
        int unbroken;
        pango_layout_get_size(label.layout, &unbroken, NULL);
        label.broken = unbroken > pango_layout_get_width(label.layout);
        pango_layout_set_wrap(label.layout, PANGO_WRAP_WORD_CHAR);
        pango_layout_set_height(label.layout, -(int)MAX(wrap.lines, 1));
        pango_layout_set_ellipsize(label.layout, PANGO_ELLIPSIZE_MIDDLE);
        label.shortened = pango_layout_is_ellipsized(label.layout);
    }
    measure(&label, typesetter->size);
    return label;
}

static GrLabel recall(GrTypesetter *typesetter, const char *text, GrWrap wrap)
{
    g_autofree char *key =
        g_strdup_printf("%d %u %d %d %s", (int)wrap.width, wrap.lines, wrap.align, wrap.bold, text);
    const GrLabel *known = g_hash_table_lookup(typesetter->labels, key);
    if (known)
        return *known;

    const GrLabel label = set_anew(typesetter, text, wrap);
    g_hash_table_insert(typesetter->labels, g_steal_pointer(&key), g_memdup2(&label, sizeof label));
    return label;
}

GrLabel gr_label_set(GrTypesetter *typesetter, const char *text, GrWrap wrap)
{
    const GrLabel whole =
        recall(typesetter, text, (GrWrap){.align = wrap.align, .bold = wrap.bold});
    if (wrap.width == 0 || whole.width <= wrap.width)
        return whole;

    wrap.width = floor(MAX(wrap.width, 2 * typesetter->size));
    return recall(typesetter, text, wrap);
}

static GrPoint along(const GrLabel *label, GrPoint from, double across, double down)
{
    const double cosine = cos(label->angle), sine = sin(label->angle);
    const double x = across * label->width, y = down * label->height;
    return (GrPoint){from.x + x * cosine + y * sine, from.y - x * sine + y * cosine};
}

void gr_label_place(GrLabel *label, GrPoint anchor, double across, double down)
{
    label->corner = along(label, anchor, -across, -down);
}

/* The label's bounds on a page that is turned by the angle. */
static GrBox turned_bounds(const GrLabel *label, double angle)
{
    const double cosine = cos(angle), sine = sin(angle);
    GrBox bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};

    for (int i = 0; i < 4; i++) {
        const GrPoint corner = along(label, label->corner, i & 1, i >> 1);
        const double x = corner.x * cosine - corner.y * sine;
        const double y = corner.x * sine + corner.y * cosine;
        bounds = gr_box_union(bounds, (GrBox){x, y, x, y});
    }
    return bounds;
}

GrBox gr_label_bounds(const GrLabel *label)
{
    return turned_bounds(label, 0);
}

static gboolean meet_along(const GrLabel *a, const GrLabel *b, double angle)
{
    const GrBox one = gr_box_grow(turned_bounds(a, angle), -1e-6), other = turned_bounds(b, angle);
    return one.left < other.right && other.left < one.right && one.top < other.bottom &&
           other.top < one.bottom;
}

/* Two rectangles are apart only if a side of one of them separates them. */
gboolean gr_labels_overlap(const GrLabel *a, const GrLabel *b)
{
    return meet_along(a, b, a->angle) && meet_along(a, b, b->angle);
}

void gr_label_draw(const GrLabel *label, cairo_t *cr, gboolean outline)
{
    cairo_save(cr);
    cairo_translate(cr, label->corner.x, label->corner.y);
    if (label->angle != 0)
        cairo_rotate(cr, -label->angle);
    cairo_move_to(cr, -label->inset.x, -label->inset.y);
    if (outline) {
        pango_cairo_layout_path(cr, label->layout);
    } else {
        pango_cairo_show_layout(cr, label->layout);
        cairo_new_path(cr);
    }
    cairo_restore(cr);
}
