/* For tests that run in another language. */
#pragma once

#include <glib.h>

#define TEST_ENGLISH "C.UTF-8"
#define TEST_GERMAN "de_DE.UTF-8"
#define TEST_SPANISH "es_ES.UTF-8"

/* Sets the locale, with the catalogues of the build tree. Without it, the test is skipped. */
gboolean test_use_locale(const char *locale);
