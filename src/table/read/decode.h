/* Bytes to text: uchardet names the encoding, and GLib converts. */
#pragma once

#include "base/source.h"
#include "table/read/rows.h"

/* The name of the bytes' encoding; empty if uchardet cannot tell. */
char *gr_encoding_guess(GBytes *bytes);

/* UTF-8 without a byte-order mark or a NUL. It shares the source's bytes where they are that. */
GBytes *gr_decode(const GrSource *source, const char *encoding, const GrJob *job, GError **error);

GrStretch gr_stretch_of(GBytes *text);
