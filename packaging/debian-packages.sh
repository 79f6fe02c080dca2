#!/usr/bin/env bash
# Installs the libraries that Qt needs and the Linux bundle carries, and any other packages named.
set -euo pipefail
as_root=$([ "$(id -u)" = 0 ] || echo sudo)
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" \
    binutils libcups2 libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libgomp1 \
    libwayland-client0 libwayland-cursor0 libx11-xcb1 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 \
    libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-xkb1 libxkbcommon-x11-0 libxkbcommon0 xauth xvfb
