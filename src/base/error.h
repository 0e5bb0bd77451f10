/* Errors that a user can act on. Each message names its cause and says what to do. */
#pragma once

#include <glib.h>

#define GR_ERROR (gr_error_quark())

typedef enum {
    GR_ERROR_DATA,    /* the table cannot answer the question */
    GR_ERROR_FILE,    /* a file cannot be read or written */
    GR_ERROR_SETTING, /* a setting is wrong whatever the data */
} GrError;

GQuark gr_error_quark(void);

/* Sets the error and gives FALSE, for `return gr_fail(…)`. A macro, so that analysers see it. */
#define gr_fail(error, code, ...) (g_set_error(error, GR_ERROR, code, __VA_ARGS__), FALSE)
