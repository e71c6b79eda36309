function love.conf(settings)
  settings.window.title = "Canyon"
  settings.window.width, settings.window.height = 672, 672
  settings.modules.audio = false
end
