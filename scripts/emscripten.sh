# shellcheck shell=bash
# Finds or installs Emscripten, which only the page needs.

min_emscripten_version=4
min_binaryen_version=121
# conda-forge's Emscripten depends on Binaryen 117, whose wasm-opt rejects its flags at -O2. So a
# newer Binaryen gets an environment of its own.
conda_packages=(emscripten=4.0.9 "binaryen=$min_binaryen_version")
cache_directory=${XDG_CACHE_HOME:-$HOME/.cache}/tactus

# Prints the directory of the environment for the conda package NAME=VERSION.
get_prefix() {
  echo "$cache_directory/${1/=/-}"
}

is_installed() {
  [ -f "$(get_prefix "$1")/.complete" ]
}

find_conda() {
  type -P micromamba || type -P conda || echo "${MAMBA_EXE:-${CONDA_EXE:-}}"
}

has_usable_emcc() {
  local emcc_version binaryen_version
  emcc_version=$(emcc -dumpversion 2>/dev/null) &&
    [ "${emcc_version%%.*}" -ge "$min_emscripten_version" ] &&
    binaryen_version=$("$(em-config BINARYEN_ROOT)/bin/wasm-opt" --version) &&
    [[ $binaryen_version =~ [0-9]+ ]] && [ "${BASH_REMATCH[0]}" -ge "$min_binaryen_version" ]
}

# Succeeds if the page's tools are present or can be installed. Otherwise it prints what is missing.
has_page_toolchain() {
  local status=0
  if ! command -v npm >/dev/null; then
    echo "The page needs Node.js 26, with npm on the PATH." >&2
    status=1
  fi
  if ! { is_installed "${conda_packages[0]}" && is_installed "${conda_packages[1]}"; } &&
    [ -z "$(find_conda)" ] && ! has_usable_emcc; then
    echo "The page needs Emscripten $min_emscripten_version or later with Binaryen" \
      "$min_binaryen_version or later: put its emcc on the PATH, or else micromamba or conda," \
      "which will install it." >&2
    status=1
  fi
  return $status
}

# Installs the conda package NAME=VERSION, unless it is cached. Other checkouts wait for the lock.
install_conda_package() (
  prefix=$(get_prefix "$1")
  mkdir -p "$cache_directory"
  exec 9>"$prefix.lock"
  flock 9
  ! is_installed "$1" || exit 0
  echo "Installing $1 from conda-forge in $prefix" >&2
  rm -rf "$prefix"
  "$(find_conda)" create --yes --quiet --prefix "$prefix" --override-channels \
    --channel conda-forge "$1" >&2 </dev/null && touch "$prefix/.complete"
)

# Sets emscripten_bin to the directory of emcc, and exports the environment that emcc needs.
# shellcheck disable=SC2034
select_emscripten() {
  if has_usable_emcc; then
    emscripten_bin=$(dirname "$(command -v emcc)")
    return
  fi
  local package
  for package in "${conda_packages[@]}"; do install_conda_package "$package"; done
  emscripten_bin=$(get_prefix "${conda_packages[0]}")/bin
  # Last, since the environment has its own Node.js. It supplies Python if the system has none.
  PATH=$PATH:$emscripten_bin
  EM_BINARYEN_ROOT=$(get_prefix "${conda_packages[1]}")
  # Emscripten warns about any version of Binaryen but the one it was released with.
  export EM_BINARYEN_ROOT EMCC_CFLAGS="${EMCC_CFLAGS:-} -Wno-version-check"
}
