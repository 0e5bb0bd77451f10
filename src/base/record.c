#include "base/record.h"

#include "base/error.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>

/* Shared between the records that gr_record_with derives from one another. */
typedef struct {
    char *name;
    GrValue value;
} Entry;

struct GrRecord {
    guint n_entries;
    Entry *entries[];
};

static const gsize member_sizes[] = {
    [GR_VALUE_INTEGER] = sizeof(int),       [GR_VALUE_REAL] = sizeof(double),
    [GR_VALUE_TEXT] = sizeof(char *),       [GR_VALUE_REALS] = sizeof(GrReals),
    [GR_VALUE_FLOATS] = sizeof(GrFloats),   [GR_VALUE_INDICES] = sizeof(GrIndices),
    [GR_VALUE_TEXTS] = sizeof(GrTexts),     [GR_VALUE_BYTES] = sizeof(GBytes *),
    [GR_VALUE_RECORD] = sizeof(GrRecord *), [GR_VALUE_RECORDS] = sizeof(GrRecords),
};

static const char *const *copy_texts(GrTexts texts)
{
    char **copy = g_new0(char *, texts.n + 1);
    for (gsize i = 0; i < texts.n; i++)
        copy[i] = g_strdup(texts.at[i]);
    return (const char *const *)copy;
}

static GrRecord *const *share_records(GrRecords records)
{
    GrRecord **shared = g_new(GrRecord *, records.n);
    for (gsize i = 0; i < records.n; i++)
        shared[i] = gr_record_ref(records.at[i]);
    return shared;
}

static GrValue copy_value(GrValue value)
{
    switch (value.type) {
    case GR_VALUE_TEXT:
        value.text = g_strdup(value.text ? value.text : "");
        break;
    case GR_VALUE_REALS:
        value.reals.at = g_memdup2(value.reals.at, value.reals.n * sizeof(double));
        break;
    case GR_VALUE_FLOATS:
        value.floats.at = g_memdup2(value.floats.at, value.floats.n * sizeof(float));
        break;
    case GR_VALUE_INDICES:
        value.indices.at = g_memdup2(value.indices.at, value.indices.n * sizeof(guint));
        break;
    case GR_VALUE_TEXTS:
        value.texts.at = copy_texts(value.texts);
        break;
    case GR_VALUE_BYTES:
        g_bytes_ref(value.bytes);
        break;
    case GR_VALUE_RECORD:
        value.record = gr_record_ref(value.record);
        break;
    case GR_VALUE_RECORDS:
        value.records.at = share_records(value.records);
        break;
    default:
        break;
    }
    return value;
}

static Entry *entry_new_taking(const char *name, GrValue value)
{
    Entry *entry = g_atomic_rc_box_new(Entry);

    *entry = (Entry){g_strdup(name), value};
    return entry;
}

static Entry *entry_new(const char *name, GrValue value)
{
    return entry_new_taking(name, copy_value(value));
}

static void entry_clear(gpointer data)
{
    const Entry *entry = data;
    const GrValue value = entry->value;

    g_free(entry->name);
    switch (value.type) {
    case GR_VALUE_TEXT:
        g_free((char *)value.text);
        break;
    case GR_VALUE_REALS:
        g_free((double *)value.reals.at);
        break;
    case GR_VALUE_FLOATS:
        g_free((float *)value.floats.at);
        break;
    case GR_VALUE_INDICES:
        g_free((guint *)value.indices.at);
        break;
    case GR_VALUE_TEXTS:
        g_strfreev((char **)value.texts.at);
        break;
    case GR_VALUE_BYTES:
        g_bytes_unref(value.bytes);
        break;
    case GR_VALUE_RECORD:
        gr_record_unref(value.record);
        break;
    case GR_VALUE_RECORDS:
        for (gsize i = 0; i < value.records.n; i++)
            gr_record_unref(value.records.at[i]);
        g_free((GrRecord **)value.records.at);
        break;
    default:
        break;
    }
}

static gboolean same_memory(gconstpointer a, gsize n_a, gconstpointer b, gsize n_b, gsize item_size)
{
    return n_a == n_b && (n_a == 0 || memcmp(a, b, n_a * item_size) == 0);
}

static gboolean same_texts(GrTexts a, GrTexts b)
{
    gsize i = 0;
    while (i < a.n && i < b.n && g_str_equal(a.at[i], b.at[i]))
        i++;
    return i == a.n && i == b.n;
}

static gboolean same_records(GrRecords a, GrRecords b)
{
    gsize i = 0;
    while (i < a.n && i < b.n && gr_record_equal(a.at[i], b.at[i]))
        i++;
    return i == a.n && i == b.n;
}

gboolean gr_value_equal(GrValue a, GrValue b)
{
    if (a.type != b.type)
        return FALSE;

    switch (a.type) {
    case GR_VALUE_INTEGER:
        return a.integer == b.integer;
    case GR_VALUE_REAL:
        return a.real == b.real || (isnan(a.real) && isnan(b.real));
    case GR_VALUE_TEXT:
        return g_str_equal(a.text, b.text);
    case GR_VALUE_REALS:
        return same_memory(a.reals.at, a.reals.n, b.reals.at, b.reals.n, sizeof(double));
    case GR_VALUE_FLOATS:
        return same_memory(a.floats.at, a.floats.n, b.floats.at, b.floats.n, sizeof(float));
    case GR_VALUE_INDICES:
        return same_memory(a.indices.at, a.indices.n, b.indices.at, b.indices.n, sizeof(guint));
    case GR_VALUE_TEXTS:
        return same_texts(a.texts, b.texts);
    case GR_VALUE_BYTES:
        return a.bytes == b.bytes || g_bytes_equal(a.bytes, b.bytes);
    case GR_VALUE_RECORD:
        return gr_record_equal(a.record, b.record);
    case GR_VALUE_RECORDS:
        return same_records(a.records, b.records);
    default:
        return TRUE;
    }
}

