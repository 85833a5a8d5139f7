// A launch prints only its first failures, because a driver takes seconds for a
// million lines, or aborts. A variable in global memory counts them. The first
// item of each launch clears it.

#include "WorkGroup/FailureReports.h"
#include "Kernel/BuiltinCalls.h"
#include "Kernel/Device.h"
#include "Kernel/Marks.h"
#include "Kernel/State.h"
#include "Support/Functions.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace spirv_legalize {

constexpr unsigned MaxPrintedFailures = 16;

static std::string escapePercent(StringRef Text) {
  std::string Escaped;
  for (char C : Text)
    Escaped.append(C == '%' ? 2 : 1, C);
  return Escaped;
}

GlobalVariable *FailurePrinter::counter() {
  if (Counter)
    return Counter;
  Type *Ty = Type::getInt32Ty(J.M.getContext());
  Counter = new GlobalVariable(
      J.M, Ty, false, GlobalValue::InternalLinkage, Constant::getNullValue(Ty),
      "legalize.failures", nullptr, GlobalValue::NotThreadLocal, GlobalSpace);
  Counter->setAlignment(Align(4));
  Counter->setMetadata(FailureCountMark, MDNode::get(J.M.getContext(), {}));
  return Counter;
}

void FailurePrinter::print(IRBuilderBase &B, const Twine &Format,
                           ArrayRef<Value *> Args) {
  GlobalVariable *&Text = Formats[Format.str()];
  if (!Text)
    Text = B.CreateGlobalString(("error: " + Format + "\n").str(),
                                "legalize.failure", ConstantSpace);
  SmallVector<Value *> All{Text};
  append_range(All, Args);
  createCall(B, *declarePrintf(J.M, Text->getType()), All);
}

/// The axes up to the last one that the kernel asks about. The others do not
/// tell its items apart.
static unsigned axesOf(Function *Kernel) {
  if (!Kernel)
    return 3;
  FunctionSet Reached;
  Reached.insert(Kernel);
  addCallees(Reached);
  unsigned Count = 1;
  for (Function *F : Reached)
    for (Instruction &I : instructions(*F)) {
      if (!queries<Builtin::GlobalId, Builtin::LocalId, Builtin::GroupId,
                   Builtin::GlobalLinearId, Builtin::LocalLinearId,
                   Builtin::SubGroupId>(I))
        continue;
      auto *Axis =
          isa<CallInst>(I) ? dyn_cast<ConstantInt>(I.getOperand(0)) : nullptr;
      Count =
          std::max<unsigned>(Count, Axis ? Axis->getLimitedValue(2) + 1 : 3);
    }
  return Count;
}

/// Sites that differ only in their line share a `printf`.
Function *FailurePrinter::createPrinter(Function *Kernel,
                                        ArrayRef<unsigned> Reached) {
  IRBuilder<> B(J.M.getContext());
  Function *Printer = createFunction(
      J.M, FunctionType::get(B.getVoidTy(), B.getInt32Ty(), false),
      "legalize.report");
  J.markChanged(*Printer);
  auto NewBlock = [&] {
    return BasicBlock::Create(B.getContext(), "", Printer);
  };
  BasicBlock *Entry = NewBlock(), *Shown = NewBlock(), *Done = NewBlock();
  IRBuilder<>(Done).CreateRetVoid();
  B.SetInsertPoint(Entry);
  Value *Earlier = B.CreateAtomicRMW(
      AtomicRMWInst::Add, counter(), B.getInt32(1), Align(4),
      AtomicOrdering::Monotonic,
      B.getContext().getOrInsertSyncScopeID(ScopeNames[Device]));
  B.CreateCondBr(B.CreateICmpULT(Earlier, B.getInt32(MaxPrintedFailures)),
                 Shown, Done);

  B.SetInsertPoint(Shown);
  Type *IdTy = J.Types.isLegal(J.Types.indexType()) ? J.Types.indexType()
                                                    : B.getInt32Ty();
  SmallVector<Value *> Ids;
  std::string Start = "work-item ";
  for (unsigned Axis = 0, Axes = axesOf(Kernel); Axis < Axes; ++Axis) {
    Ids.push_back(
        B.CreateTrunc(callBuiltin(B, Builtin::GlobalId, J.Types.indexType(),
                                  B.getInt32(Axis)),
                      IdTy));
    Start +=
        std::string(Axis ? "," : "") + (IdTy->isIntegerTy(64) ? "%lu" : "%u");
  }
  if (Kernel)
    Start += " of '" + escapePercent(abridge(Kernel->getName())) + "'";

  MapVector<std::string, SmallVector<unsigned>, std::map<std::string, unsigned>>
      ByText;
  for (unsigned Number : Reached)
    ByText[Sites.at(Number).describe()].push_back(Number);
  Value *Number = Printer->getArg(0);
  SwitchInst *Switch = B.CreateSwitch(Number, Done);
  for (auto &[Text, Numbers] : ByText) {
    B.SetInsertPoint(NewBlock());
    SmallVector<Value *> Args(Ids);
    Value *Line = nullptr;
    for (unsigned Next : Numbers) {
      Switch->addCase(B.getInt32(Next), B.GetInsertBlock());
      Value *Own = B.getInt32(Sites.at(Next).Line);
      Line = Line ? B.CreateSelect(B.CreateICmpEQ(Number, B.getInt32(Next)),
                                   Own, Line)
                  : Own;
    }
    bool HasLine = Sites.at(Numbers[0]).Line;
    if (HasLine)
      Args.push_back(Line);
    print(B, Start + " failed: " + escapePercent(Text) + (HasLine ? "%u" : ""),
          Args);
    B.CreateBr(Done);
  }
  if (ByText.size() == 1) {
    IRBuilder<>(Switch).CreateBr(Switch->getSuccessor(1));
    Switch->eraseFromParent();
  }
  return Printer;
}

