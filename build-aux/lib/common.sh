# SPDX-License-Identifier: GPL-3.0-or-later
# shellcheck shell=bash
# What the scripts in build-aux share. The caller sets $root, the top of the source tree.

: "${root:?}"

# shellcheck source=build-aux/lib/packages.sh
source "$root/build-aux/lib/packages.sh"

# Meson's options for the build that takes least time.
# shellcheck disable=SC2034
quick_build=(-Doptimization=0 -Ddebug=false)

say() {
  printf '%s\n' "$*" >&2
}

die() {
  say "$*"
  exit 1
}

# configure DIRECTORY OPTION...
# Starts afresh when the options changed or the tree moved, as meson keeps absolute paths.
configure() {
  local directory=$1 stamp=$1/configured-with output
  shift
  [[ -f $stamp && $(<"$stamp") == "$root $*" ]] && return

  say "Configuring in $directory"
  rm -rf "$directory"
  output=$(meson setup "$directory" "$root" "$@" 2>&1 </dev/null) || die "$output"
  printf '%s\n' "$root $*" >"$stamp"
}

# compile DIRECTORY [TARGET...]
compile() {
  ninja -C "$@" </dev/null >&2
}

# configure_for_tests DIRECTORY [OPTION...]
configure_for_tests() {
  local werror=false
  [[ -z ${CI:-} ]] || werror=true
  configure "$@" "-Dwerror=$werror"
}
