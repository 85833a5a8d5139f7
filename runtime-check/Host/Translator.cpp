#include "Host/Translator.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace spirv_run {

Function *Translator::translateKernel(const Function &Kernel) {
  Function *Entry = B.declareFunction();
  B.beginFunction(Entry);
  Leaves Addresses =
      B.readFrame(Entry->getArg(0), Widths(Kernel.arg_size(), 64));
  Leaves Args;
  for (auto [Parameter, Address] : zip(Kernel.args(), Addresses)) {
    Type *Ty = Parameter.getType();
    if (Ty->isPointerTy())
      Args.push_back(B.resize(Address, DL.getPointerTypeSizeInBits(Ty)));
    else
      Args.append(B.load(Address, fieldsOf(DL, Ty)));
  }
  B.call(functionFor(Kernel), Args, widthsOf(DL, Kernel.getReturnType()));
  B.CreateRetVoid();
  while (!Pending.empty())
    translateBody(*Pending.pop_back_val());
  return Entry;
}

Function *Translator::functionFor(const Function &F) {
  Function *&New = Functions[&F];
  if (!New) {
    New = B.declareFunction();
    Pending.push_back(&F);
  }
  return New;
}

void Translator::receiveArguments(const Function &F, Value *Frame) {
  Widths Bits;
  for (const llvm::Argument &Parameter : F.args())
    Bits.append(widthsOf(DL, Parameter.getType()));
  Leaves All = B.readFrame(Frame, Bits);
  auto *Next = All.begin();
  for (const llvm::Argument &Parameter : F.args()) {
    Leaves &Own = Values[&Parameter];
    Own.assign(Next, Next + widthsOf(DL, Parameter.getType()).size());
    Next += Own.size();
    if (Type *Copied = Parameter.getParamByValType()) {
      Value *Size = B.getInt64(DL.getTypeAllocSize(Copied));
      Value *Copy = B.allocate(
          Size, Parameter.getParamAlign().value_or(DL.getABITypeAlign(Copied)));
      B.copy(Copy, Own[0], Size);
      Own[0] = B.resize(Copy, widthOf(Own[0]));
    }
  }
}

void Translator::translateBody(const Function &F) {
  Function *New = functionFor(F);
  B.beginFunction(New);
  receiveArguments(F, New->getArg(0));
  ReversePostOrderTraversal<const Function *> Order(&F);
  for (const BasicBlock *Block : Order)
    Blocks[Block] = Block->isEntryBlock()
                        ? B.GetInsertBlock()
                        : BasicBlock::Create(B.getContext(), "", New);
  for (const BasicBlock *Block : Order) {
    B.SetInsertPoint(Blocks[Block]);
    for (const Instruction &I : *Block) {
      Leaves Results = translate(I);
      Values[&I] = std::move(Results);
    }
  }
  for (const BasicBlock *Block : Order)
    fillPhis(*Block);
}

void Translator::fillPhis(const BasicBlock &Block) {
  for (const PHINode &Phi : Block.phis())
    for (auto [Incoming, From] : zip(Phi.incoming_values(), Phi.blocks()))
      if (BasicBlock *Reachable = Blocks.lookup(From))
        for (auto [New, Leaf] : zip(leavesOf(&Phi), leavesOf(Incoming)))
          if (auto *NewPhi = dyn_cast<PHINode>(New))
            NewPhi->addIncoming(Leaf, Reachable);
}

Leaves Translator::translate(const Instruction &I) {
  if (!isRepresentable(I.getType())) {
    std::string Text = "the type ";
    raw_string_ostream(Text) << *I.getType();
    Lacking.insert(Text);
    return B.zeros(widthsOf(DL, I.getType()));
  }
  if (I.isTerminator() && translateTerminator(I))
    return {};
  const auto *Call = dyn_cast<CallInst>(&I);
  if (MaybeLeaves Results = Call ? translateCall(*Call) : translateOperation(I))
    return *Results;
  if (!Call)
    Lacking.insert(std::string("the instruction ") + I.getOpcodeName());
  return B.zeros(widthsOf(DL, I.getType()));
}

void Translator::translateSwitch(const SwitchInst &I) {
  Value *Key = leavesOf(I.getCondition())[0];
  Value *Chosen = B.getInt32(0);
  for (const auto &Case : I.cases())
    Chosen = B.CreateSelect(
        B.CreateICmpEQ(Key, B.getInt(Case.getCaseValue()->getValue())),
        B.getInt32(Case.getSuccessorIndex()), Chosen);
  SwitchInst *New = B.CreateSwitch(Chosen, Blocks[I.getDefaultDest()]);
  for (const auto &Case : I.cases())
    New->addCase(B.getInt32(Case.getSuccessorIndex()),
                 Blocks[Case.getCaseSuccessor()]);
}

