foreach name : ['problem', 'sampler', 'split']
  tests += {'source': 'table/prepare' / name + '.c', 'layer': table_dep}
endforeach
