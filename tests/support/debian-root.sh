# shellcheck shell=bash
# A Debian root at $root, for tests of what this machine's release lacks.

in_root() {
  # shellcheck disable=SC2016,SC2154 # The inner shell expands these, and the caller sets the root.
  unshare --mount sh -c 'mount --rbind "$0" "$0" && mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" &&
    exec chroot "$0" "$@"' "$root" env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 \
    DEBIAN_FRONTEND=noninteractive "$@"
}

install_in_root() {
  in_root apt-get install -y --no-install-recommends "$@"
}

bootstrap() {
  local mirror
  # shellcheck disable=SC2016 # These are apt's own fields.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Identifier: Packages' 'Label: Debian' | head -n 1)
  rm -rf "$root"
  mkdir -p "$root"
  debootstrap --variant=minbase --keyring=/usr/share/keyrings/debian-archive-keyring.gpg "$1" "$root" \
    "${mirror:-http://deb.debian.org/debian}" /usr/share/debootstrap/scripts/sid
  # The root reaches the mirror as the host does.
  apt-config dump | grep -E '^Acquire::(Check-|Retries|https?::)' >"$root/etc/apt/apt.conf.d/host" || true
  cp /etc/hosts /etc/resolv.conf "$root/etc/"
  printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d"
  chmod +x "$root/usr/sbin/policy-rc.d"
  echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/unsafe"
  in_root apt-get update
}

# Keeps the native builds, which are named after their sources.
copy_project() {
  mkdir -p "$root/project"
  find "$root/project" -mindepth 1 -maxdepth 1 ! -name build -exec rm -rf {} +
  cp -a bin dist docs examples hands.config.ts native node_modules package.json plugin templates tests "$root/project"
}

# Makes the root of a release, if need be, with these packages and this checkout in it.
prepare_root() {
  root=/var/cache/hands-distributions/$1
  if [ ! -d "$root/home/tester" ]; then
    bootstrap "$1"
    in_root useradd --create-home tester
  fi
  install_in_root libstdc++6 libatomic1 "${@:2}"
  # Debian 12's own Node.js is too old.
  install -D "$(node --print process.execPath)" "$root/usr/local/bin/node"
  copy_project
  in_root node /project/bin/hands.js install --yes
  in_root install -d -o tester /project/reports
}

# The words to put before a command, and its variables, for it to run in the project as a user who is not root.
# shellcheck disable=SC2034 # The scripts that source this file use it.
AS_TESTER=(setpriv --reuid tester --regid tester --init-groups env -C /project HOME=/home/tester)
