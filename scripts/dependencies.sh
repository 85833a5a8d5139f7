# shellcheck shell=bash disable=SC2154
# Finds and installs what ./dev needs. Conda prefixes cannot be moved, so all checkouts share one folder of them.

deps=${SPIRV_LEGALIZE_DEPS:-${XDG_CACHE_HOME:-$HOME/.cache}/spirv-legalize}
pocl_prefix=$deps/pocl
tools_prefix=$deps/tools
compilers_prefix=$deps/compilers
musl_source=$deps/musl/lib/zig/libc/musl

# Where the compilers and LLVM come from: Debian's packages need root, and conda-forge's serve everyone else.
toolchain=conda
if ((!EUID)) && grep -qsx VERSION_CODENAME=bookworm /etc/os-release; then
  toolchain=debian
fi
toolchain=${SPIRV_LEGALIZE_TOOLCHAIN:-$toolchain}
case $toolchain:$llvm in
  debian:19 | debian:22) llvm_prefix=/usr/lib/llvm-$llvm ;;
  conda:22) llvm_prefix=$compilers_prefix ;;
  *:23) llvm_prefix=$deps/llvm-23/tree/usr/lib/llvm-23 ;;
  *) llvm_prefix=$deps/llvm-$llvm ;;
esac

fail() {
  printf 'dev: %s\n' "$@" >&2
  exit 1
}

conda_client() {
  local client
  for client in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    command -v "$client" && return
  done
  fail "pocl and SPIRV-Tools come from conda-forge, and no conda client is on PATH." \
    "Install micromamba, mamba or conda, then run this command again." \
    "micromamba is one file: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
}

as_root() {
  if ((EUID)); then
    command -v sudo >/dev/null || fail "as root, run: $*"
    sudo "$@"
  else
    "$@"
  fi
}

# need_debian PACKAGE...
need_debian() {
  local package missing=()
  command -v dpkg-query >/dev/null || fail "this command needs Debian's packages: $*"
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((!EUID)) || command -v sudo >/dev/null || fail "as root, run: apt-get install ${missing[*]}"
  echo "dev: installing ${missing[*]}" >&2
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# is_installed FOLDER PACKAGE...
# The stamp is written last, so that an interrupted install starts again.
is_installed() {
  [[ -f $1/.installed && $(<"$1/.installed") == "${*:2}" ]]
}

# need_conda PREFIX SPEC...
need_conda() {
  local prefix=$1 client
  shift
  is_installed "$prefix" "$@" && return
  client=$(conda_client)
  echo "dev: installing $* into $prefix" >&2
  rm -rf "$prefix"
  mkdir -p "$deps"
  "$client" create -y -q -p "$prefix" --override-channels -c conda-forge "$@" >&2
  echo "$*" >"$prefix/.installed"
}

need_debian_toolchain() {
  need_debian binutils ca-certificates ccache clang-22 cmake g++ git lld-22 ninja-build ocl-icd-opencl-dev \
    spirv-headers
  [[ $sanitize == OFF ]] || need_debian libclang-rt-22-dev
  [[ $llvm_prefix != /usr/* ]] || need_debian "llvm-$llvm-dev" "llvm-$llvm-tools" "clang-$llvm" libzstd-dev zlib1g-dev
}

# The old C library keeps what is built usable on any Linux.
need_conda_toolchain() {
  need_conda "$compilers_prefix" {clangxx,clang-tools,lld,llvmdev}=22 sysroot_linux-64=2.28 binutils ccache cmake git \
    ninja ocl-icd opencl-headers shellcheck spirv-headers zlib zstd zstd-static
  PATH=$compilers_prefix/bin:$PATH
  # For the tests in Python, on a system that has no OpenCL loader.
  ln -sf "$compilers_prefix/lib/libOpenCL.so.1" "$tools_prefix/lib/"
}

# conda-forge has musl's source only inside its package of Zig, which keeps the one generated header elsewhere.
need_musl() {
  need_conda "$deps/musl" --no-deps zig=0.14.1
  mkdir -p "$musl_source/obj/include/bits"
  cp -u "$musl_source/../include/x86_64-linux-musl/bits/alltypes.h" "$musl_source/obj/include/bits/"
}

need_build_dependencies() {
  need_musl
  # Two prefixes, because pocl pins an older SPIRV-Tools.
  need_conda "$pocl_prefix" pocl-cpu=7.1
  need_conda "$tools_prefix" spirv-tools=2026.4 python=3.11 lit ruff mypy patchelf
  case $toolchain in
    debian) need_debian_toolchain ;;
    conda) need_conda_toolchain ;;
    *) fail "SPIRV_LEGALIZE_TOOLCHAIN takes debian or conda, not '$toolchain'" ;;
  esac
  ((llvm != 20)) || need_unstable_translator
  if ((llvm == 23)); then
    need_unstable_llvm
  elif [[ $llvm_prefix == "$deps"/llvm-* ]]; then
    need_conda "$llvm_prefix" "llvmdev=$llvm" "clang-$llvm" zlib zstd
    [[ -e $llvm_prefix/bin/clang ]] || ln -s "clang-$llvm" "$llvm_prefix/bin/clang"
  fi
}

print_environment() {
  printf 'export PATH=%q:"%s"\n' "$build/bin:$tools_prefix/exported:$llvm_prefix/bin" "\$PATH"
  printf 'export OCL_ICD_VENDORS=%q\n' "$pocl_prefix/etc/OpenCL/vendors"
  # For the CMake presets.
  printf 'export SPIRV_LEGALIZE_SPIRV_TOOLS_ROOT=%q\n' "$tools_prefix"
  printf 'export SPIRV_LEGALIZE_MUSL=%q\n' "$musl_source"
}

# Only these reach PATH: the prefixes also hold a Python and an older spirv-val.
export_tools() {
  mkdir -p "$tools_prefix/exported"
  ln -sf "$tools_prefix"/bin/{spirv-val,spirv-dis,spirv-as,spirv-link,lit,ruff,mypy} \
    "$pocl_prefix/bin/llvm-spirv-19" "$tools_prefix/exported/"
}
