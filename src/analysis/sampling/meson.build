analysis_sources += files('sampling.c')
