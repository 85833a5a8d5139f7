# shellcheck shell=bash disable=SC2034,SC2154
# make and test the tarball that needs only glibc 2.28, in build-dist/
[[ $build == "$root/build" ]] || fail "the tarball has the default LLVM"
toolchain=conda llvm_prefix=$compilers_prefix build=$root/build-dist
# conda's own settings for clang would leave this folder in each program's search path.
flags="--no-default-config --sysroot=$compilers_prefix/x86_64-conda-linux-gnu/sysroot"
configure "$build" "${as_one_source[@]}" -DSPIRV_LEGALIZE_STANDALONE=ON "-DCMAKE_"{C,CXX}"_FLAGS=$flags"
run_ninja "$build"

name=spirv-legalize-$("$build/bin/spirv-legalize" --version | sed -n '1s/[^0-9]*\([0-9.]*\).*/\1/p')-linux-x86_64
rm -rf "${build:?}/$name"
cmake --install "$build" --prefix "$build/$name" --strip >/dev/null
strip "$build/$name"/libexec/spirv-legalize/{libstdc++.so.6.*,libgcc_s.so.1}
# The plugin and the C++ library are for one LLVM outside.
tar -C "$build" -czf "$build/$name.tar.gz" --owner=0 --group=0 --exclude='*SPIRVLegalize*' --exclude=cmake \
  --exclude=Options.h --exclude=Passes.h "$name"
eval "$(print_environment)"
"$root/test/Package/Inputs/check-tarball.sh" "$build/$name.tar.gz" "$compilers_prefix/lib/libOpenCL.so.1"
echo "$build/$name.tar.gz"
