# shellcheck shell=bash
# The Debian root that the guest boots. It is made once for each version of this file.
source tests/support/debian-root.sh

suite=${HYPRLAND_SUITE:-forky}
cache=/var/cache/hands-hyprland/$suite
root=$cache/root

packages=(
  hyprland hyprland-dev seatd udev kmod procps xwayland grim wl-clipboard
  nodejs g++ make pkgconf libwlroots-0.20-dev libwayland-dev wayland-protocols libxkbcommon-dev libpixman-1-dev
  libjansson-dev libdw-dev libxcb-icccm4-dev libdbus-1-dev libtesseract-dev tesseract-ocr-eng
  dbus-daemon dbus-bin dbus-session-bus-common at-spi2-core fonts-dejavu-core adwaita-icon-theme librsvg2-common
  gsettings-desktop-schemas galculator mousepad featherpad qt6-wayland python3-gi gir1.2-gtk-3.0 gir1.2-gtk-4.0
  swaylock initramfs-tools
)

make_root() {
  rm -rf "$cache"
  bootstrap "$suite"
  install_in_root "${packages[@]}"
  sed -i 's/^MODULES=.*/MODULES=list/' "$root/etc/initramfs-tools/initramfs.conf"
  printf '%s\n' virtio_blk ext4 virtio_gpu virtio_input evdev uinput 9p 9pnet_virtio >>"$root/etc/initramfs-tools/modules"
  install_in_root linux-image-amd64
  in_root apt-get clean
  in_root useradd --create-home --uid 1000 --groups video,input,render tester
  mke2fs -q -t ext4 -O ^has_journal -d "$root" "$cache/root.img" 5G
}

ensure_root() {
  local version
  version=$(sha256sum <"${BASH_SOURCE[0]}")
  [ "$(cat "$cache/version" 2>/dev/null)" = "$version" ] && return
  make_root
  echo "$version" >"$cache/version"
}
