// Replaces every value of an illegal type by values of legal ones: in
// instructions, in signatures and in memory.

#include "Kernel/Builtins.h"
#include "Legalize/Rewrite/DebugValues.h"
#include "Legalize/Rewrite/Instructions.h"
#include "Legalize/Rewrite/KnownLimbs.h"
#include "Legalize/Steps.h"
#include "Support/Functions.h"
#include "Support/Signatures.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

/// Rewrites one body. The old instructions stay until the end, because known
/// bits are read off them.
class BodyRewriter {
public:
  BodyRewriter(Job &J, const LeafLayout &Layout, Function &F)
      : J(J), Layout(Layout), F(F), B(F.getContext()),
        Values(Layout, F.getContext()), Known(J.Types.ModuleLayout),
        Handlers(B, Layout, Values, F.getAttributes().getRetAttrs(),
                 wordFormOf(J.Target)) {}

  /// Change is null if the signature stays.
  void run(const SignatureChange *Change) {
    EliminateUnreachableBlocks(F);
    SmallVector<std::pair<Instruction *, Instruction *>> Work;
    SmallVector<GetElementPtrInst *> Addresses;
    for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F)) {
      Instruction *AfterPhis = &*Block->getFirstInsertionPt();
      for (Instruction &I : *Block) {
        if (J.Types.needsRewrite(I))
          Work.push_back({&I, isa<PHINode>(I) ? AfterPhis : &I});
        else if (isa<GetElementPtrInst>(I) && J.Types.hasIllegalType(I))
          Addresses.push_back(cast<GetElementPtrInst>(&I));
      }
    }
    if (Change)
      unpackArguments(*Change);
    for (auto [I, Anchor] : Work)
      rewrite(*I, Anchor);
    fillPhis();
    for_each(Addresses, [&](GetElementPtrInst *I) { narrowIndices(*I); });
    rewriteDebugValues(F, Layout, Values);
    eraseReplaced();
  }

private:
  void unpackArguments(const SignatureChange &Change);
  void rewrite(Instruction &I, Instruction *Anchor);
  Leaves createPhis(PHINode &Old, Instruction *Anchor);
  void fillPhis();
  void narrowIndices(GetElementPtrInst &I);
  void eraseReplaced();

  Job &J;
  const LeafLayout &Layout;
  Function &F;
  LimbBuilder B;
  ValueTable Values;
  KnownLimbs Known;
  InstructionRewriter Handlers;
  SmallVector<std::pair<PHINode *, SmallVector<PHINode *, 2>>> Phis;
  SetVector<Value *> Replaced;
};

} // namespace

void BodyRewriter::unpackArguments(const SignatureChange &Change) {
  if (F.arg_empty())
    return;
  insertAfterDefinition(B, F.getArg(0));
  Instruction *Anchor = &*B.GetInsertPoint();
  Carriers Parameters(Layout, isKernel(F));
  for (auto [From, To] : Change.Retyped) {
    Values.replace(From, Parameters.unpack(B, To, From->getType()), Anchor);
    Replaced.insert(From);
  }
}

void BodyRewriter::rewrite(Instruction &I, Instruction *Anchor) {
  J.markRewritten(I);
  B.SetInsertPoint(&I);
  auto *Phi = dyn_cast<PHINode>(&I);
  std::optional<Leaves> New =
      Phi ? createPhis(*Phi, Anchor) : Handlers.visit(I);
  if (!New) {
    J.Diags.error(
        &I, "the type rewrite has no rule for this instruction",
        "run the whole spirv-legalize pipeline, which lowers it first");
    New = I.getType()->isVoidTy()
              ? Leaves()
              : Layout.ofConstant(Constant::getNullValue(I.getType()));
  }
  Replaced.insert(&I);
  if (I.getType()->isVoidTy())
    return;
  if (I.getType()->isIntegerTy() && New->size() > 1)
    Known.simplify(B, I, Layout.shapeOf(I.getType()), *New);
  Values.replace(&I, std::move(*New), Anchor);
}

