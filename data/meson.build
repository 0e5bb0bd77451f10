# Both lists are built into the application, so that it runs from the build tree too.
icons = ['icons/scalable/apps/granary.svg']
foreach name : [
  'data',
  'forecast',
  'granule',
  'intervals',
  'predict',
  'prototypes',
  'sampling',
  'stability',
]
  icons += 'icons/scalable/actions/granary-@0@-symbolic.svg'.format(name)
endforeach

examples = []
foreach name : ['breast-cancer', 'carbon-dioxide', 'diabetes', 'waves', 'wine']
  examples += 'examples/@0@.csv'.format(name)
endforeach
