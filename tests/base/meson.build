foreach name : ['text']
  tests += {'source': 'base' / name + '.c', 'layer': base_dep}
endforeach
