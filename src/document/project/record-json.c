#include "document/project/record-json.h"

#include "base/text.h"

#define DEEPEST 64
#define MOST_VALUES 100000 /* in one record */

/* Arrays are copied as they lie in memory. */
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

/* A value that JSON has no exact form for is an array that starts with its tag. */
static const char *const tags[] = {
    [GR_VALUE_REAL] = "real",       [GR_VALUE_REALS] = "reals", [GR_VALUE_FLOATS] = "floats",
    [GR_VALUE_INDICES] = "indices", [GR_VALUE_TEXTS] = "texts", [GR_VALUE_BYTES] = "file",
    [GR_VALUE_RECORDS] = "records",
};

static void write_array(JsonArray *array, gconstpointer items, gsize n, gsize item_size,
                        GrBulkWriter *bulk)
{
    json_array_add_int_element(array, (gint64)n);
    if (n > 0)
        g_string_append_len(bulk->arrays, items, (gssize)(n * item_size));
}

static JsonNode *write_tagged(GrValue value, GrBulkWriter *bulk)
{
    g_autoptr(JsonArray) array = json_array_new();

    json_array_add_string_element(array, tags[value.type]);
    if (value.type == GR_VALUE_REAL)
        json_array_add_string_element(array, gr_text_exact(value.real).text);
    else if (value.type == GR_VALUE_REALS)
        write_array(array, value.reals.at, value.reals.n, sizeof(double), bulk);
    else if (value.type == GR_VALUE_FLOATS)
        write_array(array, value.floats.at, value.floats.n, sizeof(float), bulk);
    else if (value.type == GR_VALUE_INDICES)
        write_array(array, value.indices.at, value.indices.n, sizeof(guint), bulk);
    else if (value.type == GR_VALUE_BYTES)
        g_ptr_array_add(bulk->files, value.bytes);
    else if (value.type == GR_VALUE_TEXTS)
        for (gsize i = 0; i < value.texts.n; i++)
            json_array_add_string_element(array, value.texts.at[i]);
    else
        for (gsize i = 0; i < value.records.n; i++)
            json_array_add_element(array, gr_record_to_json(value.records.at[i], bulk));
    return json_node_init_array(json_node_alloc(), array);
}

JsonNode *gr_record_to_json(const GrRecord *record, GrBulkWriter *bulk)
{
    g_autoptr(JsonObject) object = json_object_new();

    for (guint i = 0; i < gr_record_size(record); i++) {
        const char *name = gr_record_name_at(record, i);
        const GrValue value = gr_record_value_at(record, i);
        if (value.type == GR_VALUE_INTEGER)
            json_object_set_int_member(object, name, value.integer);
        else if (value.type == GR_VALUE_TEXT)
            json_object_set_string_member(object, name, value.text);
        else if (value.type == GR_VALUE_RECORD)
            json_object_set_member(object, name, gr_record_to_json(value.record, bulk));
        else
            json_object_set_member(object, name, write_tagged(value, bulk));
    }
    return json_node_init_object(json_node_alloc(), object);
}

static gboolean holds(JsonNode *node, GType type)
{
    return node && JSON_NODE_HOLDS_VALUE(node) && json_node_get_value_type(node) == type;
}

static JsonNode *element(JsonArray *array, guint index)
{
    return index < json_array_get_length(array) ? json_array_get_element(array, index) : NULL;
}

static gboolean read_array(JsonNode *length, gsize item_size, GrBulkReader *bulk, GrValue *value)
{
    if (!holds(length, G_TYPE_INT64) ||
        (guint64)json_node_get_int(length) > bulk->arrays_size / item_size)
        return FALSE;

    /* The three kinds of array lie alike in a value, and the record copies the bytes. */
    const gsize n = json_node_get_int(length);
    value->reals = (GrReals){(gconstpointer)bulk->arrays, n};
    if (n > 0)
        bulk->arrays += n * item_size;
    bulk->arrays_size -= n * item_size;
    return TRUE;
}

/* What values borrow until their record is made. */
typedef struct {
    GPtrArray *records, *lists;
} Loans;

static GrRecord *read_record(JsonNode *node, GrBulkReader *bulk, Loans *loans)
{
    GrRecord *record = gr_record_from_json(node, bulk);
    g_ptr_array_add(loans->records, record);
    return record;
}

static gboolean read_list(JsonArray *array, GrBulkReader *bulk, Loans *loans, GrValue *value)
{
    const guint n = json_array_get_length(array) - 1;
    gconstpointer *items = g_new(gconstpointer, n);

    g_ptr_array_add(loans->lists, items);
    for (guint i = 0; i < n; i++) {
        JsonNode *item = element(array, i + 1);
        if (value->type == GR_VALUE_RECORDS)
            items[i] = read_record(item, bulk, loans);
        else
            items[i] = holds(item, G_TYPE_STRING) ? json_node_get_string(item) : NULL;
        if (!items[i])
            return FALSE;
    }
    if (value->type == GR_VALUE_RECORDS)
        value->records = (GrRecords){(GrRecord *const *)items, n};
    else
        value->texts = (GrTexts){(const char *const *)items, n};
    return TRUE;
}

