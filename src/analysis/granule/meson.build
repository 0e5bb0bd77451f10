analysis_sources += files('curves.c', 'granule.c')
