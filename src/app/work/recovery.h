/* Copies of unsaved work in the user's state folder. Whoever writes a copy holds a lock on it,
 * which a crash lets go: so the copies that nobody holds are those to offer back. */
#pragma once

#include <gio/gio.h>

typedef struct GrRecovery GrRecovery;

/* A place for a new copy, titled for people. */
GrRecovery *gr_recovery_new(const char *title, GError **error);

/* Takes over a copy that was left behind; NULL if someone else just did. */
GrRecovery *gr_recovery_adopt(const char *id);

GFile *gr_recovery_file(const GrRecovery *recovery);

/* The first deletes the copy, and the second leaves it to be offered again. Both free. */
void gr_recovery_discard(GrRecovery *recovery);
void gr_recovery_release(GrRecovery *recovery);

typedef struct {
    char *id, *title;
    GDateTime *time;
} GrLeftBehind;

/* An array of GrLeftBehind. */
GArray *gr_recovery_list(void);
