// Every option of the tool, once: its spellings, its help and who reads it.

include "llvm/Option/OptParser.td"

// The worker and the C API take the options of these three groups.
def Compilation : OptionGroup<"compilation">, HelpText<"Options">;
def DropIn : OptionGroup<"drop-in">, Group<Compilation>, HelpText<"Options as llc and llvm-spirv take them">;
def PassedOn : OptionGroup<"passed-on">, Group<Compilation>, HelpText<"Options that go to the translator">;
def Running : OptionGroup<"running">, HelpText<"Running a kernel">;
// These go to spirv-run.
def Launch : OptionGroup<"launch">, HelpText<"The launch">;
// Only spirv-run takes these, and its own help describes them.
def Runner : OptionGroup<"runner">;
def Tool : OptionGroup<"tool">, HelpText<"Options">;

class Switch<string name, OptionGroup group, string help>
    : Flag<["--", "-"], name>, Group<group>, HelpText<help>;

// Takes its value after `=`, or as the next word.
multiclass Valued<string name, OptionGroup group, string value, string help> {
  def NAME : Joined<["--", "-"], name # "=">, Group<group>, MetaVarName<value>, HelpText<help>;
  def NAME # _separate : Separate<["--", "-"], name>, Alias<!cast<Joined>(NAME)>;
}

def output : Separate<["-", "--"], "o">, Group<Tool>, MetaVarName<"OUT">, HelpText<"the output">;
def output_joined : Joined<["-", "--"], "o=">, Alias<output>;
def help : Switch<"help", Tool, "print this text">;
def h : Flag<["-", "--"], "h">, Alias<help>;
def version : Switch<"version", Tool, "print the versions of the tool, LLVM and the emitters">;
def list_workarounds : Switch<"list-workarounds", Tool, "print the faults that are worked around">;

defm emit : Valued<"emit", Compilation, "FORMAT", "spirv (default), spirv-asm, llvm or bitcode">;
defm emitter : Valued<"emitter", Compilation, "NAME", "backend, which is LLVM's, or translator, llvm-spirv">;
defm translator : Valued<"translator", Compilation, "PATH", "use this llvm-spirv">;
defm driver : Valued<"driver", Compilation, "A,B", "any (default), none, pocl, mesa, mesa-gpu, intel-gpu or intel-cpu">;
defm no_workaround : Valued<"no-workaround", Compilation, "NAME", "leave this fault alone">;
defm limb_bits : Valued<"limb-bits", Compilation, "N", "the widest integer for arithmetic: 64 (default) or 32">;
defm float_bits : Valued<"float-bits", Compilation, "N", "the widest float that the device has: 64 (default) or 32">;
defm entry : Valued<"entry", Compilation, "NAME", "make this function a kernel, and keep only what kernels reach">;
defm max_call_depth : Valued<"max-call-depth", Compilation, "N", "frames for a recursion without a bound (default: 64 to 1024, by their size)">;
defm heap_size : Valued<"heap-size", Compilation, "BYTES", "each work-item's heap; above 65536 it lies in the state argument (default: 32768, or 4096 with barriers)">;
defm address_space : Valued<"address-space", Compilation, "N:KIND", "the input's space N is private, global, constant, local or generic">;
defm failures : Valued<"failures", Compilation, "HOW", "how a failed work-item tells the host: print (default), state or silent">;
defm spirv_version : Valued<"spirv-version", Compilation, "1.N", "the version to use (default: the lowest that will do)">;
defm spirv_ext : Valued<"spirv-ext", Compilation, "+A,+B", "extensions that the device has">;
defm mtriple : Valued<"mtriple", Compilation, "TRIPLE", "retarget the module, as to spirv64 or spirv32">;
def keep_traps : Switch<"keep-traps", Compilation, "leave llvm.trap to the emitter, which drops it">;
def no_undefined : Switch<"no-undefined", Compilation, "refuse a symbol that nothing defines, as --entry does">;
def no_validate : Switch<"no-validate", Compilation, "skip the validator">;
def requirements : Switch<"requirements", Compilation, "print what the module asks of a driver, and why">;
def stats : Switch<"stats", Compilation, "print what was rewritten">;
def remarks : Switch<"remarks", Compilation, "point at costly expansions">;
def save_temps : Switch<"save-temps", Tool, "keep the input, the legal IR and the module">;
def save_temps_as : Joined<["--", "-"], "save-temps=">, Group<Compilation>, MetaVarName<"PREFIX">,
                    HelpText<"keep the temporary files, under names that start so">;

