// An item that has failed keeps the number of its failure's site until it comes
// to the end of its kernel. There it tells the host, by one piece of code for
// all the kernel's checks.

#ifndef SPIRV_LEGALIZE_WORKGROUP_FAILUREREPORTS_H
#define SPIRV_LEGALIZE_WORKGROUP_FAILUREREPORTS_H

#include "Kernel/FailureSite.h"
#include "Kernel/Job.h"
#include <map>

namespace spirv_legalize {

/// The number of a site of which the host is not told. 0 is a healthy item's.
constexpr unsigned UntoldSite = 1;

/// The sites of a module, by their numbers.
using SiteTable = std::map<unsigned, FailureSite>;

/// Inserts code that prints a line for the site with the given number, which is
/// one of Sites. B inserts into a kernel, or into an exported function.
class FailurePrinter {
public:
  FailurePrinter(Job &J, const SiteTable &Sites) : J(J), Sites(Sites) {}

  /// Reached holds the numbers that the function can have.
  void insert(llvm::IRBuilderBase &B, llvm::Value *Number,
              llvm::ArrayRef<unsigned> Reached);

private:
  llvm::Function *createPrinter(llvm::Function *Kernel,
                                llvm::ArrayRef<unsigned> Reached);
  llvm::GlobalVariable *counter();
  void print(llvm::IRBuilderBase &B, const llvm::Twine &Format,
             llvm::ArrayRef<llvm::Value *> Args);
  void resetCounter(llvm::Function &Kernel);

  Job &J;
  const SiteTable &Sites;
  llvm::GlobalVariable *Counter = nullptr;
  /// The one that all exported functions call.
  llvm::Function *SharedPrinter = nullptr;
  llvm::StringMap<llvm::GlobalVariable *> Formats;
};

/// Inserts code that records a failure in the state argument. B inserts before
/// an instruction of a kernel that has one.
void recordFailure(const Job &J, llvm::IRBuilderBase &B, llvm::Value *Number);

} // namespace spirv_legalize

#endif
