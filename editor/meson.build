cairo_dep = dependency('cairo', include_type: 'system')
pixbuf_dep = dependency('gdk-pixbuf-2.0', include_type: 'system')
pango_dep = dependency('pangocairo', include_type: 'system')
png_dep = dependency('libpng', include_type: 'system')
math_dep = cc.find_library('m', required: false)

editor_include = include_directories('.')
editor_needs = [chamfer_tmx_dep, gio_dep, cairo_dep, pango_dep, pixbuf_dep, png_dep, math_dep]
editor_args = glib_pins + [
  '-DGETTEXT_PACKAGE="chamfer"',
  '-DCHAMFER_LOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  '-DCHAMFER_VERSION="@0@"'.format(meson.project_version()),
]

editor_sources = []
foreach folder : ['work', 'document', 'art', 'tools', 'play', 'check', 'draw', 'export']
  subdir(folder)
endforeach

libeditor = static_library(
  'editor',
  editor_sources,
  c_args: editor_args,
  include_directories: editor_include,
  dependencies: editor_needs,
)

editor_dep = declare_dependency(
  compile_args: editor_args,
  include_directories: editor_include,
  dependencies: editor_needs,
  link_with: libeditor,
)

subdir('cli')
