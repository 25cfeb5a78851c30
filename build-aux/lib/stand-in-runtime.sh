# SPDX-License-Identifier: GPL-3.0-or-later
# shellcheck shell=bash
# Makes a Flatpak runtime of this Debian system's packages, to stand in for GNOME's without a network.

# What Plateau is built with, and what flatpak-builder and a GTK program expect of any runtime.
stand_in_packages() {
  package_table | awk '$1 == "run" { print $3 }'
  printf '%s\n' bash dash coreutils findutils grep sed mawk libc-bin libc6-dev ccache appstream-util \
    fonts-cantarell xkb-data gsettings-desktop-schemas
}

# copy_packages FOLDER PACKAGE...: their files under /usr, and those of all that they need.
copy_packages() {
  local tree=$1 made
  apt-cache depends --recurse --installed --important "${@:2}" | grep '^[a-z]' | sort -u |
    { xargs dpkg --listfiles 2>/dev/null || true; } | # Some are alternatives that are not installed.
    sed -E 's,^/(bin|sbin|lib|lib64)/,/usr/\1/,' | grep ^/usr/ |
    grep -vE '^/usr/share/(doc|man|locale)/' | sort -u | cut -c2- |
    tar -C / --no-recursion --ignore-failed-read -cf - -T - 2>/dev/null | tar -C "$tree" -xf -

  # Installing makes these, so no package lists them.
  for made in /usr/bin/{cc,awk} /usr/share/{mime,glib-2.0/schemas/gschemas.compiled} \
    /usr/lib/*/gdk-pixbuf-2.0/*/loaders.cache; do
    cp -aT "$made" "$tree$made"
  done
  cp -a /etc/fonts /etc/alternatives "$tree/usr/etc/"
  cp /usr/sbin/ldconfig "$tree/usr/bin/"
  find "$tree" -type f -perm /6000 -delete
}

# install_stand_in ID BRANCH: into $FLATPAK_USER_DIR, unless the same packages are there already.
install_stand_in() {
  local id=$1 branch=$2 packages wanted ref stamp=$FLATPAK_USER_DIR/stand-in
  local work=$FLATPAK_USER_DIR.work
  mapfile -t packages < <(stand_in_packages)
  ref=$id/$(flatpak --default-arch)/$branch
  wanted=$(echo "$ref" && dpkg-query --show "${packages[@]}")
  [[ ! -f $stamp || $(<"$stamp") != "$wanted" ]] || return 0

  rm -rf "$work" "$FLATPAK_USER_DIR"
  mkdir -p "$work"/tree/{usr/etc,files} "$FLATPAK_USER_DIR"
  copy_packages "$work/tree" "${packages[@]}"
  printf '%s\n' '[Runtime]' "name=$id" "runtime=$ref" "sdk=$ref" \
    '[Environment]' XDG_DATA_DIRS=/app/share:/usr/share >"$work/tree/metadata"
  for repo in "$work/repo" "$FLATPAK_USER_DIR/repo"; do
    ostree init --repo="$repo" --mode=bare-user-only
    ostree config --repo="$repo" set core.fsync false
  done
  flatpak build-export --runtime --disable-fsync "$work/repo" "$work/tree" "$branch"
  flatpak remote-add --user --no-gpg-verify stand-in "$work/repo"
  flatpak install --user --noninteractive stand-in "runtime/$ref"
  flatpak remote-modify --user --disable stand-in
  rm -rf "$work"
  echo "$wanted" >"$stamp"
}
