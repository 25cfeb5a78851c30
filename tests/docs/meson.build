docs_env = programs_env
docs_env.set('PYTHONPATH', meson.project_source_root() / 'tests/cli')

foreach name : ['examples', 'links', 'options']
  test(name, find_program('python3'), args: files('test_@0@.py'.format(name)),
    depends: programs, suite: 'docs', env: docs_env, timeout: 900)
endforeach
