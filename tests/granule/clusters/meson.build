foreach name : ['cmeans', 'suggest', 'summaries']
  tests += {
    'source': 'granule/clusters/@0@.c'.format(name),
    'helpers': ['granule/clusters/clouds.c'],
    'layer': granule_dep,
  }
endforeach
