pseudo_locale = files('pseudo_locale.py')

test('template', find_program(meson.project_source_root() / 'build-aux/update-translations'),
  args: '--check', suite: 'locale', timeout: 120)
