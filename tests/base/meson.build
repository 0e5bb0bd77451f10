foreach name : ['parallel', 'record', 'settings', 'text']
  tests += {'source': 'base' / name + '.c', 'layer': base_dep}
endforeach
