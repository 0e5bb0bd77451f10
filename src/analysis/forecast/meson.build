analysis_sources += files('forecast.c')
