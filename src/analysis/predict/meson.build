analysis_sources += files('predict.c')
