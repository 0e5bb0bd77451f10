tests += {'source': 'app/window.c', 'layer': window_test_dep, 'suite': 'window'}

subdir('data')
subdir('plot')
subdir('predict')
subdir('prototypes')
subdir('intervals')
subdir('forecast')
