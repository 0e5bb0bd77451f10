document_sources += files('project.c', 'record-json.c', 'zip.c')
