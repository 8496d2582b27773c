project(
  'chamfer',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  cc.get_supported_arguments(
    '-Wconversion',
    '-Wshadow',
    '-Wmissing-prototypes',
    '-Wstrict-prototypes',
    '-Wformat=2',
    '-Wno-format-nonliteral',
    '-ffp-contract=off',
  ),
  language: 'c',
)

# Each part needs the ones before it. A game that takes Chamfer as a subproject gets libchamfer
# alone unless it asks for more.
parts = get_option('parts')
if parts == 'auto'
  parts = meson.is_subproject() ? 'core' : 'all'
endif

subdir('core')
if parts != 'core'
  subdir('core/tmx')
endif
if parts in ['cli', 'all']
  subdir('editor')
endif
if parts == 'all'
  subdir('data')
  subdir('po')
  subdir('ui')
  if get_option('tests')
    subdir('core/examples')
    subdir('tests')
  endif
endif
