function love.conf(settings)
  for name in pairs(settings.modules) do
    settings.modules[name] = name == "physics"
  end
end

function love.errorhandler(message)
  io.stderr:write(tostring(message), "\n")
  os.exit(1)
end
