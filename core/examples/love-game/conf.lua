function love.conf(settings)
  settings.window.title = "Chamfer"
  settings.modules.audio = false
end
