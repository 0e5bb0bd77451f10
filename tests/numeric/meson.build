foreach name : ['kmeans', 'neighbours', 'scale', 'sort', 'vector']
  tests += {'source': 'numeric' / name + '.c', 'layer': numeric_dep}
endforeach
