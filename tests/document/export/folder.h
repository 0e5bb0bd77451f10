/* A temporary folder, which is removed with all that is in it. */
#pragma once

#include <gio/gio.h>

typedef GFile TestFolder;

TestFolder *test_folder_new(void);
void test_folder_remove(TestFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestFolder, test_folder_remove)

/* The names in it, sorted and joined by spaces. */
char *test_folder_list(GFile *folder);
char *test_folder_read(GFile *folder, const char *name);

/* What a program prints when run in the folder, which must succeed. Without the program: NULL, and
 * the test is skipped. */
char *test_folder_run(GFile *folder, const char *const *argv);
