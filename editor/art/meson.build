editor_sources += files(
)
