// Rebuilds a kernel, and all that it reaches, as host code. The module's own
// data layout decides every size and offset, and no flag or attribute carries
// over, so nothing is poison.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_HOST_TRANSLATOR_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_HOST_TRANSLATOR_H

#include "Host/Builtins.h"
#include "llvm/TargetParser/Triple.h"

#include <set>

namespace spirv_run {

/// The target for which F was written. The tool notes that in each function
/// before it links several inputs.
inline llvm::Triple sourceOf(const llvm::Function &F) {
  llvm::Attribute Noted = F.getFnAttribute("legalize.source");
  return Noted.isValid() ? llvm::Triple(Noted.getValueAsString())
                         : llvm::Triple(F.getParent()->getTargetTriple());
}

inline bool isForCpu(const llvm::Function &F) {
  llvm::Triple Source = sourceOf(F);
  return Source.getArch() && !Source.isSPIR() && !Source.isSPIRV() &&
         !Source.isNVPTX() && !Source.isAMDGPU();
}

class Translator {
public:
  Translator(const llvm::DataLayout &DL, CodeBuilder &B, Grid &Items,
             Memory &Heap)
      : DL(DL), B(B), Items(Items), Heap(Heap) {}

  /// Returns a function whose frame has the address of each argument's bytes.
  /// Without a frame, it runs the constructors of the module's globals.
  llvm::Function *translateKernel(const llvm::Function &Kernel);

  /// What the kernel needs and the host run does not have. If there is
  /// anything, the code must not run.
  std::set<std::string> Lacking;

private:
  // Translator.cpp: functions and control flow.
  llvm::Function *functionFor(const llvm::Function &F);
  void translateBody(const llvm::Function &F);
  void receiveArguments(const llvm::Function &F, llvm::Value *Frame);
  void callConstructors(const llvm::Module &M);
  void fillPhis(const llvm::BasicBlock &Block);
  void translateSwitch(const llvm::SwitchInst &I);
  bool translateTerminator(const llvm::Instruction &I);
  Leaves translate(const llvm::Instruction &I);

  // Calls.cpp
  MaybeLeaves translateCall(const llvm::CallBase &I);
  MaybeLeaves translateBuiltin(const llvm::CallBase &I,
                               const llvm::Function &Callee);
  MaybeLeaves translateAssembly(const llvm::CallBase &I);

  Leaves argumentsOf(const llvm::CallBase &I);
  MaybeLeaves translateList(const llvm::CallBase &I);
  void buildDispatcher();

  // Failures.cpp
  Leaves translateTrap(const llvm::CallBase &I);
  MaybeLeaves translateRuntimeCall(const llvm::CallBase &I,
                                   const llvm::Function &Callee);
  Leaves translateInvoke(const llvm::InvokeInst &I);

  // Instructions.cpp
  MaybeLeaves translateOperation(const llvm::Instruction &I);
  llvm::Value *binary(const llvm::Instruction &I, llvm::Value *L,
                      llvm::Value *R);
  Leaves translateCast(const llvm::CastInst &I);
  Leaves translateAddress(const llvm::GetElementPtrInst &I);
  Leaves translateLanes(const llvm::Instruction &I);
  MaybeLeaves translateMemory(const llvm::Instruction &I);
  size_t firstLeaf(llvm::Type *Ty, llvm::ArrayRef<unsigned> Indices) const;

  // Constants.cpp
  Leaves leavesOf(const llvm::Value *V);
  Leaves translateConstant(const llvm::Constant &C);
  uint8_t *storageFor(const llvm::GlobalVariable &Variable);
  void provideExternal(const llvm::GlobalVariable &Variable, uint8_t *Storage);
  void initialize(const llvm::Constant &C, uint8_t *Storage);

  const llvm::DataLayout &DL;
  CodeBuilder &B;
  Grid &Items;
  Memory &Heap;
  llvm::DenseMap<const llvm::Function *, llvm::Function *> Functions;
  llvm::SmallVector<const llvm::Function *> Pending;
  llvm::DenseMap<const llvm::GlobalVariable *, uint8_t *> Globals;
  llvm::DenseMap<const llvm::BasicBlock *, llvm::BasicBlock *> Blocks;
  llvm::DenseMap<const llvm::Value *, Leaves> Values;
  /// The address of a function is its place in this list, from 1, times the
  /// spacing.
  llvm::SmallVector<const llvm::Function *> Targets;
  static constexpr uint64_t TargetSpacing = 16;
  /// It calls the function whose address NextTarget holds.
  llvm::Function *Dispatcher = nullptr;
  llvm::Value *NextTarget = nullptr;
  /// The address of the current function's variadic arguments.
  llvm::Value *FurtherArguments = nullptr;
};

} // namespace spirv_run

#endif
