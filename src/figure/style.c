#include "figure/style.h"

/* Okabe and Ito's colours for colour-blind readers, less their yellow, then three of Tol's. The
 * counts of colours, dashes and markers share no factor, so that looks repeat only after 360. */
static const struct {
    guint light, dark, grey;
} palette[] = {
    {0x0072b2, 0x4ba7e8, 0x404040}, {0xd55e00, 0xf58a42, 0x8c8c8c}, {0x009e73, 0x2fc59b, 0x000000},
    {0xcc79a7, 0xe39bc3, 0xb0b0b0}, {0xe69f00, 0xf2c94c, 0x666666}, {0x56b4e9, 0xa5dcf7, 0x262626},
    {0x332288, 0x9d8cf0, 0x9e9e9e}, {0x882255, 0xe0607e, 0x535353}, {0x999933, 0xbcbc55, 0x797979},
};

/* In line widths. */
static const struct {
    int n;
    double lengths[6];
} dashes[] = {
    {0, {0}}, {2, {4, 1.8}}, {2, {1.2, 1.4}}, {4, {5.5, 1.5, 1.2, 1.5}}, {2, {8, 2.2}},
};

/* Regular polygons and stars, sized to look equally heavy. */
static const struct {
    int corners;
    double turn, outer, inner;
} markers[] = {
    {0, 0, 1, 1},      {4, 0.125, 1.25, 0}, {3, 0, 1.42, 0},      {4, 0, 1.3, 0},
    {3, 0.5, 1.42, 0}, {5, 0, 1.55, 0.68},  {4, 0.125, 1.6, 0.6}, {3, 0.25, 1.42, 0},
};

/* Viridis, whose lightness rises evenly. */
static const guint heat[] = {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                             0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};

static GrColour from_hex(guint hex)
{
    const guint8 red = hex >> 16, green = hex >> 8, blue = hex;
    return (GrColour){red / 255.0, green / 255.0, blue / 255.0};
}

static GrColour mix(GrColour from, GrColour to, double share)
{
    return (GrColour){from.red + share * (to.red - from.red),
                      from.green + share * (to.green - from.green),
                      from.blue + share * (to.blue - from.blue)};
}

static double lightness(GrColour colour)
{
    return 0.299 * colour.red + 0.587 * colour.green + 0.114 * colour.blue;
}

static GrColour printed(const GrStyle *style, GrColour colour)
{
    const double grey = lightness(colour);
    return style->greyscale ? (GrColour){grey, grey, grey} : colour;
}

GrColour gr_style_tint(const GrStyle *style, GrColour colour, double share)
{
    return mix(style->paper, colour, style->high_contrast ? pow(share, 0.7) : share);
}

GrColour gr_style_colour(const GrStyle *style, const GrLayer *layer)
{
    GrColour colour;
    if (layer->colour && gr_colour_parse(layer->colour, &colour))
        return printed(style, colour);
    if (layer->look < 0)
        return gr_style_tint(style, style->ink, layer->look == GR_LOOK_INK ? 1 : 0.48);

    const gsize index = layer->look % G_N_ELEMENTS(palette);
    colour = from_hex(style->greyscale                ? palette[index].grey
                      : lightness(style->paper) < 0.5 ? palette[index].dark
                                                      : palette[index].light);
    return style->high_contrast ? mix(colour, style->ink, 0.2) : colour;
}

GrColour gr_style_heat(const GrStyle *style, double share)
{
    const gsize last = G_N_ELEMENTS(heat) - 1;
    const double place = CLAMP(share, 0, 1) * (double)last;
    const gsize below = MIN((gsize)place, last - 1);
    return printed(style, mix(from_hex(heat[below]), from_hex(heat[below + 1]), place - below));
}

double gr_style_snap(const GrStyle *style, double position)
{
    const double half = style->hairline / 2;
    return style->pixel > 0 ? round((position - half) / style->pixel) * style->pixel + half
                            : position;
}

gboolean gr_colour_parse(const char *text, GrColour *colour)
{
    guint64 hex = 0;
    if (strlen(text) != 7 || text[0] != '#' ||
        !g_ascii_string_to_unsigned(text + 1, 16, 0, 0xffffff, &hex, NULL))
        return FALSE;
    *colour = from_hex((guint)hex);
    return TRUE;
}

void gr_colour_use(GrColour colour, cairo_t *cr)
{
    cairo_set_source_rgb(cr, colour.red, colour.green, colour.blue);
}

void gr_look_use_dashes(GrLook look, double line_width, cairo_t *cr)
{
    const gsize index = MAX(look, 0) % G_N_ELEMENTS(dashes);
    double lengths[G_N_ELEMENTS(dashes[0].lengths)];

    for (gsize i = 0; i < G_N_ELEMENTS(lengths); i++)
        lengths[i] = dashes[index].lengths[i] * line_width;
    cairo_set_dash(cr, lengths, dashes[index].n, 0);
}

void gr_look_trace_marker(GrLook look, GrPoint centre, double radius, cairo_t *cr)
{
    const gsize index = MAX(look, 0) % G_N_ELEMENTS(markers);
    const int n = markers[index].corners * (markers[index].inner > 0 ? 2 : 1);

    cairo_new_sub_path(cr);
    if (n == 0)
        cairo_arc(cr, centre.x, centre.y, radius, 0, 2 * G_PI);
    for (int i = 0; i < n; i++) {
        const double angle = 2 * G_PI * (markers[index].turn + (double)i / n);
        const double reach = radius * (i % 2 && markers[index].inner > 0 ? markers[index].inner
                                                                         : markers[index].outer);
        cairo_line_to(cr, centre.x + reach * sin(angle), centre.y - reach * cos(angle));
    }
    cairo_close_path(cr);
}
