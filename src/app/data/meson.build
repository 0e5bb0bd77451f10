app_sources += files('grid.c', 'histogram.c', 'row-order.c', 'table-view.c')
