#include "app/work/recovery.h"

#include "document/project/project.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

/* The copy is replaced at each save, so the lock is on a second file, which holds the title. */
#define LOCK_EXTENSION ".lock"

struct GrRecovery {
    GFile *file;
    char *lock_path;
    int lock;
};

static char *path_of(const char *id, const char *extension)
{
    g_autofree char *name = g_strconcat(id, extension, NULL);
    return g_build_filename(g_get_user_state_dir(), "granary", "unsaved", name, NULL);
}

static GrRecovery *take(const char *id, int flags)
{
    g_autofree char *lock_path = path_of(id, LOCK_EXTENSION);
    g_autofree char *path = path_of(id, GR_PROJECT_EXTENSION);
    const int lock = g_open(lock_path, O_RDWR | O_CLOEXEC | flags, 0600);

    if (lock < 0)
        return NULL;
    if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
        close(lock);
        return NULL;
    }
    return g_memdup2(&(GrRecovery){g_file_new_for_path(path), g_steal_pointer(&lock_path), lock},
                     sizeof(GrRecovery));
}

GrRecovery *gr_recovery_new(const char *title, GError **error)
{
    g_autofree char *folder = path_of("", "");
    g_autofree char *id = g_uuid_string_random();
    /* Private, since the copies hold the user's data. */
    GrRecovery *recovery =
        g_mkdir_with_parents(folder, 0700) == 0 ? take(id, O_CREAT | O_EXCL) : NULL;

    if (recovery && write(recovery->lock, title, strlen(title)) >= 0)
        return recovery;
    g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(errno), g_strerror(errno));
    g_clear_pointer(&recovery, gr_recovery_discard);
    return NULL;
}

GrRecovery *gr_recovery_adopt(const char *id)
{
    return g_uuid_string_is_valid(id) ? take(id, 0) : NULL;
}

GFile *gr_recovery_file(const GrRecovery *recovery)
{
    return recovery->file;
}

void gr_recovery_release(GrRecovery *recovery)
{
    close(recovery->lock);
    g_object_unref(recovery->file);
    g_free(recovery->lock_path);
    g_free(recovery);
}

/* With whatever a crash left of a copy half written. */
void gr_recovery_discard(GrRecovery *recovery)
{
    g_autofree char *folder = path_of("", "");
    g_autofree char *copy = g_file_get_basename(recovery->file);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);

    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = path_of(name, "");
        if (g_str_has_prefix(name, copy))
            g_unlink(path);
    }
    g_unlink(recovery->lock_path);
    gr_recovery_release(recovery);
}

static void left_behind_clear(gpointer data)
{
    GrLeftBehind *left = data;

    g_free(left->id);
    g_free(left->title);
    g_date_time_unref(left->time);
}

static void add_if_left_behind(GArray *list, const char *id)
{
    GrRecovery *recovery = gr_recovery_adopt(id);
    g_autofree char *title = NULL;
    GStatBuf status;

    if (!recovery)
        return;
    if (g_stat(g_file_peek_path(recovery->file), &status) != 0) {
        gr_recovery_discard(recovery);
        return;
    }
    g_file_get_contents(recovery->lock_path, &title, NULL, NULL);
    g_array_append_vals(list,
                        &(GrLeftBehind){g_strdup(id), g_utf8_make_valid(title ? title : "", -1),
                                        g_date_time_new_from_unix_local(status.st_mtime)},
                        1);
    gr_recovery_release(recovery);
}

GArray *gr_recovery_list(void)
{
    g_autofree char *folder = path_of("", "");
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    GArray *list = g_array_new(FALSE, FALSE, sizeof(GrLeftBehind));

    g_array_set_clear_func(list, left_behind_clear);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (g_str_has_suffix(name, LOCK_EXTENSION)) {
            g_autofree char *id = g_strndup(name, strlen(name) - strlen(LOCK_EXTENSION));
            add_if_left_behind(list, id);
        }
    }
    return list;
}
