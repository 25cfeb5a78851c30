xvfb_run = find_program('xvfb-run', required: false)

if xvfb_run.found()
  widget_test_env = test_env
  widget_test_env.set('GDK_BACKEND', 'x11')
  widget_test_env.set('GDK_DEBUG', 'gl-disable')
  widget_test_env.set('GSK_RENDERER', 'cairo')
  widget_test_env.set('GTK_A11Y', 'none')

  test('call-tree', xvfb_run,
    args: ['-a', executable('test-app-call-tree', 'test-call-tree.c',
      dependencies: [app_dep, support_dep])],
    suite: 'app', env: widget_test_env, protocol: 'tap', timeout: 120)

  test('details', xvfb_run,
    args: ['-a', executable('test-app-details', 'test-details.c', compiled_schemas,
      dependencies: [app_dep, support_dep])],
    suite: 'app', env: widget_test_env, protocol: 'tap', timeout: 120)
  test('panels', xvfb_run,
    args: ['-a', executable('test-app-panels', 'test-panels.c',
      dependencies: [app_dep, support_dep])],
    suite: 'app', env: widget_test_env, protocol: 'tap', timeout: 120)

  test('timeline-strip', xvfb_run,
    args: ['-a', executable('test-app-timeline', 'test-timeline.c',
      dependencies: [app_dep, support_dep])],
    suite: 'app', env: widget_test_env, protocol: 'tap', timeout: 120)
  test('window', xvfb_run,
    args: ['-a', executable('test-app-window', 'test-window.c', dependencies: app_dep)],
    depends: compiled_schemas, suite: 'app', env: widget_test_env, protocol: 'tap', timeout: 120)
endif
