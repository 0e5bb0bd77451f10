/* A zip file in memory, as a list of named members. */
#pragma once

#include "base/job.h"

typedef struct {
    char *name;
    GBytes *bytes;
} GrMember;

/* An array of GrMember that owns them. Adding takes the bytes. */
GArray *gr_members_new(void);
void gr_members_add(GArray *members, const char *name, GBytes *bytes);

/* Gives a member's bytes out in chunks, without coming to hold a large one in memory. */
typedef gboolean (*GrChunkTaker)(gpointer taker, const char *data, gsize size, GError **error);
gboolean gr_member_sweep(const GrMember *member, GrChunkTaker take, gpointer taker,
                         const GrJob *job, GError **error);

/* The same members give the same bytes, which gr_zip_unpack always accepts. */
GBytes *gr_zip_pack(const GArray *members, const GrJob *job, GError **error);

/* Refuses a zip that expands out of proportion to its size, whatever its headers claim. */
GArray *gr_zip_unpack(GBytes *zip, const GrJob *job, GError **error);