static gboolean read_tagged(JsonArray *array, GrBulkReader *bulk, Loans *loans, GrValue *value)
{
    JsonNode *tag = element(array, 0);
    JsonNode *content = element(array, 1);

    for (GrValueType type = 0; holds(tag, G_TYPE_STRING) && type < G_N_ELEMENTS(tags); type++)
        if (g_strcmp0(tags[type], json_node_get_string(tag)) == 0)
            value->type = type;

    switch (value->type) {
    case GR_VALUE_REAL:
        value->real =
            holds(content, G_TYPE_STRING) ? g_ascii_strtod(json_node_get_string(content), NULL) : 0;
        return holds(content, G_TYPE_STRING);
    case GR_VALUE_REALS:
        return read_array(content, sizeof(double), bulk, value);
    case GR_VALUE_FLOATS:
    case GR_VALUE_INDICES:
        return read_array(content, sizeof(guint32), bulk, value);
    case GR_VALUE_BYTES:
        if (bulk->n_files == 0)
            return FALSE;
        value->bytes = *bulk->files++;
        bulk->n_files--;
        return TRUE;
    case GR_VALUE_TEXTS:
    case GR_VALUE_RECORDS:
        return read_list(array, bulk, loans, value);
    default:
        return FALSE;
    }
}

static gboolean read_value(JsonNode *node, GrBulkReader *bulk, Loans *loans, GrValue *value)
{
    if (holds(node, G_TYPE_INT64)) {
        *value = GR_INTEGER((int)json_node_get_int(node));
        return value->integer == json_node_get_int(node);
    }
    if (holds(node, G_TYPE_STRING)) {
        *value = GR_TEXT(json_node_get_string(node));
        return TRUE;
    }
    if (JSON_NODE_HOLDS_ARRAY(node))
        return read_tagged(json_node_get_array(node), bulk, loans, value);
    *value = GR_RECORD(read_record(node, bulk, loans));
    return value->record != NULL;
}

GrRecord *gr_record_from_json(JsonNode *node, GrBulkReader *bulk)
{
    if (!node || !JSON_NODE_HOLDS_OBJECT(node) ||
        json_object_get_size(json_node_get_object(node)) > MOST_VALUES)
        return NULL;

    JsonObject *object = json_node_get_object(node);
    g_autoptr(GList) members = json_object_get_members(object);
    g_autoptr(GPtrArray) records = gr_records_new(0);
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autofree GrValue *values = g_new0(GrValue, json_object_get_size(object));

    for (const GList *link = members; link; link = link->next) {
        if (!read_value(json_object_get_member(object, link->data), bulk, &(Loans){records, lists},
                        &values[names->len]))
            return NULL;
        g_ptr_array_add(names, link->data);
    }
    return gr_record_from_values(gr_texts_of(names), values);
}

/* json-glib recurses without limit, takes comments and single quotes that would hide brackets, and
 * aborts on half a surrogate pair. We write none of these. */
static gboolean is_tame(const char *text, gsize size)
{
    gboolean in_string = FALSE;
    int depth = 0;

    for (gsize i = 0; i < size; i++) {
        if (text[i] == '"') {
            in_string = !in_string;
        } else if (in_string && text[i] == '\\') {
            if (++i == size || !strchr("\"\\/bfnrtu", text[i]) ||
                (text[i] == 'u' &&
                 (i + 4 >= size || text[i + 1] != '0' || text[i + 2] != '0' || text[i + 3] < '0' ||
                  text[i + 3] > '7' || !g_ascii_isxdigit(text[i + 4]))))
                return FALSE;
        } else if (!in_string) {
            depth += (text[i] == '[' || text[i] == '{') - (text[i] == ']' || text[i] == '}');
            if (depth > DEEPEST || depth < 0 || !strchr("[]{}:,-0123456789 \t\r\n", text[i]))
                return FALSE;
        }
    }
    return size > 0 && text[0] == '{' && depth == 0 && !in_string;
}

JsonNode *gr_json_parse(GBytes *text)
{
    g_autoptr(JsonParser) parser = json_parser_new();
    gsize size = 0;
    const char *data = g_bytes_get_data(text, &size);

    return is_tame(data, size) && g_utf8_validate_len(data, size, NULL) &&
                   json_parser_load_from_data(parser, data, (gssize)size, NULL)
               ? json_parser_steal_root(parser)
               : NULL;
}