Leaves BodyRewriter::createPhis(PHINode &Old, Instruction *Anchor) {
  auto &New = Phis.emplace_back(&Old, SmallVector<PHINode *, 2>()).second;
  SmallVector<Type *> LeafTypes = Layout.typesOf(Old.getType());
  for (Type *Ty : LeafTypes) {
    if (J.Types.LimbBits >= 32)
      Ty = widenByteTriple(Ty);
    New.push_back(B.CreatePHI(Ty, Old.getNumIncomingValues()));
    // The analyses would take an empty phi to be non-zero.
    for (BasicBlock *From : Old.blocks())
      New.back()->addIncoming(UndefValue::get(Ty), From);
  }
  B.SetInsertPoint(Anchor);
  Leaves Result;
  for (auto [Phi, Ty] : zip_equal(New, LeafTypes))
    Result.push_back(narrowToLeaf(B, Phi, Ty));
  return Result;
}

void BodyRewriter::fillPhis() {
  for (auto &[Old, New] : Phis) {
    // Two edges from one block must bring the very same value.
    SmallDenseMap<BasicBlock *, unsigned> FirstEdge;
    for (auto [Edge, From] : enumerate(Old->blocks())) {
      unsigned First = FirstEdge.try_emplace(From, Edge).first->second;
      LeavesRef Incoming = Values.raw(Old->getIncomingValue(Edge));
      B.SetInsertPoint(From->getTerminator());
      for (auto [Phi, Leaf] : zip_equal(New, Incoming))
        Phi->setIncomingValue(Edge, First != Edge ? Phi->getIncomingValue(First)
                                    : Phi->getType() == Leaf->getType()
                                        ? Leaf
                                        : widenByteTriple(B, Leaf));
    }
  }
}

/// An address extends its indices itself, so most need only their low limb.
void BodyRewriter::narrowIndices(GetElementPtrInst &I) {
  for (Use &Index : I.indices())
    if (Replaced.contains(Index) && signedLength(Values.raw(Index)) == 1)
      Index = Values.raw(Index)[0];
}

void BodyRewriter::eraseReplaced() {
  for (Value *Old : Replaced) {
    bool IsNeeded =
        any_of(Old->users(), [&](User *U) { return !Replaced.contains(U); });
    Type *Ty = Old->getType();
    if (IsNeeded ||
        (!Ty->isVoidTy() && !Layout.hasMembers(Ty) && J.Types.isLegal(Ty)))
      Old->replaceAllUsesWith(Values.whole(Old));
  }
  for (Value *Old : Replaced)
    if (auto *I = dyn_cast<Instruction>(Old))
      I->dropAllReferences();
  for (Value *Old : Replaced)
    if (auto *I = dyn_cast<Instruction>(Old))
      I->eraseFromParent();
}

static bool needsRewrite(const Legality &Types, Function &F) {
  return any_of(instructions(F),
                [&](Instruction &I) { return Types.needsRewrite(I); }) ||
         any_of(compat::debugValuesIn(F), [&](compat::DebugValue *Record) {
           return hasIllegalLocation(*Record, Types);
         });
}

static bool needsCarriers(const Job &J, Function &F) {
  return !F.isIntrinsic() && !isBuiltin(F) && !F.isVarArg() &&
         J.Types.needsCarriers(F.getFunctionType(), isKernel(F));
}

void rewriteTypes(Job &J) {
  LeafLayout Layout(J.Types);
  // All signatures change first, so that each call finds its callee's carriers.
  DenseMap<Function *, std::unique_ptr<SignatureChange>> Changes;
  SmallVector<Function *> Functions(make_pointer_range(J.M));
  for (Function *&F : Functions) {
    if (!needsCarriers(J, *F))
      continue;
    FunctionType *Old = F->getFunctionType();
    for (Type *Ty : Old->subtypes())
      if (J.Types.needsCarrier(Ty, isKernel(*F)))
        J.markRewritten("signature", Ty);
    Carriers Parameters(Layout, isKernel(*F));
    auto Change =
        std::make_unique<SignatureChange>(*F, Parameters.signatureOf(Old));
    Change->New.setAttributes(Parameters.attributesOf(Old, F->getAttributes()));
    F = &Change->New;
    Changes[F] = std::move(Change);
  }
  for (Function *F : Functions) {
    std::unique_ptr<SignatureChange> Change = std::move(Changes[F]);
    if (!F->isDeclaration() && (Change || needsRewrite(J.Types, *F))) {
      J.markChanged(*F);
      BodyRewriter(J, Layout, *F).run(Change.get());
    }
  }
}

} // namespace spirv_legalize
