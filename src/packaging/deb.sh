#!/bin/sh
# deb.sh FOLDER VERSION OUTPUT: makes a Debian package of the files in FOLDER/debian/slosh.
set -eu
umask 022
if ! command -v dpkg-shlibdeps >/dev/null; then
    echo "Making the package needs Debian's dpkg-dev." >&2
    exit 1
fi
cd "$1"
root=debian/slosh
strip --remove-section=.comment "$root/usr/bin/slosh"
gzip -9n "$root"/usr/share/man/man?/* "$root/usr/share/doc/slosh/CHANGELOG.md"

# Debian policy requires an address. The default is in a domain that is reserved for examples.
maintainer="${DEBFULLNAME:-slosh} <${DEBEMAIL:-slosh@example.org}>"
gzip -9n >"$root/usr/share/doc/slosh/changelog.gz" <<END
slosh ($2) unstable; urgency=medium

  * Release $2. CHANGELOG.md.gz has the changes.

 -- $maintainer  $(date -R ${SOURCE_DATE_EPOCH:+-d "@$SOURCE_DATE_EPOCH"})
END

# dpkg-shlibdeps reads the libraries from the binary, but only inside a source package.
echo 'Source: slosh' >debian/control
mkdir "$root/DEBIAN"
libraries=$(dpkg-shlibdeps -O "$root/usr/bin/slosh")
cat >"$root/DEBIAN/control" <<END
Package: slosh
Version: $2
Architecture: $(dpkg --print-architecture)
Maintainer: $maintainer
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: ${libraries#shlibs:Depends=}
Section: misc
Priority: optional
Description: fire, water, cloth and flow that you can touch, in a terminal
 Ten simulations, played with the mouse and the arrow keys, that stay
 responsive over a slow SSH link.
END
(cd "$root" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build "$root" "$3"
