// The bodies of functions that call each other become the cases of one loop.
// What a call must keep, and where it returns to, lies in a frame of a private
// array:
//
//   for (;;)
//     switch (state) {
//     case f:     ... arguments = ...; push(after); state = g; break;
//     case after: ... result = ...; if (isEmpty()) return; state = pop();
//     break;
//     }
//
// The loop is one function, which takes the first state and all the argument
// variables. Each function that is called from outside the cycle calls it.

#include "Flatten/Frames.h"
#include "Kernel/Builtins.h"
#include "Kernel/FailureSite.h"
#include "Support/Functions.h"
#include "Support/LiveValues.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include <map>

using namespace llvm;

namespace spirv_legalize {

/// Without `--max-call-depth`, there are as many frames as fit the budget,
/// within these bounds.
constexpr uint64_t FrameBudget = 64 << 10, FewestFrames = 64, MostFrames = 1024;

/// The functions of a larger cycle pass pointers in the same variables too.
/// Those of a small one do not, so that each pointer can keep an address space.
constexpr size_t MaxFunctionsWithOwnPointers = 8;

namespace {

class FrameLoop {
public:
  FrameLoop(Job &J, const FunctionSet &Cycle);
  /// Each entry then only calls the loop.
  void build(ArrayRef<Function *> Entries);

private:
  /// How a function of the cycle is called. The functions share their
  /// variables, or the loop would have a phi for each parameter of each one.
  struct Convention {
    /// Indices into Arguments.
    SmallVector<unsigned> Arguments;
    ConstantInt *State = nullptr;
    BasicBlock *Start = nullptr;
  };

  void createLoopFunction(ArrayRef<Function *> Entries);
  AllocaInst *newRegister(Value *Initial);
  AllocaInst *resultOf(Function &F);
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
  void sizeFrames(Function &Entry);
  void forwardToLoop(Function &Entry);

