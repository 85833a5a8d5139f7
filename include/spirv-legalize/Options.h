// What the passes must know about the emitter and the device.

#ifndef SPIRV_LEGALIZE_OPTIONS_H
#define SPIRV_LEGALIZE_OPTIONS_H

#include <map>
#include <string>
#include <vector>

namespace spirv_legalize {

enum class Emitter {
  Any,        ///< The output is safe for both.
  Backend,    ///< LLVM's SPIR-V back end.
  Translator, ///< The Khronos translator, llvm-spirv.
};

/// An OpenCL implementation that is to run the module.
enum class Driver {
  Any,  ///< Avoids all drivers' wrong values, and what else costs little.
  None, ///< Avoids no driver's faults.
  Pocl,
  Mesa,     ///< Mesa's rusticl, on a GPU or on llvmpipe.
  IntelGPU, ///< Intel's compute runtime.
  IntelCPU, ///< Intel's CPU runtime.
  MesaGPU,  ///< Mesa without the faults of llvmpipe.
};

/// How a work-item that has failed tells the host.
enum class FailureReport {
  Print,  ///< It prints a line.
  State,  ///< It leaves a record in the kernel's state argument.
  Silent, ///< It only ends.
};

struct Options {
  /// The widest integer that arithmetic may use: 64 or 32. 16 and 8 exist so
  /// that tests can try every operand.
  unsigned LimbBits = 64;
  Emitter TargetEmitter = Emitter::Any;
  /// The SPIR-V extensions that the emitter may use, by name. After "all",
  /// "-NAME" takes one away.
  std::vector<std::string> Extensions;
  /// Leaves llvm.trap to the emitter, which drops it.
  bool KeepTraps = false;
  /// Whether the back end may run above -O0, as plain llc does.
  bool BackendOptimizes = true;
  /// Whose faults to avoid, and whose features to assume.
  std::vector<Driver> Drivers = {Driver::Any};
  /// Names from `spirv-legalize --list-workarounds`.
  std::vector<std::string> DisabledWorkarounds = {};
  /// Intrinsics of other targets whose names start with one of these go to the
  /// emitter, which must be told to make imports of them.
  std::vector<std::string> ImportedIntrinsics = {};
  /// Plain functions that become kernels. If there are any, only what kernels
  /// reach is kept.
  std::vector<std::string> Entries = {};
  /// How deep a recursion without a static bound can go at least. With 0, that
  /// follows from a budget in bytes.
  unsigned MaxCallDepth = 0;
  /// The widest float that the device has: 64 or 32.
  unsigned FloatBits = 64;
  /// Avoids what the back end writes in a form of SPIR-V 1.4, where an older
  /// form exists.
  bool KeepsVersionLow = false;
  FailureReport Failures = FailureReport::Print;
  /// The bytes of each work-item's heap, in a module that allocates. Above 64
  /// KiB, the heaps lie in the state argument. 0 stands for 32 KiB, or for 4
  /// KiB in a module whose work-items wait for each other.
  unsigned HeapSize = 0;
  /// Makes an error of a symbol that neither the module nor a driver defines,
  /// as any entry does.
  bool NoUndefined = false;
  /// For a front end with a numbering of its own: the number that OpenCL has
  /// for each of its address spaces.
  std::map<unsigned, unsigned> AddressSpaces = {};
};

} // namespace spirv_legalize

#endif
