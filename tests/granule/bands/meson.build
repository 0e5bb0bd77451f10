tests += {'source': 'granule/bands/band.c', 'layer': granule_dep}
