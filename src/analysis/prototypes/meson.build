analysis_sources += files('prototypes.c', 'stability.c')
