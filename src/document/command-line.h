/* The granary-cli command that equals a page's settings. */
#pragma once

#include "document/document.h"

/* Quoted for a POSIX shell. Files are named without their folders. */
char *gr_document_command_line(const GrDocument *document, const GrAnalysis *analysis);
