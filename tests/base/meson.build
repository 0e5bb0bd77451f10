foreach name : ['pages', 'parallel', 'record', 'settings', 'text']
  tests += {'source': 'base' / name + '.c', 'layer': base_dep}
endforeach
