table_sources += files('split.c')
