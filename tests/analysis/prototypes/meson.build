foreach name : ['prototypes', 'stability']
  tests += {
    'source': 'analysis/prototypes/@0@.c'.format(name),
    'helpers': ['analysis/prototypes/cases.c', 'granule/clusters/clouds.c'],
    'layer': analysis_test_dep,
  }
endforeach