  Job &J;
  const FunctionSet &Cycle;
  Function *Loop = nullptr;
  IRBuilder<> B;
  SmallPtrSet<AllocaInst *, 16> AllRegisters;
  DenseMap<Function *, Convention> Of;
  SmallVector<AllocaInst *> Arguments;
  DenseMap<Type *, AllocaInst *> Results;
  /// The types that the entries return. The loop returns one of each.
  SetVector<Type *> Returned;
  AllocaInst *Frames = nullptr, *State = nullptr, *Base = nullptr;
  BasicBlock *Latch = nullptr, *Leave = nullptr, *Overflow = nullptr;
  SwitchInst *Dispatch = nullptr;
  /// Each compares the base of a new frame with the last one that fits.
  SmallVector<Instruction *> OverflowTests;
  uint64_t LargestFrame = 0;
  Align FrameAlignment = Align(8);
};

} // namespace

FrameLoop::FrameLoop(Job &J, const FunctionSet &Cycle)
    : J(J), Cycle(Cycle), B(J.M.getContext()) {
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

void FrameLoop::createLoopFunction(ArrayRef<Function *> Entries) {
  SmallVector<Type *> Params;
  std::map<std::pair<Type *, Function *>, SmallVector<unsigned>> Pools;
  for (Function *F : Cycle) {
    DenseMap<Type *, unsigned> Taken;
    for (Type *Ty : F->getFunctionType()->params()) {
      bool IsOwn =
          Ty->isPointerTy() && Cycle.size() <= MaxFunctionsWithOwnPointers;
      SmallVector<unsigned> &Pool = Pools[{Ty, IsOwn ? F : nullptr}];
      if (Taken[Ty] == Pool.size()) {
        Pool.push_back(Params.size());
        Params.push_back(Ty);
      }
      Of[F].Arguments.push_back(Pool[Taken[Ty]++]);
    }
  }
  Params.push_back(B.getInt32Ty());
  for (Function *Entry : Entries)
    if (!Entry->getReturnType()->isVoidTy())
      Returned.insert(Entry->getReturnType());
  Type *ResultTy =
      Returned.empty() ? B.getVoidTy()
      : Returned.size() == 1
          ? Returned[0]
          : StructType::get(B.getContext(), Returned.getArrayRef());
  Loop = createFunction(J.M, FunctionType::get(ResultTy, Params, false),
                        Entries[0]->getName() + ".frames");
  Loop->addFnAttr(Attribute::NoInline);
  if (DISubprogram *Source = Entries[0]->getSubprogram()) {
    TempDISubprogram Copy = Source->clone();
    Copy->replaceRetainedNodes({});
    Loop->setSubprogram(MDNode::replaceWithDistinct(std::move(Copy)));
  }
}

AllocaInst *FrameLoop::newRegister(Value *Initial) {
  Type *Ty = Initial->getType();
  AllocaInst *Register =
      createAlloca(B, Ty, J.Types.ModuleLayout.getABITypeAlign(Ty));
  AllRegisters.insert(Register);
  B.CreateStore(Initial, Register);
  return Register;
}

/// Null if F returns nothing.
AllocaInst *FrameLoop::resultOf(Function &F) {
  return Results.lookup(F.getReturnType());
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
    eraseLifetimeMarkers(*Variable);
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

/// Whether F needs no frame, because it returns the result of each call in the
/// cycle at once. A dispatcher of indirect calls is such a function.
static bool onlyPassesOn(Function &F, const FunctionSet &Cycle) {
  auto IsReturned = [&](CallInst &Call) {
    BasicBlock *Block = Call.getParent(), *Last = Block->getSingleSuccessor();
    if (!Last || !Call.getNextNode()->isTerminator())
      return false;
    auto *Return = dyn_cast<ReturnInst>(Last->getFirstInsertionPt());
    return Return &&
           (!Return->getReturnValue() ||
            Return->getReturnValue()->DoPHITranslation(Last, Block) == &Call);
  };
  return !F.getAttributes().hasAttrSomewhere(Attribute::ByVal) &&
         all_of(instructions(F), [&](Instruction &I) {
           auto *Call = dyn_cast<CallInst>(&I);
           return Call && Cycle.contains(Call->getCalledFunction())
                      ? IsReturned(*Call)
                      : !isa<AllocaInst>(I);
         });
}

/// Call is the last before a branch to Resume. With no frame, the callee
/// returns in place of the caller.
void FrameLoop::replaceCall(CallInst &Call, BasicBlock *Resume,
                            uint64_t FrameSize) {
  Convention &Callee = Of[Call.getCalledFunction()];
  BasicBlock *Block = Call.getParent();
  Block->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Block);
  B.SetCurrentDebugLocation(Call.getDebugLoc());
  for (auto [Arg, At] : zip(Call.args(), Callee.Arguments))
    B.CreateStore(Arg, Arguments[At]);
  Call.eraseFromParent();
  B.CreateStore(Callee.State, State);
  if (!FrameSize) {
    B.CreateBr(Latch);
    return;
  }
  BasicBlock *Push = newBlock();
  add(Base, FrameSize);
  OverflowTests.push_back(
      cast<Instruction>(B.CreateICmpUGT(read(Base), B.getInt32(0))));
  B.CreateCondBr(OverflowTests.back(), Overflow, Push);
  B.SetInsertPoint(Push);
  B.CreateStore(newState(Resume), slot(0));
  B.CreateBr(Latch);
  B.SetInsertPoint(&Resume->front());
  add(Base, -int64_t(FrameSize));
}

/// Gives each use of an address at a constant offset from Base its own copy. A
/// pointer that is kept in the frame would lose its address space.
static void recomputeAddressesIn(Instruction &Base) {
  for (User *By : to_vector(Base.users())) {
    auto *Address = dyn_cast<GetElementPtrInst>(By);
    if (!Address || !Address->hasAllConstantIndices())
      continue;
    recomputeAddressesIn(*Address);
    for (Use &U : make_early_inc_range(Address->uses()))
      if (auto *Before = cast<Instruction>(U.getUser()); !isa<PHINode>(Before))
        U = IRBuilder<>(Before).Insert(Address->clone());
  }
}

void FrameLoop::addBody(Function &F) {
  BasicBlock *Start = Of[&F].Start;
  Start->moveAfter(&Loop->back());
  B.SetInsertPoint(Start);
  B.SetCurrentDebugLocation(DebugLoc());
  SmallVector<Value *> Args(map_range(
      Of[&F].Arguments, [&](unsigned At) { return read(Arguments[At]); }));
  CallInst *Body = createCall(B, F, Args);
  Body->setAttributes(F.getAttributes().removeFnAttributes(B.getContext()));
  if (AllocaInst *Result = resultOf(F))
    B.CreateStore(Body, Result);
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
    if (AllocaInst *Result = resultOf(*Call->getCalledFunction()))
      Call->replaceAllUsesWith(read(Result));
  }
  for (AllocaInst *Variable : Variables)
    recomputeAddressesIn(*Variable);
  for (Instruction *Live : valuesLiveInto(Own(), Resumes))
    Variables.push_back(DemoteRegToStack(*Live));
  uint64_t FrameSize = moveToFrame(Variables);
  LargestFrame = std::max(LargestFrame, FrameSize);
  bool HasFrame = !onlyPassesOn(F, Cycle);
  for (auto [Call, Resume] : Calls)
    replaceCall(*Call, Resume, HasFrame ? FrameSize : 0);
}

void FrameLoop::addReturns() {
  BasicBlock *Pop = newBlock(), *Exit = newBlock();
  B.SetInsertPoint(Leave);
  B.CreateCondBr(B.CreateIsNull(read(Base)), Exit, Pop);
  B.SetInsertPoint(Pop);
  B.CreateStore(B.CreateLoad(B.getInt32Ty(), slot(0)), State);
  B.CreateBr(Latch);
  B.SetInsertPoint(Exit);
  SmallVector<Value *> All(
      map_range(Returned, [&](Type *Ty) { return read(Results[Ty]); }));
  Value *Result = All.empty() ? nullptr : All[0];
  if (All.size() > 1) {
    Result = PoisonValue::get(Loop->getReturnType());
    for (auto [At, Member] : enumerate(All))
      Result = B.CreateInsertValue(Result, Member, At);
  }
  B.CreateRet(Result);
}

/// Smaller frames than the largest leave room for a deeper recursion.
void FrameLoop::sizeFrames(Function &Entry) {
  uint64_t Count = J.Target.MaxCallDepth
                       ? J.Target.MaxCallDepth
                       : std::clamp(FrameBudget / LargestFrame, FewestFrames,
                                    MostFrames),
           Size = Count * LargestFrame;
  if (!isUInt<31>(Size))
    J.Diags.error(&Entry,
                  "the recursion of '" + Entry.getName() + "' needs " +
                      Twine(Size) + " bytes of private memory",
                  "lower --max-call-depth");
  Frames->setAllocatedType(ArrayType::get(B.getInt64Ty(), Size / 8));
  for (Instruction *Test : OverflowTests)
    Test->setOperand(1, B.getInt32(uint32_t(Size - LargestFrame)));
  B.SetInsertPoint(Overflow);
  B.SetCurrentDebugLocation(DebugLoc());
  FailureSite::at(Entry.front().front(), "recursion deeper than " +
                                             Twine(Count) +
                                             " calls (see --max-call-depth)")
      .createTrap(B);
  B.CreateUnreachable();
  remarkOnCost(*Dispatch, "Frames",
               "the recursion of '" + Entry.getName() + "' takes " +
                   Twine(Size) + " bytes of private memory, for " +
                   Twine(Count) + " frames");
}

void FrameLoop::forwardToLoop(Function &Entry) {
  J.markRewritten("recursive function", Entry.getReturnType());
  GlobalValue::LinkageTypes Linkage = Entry.getLinkage();
  Entry.deleteBody();
  Entry.setLinkage(Linkage);
  IRBuilder<> Body(BasicBlock::Create(B.getContext(), "", &Entry));
  SmallVector<Value *> Args(
      map_range(Loop->getFunctionType()->params(), Constant::getNullValue));
  for (auto [Parameter, At] : zip(Entry.args(), Of[&Entry].Arguments))
    Args[At] = &Parameter;
  Args.back() = Of[&Entry].State;
  Value *Result = createCall(Body, *Loop, Args);
  if (!resultOf(Entry))
    Result = nullptr;
  else if (Returned.size() > 1)
    Result = Body.CreateExtractValue(
        Result, find(Returned, Entry.getReturnType()) - Returned.begin());
  Body.CreateRet(Result);
}

void FrameLoop::build(ArrayRef<Function *> Entries) {
  createLoopFunction(Entries);
  B.SetInsertPoint(newBlock());
  BasicBlock *Header = newBlock();
  Latch = newBlock();
  Leave = newBlock();
  Overflow = newBlock();
  Frames = createAlloca(B, B.getInt8Ty(), FrameAlignment);
  Base = newRegister(B.getInt32(0));
  for (Argument &Parameter : Loop->args())
    Arguments.push_back(newRegister(&Parameter));
  State = Arguments.pop_back_val();
  for (Function *F : Cycle)
    if (Type *Ty = F->getReturnType(); !Ty->isVoidTy() && !resultOf(*F))
      Results[Ty] = newRegister(Constant::getNullValue(Ty));
  B.CreateBr(Header);
  IRBuilder<>(Latch).CreateBr(Header);
  B.SetInsertPoint(Header);
  Dispatch = B.CreateSwitch(read(State), Overflow);
  for (Function *F : Cycle) {
    Of[F].Start = newBlock();
    Of[F].State = newState(Of[F].Start);
  }
  addReturns();
  for (Function *F : Cycle)
    addBody(*F);
  sizeFrames(*Entries[0]);
  EliminateUnreachableBlocks(*Loop);
  promoteAllocas(*Loop, [&](AllocaInst &Variable) {
    return AllRegisters.contains(&Variable);
  });
  J.markChanged(*Loop);
  for (Function *Entry : Entries)
    forwardToLoop(*Entry);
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
  SmallVector<Function *> Entries;
  for (Function *F : Cycle) {
    // The inliner is to copy each byval argument, and to promise nothing across
    // calls.
    F->removeFnAttr(Attribute::Memory);
    for (Argument &Parameter : F->args())
      Parameter.removeAttr(Attribute::NoAlias);
    if (!F->hasLocalLinkage() || any_of(callsTo(*F), [&](CallInst *Call) {
          return !Cycle.contains(Call->getFunction());
        }))
      Entries.push_back(F);
  }
  if (!Entries.empty())
    FrameLoop(J, Cycle).build(Entries);
}

} // namespace spirv_legalize
