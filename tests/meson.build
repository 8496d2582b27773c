test_environment = environment(
  {
    'CHAMFER_SOURCE': meson.project_source_root(),
    'CHAMFER_BUILD': meson.project_build_root(),
    'G_DEBUG': 'gc-friendly',
    'G_SLICE': 'always-malloc',
    'LC_ALL': 'C.UTF-8',
    'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
  },
)
test_defaults = {'protocol': 'tap', 'env': test_environment, 'timeout': 300}

# The engines suite needs Tiled, Godot, LÖVE and more. Run it with --setup everything.
add_test_setup('light', exclude_suites: ['engines'], is_default: true)
add_test_setup('everything')

subdir('support')
subdir('core')
subdir('tmx')
subdir('editor')
subdir('cli')
subdir('ui')
subdir('engines')
subdir('bench')
