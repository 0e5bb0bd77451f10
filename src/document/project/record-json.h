/* Records as JSON. Arrays of numbers and whole files stay outside it, and are taken in the order
 * in which the JSON mentions them, so that a file holds no offset or name to be trusted. */
#pragma once

#include "base/record.h"

#include <json-glib/json-glib.h>

typedef struct {
    GString *arrays;
    GPtrArray *files; /* of GBytes, borrowed */
} GrBulkWriter;

JsonNode *gr_record_to_json(const GrRecord *record, GrBulkWriter *bulk);

typedef struct {
    const char *arrays;
    gsize arrays_size;
    GBytes *const *files;
    gsize n_files;
} GrBulkReader;

/* Uses up its part of the bulk. NULL if the JSON is no record, or asks for more than there is. */
GrRecord *gr_record_from_json(JsonNode *node, GrBulkReader *bulk);

/* NULL for anything but sound JSON of modest depth. */
JsonNode *gr_json_parse(GBytes *text);
