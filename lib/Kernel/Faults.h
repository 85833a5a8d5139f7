// Gives the passes and the command line access to the table of faults.

#ifndef SPIRV_LEGALIZE_KERNEL_FAULTS_H
#define SPIRV_LEGALIZE_KERNEL_FAULTS_H

#include "spirv-legalize/Options.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace spirv_legalize {

enum class Fault {
#define FAULT(Id, ...) Id,
#include "Kernel/Faults.def"
};

enum class FaultOwner {
  Backend,
  /// The passes that llc runs before the back end, above -O0.
  Llc,
  Translator,
  Pocl,
  Mesa,
  /// Mesa's driver for CPUs.
  Llvmpipe,
  IntelGPU,
  IntelCPU,
};

/// What a fault does, which decides whether `--driver=any` avoids it.
enum class FaultKind {
  /// It gives a wrong value with no message. Always avoided.
  WrongValue,
  /// It stops a build or a run, and its cure costs the other drivers little.
  /// Always avoided.
  Stop,
  /// It stops a build or a run, and its cure would slow the other drivers.
  /// Avoided only if the driver is named.
  CostlyStop,
};

struct FaultVersions {
  /// Where the fault's test shows it. Other versions are taken to have it too.
  llvm::StringLiteral Seen;
  /// If set, only builds for these LLVM versions have it.
  unsigned FirstLLVM = 0, LastLLVM = 0;
};

struct FaultInfo {
  llvm::StringLiteral Name;
  FaultOwner Owner;
  FaultKind Kind;
  FaultVersions Versions;
  llvm::StringLiteral Symptom;
};

/// Indexed by Fault.
llvm::ArrayRef<FaultInfo> faults();

/// The table in Markdown, as docs/workarounds.md has it.
std::string describeFaults();

/// Indexed by Driver.
inline constexpr llvm::StringLiteral DriverNames[] = {
    "any", "none", "pocl", "mesa", "intel-gpu", "intel-cpu", "mesa-gpu"};

/// Each takes names with commas between them.
llvm::Error addDrivers(std::vector<Driver> &Drivers, llvm::StringRef List);
llvm::Error disableWorkarounds(Options &Opts, llvm::StringRef List);

/// Indexed by OpenCL's numbers.
constexpr llvm::StringLiteral SpaceNames[] = {"private", "global", "constant",
                                              "local", "generic"};
/// Takes a text such as "5:private".
llvm::Error addAddressSpace(Options &Opts, llvm::StringRef Text);

} // namespace spirv_legalize

#endif
