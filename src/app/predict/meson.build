app_sources += files('case-card.c', 'case-form.c', 'extra.c')
templates += ['predict/case-card.ui', 'predict/case-form.ui']
