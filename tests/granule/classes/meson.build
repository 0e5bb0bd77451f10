tests += {'source': 'granule/classes/criteria.c', 'layer': granule_dep}
