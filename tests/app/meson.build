foreach name : ['accessibility', 'desktop', 'projects', 'roughness', 'settings-panel', 'window']
  tests += {'source': 'app' / name + '.c', 'layer': window_test_dep, 'suite': 'window'}
endforeach

subdir('data')
subdir('plot')
subdir('predict')
subdir('prototypes')
subdir('intervals')
subdir('forecast')
subdir('help')
