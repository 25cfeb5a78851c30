test('pages', find_program('python3'), args: files('test_pages.py'), depends: plateau_cli,
  env: {'PLATEAU_CLI': plateau_cli.full_path(), 'LC_ALL': 'C.UTF-8', 'PYTHONDONTWRITEBYTECODE': '1'},
  suite: 'browser', timeout: 600)
