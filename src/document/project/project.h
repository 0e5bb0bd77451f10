/* The saved file. docs/project-format.md describes it. */
#pragma once

#include "document/document.h"

#define GR_PROJECT_FORMAT 1
#define GR_PROJECT_EXTENSION ".granary"
#define GR_PROJECT_MIME_TYPE "application/x-granary-project"

/* By its first bytes or its extension, so that a damaged one is refused as a project. */
gboolean gr_file_is_project(GFile *file);

/* The file to save to, for a name that the user chose. Another program's extension is refused, so
 * that a slip cannot replace the data file, and a missing one is added. */
GFile *gr_project_name_file(GFile *file, GError **error);

/* Replaces the file in one step, so that a failure or a crash leaves the old one. */
gboolean gr_project_save(const GrDocument *document, GFile *file, const GrJob *job, GError **error);
GrDocument *gr_project_load(GFile *file, GrJob *job, GError **error);

/* The same in memory. `name` is for messages. */
GBytes *gr_project_pack(const GrDocument *document, const GrJob *job, GError **error);
GrDocument *gr_project_unpack(GBytes *zip, const char *name, GrJob *job, GError **error);

/* The checksum of some of a project's members, an array of GrMember. */
GBytes *gr_project_checksum(const GArray *members, guint n, const GrJob *job, GError **error);
