#include "Host.h"
#include "Support/Compat.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

namespace exhaust {

static void defineMulHigh(Function &F) {
  // The mangled names of char, short, int and long.
  bool Signed = StringRef("csil").contains(F.getName().back());
  unsigned Bits = F.getReturnType()->getIntegerBitWidth();
  IRBuilder<> B(BasicBlock::Create(F.getContext(), "", &F));
  Value *L = B.CreateIntCast(F.getArg(0), B.getIntNTy(2 * Bits), Signed);
  Value *R = B.CreateIntCast(F.getArg(1), L->getType(), Signed);
  B.CreateRet(
      B.CreateTrunc(B.CreateLShr(B.CreateMul(L, R), Bits), F.getReturnType()));
}

static void retarget(Module &M, const orc::LLJIT &JIT) {
  M.setTargetTriple(
      spirv_legalize::compat::tripleArgument(JIT.getTargetTriple()));
  M.setDataLayout(JIT.getDataLayout());
  for (Function &F : M) {
    if (F.getName().starts_with("_Z6mul_hi"))
      defineMulHigh(F);
    F.setCallingConv(CallingConv::C);
    // The probes write to memory.
    if (!F.isDeclaration())
      F.removeFnAttr(Attribute::Memory);
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I))
        Call->setCallingConv(CallingConv::C);
  }
}

Expected<std::unique_ptr<orc::LLJIT>>
compileForHost(std::unique_ptr<Module> M,
               std::unique_ptr<LLVMContext> Context) {
  orc::ThreadSafeModule Owned(std::move(M), std::move(Context));
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  auto Machine = orc::JITTargetMachineBuilder::detectHost();
  if (!Machine)
    return Machine.takeError();
  Machine->setCodeGenOptLevel(CodeGenOptLevel::None);
  auto JIT = orc::LLJITBuilder().setJITTargetMachineBuilder(*Machine).create();
  if (!JIT)
    return JIT;
  Owned.withModuleDo([&](Module &Code) { retarget(Code, **JIT); });
  if (Error Failure = (*JIT)->addIRModule(std::move(Owned)))
    return Failure;
  return JIT;
}

} // namespace exhaust
