/* JSON is printed as it is made, since a table can have a million rows. */

#include "cli/print.h"

#include <json-glib/json-glib.h>
#include <math.h>
#include <stdio.h>

static char *quote(const char *text)
{
    g_autoptr(JsonNode) node = json_node_init_string(json_node_alloc(), text);
    return json_to_string(node, FALSE);
}

static void print_text(const char *before, const char *text)
{
    g_autofree char *quoted = quote(text);
    printf("%s%s", before, quoted);
}

static void print_texts(GrTexts texts)
{
    putchar('[');
    for (gsize i = 0; i < texts.n; i++)
        print_text(i > 0 ? ", " : "", texts.at[i]);
    putchar(']');
}

static void print_setting(const GrParam *param, GrValue value)
{
    g_autofree char *text = gr_param_format(param, value);

    if (!text)
        fputs("null", stdout);
    else if (param->type == GR_PARAM_FLAG)
        fputs(value.integer ? "true" : "false", stdout);
    else if (value.type == GR_VALUE_INTEGER || value.type == GR_VALUE_REAL)
        fputs(text, stdout);
    else if (value.type == GR_VALUE_TEXTS)
        print_texts(value.texts);
    else
        print_text("", text);
}

static void print_settings(const GrPrintout *printout)
{
    putchar('{');
    for (guint i = 0; i < printout->settings->len; i++) {
        const GrNamedSetting *named = &g_array_index(printout->settings, GrNamedSetting, i);
        printf("%s\"%s\": ", i > 0 ? ", " : "", named->name);
        print_setting(named->param, gr_record_get(named->settings, named->param->key));
    }
    putchar('}');
}

static void print_cell(const GrColumn *column, double value)
{
    const char *level = column->levels && !isnan(value) ? column->levels[(guint)value] : NULL;

    if (isnan(value))
        fputs("null", stdout);
    else if (level && column->format == GR_FORMAT_ESTIMATE && gr_text_is_number(level))
        fputs(level, stdout);
    else if (level || column->type == GR_COLUMN_TIME)
        print_text("", level ? level : gr_time_text(value).text);
    else if (column->format == GR_FORMAT_FLAG)
        fputs(value != 0 ? "true" : "false", stdout);
    else
        fputs(gr_text_exact(value).text, stdout);
}

static void print_table(const GrTable *table)
{
    g_auto(GStrv) keys = g_new0(char *, table->n_columns + 1);

    for (guint i = 0; i < table->n_columns; i++)
        keys[i] = quote(table->columns[i]->id);

    putchar('[');
    for (guint row = 0; row < table->n_rows; row++) {
        fputs(row > 0 ? ",\n   {" : "\n   {", stdout);
        for (guint i = 0; i < table->n_columns; i++) {
            printf("%s%s: ", i > 0 ? ", " : "", keys[i]);
            print_cell(table->columns[i], table->columns[i]->values[row]);
        }
        putchar('}');
    }
    putchar(']');
}

void gr_print_json(const GrPrintout *printout)
{
    fputs("{\"settings\": ", stdout);
    print_settings(printout);
    fputs(",\n \"sentences\": ", stdout);
    print_texts(gr_texts_of(printout->sentences));
    fputs(",\n \"tables\": {", stdout);
    for (gsize i = 0; i < printout->tables->len; i++) {
        print_text(i > 0 ? ",\n  " : "\n  ", g_array_index(printout->tables, GrNamedTable, i).name);
        fputs(": ", stdout);
        print_table(g_array_index(printout->tables, GrNamedTable, i).table);
    }
    fputs("}}\n", stdout);
}
