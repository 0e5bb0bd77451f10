foreach name : ['files', 'sentences']
  tests += {
    'source': 'translations' / name + '.c',
    'helpers': [
      'translations/language.c',
      'document/export/awkward.c',
      'figure/gallery.c',
      'figure/labels.c',
    ],
    'layer': document_test_dep,
  }
endforeach

test('translations-catalogues', find_program('catalogues'), suite: 'desktop', protocol: 'tap')
