tests += {'source': 'granule/justifiable.c', 'layer': granule_dep}

subdir('bands')
subdir('series')
subdir('clusters')
subdir('classes')
