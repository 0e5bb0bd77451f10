foreach name : ['arima', 'windows']
  tests += {'source': 'granule/series' / name + '.c', 'layer': granule_dep}
endforeach
