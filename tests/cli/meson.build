tests += {'source': 'cli/commands.c', 'layer': document_dep}
