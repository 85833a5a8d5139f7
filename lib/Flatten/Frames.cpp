// The bodies of functions that call each other become the cases of one loop.
// What a call must keep, and where it returns to, lies in a frame of a private
// array:
//
//   for (state = entry;;)
//     switch (state) {
//     case f:     ... arguments = ...; push(after); state = g; continue;
//     case after: ... result = ...; if (!depth) return; state = pop();
//     continue;
//     }

#include "Flatten/Frames.h"
#include "Kernel/Builtins.h"
#include "Support/LiveValues.h"
#include "Support/Signatures.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

class FrameLoop {
public:
  FrameLoop(Job &J, const FunctionSet &Cycle, Function &Entry);
  Function *build();

private:
  /// The variables through which a function of the cycle is called.
  struct Registers {
    SmallVector<AllocaInst *> Arguments;
    AllocaInst *Result = nullptr;
    ConstantInt *State = nullptr;
  };

  AllocaInst *newRegister(Type *Ty);
  Value *read(AllocaInst *Register) {
    return B.CreateLoad(Register->getAllocatedType(), Register);
  }
  void add(AllocaInst *Register, int64_t Step) {
    B.CreateStore(B.CreateAdd(read(Register),
                              ConstantInt::getSigned(B.getInt32Ty(), Step)),
                  Register);
  }
  Value *slot(uint64_t Offset) {
    return B.CreateGEP(B.getInt8Ty(), Frames,
                       B.CreateAdd(read(Base), B.getInt32(Offset)));
  }
  BasicBlock *newBlock() {
    return BasicBlock::Create(B.getContext(), "", Loop);
  }
  ConstantInt *newState(BasicBlock *Block);
  void addBody(Function &F);
  uint64_t moveToFrame(ArrayRef<AllocaInst *> Variables);
  void replaceCall(CallInst &Call, BasicBlock *Resume, uint64_t FrameSize);
  void addReturns();

  Job &J;
  const FunctionSet &Cycle;
  Function &Entry, *Loop;
  IRBuilder<> B;
  SmallPtrSet<AllocaInst *, 16> AllRegisters;
  DenseMap<Function *, Registers> Of;
  DenseMap<Function *, BasicBlock *> Starts;
  AllocaInst *Frames = nullptr, *State = nullptr, *Base = nullptr,
             *Depth = nullptr;
  BasicBlock *Latch = nullptr, *Leave = nullptr, *Overflow = nullptr;
  SwitchInst *Dispatch = nullptr;
  uint64_t LargestFrame = 0;
  Align FrameAlignment = Align(8);
};

} // namespace

FrameLoop::FrameLoop(Job &J, const FunctionSet &Cycle, Function &Entry)
    : J(J), Cycle(Cycle), Entry(Entry),
      Loop(createFunction(J.M, Entry.getFunctionType(),
                          Entry.getName() + ".frames")),
      B(J.M.getContext()) {
  const DataLayout &DL = J.Types.ModuleLayout;
  for (Function *F : Cycle)
    for (Instruction &I : instructions(*F)) {
      FrameAlignment =
          std::max(FrameAlignment,
                   isa<AllocaInst>(I)       ? cast<AllocaInst>(I).getAlign()
                   : I.getType()->isSized() ? DL.getPrefTypeAlign(I.getType())
                                            : Align());
    }
  for (Function *F : Cycle)
    for (Argument &Parameter : F->args())
      FrameAlignment = std::max(
          {FrameAlignment, DL.getPrefTypeAlign(Parameter.getType()),
           Parameter.hasByValAttr() ? Parameter.getParamAlign().valueOrOne()
                                    : Align()});
}

AllocaInst *FrameLoop::newRegister(Type *Ty) {
  AllocaInst *Register =
      createAlloca(B, Ty, J.Types.ModuleLayout.getABITypeAlign(Ty));
  AllRegisters.insert(Register);
  B.CreateStore(Constant::getNullValue(Ty), Register);
  return Register;
}

ConstantInt *FrameLoop::newState(BasicBlock *Block) {
  ConstantInt *Number = B.getInt32(Dispatch->getNumCases());
  Dispatch->addCase(Number, Block);
  return Number;
}