defm filetype : Valued<"filetype", DropIn, "TYPE", "obj or asm">;
defm spirv_max_version : Valued<"spirv-max-version", DropIn, "1.N", "the same as --spirv-version">;
def verify_machineinstrs : Switch<"verify-machineinstrs", DropIn, "no effect">;
def spirv_tools_dis : Flag<["--", "-"], "spirv-tools-dis">, Alias<filetype>, AliasArgs<["asm"]>;
defm pass_remarks : Valued<"pass-remarks", DropIn, "REGEX", "the same as --remarks">;
// The device optimizes, and the back end is right more often at -O0.
def O0 : Flag<["-", "--"], "O0">, Group<DropIn>, HelpText<"no effect; nor have -O1, -O2 and -O3">;
foreach level = [1, 2, 3] in
  def O # level : Flag<["-", "--"], "O" # level>, Alias<O0>;

defm debug_info_version : Valued<"spirv-debug-info-version", PassedOn, "NAME", "the form of debug info">;
def allow_unknown_intrinsics : Switch<"spirv-allow-unknown-intrinsics", PassedOn, "import the intrinsics of other targets">;
def allow_intrinsics : Joined<["--", "-"], "spirv-allow-unknown-intrinsics=">, Group<PassedOn>, MetaVarName<"PREFIXES">,
                       HelpText<"the same, for some">;
foreach name = ["spirv-allow-extra-diexpressions", "spirv-lower-const-expr", "spirv-preserve-auxdata",
                "preserve-ocl-kernel-arg-type-metadata-through-string",
                "spirv-emit-function-ptr-addr-space", "spirv-mem2reg"] in {
  def : Flag<["--", "-"], name>, Group<PassedOn>;
  def : Joined<["--", "-"], name # "=">, Group<PassedOn>;
}
foreach name = ["spirv-fp-contract=", "spirv-replace-fmuladd-with-ocl-mad=", "spirv-ext-inst=", "spirv-builtin-format="] in
  def : Joined<["--", "-"], name>, Group<PassedOn>;

def run : Switch<"run", Running, "run a kernel on an OpenCL device, and print its buffers">;
def check : Switch<"check", Running, "also run IN on the host, and compare the buffers">;
defm against : Valued<"against", Running, "FILE.spv", "check this module in place of our own">;

defm global : Valued<"global", Launch, "X[,Y,Z]", "the number of work-items">;
defm local : Valued<"local", Launch, "X[,Y,Z]", "the size of a work-group">;
defm kernel : Valued<"kernel", Launch, "NAME", "the kernel, if there are several">;
defm device : Valued<"device", Launch, "TEXT", "the first device whose name has this text">;
defm seed : Valued<"seed", Launch, "N", "for random arguments">;
defm timeout : Valued<"timeout", Launch, "SECONDS", "stop a kernel that runs longer">;
def exact : Switch<"exact", Launch, "allow no error in a division, a square root or a math function">;
def hex : Switch<"hex", Launch, "print the bits of each element in hexadecimal">;
defm write : Valued<"write", Launch, "N=FILE", "write the bytes of argument N to a file, and do not print it">;
defm arg : Valued<"arg", Launch, "SPEC", "the next argument">;

defm reference : Valued<"reference", Runner, "FILE", ?>;
defm legalized : Valued<"legalized", Runner, "FILE", ?>;
def sub_group_size : Switch<"sub-group-size", Runner, ?>;
def end_with_parent : Switch<"end-with-parent", Runner, ?>;
def list_devices : Switch<"list-devices", Runner, ?>;
