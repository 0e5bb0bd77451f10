tests += {'source': 'app/prototypes/page.c', 'layer': window_test_dep, 'suite': 'window'}
