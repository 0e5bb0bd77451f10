analysis_sources += files('intervals.c')
