# The Debian packages behind each job, and a function that installs those that are missing.
# shellcheck shell=bash

build_packages=(build-essential meson ninja-build pkg-config gettext libgtk-4-dev libadwaita-1-dev
  libxml2-dev libdeflate-dev libisal-dev libzstd-dev libcairo2-dev libgdk-pixbuf-2.0-dev
  libpng-dev libx11-dev libxml2-utils)
desktop_packages=(adwaita-icon-theme librsvg2-common fonts-cantarell shared-mime-info)
test_packages=(xvfb xauth xdotool openbox imagemagick fonts-dejavu-core locales clang python3)
lint_packages=(git clang clang-format clang-tidy libclang-rt-14-dev)
engine_packages=(tiled love lua5.4 luajit godot3-server libchipmunk-dev libsdl2-dev
  desktop-file-utils appstream)
bench_packages=(tiled libchipmunk-dev)

need_packages() {
  local package missing=() as_root=()
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    # Elsewhere the names differ, so the list is shown only when the build cannot start.
    command -v meson >/dev/null && pkg-config --exists gtk4 libadwaita-1 libxml-2.0 libdeflate \
      libisal libzstd 2>/dev/null && return
    echo "Install your distribution's equivalents of these Debian packages, then run this again:" >&2
    echo "  $*" >&2
    exit 2
  fi
  for package in "$@"; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing: ${missing[*]}" >&2
  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