/// It writes only after a failure, so that a launch without one writes nothing
/// but what the program does.
void FailurePrinter::resetCounter(Function &Kernel) {
  hoistAllocas(Kernel.getEntryBlock());
  Instruction *First = &*Kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
  IRBuilder<> B(First);
  Value *Any = nullptr;
  for (Builtin Query : {Builtin::GroupId, Builtin::LocalId})
    for (unsigned Axis = 0; Axis < 3; ++Axis) {
      Value *Id = B.CreateTrunc(
          callBuiltin(B, Query, J.Types.indexType(), B.getInt32(Axis)),
          B.getInt32Ty());
      Any = Any ? B.CreateOr(Any, Id) : Id;
    }
  Instruction *Then =
      SplitBlockAndInsertIfThen(B.CreateIsNull(Any), First, false);
  B.SetInsertPoint(Then);
  Value *Count = B.CreateLoad(B.getInt32Ty(), counter());
  B.SetInsertPoint(
      SplitBlockAndInsertIfThen(B.CreateIsNotNull(Count), Then, false));
  B.CreateStore(B.getInt32(0), counter());
}

void FailurePrinter::insert(IRBuilderBase &B, Value *Number,
                            ArrayRef<unsigned> Reached) {
  Function &F = *B.GetInsertBlock()->getParent();
  if (isKernel(F)) {
    createCall(B, *createPrinter(&F, Reached), Number);
    return resetCounter(F);
  }
  if (!SharedPrinter)
    SharedPrinter = createPrinter(nullptr, to_vector(make_first_range(Sites)));
  createCall(B, *SharedPrinter, Number);
}

void recordFailure(const Job &J, IRBuilderBase &B, Value *Number) {
  Function &Kernel = *B.GetInsertBlock()->getParent();
  auto Field = [&](unsigned Offset) {
    return B.CreateConstGEP1_32(B.getInt8Ty(),
                                Kernel.getArg(Kernel.arg_size() - 1), Offset);
  };
  Value *Earlier = B.CreateAtomicRMW(
      AtomicRMWInst::Add, Field(CountAt), B.getInt32(1), Align(4),
      AtomicOrdering::Monotonic,
      B.getContext().getOrInsertSyncScopeID(ScopeNames[Device]));
  B.SetInsertPoint(SplitBlockAndInsertIfThen(B.CreateIsNull(Earlier),
                                             &*B.GetInsertPoint(), false));
  B.CreateAlignedStore(Number, Field(SiteAt), Align(4));
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Value *Id = callBuiltin(B, Builtin::GlobalId, J.Types.indexType(),
                            B.getInt32(Axis));
    B.CreateAlignedStore(B.CreateZExt(Id, B.getInt64Ty()),
                         Field(ItemAt + 8 * Axis), Align(8));
  }
}

} // namespace spirv_legalize
