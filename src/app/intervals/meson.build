app_sources += files('extra.c')
