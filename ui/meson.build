gtk_dep = dependency('gtk4', version: '>= 4.8', include_type: 'system')
adwaita_dep = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')

# One source serves every GTK from 4.8 on: newer calls are flagged, and later deprecations are not.
ui_args = [
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  '-DCHAMFER_SAMPLES="@0@"'.format(get_option('prefix') / get_option('datadir') / 'chamfer/samples'),
]
ui_needs = [editor_dep, gtk_dep, adwaita_dep]

ui_resources = import('gnome').compile_resources(
  'resources',
  'chamfer.gresource.xml',
  source_dir: ['.', '../data'],
  c_name: 'ui',
)

ui_sources = []
foreach folder : ['app', 'dialogs', 'panels', 'views', 'window']
  subdir(folder)
endforeach

libui = static_library('ui', ui_sources, ui_resources, c_args: ui_args, dependencies: ui_needs)

# Linked whole, since nothing refers to the resources by name.
ui_dep = declare_dependency(
  compile_args: ui_args,
  include_directories: include_directories('.'),
  dependencies: ui_needs,
  link_whole: libui,
)

chamfer = executable('chamfer', 'main.c', dependencies: ui_dep, install: true)
