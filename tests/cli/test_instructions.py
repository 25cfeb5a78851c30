# SPDX-License-Identifier: GPL-3.0-or-later
"""`lines --instructions` on a program whose every address is known."""
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CLI = os.environ['PLATEAU_CLI']
BUILD_ID = '0123456789abcdef'
# The names that start with "at_" are no functions, and tell the tests the addresses.
PROGRAM = '''
.macro function name
  .type \\name, @function
\\name:
.endm
function main
  call elsewhere@plt
at_main: ret
  .size main, . - main
function walk
at_start: push %rbp
at_add: add $1, %eax
at_recurse: call walk
at_after: jne walk.cold
at_syscall: syscall
at_returned: nop
  .rept 20
  nop
  .endr
at_inlined: imul %eax, %eax
  .rept 20
  nop
  .endr
at_last: call leaf
  .size walk, . - walk
function leaf
  ret
  .size leaf, . - leaf
function walk.cold
  ud2
  .size walk.cold, . - walk.cold
at_nameless: nop
'''
KERNEL = 'ffffffff81000010 entry+0x10 ([kernel.kallsyms])'


class Instructions(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.binary = self.folder / 'program'
        self.build(BUILD_ID)
        table = subprocess.check_output(['nm', self.binary], text=True)
        self.at = {words[2].removeprefix('at_'): int(words[0], 16)
                   for words in map(str.split, table.splitlines()) if len(words) == 3}

    def build(self, build_id):
        subprocess.run(['cc', '-shared', '-nostdlib', f'-Wl,--build-id=0x{build_id}',
                        '-x', 'assembler', '-', '-o', self.binary],
                       input=PROGRAM, text=True, check=True)

    def frame(self, name, place):
        return f'{self.at[place]:x} {name} ({self.binary})'

    def record(self, *stacks):
        """Each stack, leaf first, weighs twice the one before."""
        mapping = ('program 1 0.5: PERF_RECORD_MMAP2 1/1: [0x7f0000000000(0x10000) @ 0 '
                   f'<{BUILD_ID}>]: r-xp {self.binary}\n')
        (self.folder / 'perf.txt').write_text(mapping + ''.join(
            f'program 1 {i + 1}.0: {2 ** i} cycles:\n'
            + ''.join(f'\t{frame}\n' for frame in stack) + '\n' for i, stack in enumerate(stacks)))

    def run_cli(self, *options, function='walk', path=None):
        return subprocess.run(
            [CLI, 'lines', 'perf.txt', '--metric=cycles', '--instructions', '--function', function,
             *options], cwd=self.folder, text=True, capture_output=True, check=False,
            env={**os.environ, 'HOME': str(self.folder), 'PATH': path or os.environ['PATH']})

    def rows(self, *options, **more):
        done = self.run_cli('--json', *options, **more)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)['instructions']

    def assert_weights(self, rows, **expected):
        self.assertEqual(
            {row.get('address'): (row['self'], row['total']) for row in rows if row['total']},
            {hex(self.at[place]) if place != 'rest' else None: weights
             for place, weights in expected.items()})

    def assert_fails(self, part, **more):
        done = self.run_cli(**more)
        self.assertEqual((done.returncode, done.stdout), (1, ''), done.stderr)
        self.assertIn(part, done.stderr)

    def record_walk(self):
        call = self.frame('walk', 'after')
        self.record([self.frame('walk', 'add')],
                    [self.frame('walk', 'after'), call, call],
                    [self.frame('walk', 'recurse'), call],
                    [self.frame('leaf', 'leaf'), self.frame('walk', 'leaf'), call])

    def test_a_call_has_the_total_once(self):
        self.record_walk()
        self.assert_weights(self.rows(), add=(1, 1), after=(2, 2), recurse=(4, 14), last=(0, 8))

    def test_the_query_is_followed(self):
        self.record_walk()
        self.assert_weights(self.rows('--drop=leaf'), add=(1, 1), after=(2, 2), recurse=(4, 6))
        self.assert_weights(self.rows('--hide=leaf', '--fold-recursion'),
                            add=(1, 1), after=(2, 2), recurse=(4, 14), last=(8, 8))

    def test_the_kernel_interrupts_or_is_called(self):
        self.record([KERNEL, self.frame('walk', 'add')], [KERNEL, self.frame('walk', 'returned')])
        self.assert_weights(self.rows(), add=(0, 1), syscall=(0, 2))

    def test_parts_come_by_weight_and_no_weight_is_lost(self):
        self.record([self.frame('walk', 'walk.cold')], [self.frame('walk', 'start')],
                    [self.frame('walk', 'nameless')])
        rows = self.rows()
        self.assert_weights(rows, start=(2, 2), rest=(4, 4), **{'walk.cold': (1, 1)})
        self.assertEqual([row.get('symbol') for row in (rows[0], rows[-2], rows[-1])],
                         ['walk', 'walk.cold', None])
        self.assertIn('has no symbol', self.run_cli().stdout)

    def test_an_inlined_function_shows_its_surroundings(self):
        self.record([f'{self.at["inlined"]:x} square (inlined)', self.frame('walk', 'inlined')])
        self.assert_weights(self.rows(), inlined=(1, 1))
        rows = self.rows(function='square')
        self.assert_weights(rows, inlined=(1, 1))
        self.assertEqual([row['text'].split()[0] for row in rows],
                         ['nop'] * 4 + ['imul'] + ['nop'] * 4)
        self.assertIn('Inlined into walk (program)', self.run_cli(function='square').stdout)

    def test_a_call_from_inlined_code_is_the_callers_own(self):
        self.record([self.frame('main', 'main'),
                     f'{self.at["leaf"]:x} square\n  square.h:70 (inlined)',
                     self.frame('walk', 'leaf') + '\n  walk.c:3'])
        rows = self.rows()
        self.assert_weights(rows, last=(0, 1))
        self.assertEqual((int(rows[0]['address'], 16), rows[-1]['line']), (self.at['start'], 3))

    def test_a_stub_of_the_linker(self):
        listing = subprocess.check_output(['objdump', '-d', self.binary], text=True)
        self.at['stub'] = int(listing.partition(' <elsewhere@plt>:')[0].split()[-1], 16)
        self.record([self.frame('elsewhere@plt', 'stub')])
        self.assert_weights(self.rows(function='elsewhere@plt'), stub=(1, 1))

    def test_text(self):
        self.record_walk()
        self.assertRegex(self.run_cli().stdout,
                         rf'\n +4 +14 +{self.at["recurse"]:x} +callq? +{self.at["walk"]:x} <walk>')

    def test_a_rebuilt_binary_is_refused(self):
        self.record_walk()
        self.build('fedcba9876543210')
        self.assert_fails('is another build')

    def test_a_name_is_no_option(self):
        for name in ('--version', '@options', 'a b;$(c)'):
            self.binary = self.binary.rename(self.folder / name)
            found, self.binary = self.binary, Path('/gone') / name
            self.record([self.frame('walk', 'add')])
            self.assert_weights(self.rows('--symbols=.'), add=(1, 1))
            self.binary = found

    def fake_objdump(self, script):
        program = self.folder / 'objdump'
        program.write_text(f'#!/bin/sh\nPATH="{os.environ["PATH"]}"\n{script}\n')
        program.chmod(0o755)
        return str(self.folder)

    def test_objdump_is_missing_or_fails(self):
        self.record_walk()
        self.assert_fails('objdump, which was not found', path=str(self.folder))
        for script, part in [
            ('objdump "$@"; echo "out of luck" >&2; exit 1', 'out of luck'),
            ('echo "objdump: can\'t disassemble for architecture UNKNOWN!" >&2; exit 1',
             'does not know the processor'),
            ('exec yes', 'too many instructions'),
            (f'objdump "$@"; : > "{self.binary}"', 'is another build'),
        ]:
            self.assert_fails(part, path=self.fake_objdump(script))


if __name__ == '__main__':
    if platform.machine() != 'x86_64' or not all(map(shutil.which, ['cc', 'nm', 'objdump'])):
        sys.exit(77)
    unittest.main()
