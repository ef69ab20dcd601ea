# shellcheck shell=bash
# The Debian root that the guest boots. It is made once for each version of this file.

suite=${HYPRLAND_SUITE:-forky}
cache=/var/cache/hands-hyprland/$suite
root=$cache/root

packages=(
  hyprland hyprland-dev seatd udev kmod procps xwayland grim wl-clipboard
  nodejs g++ make pkgconf libwlroots-0.20-dev libwayland-dev wayland-protocols libxkbcommon-dev libpixman-1-dev
  libjansson-dev libxcb-icccm4-dev libdbus-1-dev libtesseract-dev tesseract-ocr-eng
  dbus-daemon dbus-bin dbus-session-bus-common at-spi2-core fonts-dejavu-core adwaita-icon-theme librsvg2-common
  gsettings-desktop-schemas galculator mousepad featherpad qt6-wayland python3-gi gir1.2-gtk-3.0 gir1.2-gtk-4.0
  swaylock initramfs-tools
)

in_root() {
  # shellcheck disable=SC2016 # The inner shell expands these.
  unshare --mount sh -c 'mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" && exec chroot "$0" "$@"' \
    "$root" env -i PATH=/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive "$@"
}

make_root() {
  local mirror
  # shellcheck disable=SC2016 # These are apt's own fields.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Identifier: Packages' 'Label: Debian' | head -n 1)
  rm -rf "$cache"
  mkdir -p "$root"
  debootstrap --variant=minbase --keyring=/usr/share/keyrings/debian-archive-keyring.gpg "$suite" "$root" \
    "${mirror:-http://deb.debian.org/debian}" /usr/share/debootstrap/scripts/sid
  # The root reaches the mirror as the host does.
  apt-config dump | grep -E '^Acquire::(Check-|Retries|https?::)' >"$root/etc/apt/apt.conf.d/host" || true
  cp /etc/hosts /etc/resolv.conf "$root/etc/"
  printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d"
  chmod +x "$root/usr/sbin/policy-rc.d"
  echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/unsafe"
  in_root apt-get update
  in_root apt-get install -y --no-install-recommends "${packages[@]}"
  sed -i 's/^MODULES=.*/MODULES=list/' "$root/etc/initramfs-tools/initramfs.conf"
  printf '%s\n' virtio_blk ext4 virtio_gpu virtio_input evdev uinput 9p 9pnet_virtio >>"$root/etc/initramfs-tools/modules"
  in_root apt-get install -y --no-install-recommends linux-image-amd64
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
