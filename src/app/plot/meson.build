app_sources += files('figure-card.c', 'plot-input.c', 'plot.c')
templates += ['plot/figure-card.ui', 'plot/plot.css', 'plot/plot.ui']
