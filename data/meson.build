i18n = import('i18n')
app_id = 'org.chamfer.Chamfer'
datadir = get_option('datadir')

i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)
i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)
install_data(
  app_id + '.mime.xml',
  rename: app_id + '.xml',
  install_dir: datadir / 'mime/packages',
)
install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data(
  'icons' / app_id + '-symbolic.svg',
  install_dir: datadir / 'icons/hicolor/symbolic/apps',
)
install_subdir('samples', install_dir: datadir / 'chamfer')

install_man('man/chamfer.1', 'man/chamfer-cli.1')
install_data('completion/chamfer-cli', install_dir: datadir / 'bash-completion/completions')
install_data('completion/_chamfer-cli', install_dir: datadir / 'zsh/site-functions')
