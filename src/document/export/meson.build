document_sources += files('export-all.c', 'table-text.c')
