# Each test is test-NAME.c, with the further sources listed beside its name.
editor_tests = {
  'check': ['documents.c', 'pixels.c'],
  'art': files('pixels.c'),
  'draw': files('pixels.c'),
  'terrain': files('pixels.c'),
  'paint': ['desk.c', 'documents.c'],
  'probe': ['desk.c', 'documents.c'],
  'select': ['desk.c', 'documents.c'],
  'object-tools': ['desk.c', 'documents.c'],
  'random-edits': ['desk.c', 'documents.c'],
  'stopping': ['desk.c', 'documents.c'],
  'drafts': ['documents.c'],
  'fields': ['documents.c'],
  'history': ['documents.c'],
  'layers': ['documents.c'],
  'saving': ['documents.c'],
  'targets': [],
  'playtest': ['documents.c', 'pixels.c'],
}

foreach name, helpers : editor_tests
  program = executable('test-' + name, 'test-' + name + '.c', helpers, dependencies: [editor_dep, support_dep])
  test(name, program, suite: 'editor', kwargs: test_defaults)
endforeach
