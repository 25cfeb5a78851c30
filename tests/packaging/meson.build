packaging_env = environment({
  'PLATEAU_APP_ID': app_id,
  'PLATEAU_VERSION': meson.project_version(),
  'PLATEAU_DESKTOP_FILE': desktop_file.full_path(),
  'PLATEAU_METAINFO_FILE': metainfo_file.full_path(),
  'PLATEAU_MIME_PACKAGE': mime_package.full_path(),
})

foreach name : ['file_types', 'metadata', 'scripts']
  test(name.replace('_', '-'), find_program('python3'), args: files('test_@0@.py'.format(name)),
    depends: [desktop_file, metainfo_file, mime_package],
    suite: 'packaging', env: packaging_env, timeout: 120)
endforeach
