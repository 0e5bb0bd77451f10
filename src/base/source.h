/* A file that the user chose, held whole, so that the work does not depend on it staying put. */
#pragma once

#include "base/job.h"

typedef struct {
    const char *name; /* for people: no folder */
    GBytes *bytes;
} GrSource;

extern const GrField gr_source_fields[];

/* A packed GrSource. */
GrRecord *gr_source_load(GFile *file, const GrJob *job, GError **error);
