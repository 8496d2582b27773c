support_needs = [glib_dep, gio_dep, math_dep]

support_dep = declare_dependency(
  compile_args: glib_pins,
  include_directories: include_directories('..'),
  dependencies: support_needs,
  link_with: static_library('support', 'support.c', c_args: glib_pins, dependencies: support_needs),
)
