/* A record is an immutable set of named, typed values. Settings, results and trained models are
 * all records, so one piece of code compares and saves them all.
 *
 * Code works on its own structs, and lists their members once to pack and unpack them:
 *
 *     static const GrField fit_fields[] = {GR_FIELD(Fit, bias), GR_FIELD(Fit, weights), {0}};
 */
#pragma once

#include "base/span.h"

typedef struct GrRecord GrRecord;

typedef struct {
    GrRecord *const *at;
    gsize n;
} GrRecords;

typedef enum {
    GR_VALUE_NONE,
    GR_VALUE_INTEGER, /* also flags and enums */
    GR_VALUE_REAL,
    GR_VALUE_TEXT,
    GR_VALUE_REALS,
    GR_VALUE_FLOATS,
    GR_VALUE_INDICES,
    GR_VALUE_TEXTS,
    GR_VALUE_BYTES,
    GR_VALUE_RECORD,
    GR_VALUE_RECORDS,
} GrValueType;

/* A borrowed value. Texts, bytes and records are never NULL. */
typedef struct {
    GrValueType type;
    union {
        int integer;
        double real;
        const char *text;
        GrReals reals;
        GrFloats floats;
        GrIndices indices;
        GrTexts texts;
        GBytes *bytes;
        GrRecord *record;
        GrRecords records;
    };
} GrValue;

// clang-format off
#define GR_NO_VALUE ((GrValue){.type = GR_VALUE_NONE})
#define GR_INTEGER(value) ((GrValue){.type = GR_VALUE_INTEGER, .integer = (value)})
#define GR_REAL(value) ((GrValue){.type = GR_VALUE_REAL, .real = (value)})
#define GR_TEXT(value) ((GrValue){.type = GR_VALUE_TEXT, .text = (value)})
#define GR_TEXTS(at, n) ((GrValue){.type = GR_VALUE_TEXTS, .texts = {(const char *const *)(at), (n)}})
#define GR_RECORD(value) ((GrValue){.type = GR_VALUE_RECORD, .record = (value)})

#define GR_FIELD(Struct, member)                                                                   \
    {#member, offsetof(Struct, member),                                                            \
     _Generic(((Struct *)NULL)->member,                                                            \
              int: GR_VALUE_INTEGER, guint: GR_VALUE_INTEGER, double: GR_VALUE_REAL,               \
              const char *: GR_VALUE_TEXT, GrReals: GR_VALUE_REALS, GrFloats: GR_VALUE_FLOATS,     \
              GrIndices: GR_VALUE_INDICES, GrTexts: GR_VALUE_TEXTS, GBytes *: GR_VALUE_BYTES,      \
              GrRecord *: GR_VALUE_RECORD, GrRecords: GR_VALUE_RECORDS)}
// clang-format on

typedef struct {
    const char *name;
    gsize offset;
    GrValueType type;
} GrField;

gboolean gr_value_equal(GrValue a, GrValue b);

/* Wherever a record is only read, NULL stands for the empty one. */
GrRecord *gr_record_new(void);
GrRecord *gr_record_ref(const GrRecord *record);
void gr_record_unref(GrRecord *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrRecord, gr_record_unref)

/* An array that owns the records put into it, and a view of one. */
GPtrArray *gr_records_new(guint length);
GrRecords gr_records_of(const GPtrArray *array);

/* Copies a struct's arrays and texts, and shares its records and bytes. The name of a member is
 * its name in saved projects. */
GrRecord *gr_record_pack(const GrField *fields, gconstpointer source);

/* From values with distinct names. */
GrRecord *gr_record_from_values(GrTexts names, const GrValue *values);

/* Fills a struct with values borrowed from the record. */
gboolean gr_record_unpack(const GrRecord *record, const GrField *fields, gpointer target,
                          GError **error);

/* A record may come from a damaged file: whoever unpacks it checks its lengths and indices, and
 * reports a fault with this. */
void gr_record_set_damaged(GError **error);
#define gr_record_require(sound, error) ((sound) || (gr_record_set_damaged(error), FALSE))

/* Values are kept in the order of their names. */
guint gr_record_size(const GrRecord *record);
const char *gr_record_name_at(const GrRecord *record, guint index);
GrValue gr_record_value_at(const GrRecord *record, guint index);

/* GR_NO_VALUE when there is none of that name. */
GrValue gr_record_get(const GrRecord *record, const char *name);

/* NULL when there is no record of that name. */
GrRecord *gr_record_get_record(const GrRecord *record, const char *name);

/* A record that differs in one value; GR_NO_VALUE removes it. The others are shared. */
GrRecord *gr_record_with(const GrRecord *record, const char *name, GrValue value);

/* Replaces *record with gr_record_with(*record, …). */
void gr_record_put(GrRecord **record, const char *name, GrValue value);

/* The same without a copy: the record takes over an array of reals, floats or indices, which came
 * from g_malloc. */
void gr_record_take(GrRecord **record, const char *name, GrValue value);

/* Puts all values of `over` into *record. */
void gr_record_overlay(GrRecord **record, const GrRecord *over);

gboolean gr_record_equal(const GrRecord *a, const GrRecord *b);
