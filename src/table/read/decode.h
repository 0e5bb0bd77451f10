/* Bytes to text: uchardet names the encoding, and GLib converts. */
#pragma once

#include "base/source.h"
#include "table/read/rows.h"

/* The name of the bytes' encoding; empty if uchardet cannot tell. */
char *gr_encoding_guess(GBytes *bytes);

/* UTF-8 without a byte-order mark or a NUL. It shares the source's bytes where they are that. An
 * encoding that is NULL is guessed, and then the caller's to free. */
GBytes *gr_decode(const GrSource *source, char **encoding, const GrJob *job, GError **error);

/* Shelves bytes that are about to be outweighed by what is made of them, unless they are few. */
gboolean gr_decode_make_room(GBytes *bytes, const GrJob *job, GError **error);

GrStretch gr_stretch_of(GBytes *text);
