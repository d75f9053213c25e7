# shellcheck shell=bash
# Functions that the scripts share. All messages go to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

# CI runs two scripts at once, and neither apt nor npm can run twice.
run_exclusively() {
  flock --close "$root/scripts" "$@"
}

# Installs those of the named Debian packages that are missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    [ -d "$build" ] || echo "This is not Debian. Tactus needs the equivalents of: $*" >&2
    return
  fi
  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f '${Package} ${db:Status-Status}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "$package installed" <<<"$installed" || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  if [ "$(id -u)" -eq 0 ]; then
    echo "Installing ${missing[*]}" >&2
  elif command -v sudo >/dev/null; then
    echo "Using sudo, because these packages are missing: ${missing[*]}" >&2
    as_root=(sudo)
  else
    echo "Packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
    return 1
  fi
  run_exclusively "${as_root[@]}" apt-get update -qq >&2 </dev/null &&
    run_exclusively "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# Debian 12's compiler, CMake and Node.js are too old, so those are left to the user.
install_build_packages() {
  install_packages ninja-build libboost1.81-dev libcadical-dev libcli11-dev \
    libcpp-httplib-dev rapidjson-dev nlohmann-json3-dev libedit-dev libexpat1-dev libgraphviz-dev \
    libutf8proc-dev zlib1g-dev pkg-config "$@"
}

install_test_packages() {
  install_build_packages libgmock-dev libgtest-dev librapidcheck-dev spin parallel procps "$@"
}

# Prints the option that gives Clang the standard library of GCC 16, and not that of Debian's.
get_gcc_library_option() {
  echo "--gcc-install-dir=$(dirname "$("${CXX:-c++}" -print-libgcc-file-name)")"
}

# Sets up build/ with the given CMake options.
configure() {
  cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING "$@" >&2
}

# Installs the page's packages as web/package-lock.json lists them.
install_node_packages() {
  # shellcheck disable=SC2016
  run_exclusively sh -c 'cd "$0"; [ node_modules/.package-lock.json -nt package-lock.json ] ||
    npm ci --no-audit --no-fund --ignore-scripts' "$root/web" >&2
}