bool Translator::translateTerminator(const Instruction &I) {
  if (const auto *Branch = dyn_cast<BranchInst>(&I)) {
    BasicBlock *First = Blocks[I.getSuccessor(0)];
    if (Branch->isConditional())
      B.CreateCondBr(leavesOf(Branch->getCondition())[0], First,
                     Blocks[I.getSuccessor(1)]);
    else
      B.CreateBr(First);
  } else if (const auto *Switch = dyn_cast<SwitchInst>(&I)) {
    translateSwitch(*Switch);
  } else if (isa<ReturnInst>(I)) {
    if (I.getNumOperands())
      B.writeFrame(B.GetInsertBlock()->getParent()->getArg(0),
                   leavesOf(I.getOperand(0)));
    B.CreateRetVoid();
  } else if (isa<UnreachableInst>(I)) {
    B.perform([&Items = Items](Operands) {
      Items.fail("reaches an unreachable instruction");
    });
    B.CreateUnreachable();
  } else {
    return false;
  }
  return true;
}

MaybeLeaves Translator::translateCall(const CallInst &I) {
  const auto *Callee =
      dyn_cast<Function>(I.getCalledOperand()->stripPointerCastsAndAliases());
  if (!Callee || Callee->getFunctionType() != I.getFunctionType()) {
    Lacking.insert(I.isInlineAsm() ? "inline assembly" : "indirect calls");
    return std::nullopt;
  }
  if (Callee->isDeclaration()) {
    MaybeLeaves Results = translateBuiltin(I, *Callee);
    Widths Bits = widthsOf(DL, I.getType());
    if (Results && equal(map_range(*Results, widthOf), Bits))
      return Results;
    Lacking.insert("the builtin " + demangle(Callee->getName().str()));
    return std::nullopt;
  }
  Leaves Args;
  for (const Value *Arg : I.args())
    Args.append(leavesOf(Arg));
  return B.call(functionFor(*Callee), Args, widthsOf(DL, I.getType()));
}

/// Hints, fences, which one thread does not need, and output, which the device
/// has already printed.
static bool changesNothing(const CallInst &I, StringRef Name) {
  return isa<DbgInfoIntrinsic>(I) || I.isLifetimeStartOrEnd() ||
         is_contained(
             {"__spirv_MemoryBarrier", "assume", "atomic_work_item_fence",
              "debugtrap", "donothing", "experimental_noalias_scope_decl",
              "fake_use", "invariant_end", "invariant_start", "is_constant",
              "mem_fence", "prefetch", "printf", "read_mem_fence", "sideeffect",
              "stackrestore", "stacksave", "var_annotation", "write_mem_fence"},
             Name);
}

static bool returnsFirstArgument(StringRef Name) {
  return is_contained({"annotation", "arithmetic_fence", "canonicalize",
                       "expect", "expect_with_probability",
                       "launder_invariant_group", "ptr_annotation", "ssa_copy",
                       "strip_invariant_group"},
                      Name);
}

MaybeLeaves Translator::translateBuiltin(const CallInst &I,
                                         const Function &Callee) {
  BuiltinName Name = builtinName(Callee);
  Widths ResultBits = widthsOf(DL, I.getType());
  if (changesNothing(I, Name.Text))
    return B.zeros(ResultBits);
  if (Callee.isIntrinsic() && returnsFirstArgument(Name.Text))
    return leavesOf(I.getArgOperand(0));
  if (Name.Text == "trap" || Name.Text == "ubsantrap") {
    B.perform([&Items = Items](Operands) { Items.trap(); });
    return Leaves();
  }
  SmallVector<Leaves> Args;
  for (const Value *Arg : I.args())
    if (!Arg->getType()->isSized() || Args.emplace_back(leavesOf(Arg)).empty())
      return std::nullopt;
  BuiltinCall Call = {B,         Items,       DL,   I,
                      Name.Text, Name.Signed, Args, ResultBits};
  for (auto *Emit :
       {emitQuery, emitCollective, emitMemoryAccess, emitArithmetic})
    if (MaybeLeaves Results = Emit(Call))
      return Results;
  return std::nullopt;
}

} // namespace spirv_run
