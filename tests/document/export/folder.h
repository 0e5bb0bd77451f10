/* Folders of exported files. */
#pragma once

#include <gio/gio.h>

/* An empty one, in the scratch folder. */
GFile *test_folder_new(void);

/* The names in it, sorted and joined by spaces. */
char *test_folder_list(GFile *folder);
char *test_folder_read(GFile *folder, const char *name);

/* What a program prints when run in the folder, which must succeed. Without the program: NULL, and
 * the test is skipped. */
char *test_folder_run(GFile *folder, const char *const *argv);