static GrRecord *record_with_room(guint n_entries)
{
    return g_atomic_rc_box_alloc0(sizeof(GrRecord) + n_entries * sizeof(Entry *));
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp((*(Entry *const *)a)->name, (*(Entry *const *)b)->name);
}

static GrRecord *sorted(GrRecord *record)
{
    qsort(record->entries, record->n_entries, sizeof(Entry *), compare_entries);
    return record;
}

GrRecord *gr_record_new(void)
{
    return record_with_room(0);
}

GrRecord *gr_record_ref(const GrRecord *record)
{
    return record ? g_atomic_rc_box_acquire((GrRecord *)record) : gr_record_new();
}

static void record_clear(gpointer data)
{
    const GrRecord *record = data;
    for (guint i = 0; i < record->n_entries; i++)
        g_atomic_rc_box_release_full(record->entries[i], entry_clear);
}

void gr_record_unref(GrRecord *record)
{
    if (record)
        g_atomic_rc_box_release_full(record, record_clear);
}

GPtrArray *gr_records_new(guint length)
{
    GPtrArray *array = g_ptr_array_new_full(length, (GDestroyNotify)gr_record_unref);
    g_ptr_array_set_size(array, (int)length);
    return array;
}

GrRecords gr_records_of(const GPtrArray *array)
{
    return (GrRecords){(GrRecord *const *)array->pdata, array->len};
}

GrRecord *gr_record_pack(const GrField *fields, gconstpointer source)
{
    guint n_fields = 0;
    while (fields[n_fields].name)
        n_fields++;

    GrRecord *record = record_with_room(n_fields);
    for (const GrField *field = fields; field->name; field++) {
        GrValue value = {.type = field->type};
        memcpy(&value.reals, (const char *)source + field->offset, member_sizes[field->type]);
        record->entries[record->n_entries++] = entry_new(field->name, value);
    }
    return sorted(record);
}

GrRecord *gr_record_from_values(GrTexts names, const GrValue *values)
{
    GrRecord *record = record_with_room(names.n);

    for (gsize i = 0; i < names.n; i++)
        record->entries[record->n_entries++] = entry_new(names.at[i], values[i]);
    return sorted(record);
}

gboolean gr_record_unpack(const GrRecord *record, const GrField *fields, gpointer target,
                          GError **error)
{
    for (const GrField *field = fields; field->name; field++) {
        const GrValue value = gr_record_get(record, field->name);
        if (!gr_record_require(value.type == field->type, error))
            return FALSE;
        memcpy((char *)target + field->offset, &value.reals, member_sizes[field->type]);
    }
    return TRUE;
}

void gr_record_set_damaged(GError **error)
{
    g_set_error_literal(error, GR_ERROR, GR_ERROR_FILE,
                        _("The stored result is damaged. Run the analysis again."));
}

guint gr_record_size(const GrRecord *record)
{
    return record ? record->n_entries : 0;
}

const char *gr_record_name_at(const GrRecord *record, guint index)
{
    return record->entries[index]->name;
}

GrValue gr_record_value_at(const GrRecord *record, guint index)
{
    return record->entries[index]->value;
}

GrValue gr_record_get(const GrRecord *record, const char *name)
{
    if (!record)
        return GR_NO_VALUE;

    const Entry *wanted = &(Entry){.name = (char *)name};
    Entry *const *found =
        bsearch(&wanted, record->entries, record->n_entries, sizeof(Entry *), compare_entries);
    return found ? (*found)->value : GR_NO_VALUE;
}

GrRecord *gr_record_get_record(const GrRecord *record, const char *name)
{
    const GrValue value = gr_record_get(record, name);
    return value.type == GR_VALUE_RECORD ? value.record : NULL;
}

static GrRecord *record_taking(const GrRecord *record, const char *name, GrValue value)
{
    GrRecord *changed = record_with_room(gr_record_size(record) + 1);

    for (guint i = 0; i < gr_record_size(record); i++)
        if (!g_str_equal(record->entries[i]->name, name))
            changed->entries[changed->n_entries++] = g_atomic_rc_box_acquire(record->entries[i]);
    if (value.type != GR_VALUE_NONE)
        changed->entries[changed->n_entries++] = entry_new_taking(name, value);
    return sorted(changed);
}

GrRecord *gr_record_with(const GrRecord *record, const char *name, GrValue value)
{
    return record_taking(record, name, copy_value(value));
}

void gr_record_take(GrRecord **record, const char *name, GrValue value)
{
    GrRecord *changed = record_taking(*record, name, value);
    gr_record_unref(*record);
    *record = changed;
}

void gr_record_put(GrRecord **record, const char *name, GrValue value)
{
    gr_record_take(record, name, copy_value(value));
}

void gr_record_overlay(GrRecord **record, const GrRecord *over)
{
    for (guint i = 0; i < gr_record_size(over); i++)
        gr_record_put(record, over->entries[i]->name, over->entries[i]->value);
}

gboolean gr_record_equal(const GrRecord *a, const GrRecord *b)
{
    if (a == b)
        return TRUE;
    if (gr_record_size(a) != gr_record_size(b))
        return FALSE;

    for (guint i = 0; i < gr_record_size(a); i++) {
        const Entry *left = a->entries[i];
        const Entry *right = b->entries[i];
        if (left != right &&
            !(g_str_equal(left->name, right->name) && gr_value_equal(left->value, right->value)))
            return FALSE;
    }
    return TRUE;
}
