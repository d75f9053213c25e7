#!/usr/bin/env bash
# Installs the build in $1 into a temporary prefix, relocates it, and uses it as documented.
set -euo pipefail
temp_directory=$(mktemp -d)
trap 'rm -rf "$temp_directory"' EXIT
cmake --install "$1" --prefix "$temp_directory/first" >/dev/null
mv "$temp_directory/first" "$temp_directory/prefix"
cd "$temp_directory"
doc_directory=prefix/share/doc/tactus

# The loader may prefer GCC 16's runtime, but the programs must start with the system's.
system_libraries=/usr/lib/$(uname -m)-linux-gnu
if LD_LIBRARY_PATH=$system_libraries ldd prefix/bin/tactus prefix/libexec/tactus/tactus-serve 2>&1 |
  grep 'not found'; then exit 1; fi
prefix/bin/tactus --version | grep -x 'tactus [0-9.]*'
prefix/bin/tactus check $doc_directory/examples/secret-ballot.ispl >/dev/null
zgrep -F '\-\-timeout' prefix/share/man/man1/tactus.1.gz >/dev/null
# shellcheck disable=SC1091
source prefix/share/bash-completion/completions/tactus
export COMP_WORDS=(tactus sat --tim) COMP_CWORD=2
_tactus tactus --tim
[ "${COMPREPLY[*]}" = --timeout ]

# Prints the first code block of language $1 in the manual page $2.
extract_code_block() {
  awk "/^\`\`\`$1/ { inside = 1; next } inside && /^\`\`\`/ { exit } inside" \
    "$doc_directory/docs/$2"
}
extract_code_block cpp library.md >main.cpp
extract_code_block cmake library.md >CMakeLists.txt
cmake -B build -G Ninja -DCMAKE_PREFIX_PATH="$temp_directory/prefix" >/dev/null
cmake --build build
build/example | grep '"transitions"'

if grep -rh '#include' prefix/include | grep -vE '"tactus/|<[a-z_]+>'; then exit 1; fi