/// Returns the frame's size. Its first word is the state to return to.
uint64_t FrameLoop::moveToFrame(ArrayRef<AllocaInst *> Variables) {
  uint64_t End = sizeof(uint32_t);
  for (AllocaInst *Variable : Variables) {
    uint64_t Offset = alignTo(End, Variable->getAlign());
    End = Offset +
          Variable->getAllocationSize(J.Types.ModuleLayout)->getFixedValue();
    for (User *By : to_vector(Variable->users()))
      if (cast<Instruction>(By)->isLifetimeStartOrEnd())
        cast<Instruction>(By)->eraseFromParent();
    while (!Variable->use_empty()) {
      Use &U = *Variable->use_begin();
      auto *Phi = dyn_cast<PHINode>(U.getUser());
      B.SetInsertPoint(Phi ? Phi->getIncomingBlock(U)->getTerminator()
                           : cast<Instruction>(U.getUser()));
      if (Phi)
        Phi->setIncomingValueForBlock(Phi->getIncomingBlock(U), slot(Offset));
      else
        U = slot(Offset);
    }
    Variable->eraseFromParent();
  }
  return alignTo(End, FrameAlignment);
}

/// Call is the last before a branch to Resume.
void FrameLoop::replaceCall(CallInst &Call, BasicBlock *Resume,
                            uint64_t FrameSize) {
  Registers &Callee = Of[Call.getCalledFunction()];
  BasicBlock *Block = Call.getParent(), *Push = newBlock();
  Block->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Block);
  B.SetCurrentDebugLocation(Call.getDebugLoc());
  for (auto [Arg, Register] : zip(Call.args(), Callee.Arguments))
    B.CreateStore(Arg, Register);
  add(Depth, 1);
  B.CreateCondBr(
      B.CreateICmpULT(read(Depth), B.getInt32(J.Target.MaxCallDepth)), Push,
      Overflow);
  B.SetInsertPoint(Push);
  add(Base, FrameSize);
  B.CreateStore(newState(Resume), slot(0));
  B.CreateStore(Callee.State, State);
  B.CreateBr(Latch);
  B.SetInsertPoint(&Resume->front());
  add(Base, -int64_t(FrameSize));
  Call.eraseFromParent();
}

void FrameLoop::addBody(Function &F) {
  BasicBlock *Start = Starts[&F];
  Start->moveAfter(&Loop->back());
  B.SetInsertPoint(Start);
  B.SetCurrentDebugLocation(DebugLoc());
  SmallVector<Value *> Args(map_range(
      Of[&F].Arguments, [&](AllocaInst *Register) { return read(Register); }));
  CallInst *Body = createCall(B, F, Args);
  Body->setAttributes(F.getAttributes().removeFnAttributes(B.getContext()));
  if (Of[&F].Result)
    B.CreateStore(Body, Of[&F].Result);
  B.CreateBr(Leave);
  InlineFunctionInfo Info;
  InlineFunction(*Body, Info, false, nullptr, false);
  SmallVector<AllocaInst *> Variables{ArrayRef(Info.StaticAllocas)};

  auto Own = [&] {
    return to_vector(
        make_pointer_range(make_range(Start->getIterator(), Loop->end())));
  };
  SmallVector<std::pair<CallInst *, BasicBlock *>> Calls;
  for (BasicBlock *Block : Own())
    for (Instruction &I : *Block)
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && Cycle.contains(Call->getCalledFunction()))
        Calls.push_back({Call, nullptr});
  DenseSet<BasicBlock *> Resumes;
  for (auto &[Call, Resume] : Calls) {
    Resumes.insert(Resume =
                       Call->getParent()->splitBasicBlock(Call->getNextNode()));
    B.SetInsertPoint(&Resume->front());
    if (AllocaInst *Result = Of[Call->getCalledFunction()].Result)
      Call->replaceAllUsesWith(read(Result));
  }
  for (Instruction *Live : valuesLiveInto(Own(), Resumes))
    Variables.push_back(DemoteRegToStack(*Live));
  uint64_t FrameSize = moveToFrame(Variables);
  LargestFrame = std::max(LargestFrame, FrameSize);
  for (auto [Call, Resume] : Calls)
    replaceCall(*Call, Resume, FrameSize);
}

void FrameLoop::addReturns() {
  BasicBlock *Pop = newBlock(), *Exit = newBlock();
  B.SetInsertPoint(Leave);
  B.CreateCondBr(B.CreateIsNull(read(Depth)), Exit, Pop);
  B.SetInsertPoint(Pop);
  add(Depth, -1);
  B.CreateStore(B.CreateLoad(B.getInt32Ty(), slot(0)), State);
  B.CreateBr(Latch);
  B.SetInsertPoint(Exit);
  B.CreateRet(Of[&Entry].Result ? read(Of[&Entry].Result) : nullptr);
  B.SetInsertPoint(Overflow);
  B.CreateIntrinsic(B.getVoidTy(), Intrinsic::trap, {});
  B.CreateUnreachable();
}

