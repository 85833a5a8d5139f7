#include "Host/Translator.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/DebugInfoMetadata.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace spirv_run {

Function *Translator::translateKernel(const Function &Kernel) {
  Function *Entry = B.declareFunction();
  B.beginFunction(Entry);
  auto *Start = BasicBlock::Create(B.getContext(), "", Entry),
       *Launch = BasicBlock::Create(B.getContext(), "", Entry);
  B.CreateCondBr(B.CreateIsNull(Entry->getArg(0)), Start, Launch);
  B.SetInsertPoint(Launch);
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
  B.SetInsertPoint(Start);
  callConstructors(*Kernel.getParent());
  B.CreateRetVoid();
  while (!Pending.empty())
    translateBody(*Pending.pop_back_val());
  if (Dispatcher)
    buildDispatcher();
  return Entry;
}

void Translator::callConstructors(const Module &M) {
  const GlobalVariable *List = M.getNamedGlobal("llvm.global_ctors");
  std::multimap<uint64_t, const Function *> ByPriority;
  if (List && List->hasInitializer())
    for (const Value *Row : List->getInitializer()->operand_values())
      if (const auto *Fields = dyn_cast<ConstantStruct>(Row))
        ByPriority.insert(
            {cast<ConstantInt>(Fields->getOperand(0))->getZExtValue(),
             dyn_cast<Function>(Fields->getOperand(1))});
  for (const Function *Constructor : make_second_range(ByPriority))
    if (Constructor && !Constructor->isDeclaration())
      B.call(functionFor(*Constructor), {}, {});
    else
      Lacking.insert("the constructor of a global");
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
  if (F.isVarArg())
    Bits.push_back(64);
  Leaves All = B.readFrame(Frame, Bits);
  FurtherArguments = F.isVarArg() ? All.back() : nullptr;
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

/// The text lives as long as the process.
static const char *placeOf(const Instruction &I) {
  static StringSet<> Places;
  const DILocation *Line = I.getDebugLoc();
  return Places
      .insert(Line && Line->getLine()
                  ? ("at " + Line->getFilename() + ":" + Twine(Line->getLine()))
                        .str()
                  : "in function '" + I.getFunction()->getName().str() + "'")
      .first->getKeyData();
}

void Translator::translateBody(const Function &F) {
  Function *New = functionFor(F);
  B.beginFunction(New);
  receiveArguments(F, New->getArg(0));
  // The run gives up where it would unwind, so it needs no landing pad.
  SmallPtrSet<const BasicBlock *, 8> Skipped;
  for (const BasicBlock &Block : F)
    if (Block.isEHPad())
      Skipped.insert(&Block);
  std::deque<const BasicBlock *> Order;
  for (const BasicBlock *Block : post_order_ext(&F, Skipped))
    Order.push_front(Block);
  for (const BasicBlock *Block : Order)
    Blocks[Block] = Block->isEntryBlock()
                        ? B.GetInsertBlock()
                        : BasicBlock::Create(B.getContext(), "", New);
  for (const BasicBlock *Block : Order) {
    B.SetInsertPoint(Blocks[Block]);
    for (const Instruction &I : *Block) {
      B.Place = placeOf(I);
      Leaves Results = translate(I);
      Values[&I] = std::move(Results);
      if (const auto *Invoke = dyn_cast<InvokeInst>(&I))
        B.CreateBr(Blocks[Invoke->getNormalDest()]);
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
  if (const auto *Invoke = dyn_cast<InvokeInst>(&I))
    return translateInvoke(*Invoke);
  const auto *Call = dyn_cast<CallBase>(&I);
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
  if (StringRef(I.getOpcodeName()) == "br") {
    BasicBlock *First = Blocks[I.getSuccessor(0)];
    // An empty loop is how a panic handler ends. It would block all other
    // items.
    if (I.getParent()->getSingleSuccessor() == I.getParent() &&
        I.getParent()->size() == 1 && I.getFunction()->doesNotReturn())
      B.perform(
          [&Items = Items, Place = B.Place](Operands) { Items.trap(Place); });
    if (I.getNumSuccessors() == 2)
      B.CreateCondBr(leavesOf(I.getOperand(0))[0], First,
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
    B.perform([&Items = Items, Place = B.Place](Operands) {
      Items.fail("reaches an unreachable instruction", Place);
    });
    B.CreateUnreachable();
  } else {
    return false;
  }
  return true;
}

} // namespace spirv_run
