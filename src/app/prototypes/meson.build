app_sources += files('card.c', 'cards.c', 'extra.c', 'pair.c', 'term-editor.c', 'term-plot.c')

templates += [
  'prototypes/card.ui',
  'prototypes/cards.ui',
  'prototypes/prototypes.css',
  'prototypes/sentence-row.ui',
  'prototypes/term-editor.ui',
  'prototypes/term-plot.ui',
  'prototypes/term-row.ui',
]
