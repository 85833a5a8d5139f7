// Back end 22 looks up the type of each printf's format among the registers of
// the module's last function, and so asks for an extension that the format does
// not need. All calls move into one function, which comes last:
//
//   call i32 @printf(ptr addrspace(2) @format, i64 %x)
//
// becomes
//
//   call i32 @legalize.printf({ i32 } { i32 0 }, i64 %x)
//
// whose case 0 prints @format. The back end appends its own functions to the
// module, and after them those that take an aggregate; hence the struct.

#include "Support/Functions.h"
#include "Target/Builtins.h"
#include "Workarounds/Workarounds.h"
#include "llvm/IR/InstIterator.h"
#include <map>

using namespace llvm;

namespace spirv_legalize {

constexpr StringLiteral PrinterName = "legalize.printf";

/// A driver wants to see each string at the call.
static bool isPassed(const Value *Arg) { return !isa<Constant>(Arg); }

/// For each argument that is passed, its parameter. Calls share parameters of
/// the same type, and Params grows as needed.
static SmallVector<unsigned> assignParameters(CallInst &Call,
                                              SmallVectorImpl<Type *> &Params) {
  SmallVector<unsigned> Assigned;
  for (Value *Arg : make_filter_range(Call.args(), isPassed)) {
    unsigned At = 1;
    while (At < Params.size() &&
           (Params[At] != Arg->getType() || is_contained(Assigned, At)))
      ++At;
    if (At == Params.size())
      Params.push_back(Arg->getType());
    Assigned.push_back(At);
  }
  return Assigned;
}

void gatherPrintfCalls(Job &J) {
  SmallVector<CallInst *> Calls;
  for (Function &F : J.M)
    for (Instruction &I : instructions(F))
      if (CallInst *Call = asPrintfCall(I))
        Calls.push_back(Call);
  Function *Last = nullptr;
  for (Function &F : J.M)
    if (!F.isDeclaration())
      Last = &F;
  if (all_of(Calls, [&](CallInst *Call) {
        return Call->getFunction() == Last &&
               Last->getName().starts_with(PrinterName);
      }))
    return;

  IRBuilder<> B(J.M.getContext());
  auto *SelectorTy = StructType::get(B.getInt32Ty());
  SmallVector<Type *> Params{SelectorTy};
  for (CallInst *Call : Calls)
    assignParameters(*Call, Params);
  Function *Printer =
      Function::Create(FunctionType::get(B.getInt32Ty(), Params, false),
                       Function::InternalLinkage, 0, PrinterName, &J.M);
  Printer->setCallingConv(CallingConv::SPIR_FUNC);
  auto NewBlock = [&] {
    return BasicBlock::Create(B.getContext(), "", Printer);
  };
  B.SetInsertPoint(NewBlock());
  Value *Selector = B.CreateExtractValue(Printer->getArg(0), 0);
  SwitchInst *Switch = B.CreateSwitch(Selector, NewBlock());
  IRBuilder<>(Switch->getDefaultDest()).CreateRet(B.getInt32(0));

  std::map<SmallVector<Value *>, ConstantInt *> Cases;
  for (CallInst *Call : Calls) {
    J.markRewritten(*Call);
    SmallVector<Value *> Passed(map_range(Params, Constant::getNullValue)),
        Printed(Call->operands());
    for (auto [Arg, At] : zip_equal(make_filter_range(Printed, isPassed),
                                    assignParameters(*Call, Params)))
      Passed[At] = std::exchange(Arg, Printer->getArg(At));
    ConstantInt *&Case = Cases[Printed];
    if (!Case) {
      Case = B.getInt32(Switch->getNumCases());
      IRBuilder<> Body(NewBlock());
      Switch->addCase(Case, Body.GetInsertBlock());
      CallInst *Print = Body.CreateCall(Call->getFunctionType(), Printed.back(),
                                        ArrayRef(Printed).drop_back());
      Print->setCallingConv(Call->getCallingConv());
      Body.CreateRet(Print->getType()->isIntegerTy(32) ? cast<Value>(Print)
                                                       : B.getInt32(0));
    }
    Passed[0] = ConstantStruct::get(SelectorTy, Case);
    B.SetInsertPoint(Call);
    CallInst *New = B.CreateCall(Printer, Passed);
    New->setCallingConv(CallingConv::SPIR_FUNC);
    if (!Call->use_empty())
      Call->replaceAllUsesWith(B.CreateSExtOrTrunc(New, Call->getType()));
    Call->eraseFromParent();
  }
}

} // namespace spirv_legalize
