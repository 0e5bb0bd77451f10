granule_sources += files('band.c', 'held.c')
