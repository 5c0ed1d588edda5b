# shellcheck shell=bash
# Sourced by the other scripts, from the top of the source tree.

libraries=(libc6-dev libglib2.0-dev libpng-dev libgif-dev libjpeg-dev libjansson-dev liblz4-dev libzstd-dev libxml2-dev
    zlib1g-dev)
build_packages=(gcc meson ninja-build pkg-config python3 64tass pasmo binutils-m68k-linux-gnu "${libraries[@]}")
# shellcheck disable=SC2034 # for the scripts that build the tests
test_libraries=(check libz80ex-dev)

# Installs those of the Debian packages that are missing. Elsewhere meson says what is missing.
install_packages() {
    command -v apt-get >/dev/null || return 0
    local package missing=() as_root=()
    for package in "${build_packages[@]}" "$@"; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *'ok installed'* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "${missing[@]}"
}

# build FOLDER [MESON_OPTION]...
build() {
    local folder=$1 again=()
    shift
    # Configuring again finds what has been installed since.
    [[ -f $folder/build.ninja ]] && again=(--reconfigure)
    mkdir -p "$folder"
    meson setup "${again[@]}" "$folder" "$@" >"$folder/setup.log" || {
        cat "$folder/setup.log"
        return 1
    }
    ninja -C "$folder"
}
