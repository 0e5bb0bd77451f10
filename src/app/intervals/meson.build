app_sources += files('extra.c')
templates += ['intervals/chooser.ui']
