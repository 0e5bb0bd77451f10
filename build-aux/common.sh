# Shared by run, test and CI: the Debian packages that each needs, and the build.

BUILD=${BUILD:-build}

APP_PACKAGES=(
  gcc libc6-dev meson ninja-build pkgconf gettext
  desktop-file-utils shared-mime-info gtk-update-icon-cache
  libgtk-4-dev libadwaita-1-dev libjson-glib-dev libarchive-dev libcsv-dev libuchardet-dev
  libgsl-dev libopenblas-dev libsvm-dev libmd4c-dev
  libpango1.0-dev libpng-dev libtiff-dev adwaita-icon-theme librsvg2-common fonts-liberation
)
TEST_PACKAGES=(
  xvfb xauth openbox dbus-daemon xdotool at-spi2-core python3-pyatspi
  libglib2.0-bin poppler-utils locales appstream man-db
)
FLATPAK_PACKAGES=(flatpak flatpak-builder elfutils ca-certificates xz-utils)

# Installs those of the packages that are missing, and says so first.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not a Debian system. Install your system's equivalents of: $*" >&2
    return
  fi

  local missing=() package as_root=()
  for package; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  echo "Installing the missing packages: ${missing[*]}"
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends "${missing[@]}"
}

# Sets the build folder up, unless it is.
configure() {
  [ -f "$BUILD/build.ninja" ] || meson setup "$BUILD" "$@"
}
