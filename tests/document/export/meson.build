foreach name : ['files', 'legibility', 'tables']
  tests += {
    'source': 'document/export' / name + '.c',
    'helpers': [
      'document/export/awkward.c',
      'document/export/folder.c',
      'figure/gallery.c',
      'figure/labels.c',
    ],
    'layer': document_dep,
  }
endforeach
