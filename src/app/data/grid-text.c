#include "app/data/grid-text.h"

#include <glib/gi18n.h>

#define LONGEST_CELL 200

PangoLayout *gr_grid_layout_new(const GrTableGrid *grid, const char *text, GrGridStyle style,
                                int width)
{
    g_autofree char *start = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), LONGEST_CELL));
    PangoLayout *layout = gtk_widget_create_pango_layout(grid->widget, start);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();

    pango_attr_list_insert(attributes, style == GR_GRID_NAME
                                           ? pango_attr_weight_new(PANGO_WEIGHT_BOLD)
                                           : pango_attr_font_features_new("tnum"));
    if (style != GR_GRID_CELL)
        pango_attr_list_insert(attributes,
                               pango_attr_scale_new(style == GR_GRID_NAME ? 0.92 : 0.82));
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_width(layout, width < 0 ? -1 : width * PANGO_SCALE);
    return layout;
}

gboolean gr_grid_aligns_right(const GrColumn *column)
{
    return column->type == GR_COLUMN_NUMBER && column->format != GR_FORMAT_FLAG;
}

int gr_grid_count_decimals(const char *number)
{
    const char *point = strchr(number, '.');
    return point && !strchr(point, 'e') ? (int)strspn(point + 1, "0123456789") : 0;
}

double gr_grid_indent(const GrTableGrid *grid, int most_decimals, int n_decimals)
{
    if (n_decimals >= most_decimals)
        return 0;
    return (most_decimals - n_decimals) * grid->digit_width + (n_decimals ? 0 : grid->point_width);
}

char *gr_grid_describe_column(const GrColumn *column)
{
    const guint missing = column->summary.missing;

    if (missing == 0)
        return g_strdup(gr_column_type_name(column));
    if (column->summary.count == 0)
        return g_strdup(_("Empty"));
    /* Translators: a column's type, and how many of its cells are empty */
    return g_strdup_printf(ngettext("%s · %s gap", "%s · %s gaps", missing),
                           gr_column_type_name(column), gr_text_count(missing).text);
}

char *gr_grid_value_text(const GrColumn *column, double value)
{
    char *text = gr_column_value_text(column, value);
    return column->type == GR_COLUMN_TIME ? g_strdelimit(text, "T", ' ') : text;
}
