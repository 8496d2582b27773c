#!/usr/bin/env bash
# Builds a release from the source tree $1 and packs it as a .deb in the current folder.
set -euo pipefail

source=$1
out=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
stage=$work/debian/chamfer
umask 022

meson setup "$work/build" "$source" --prefix=/usr --buildtype=release --strip -Dtests=false >&2
meson install -C "$work/build" --destdir "$stage" >&2
install -D -m 644 "$source/LICENSE" "$stage/usr/share/doc/chamfer/copyright"
version=$(meson introspect "$work/build" --projectinfo |
  python3 -c 'import json, sys; print(json.load(sys.stdin)["version"])')
architecture=$(dpkg --print-architecture)

# dpkg-shlibdeps works only inside what looks like a source package.
cd "$work"
mkdir "$stage/DEBIAN"
printf 'Source: chamfer\n\nPackage: chamfer\nArchitecture: any\n' >debian/control
libraries=$(dpkg-shlibdeps -O "$stage"/usr/bin/* | sed 's/^shlibs:Depends=//')

cat >"$stage/DEBIAN/control" <<END
Package: chamfer
Version: $version
Architecture: $architecture
Maintainer: The Chamfer developers
Installed-Size: $(du -sk "$stage/usr" | cut -f1)
Depends: $libraries, adwaita-icon-theme, librsvg2-common, shared-mime-info
Section: graphics
Priority: optional
Description: tile map editor with a live collision preview
 Paint walls whose slopes place themselves, walk the level as you paint it,
 and save maps that Tiled opens. Includes chamfer-cli and the C libraries
 that games link.
END
echo 'activate-noawait ldconfig' >"$stage/DEBIAN/triggers"
dpkg-deb --root-owner-group --build "$stage" "$out/chamfer_${version}_$architecture.deb"
