import os
import shlex
import shutil
import subprocess
import sys

import lit.formats

config.name = "spirv-legalize"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".ll", ".test", ".cl"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(config.source_dir, "test")
config.test_exec_root = os.path.join(config.build_dir, "test")

config.environment["PATH"] = os.pathsep.join(
    [
        lit_config.params.get("bin", os.path.join(config.build_dir, "bin")),
        os.path.join(config.build_dir, "test", "bin"),
        config.llvm_tools_dir,
        os.path.join(config.llvm_tools_dir, "..", "libexec", "llvm"),
        os.environ["PATH"],
        os.path.join(config.spirv_tools_root, "bin"),
    ]
)
config.environment["POCL_CACHE_DIR"] = os.path.join(config.test_exec_root, "pocl-cache")
config.environment["SPIRV_LEGALIZE_MUSL"] = config.musl
config.environment["TEST_CXX"] = config.cxx
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
mesa_prefixes = ("RUSTICL_", "MESA_", "GALLIUM_", "LIBGL_", "VK_")
config.environment.update({name: value for name, value in os.environ.items() if name.startswith(mesa_prefixes)})
if "vendors" in lit_config.params:
    config.environment["OCL_ICD_VENDORS"] = lit_config.params["vendors"]
driver = lit_config.params.get("driver", "pocl")
config.available_features.add(driver)
config.environment["TEST_DRIVER"] = driver if driver == "intel-cpu" else "any"
# The feature `mesa` stands for llvmpipe alone.
if driver in ("mesa", "zink", "amd", "nvidia", "adreno", "apple"):
    config.available_features.add("rusticl")
    config.environment["TEST_DRIVER"] = "mesa"

config.available_features.update(f"llvm-{major}+" for major in range(18, config.llvm_major + 1))
config.available_features.add(f"llvm-{config.llvm_major}")
version = subprocess.check_output(["spirv-legalize", "--version"], env=config.environment, text=True)
config.available_features.add("backend" if "built in (default)" in version else "translator")
if shutil.which("clang", path=config.llvm_tools_dir):
    config.available_features.add("clang")

# LLVM's own programs have no sanitizer runtime, and our plugin needs one.
preload = ""
if config.sanitizer_runtime:
    config.available_features.add("sanitizers")
    # LLVM and pocl keep memory until exit, and LLVM's inline allocators were built without poisoning.
    config.environment["ASAN_OPTIONS"] = "detect_leaks=0:allow_user_poisoning=0:handle_segv=0"
    preload = f"env LD_PRELOAD={shlex.quote(config.sanitizer_runtime)} "

plugin = shlex.quote(os.path.join(config.build_dir, "lib", "SPIRVLegalize.so"))
config.environment["PLUGIN"] = os.path.join(config.build_dir, "lib", "SPIRVLegalize.so")
config.environment["PLUGIN_PRELOAD"] = config.sanitizer_runtime or ""
config.substitutions += [
    # No LLVM at hand has assertions, so the verifier runs after each pass.
    ("%opt", f"{preload}opt -load-pass-plugin {plugin} -verify-each"),
    ("%clang", f"{preload}clang -fpass-plugin={plugin}"),
    ("%python", shlex.quote(sys.executable)),
    ("%root", shlex.quote(config.source_dir)),
    ("%build", shlex.quote(config.build_dir)),
    ("%llvm-dir", shlex.quote(config.llvm_dir)),
    ("%spirv-tools", shlex.quote(config.spirv_tools_root)),
    ("%cc", shlex.quote(config.cc)),
    ("%cxx", shlex.quote(config.cxx)),
    ("%square", shlex.quote(os.path.join(config.test_source_root, "Inputs", "square.ll"))),
    # A launch of that kernel on 2^40, with a check of the result.
    ("%gives-square", "--global 1 --arg 'u128[]=0x10000000000' | grep -x 'arg 0: u128.1. = 1208925819614629174706176'"),
    ("%in-scratch", "rm -rf %t && mkdir %t && cd %t"),
    # `%exits 2 COMMAND` passes if COMMAND exits with exactly that status.
    ("%exits", shlex.quote(os.path.join(config.test_source_root, "Inputs", "exits"))),
]


def input_file(name):
    return shlex.quote(os.path.join(config.test_source_root, "Inputs", name))


# These go first, because they use the others.
config.substitutions[:0] = [
    # These tests are written in the type iN, and use the functions of Inputs/cells.ll. `%at-width 65` prints the
    # test with i65, and `%check-widths 24,65 OPTIONS` runs its @test.iN at each width and compares with the host.
    ("%at-width", f"{input_file('at-width.sh')} %s"),
    ("%check-widths", f"{input_file('check-widths.sh')} %s %t"),
    # `%check-source c OPTIONS` does so for a test in C or C++.
    ("%check-source", f"{input_file('check-source.sh')} %s %t"),
    # `%check-native c LEVEL OPTIONS` compares with a native program instead.
    ("%check-native", f"{input_file('check-native.sh')} %s %t"),
    ("%host-ir", f"clang -w -D_GNU_SOURCE -include {input_file('item.h')} -S -emit-llvm -o -"),
    # As `%check`, for a kernel in which some items fail.
    ("%check-failing", "%link && %exits 4 spirv-legalize %t.bc --check %launch"),
    # `%check OPTIONS` runs the test's kernel on 64 work-items and compares with the host. The kernel takes one
    # buffer, in which each item has 64 random words; it reaches them through the functions of Inputs/slots.ll.
    ("%check", "%link && spirv-legalize %t.bc --check %launch"),
    # The same, by way of the plugin and plain llc.
    ("%through-llc", "%link && %opt -passes=spirv-legalize %t.bc | llc -filetype=obj -o %t.spv && %against"),
    # `%llc-alone LAUNCH` does so for a test that is a whole program.
    ("%llc-alone", "%opt -passes=spirv-legalize %s | llc -filetype=obj -o %t.spv && %valid-against-source"),
    ("%valid-against-source", "spirv-val %t.spv && spirv-run %t.spv --exact --reference %s"),
    ("%against", "spirv-val %t.spv && spirv-legalize %t.bc --check --against %t.spv %launch"),
    # `%shows-fault tool|llc OPTIONS` runs the kernel with and without the workaround that has the test's name. The
    # second run must fail, and print what the test's SYMPTOM lines say.
    ("%shows-fault", f"{input_file('shows-fault.sh')} %s %t"),
    # Under `--driver intel-gpu`, `%keeps-stores MODULE` looks for lost stores in the compiler's dumps.
    ("%keeps-stores", f"%python {input_file('keeps-stores.py')}" if driver == "intel-gpu" else "spirv-val"),
    ("%link", f"llvm-link --suppress-warnings %s {input_file('slots.ll')} -o %t.bc"),
    ("%launch", "--exact --global 64 --local 16 --arg 'u64[4096]=random'"),
]
