/* What every test program uses. */
#pragma once

#include "base/settings.h"

/* Call instead of g_test_init. */
void test_init(int *argc, char ***argv);

/* A real data set in the folder $GRANARY_TEST_DATA. Without it: NULL, and the test is skipped. */
char *test_data_path(const char *name);

/* A bundled example. */
const char *test_example_path(const char *name);

/* A folder that is removed when the program ends, and a path in it. */
const char *test_scratch_folder(void);
char *test_scratch_path(const char *name);

/* A packed GrSource that holds this text. */
GrRecord *test_source(const char *text);

/* Settings from keys and values as typed, ending with NULL. */
GrRecord *test_settings(const GrParamGroup *const *groups, ...) G_GNUC_NULL_TERMINATED;

#define assert_contains(text, part)                                                                \
    G_STMT_START                                                                                   \
    {                                                                                              \
        if (!strstr((text), (part)))                                                               \
            g_error("%s: “%s” is not in “%s”", G_STRLOC, (part), (const char *)(text));            \
    }                                                                                              \
    G_STMT_END
