/* Numbers and lists as text. Nothing here depends on the locale's number format, so a figure or
 * a file is the same on every desktop. */
#pragma once

#include "base/span.h"

#include <gio/gio.h>

/* Returned by value, to be used in place: printf("%s", gr_text_number(x, 3).text). */
typedef struct {
    char text[48];
} GrNumberText;

/* For files: the fewest digits that read back as the same double. */
GrNumberText gr_text_exact(double number);

/* For people: so many significant digits but never fewer than the whole part has, no trailing
 * zeros, a real minus sign, and a dash for a gap. */
GrNumberText gr_text_number(double number, int digits);

/* The same, with more digits where `number` would otherwise read like `other`. */
GrNumberText gr_text_number_apart(double number, double other, int digits);

/* 0.42 as "42%". Only 0 and 1 themselves read 0% and 100%. */
GrNumberText gr_text_percent(double share);

/* 1030 as "1,030", with the thousands mark of the interface's language. */
GrNumberText gr_text_count(guint64 count);

/* Whether the whole text is a finite number as files spell it. */
gboolean gr_text_is_number(const char *text);

/* From seconds since 1970, in UTC; NULL outside the years 1 to 9999. */
GDateTime *gr_date_time_new(double seconds);

/* A file's name for people, without its folder. */
char *gr_file_display_name(GFile *file);

char *gr_text_join(GrTexts texts, const char *separator);

/* "a, b and c"; past `most` items, "a, b and 7 more". */
char *gr_text_list(GrTexts texts, gsize most);

gboolean gr_texts_contain(GrTexts texts, const char *text);

/* A view of an array of strings. */
GrTexts gr_texts_of(const GPtrArray *array);
