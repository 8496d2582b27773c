sdl_dep = dependency('sdl2', method: 'pkg-config', include_type: 'system', required: false)
if sdl_dep.found()
  executable('sdl-game', 'sdl-game.c', dependencies: [chamfer_tmx_dep, sdl_dep])
endif
