/* The methods section of a paper, written from the settings that gave a result. */
#pragma once

#include "document/document.h"

/* Paragraphs on the data, the method and the settings, and the citation. */
char *gr_methods_text(const GrDocument *document, const GrAnalysis *analysis,
                      const GrReport *report);
