glib_dep = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
gio_dep = dependency('gio-2.0', include_type: 'system')
libxml_dep = dependency('libxml-2.0', include_type: 'system')
deflate_dep = dependency('libdeflate', include_type: 'system')
zstd_dep = dependency('libzstd', include_type: 'system')

glib_pins = [
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-D_DEFAULT_SOURCE',
]

chamfer_tmx_dep = declare_dependency(dependencies: [chamfer_dep, glib_dep])