Function *FrameLoop::build() {
  Loop->setAttributes(Entry.getAttributes().removeFnAttributes(B.getContext()));
  Loop->addFnAttr(Attribute::NoInline);
  if (DISubprogram *Source = Entry.getSubprogram()) {
    TempDISubprogram Copy = Source->clone();
    Copy->replaceRetainedNodes({});
    Loop->setSubprogram(MDNode::replaceWithDistinct(std::move(Copy)));
  }
  B.SetInsertPoint(newBlock());
  BasicBlock *Header = newBlock();
  Latch = newBlock();
  Leave = newBlock();
  Overflow = newBlock();
  Frames = createAlloca(B, B.getInt8Ty(), FrameAlignment);
  for (AllocaInst **Counter : {&State, &Base, &Depth})
    *Counter = newRegister(B.getInt32Ty());
  for (Function *F : Cycle) {
    for (Argument &Parameter : F->args())
      Of[F].Arguments.push_back(newRegister(Parameter.getType()));
    if (!F->getReturnType()->isVoidTy())
      Of[F].Result = newRegister(F->getReturnType());
  }
  for (auto [Parameter, Register] : zip(Loop->args(), Of[&Entry].Arguments))
    B.CreateStore(&Parameter, Register);
  B.CreateStore(B.getInt32(find(Cycle, &Entry) - Cycle.begin()), State);
  B.CreateBr(Header);
  IRBuilder<>(Latch).CreateBr(Header);
  B.SetInsertPoint(Header);
  Dispatch = B.CreateSwitch(read(State), Overflow);
  for (Function *F : Cycle) {
    Of[F].State = newState(Starts[F] = newBlock());
  }
  addReturns();
  for (Function *F : Cycle)
    addBody(*F);

  uint64_t Size = LargestFrame * J.Target.MaxCallDepth;
  Frames->setAllocatedType(ArrayType::get(B.getInt64Ty(), Size / 8));
  promoteAllocas(*Loop, [&](AllocaInst &Variable) {
    return AllRegisters.contains(&Variable);
  });
  J.markChanged(*Loop);
  remarkOnCost(*Dispatch, "Frames",
               "the recursion of '" + Entry.getName() + "' takes " +
                   Twine(Size) + " bytes of private memory, for " +
                   Twine(J.Target.MaxCallDepth) + " frames");
  return Loop;
}

static bool mayUseFrames(Job &J, const FunctionSet &Cycle) {
  FunctionSet Waiting = functionsReaching(J.M, isCollective);
  for (Function *F : Cycle) {
    if (F->isVarArg())
      return false;
    StringRef Cause = Waiting.contains(F) ? "waits for other work-items" : "";
    for (Instruction &I : instructions(*F))
      if (isa<AllocaInst>(I) && !cast<AllocaInst>(I).isStaticAlloca())
        Cause = "has a stack that grows";
    if (!Cause.empty()) {
      J.Diags.error(F,
                    "'" + F->getName() +
                        "' is recursive with no small bound, and " + Cause,
                    "write the recursion as a loop");
      return false;
    }
  }
  return true;
}

void lowerToFrames(Job &J, const FunctionSet &Cycle) {
  if (!mayUseFrames(J, Cycle))
    return;
  SmallVector<std::pair<Function *, Function *>> Loops;
  for (Function *F : Cycle) {
    // The inliner is to copy each byval argument, and to promise nothing across
    // calls.
    F->removeFnAttr(Attribute::Memory);
    for (Argument &Parameter : F->args())
      Parameter.removeAttr(Attribute::NoAlias);
    if (!F->hasLocalLinkage() || any_of(callsTo(*F), [&](CallInst *Call) {
          return !Cycle.contains(Call->getFunction());
        }))
      Loops.push_back({F, nullptr});
  }
  for (auto &[F, Loop] : Loops)
    Loop = FrameLoop(J, Cycle, *F).build();
  for (auto [F, Loop] : Loops) {
    J.markRewritten("recursive function", F->getReturnType());
    GlobalValue::LinkageTypes Linkage = F->getLinkage();
    F->deleteBody();
    F->setLinkage(Linkage);
    forwardCall(*F, *Loop);
  }
}

} // namespace spirv_legalize
