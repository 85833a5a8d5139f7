#include "Support/Functions.h"
#include "Support/Compat.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;

namespace spirv_legalize {

SmallVector<CallInst *> callsTo(Function &F) {
  SmallVector<CallInst *> Calls;
  for (Use &U : F.uses())
    if (auto *Call = dyn_cast<CallInst>(U.getUser());
        Call && Call->isCallee(&U))
      Calls.push_back(Call);
  return Calls;
}

static void addCallers(FunctionSet &Functions) {
  for (size_t At = 0; At < Functions.size(); ++At)
    for (CallInst *Call : callsTo(*Functions[At]))
      Functions.insert(Call->getFunction());
}

FunctionSet functionsReaching(Module &M,
                              function_ref<bool(Instruction &)> IsWanted) {
  FunctionSet Found;
  for (Function &F : M)
    if (any_of(instructions(F), IsWanted))
      Found.insert(&F);
  if (Found.empty())
    return Found;
  addCallers(Found);
  // The order of uses differs between text and bitcode; the module's does not.
  FunctionSet InOrder;
  for (Function &F : M)
    if (Found.contains(&F))
      InOrder.insert(&F);
  return InOrder;
}

FunctionSet functionsReaching(GlobalVariable &Global) {
  FunctionSet Found;
  SetVector<User *> Users(Global.user_begin(), Global.user_end());
  for (size_t At = 0; At < Users.size(); ++At) {
    if (auto *I = dyn_cast<Instruction>(Users[At]))
      Found.insert(I->getFunction());
    else
      Users.insert(Users[At]->user_begin(), Users[At]->user_end());
  }
  addCallers(Found);
  return Found;
}

void addCallees(FunctionSet &Functions) {
  for (size_t At = 0; At < Functions.size(); ++At)
    for (Instruction &I : instructions(*Functions[At]))
      if (auto *Call = dyn_cast<CallBase>(&I);
          Call && Call->getCalledFunction())
        Functions.insert(Call->getCalledFunction());
}

FunctionSet functionsBelowKernels(Module &M) {
  FunctionSet Reached;
  for (Function &F : M)
    if (F.getCallingConv() == CallingConv::SPIR_KERNEL)
      Reached.insert(&F);
  addCallees(Reached);
  return Reached;
}

SmallVector<FunctionSet> cyclesOfCalls(Module &M) {
  SmallVector<FunctionSet> Cycles;
  CallGraph Calls(M);
  for (auto Cycle = scc_begin(&Calls); !Cycle.isAtEnd(); ++Cycle) {
    if (!Cycle.hasCycle())
      continue;
    Cycles.emplace_back();
    for (CallGraphNode *Node : *Cycle)
      Cycles.back().insert(Node->getFunction());
  }
  return Cycles;
}

FunctionSet recursiveFunctions(Module &M) {
  FunctionSet Found;
  for (const FunctionSet &Cycle : cyclesOfCalls(M))
    Found.set_union(Cycle);
  return Found;
}

void eraseUnused(const FunctionSet &Functions) {
  DenseSet<Function *> Left(Functions.begin(), Functions.end());
  SmallVector<Function *> Work(Functions.begin(), Functions.end());
  while (!Work.empty()) {
    Function *F = Work.pop_back_val();
    if (!Left.contains(F) || !F->hasLocalLinkage() || !F->use_empty())
      continue;
    for (Instruction &I : instructions(*F))
      for (Value *Operand : I.operands())
        if (auto *Used = dyn_cast<Function>(Operand))
          Work.push_back(Used);
    Left.erase(F);
    F->eraseFromParent();
  }
}

void makeInternal(GlobalObject &Global) {
  Global.setLinkage(GlobalValue::InternalLinkage);
  Global.setComdat(nullptr);
}

void eraseLifetimeMarkers(AllocaInst &Variable) {
  for (User *By : to_vector(Variable.users()))
    if (cast<Instruction>(By)->isLifetimeStartOrEnd())
      cast<Instruction>(By)->eraseFromParent();
}

AllocaInst *createAlloca(IRBuilderBase &B, Type *Ty, Align Alignment) {
  BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
  AllocaInst *Variable =
      IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(Ty, 0U, nullptr);
  Variable->setAlignment(Alignment);
  return Variable;
}

void hoistAllocas(BasicBlock &Entry) {
  BasicBlock::iterator Top =
      find_if_not(Entry, [](Instruction &I) { return isa<AllocaInst>(I); });
  for (Instruction &I : make_early_inc_range(make_range(Top, Entry.end())))
    if (isa<AllocaInst>(I) && isa<ConstantInt>(I.getOperand(0)))
      I.moveBefore(Entry, Top);
}

void promoteAllocas(Function &F, function_ref<bool(AllocaInst &)> IsWanted) {
  if (F.isDeclaration())
    return;
  SmallVector<AllocaInst *> Allocas;
  for (Instruction &I : F.getEntryBlock())
    if (auto *Alloca = dyn_cast<AllocaInst>(&I);
        Alloca && IsWanted(*Alloca) && isAllocaPromotable(Alloca))
      Allocas.push_back(Alloca);
  if (Allocas.empty())
    return;
  DominatorTree Dominators(F);
  PromoteMemToReg(Allocas, Dominators);
}

void redeclareForOperands(MemIntrinsic &Call) {
  SmallVector<Type *> Overloads;
  for (Value *Arg : drop_end(Call.args()))
    Overloads.push_back(Arg->getType());
  if (isa<MemSetInst>(Call))
    Overloads.erase(Overloads.begin() + 1);
  Call.setCalledFunction(compat::declareIntrinsic(
      *Call.getModule(), Call.getIntrinsicID(), Overloads));
}

GlobalVariable *recreateGlobal(GlobalVariable &Old, Type *Ty,
                               Constant *Initializer, unsigned Space) {
  Module &M = *Old.getParent();
  auto *New =
      new GlobalVariable(M, Ty, Old.isConstant(), Old.getLinkage(), Initializer,
                         "", &Old, GlobalValue::NotThreadLocal, Space);
  New->copyAttributesFrom(&Old);
  New->setComdat(Old.getComdat());
  New->setAlignment(Old.getPointerAlignment(M.getDataLayout()));
  New->copyMetadata(&Old, 0);
  New->takeName(&Old);
  return New;
}

void moveGlobals(Module &M,
                 ArrayRef<std::pair<GlobalVariable *, unsigned>> Moves) {
  if (Moves.empty())
    return;
  ValueToValueMapTy Casts;
  for (auto [Old, Space] : Moves)
    Casts[Old] = ConstantExpr::getAddrSpaceCast(
        recreateGlobal(*Old, Old->getValueType(),
                       Old->hasInitializer() ? Old->getInitializer() : nullptr,
                       Space),
        Old->getType());
  // All at once: each replacement would rebuild a table of their addresses.
  for (GlobalVariable &Variable : M.globals())
    if (Variable.hasInitializer())
      Variable.setInitializer(MapValue(Variable.getInitializer(), Casts));
  for (GlobalVariable *Old : make_first_range(Moves)) {
    Old->removeDeadConstantUsers();
    Old->replaceAllUsesWith(Casts.lookup(Old));
    Old->eraseFromParent();
  }
}

Function *createFunction(Module &M, FunctionType *Ty, const Twine &Name) {
  Function *F = Function::Create(Ty, Function::InternalLinkage, Name, M);
  F->setCallingConv(CallingConv::SPIR_FUNC);
  return F;
}

CallInst *createCall(IRBuilderBase &B, Function &Callee,
                     ArrayRef<Value *> Args) {
  CallInst *Call = B.CreateCall(&Callee, Args);
  Call->setCallingConv(Callee.getCallingConv());
  if (DISubprogram *Source = Call->getFunction()->getSubprogram();
      Source && !Call->getDebugLoc())
    Call->setDebugLoc(
        DILocation::get(B.getContext(), Source->getLine(), 0, Source));
  return Call;
}

void insertAfterDefinition(IRBuilderBase &B, Value *V) {
  auto *I = dyn_cast<Instruction>(V);
  BasicBlock *Block =
      I ? I->getParent() : &cast<Argument>(V)->getParent()->getEntryBlock();
  BasicBlock::iterator At = I ? std::next(I->getIterator()) : Block->begin();
  auto IsLeading = [&](Instruction &Next) {
    auto *Variable = dyn_cast<AllocaInst>(&Next);
    return isa<PHINode>(Next) || (Variable && Variable->isStaticAlloca());
  };
  while (IsLeading(*At))
    ++At;
  B.SetInsertPoint(Block, At);
  B.SetCurrentDebugLocation(I ? I->getDebugLoc() : DebugLoc());
}

} // namespace spirv_legalize
