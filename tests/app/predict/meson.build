tests += {'source': 'app/predict/case-card.c', 'layer': window_test_dep, 'suite': 'window'}
