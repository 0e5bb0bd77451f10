tests += {'source': 'app/help/manual.c', 'layer': app_dep}
tests += {'source': 'app/help/window.c', 'layer': window_test_dep, 'suite': 'window'}
