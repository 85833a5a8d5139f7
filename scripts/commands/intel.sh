# shellcheck shell=bash disable=SC2154
# install Intel's CPU runtime, and run the tests of the lowerings on it; arguments go to lit
build_project
need_conda "$deps/intel" intel-opencl-rt
lit --succinct --no-progress-bar --verbose --param=driver=intel-cpu "--param=vendors=$deps/intel/etc/OpenCL/vendors" "$@" \
  "$build"/test/{Examples,Cpu,Pointers,Prepare,WorkGroup,Floats,Lower,Rewrite,Workarounds}
