i18n.gettext('chamfer', preset: 'glib')
