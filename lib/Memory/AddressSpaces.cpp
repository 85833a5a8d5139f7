// In OpenCL, address space 0 is the stack, and generic pointers and variables
// in global memory are optional. So each pointer gets the address space of what
// it leads to, and read-only data moves to constant memory:
//
//   @table = internal constant [4 x i32] ...
//   %at = getelementptr i32, ptr @table, i64 %i
//
// becomes
//
//   @table = internal addrspace(2) constant [4 x i32] ...
//   %at = getelementptr i32, ptr addrspace(2) @table, i64 %i

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Constants.h"
#include "Kernel/Device.h"
#include "Kernel/FlatPointers.h"
#include "Kernel/Marks.h"
#include "Kernel/PointerLimits.h"
#include "Kernel/Replace.h"
#include "Memory/Placement.h"
#include "Memory/SpaceQueries.h"
#include "Memory/Steps.h"
#include "Support/Compat.h"
#include "Support/Functions.h"
#include "Support/Signatures.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/NoFolder.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

class AddressSpaceRewriter {
public:
  explicit AddressSpaceRewriter(Job &J) : J(J), B(J.M.getContext()) {}
  void run();

private:
  /// An operand, and the address space in which its user needs it.
  struct Need {
    Use *Operand;
    unsigned Space;
    /// Whether it is a plain number, whose bits must stay.
    bool IsNumber;
    /// Whether it leads to the module's own constants, and not to a buffer.
    bool IsReadOnly;
  };

  void plan();
  void addAsNumbers(GetElementPtrInst &Sum);
  void retypeFunction(Function &Old, FunctionType *Ty);
  Value *convert(const Need &Next, Instruction &By);
  void meet(const Need &Next);
  void copyByValArguments(CallInst &Call);
  void adaptCall(CallInst &Call);

  Job &J;
  IRBuilder<NoFolder> B;
  bool HasConstantWindow = false;
  SmallVector<Need> Needs;
  SmallVector<GetElementPtrInst *> SumsOfNumbers;
  SmallVector<std::pair<Value *, unsigned>> Moves;
  SmallVector<std::pair<Function *, FunctionType *>> Signatures;
};

} // namespace

void AddressSpaceRewriter::plan() {
  Regions Found(J);
  SmallVector<Function *> Unused;
  for (Function &F : J.M)
    if (!F.isDeclaration() && !Found.reaches(F))
      Unused.push_back(&F);
  for_each(Unused, std::mem_fn(&Function::dropAllReferences));
  for_each(Unused, std::mem_fn(&Function::eraseFromParent));

  HasConstantWindow = Found.HasConstantWindow;
  Placement Places(J, Found);
  auto Move = [&](Value &V) {
    if (hasRegion(&V) &&
        Places.spaceOf(&V) != V.getType()->getPointerAddressSpace())
      Moves.push_back({&V, Places.spaceOf(&V)});
  };
  for_each(J.M.globals(), Move);
  for (Function &F : J.M) {
    if (F.isDeclaration())
      continue;
    auto Placed = [&](Value &V, Type *Ty) -> Type * {
      return Ty->isPointerTy() && Ty->getPointerAddressSpace() <= GenericSpace
                 ? B.getPtrTy(Places.spaceOf(&V))
                 : Ty;
    };
    SmallVector<Type *> Params;
    for (Argument &Parameter : F.args())
      Params.push_back(Placed(Parameter, Parameter.getType()));
    auto *Ty =
        FunctionType::get(Placed(F, F.getReturnType()), Params, F.isVarArg());
    if (Ty != F.getFunctionType())
      Signatures.push_back({&F, Ty});
    for (Instruction &I : instructions(F)) {
      Move(I);
      if (isa<GetElementPtrInst>(I) && hasRegion(&I) &&
          Found.of(&I) == Region::None)
        SumsOfNumbers.push_back(cast<GetElementPtrInst>(&I));
      for (Use &U : I.operands())
        if (hasRegion(U) &&
            !(isa<CallInst>(I) && cast<CallInst>(I).isCallee(&U)))
          Needs.push_back({&U, Places.spaceOf(U),
                           Found.operandOf(U) == Region::None,
                           Found.operandOf(U) == Region::ReadOnly});
    }
  }
}

/// `getelementptr i8, ptr null, i64 %n` is the number n. Mesa would add n to
/// its own null, and in 32 bits.
void AddressSpaceRewriter::addAsNumbers(GetElementPtrInst &Sum) {
  if (!J.Target.suffers(Fault::NullAddresses) ||
      !J.Types.isLegal(J.Types.indexType()) || Sum.hasAllZeroIndices() ||
      !is_contained({PrivateSpace, LocalSpace}, Sum.getAddressSpace()))
    return;
  J.markRewritten(Sum);
  IRBuilder<> Folding(&Sum);
  Value *Number = Folding.CreateAdd(
      emitGEPOffset(&Folding, J.Types.ModuleLayout, &Sum,
                    /*NoAssumptions=*/true),
      Folding.CreatePtrToInt(Sum.getPointerOperand(), J.Types.indexType()));
  Sum.replaceAllUsesWith(
      Folding.Insert(new IntToPtrInst(Number, Sum.getType())));
  Sum.eraseFromParent();
}

void AddressSpaceRewriter::retypeFunction(Function &Old, FunctionType *Ty) {
  SignatureChange Change(Old, Ty);
  J.markChanged(Change.New);
  for (auto [From, To] : Change.Retyped) {
    From->mutateType(To->getType());
    From->replaceAllUsesWith(To);
  }
  for (CallInst *Call : Change.Calls) {
    Call->mutateFunctionType(Ty);
    for (unsigned At = 0; At < Call->arg_size(); ++At)
      Call->removeParamAttr(At, Attribute::Returned);
  }
}

Value *AddressSpaceRewriter::convert(const Need &Next, Instruction &By) {
  Value *V = *Next.Operand;
  Type *Ty = B.getPtrTy(Next.Space);
  unsigned From = V->getType()->getPointerAddressSpace();
  if (isa<ConstantData>(V))
    return Constant::getNullValue(Ty);
  if (Next.IsNumber)
    return B.CreateIntToPtr(B.CreatePtrToInt(V, J.Types.indexType()), Ty);
  // OpenCL C has told that a builtin's pointer is private.
  if (isa<CallInst>(By) && Next.Space == PrivateSpace &&
      (From != GenericSpace || !callsBuiltin(By)))
    J.Diags.error(&By, globalPassedAsPrivate());
  else if (Next.Space == ConstantSpace ||
           (From == ConstantSpace && !(HasConstantWindow && Next.IsReadOnly &&
                                       Next.Space == GenericSpace)))
    J.Diags.error(&By, constantSpaceCast());
  // SPIR-V casts only to and from generic pointers.
  return B.CreateAddrSpaceCast(
      B.CreateAddrSpaceCast(V, B.getPtrTy(GenericSpace)), Ty);
}

void AddressSpaceRewriter::meet(const Need &Next) {
  Use &U = *Next.Operand;
  auto &I = cast<Instruction>(*U.getUser());
  // A variable that moved has left a cast behind.
  if (isa<Constant>(U) && isa<AddrSpaceCastOperator>(U) &&
      hasRegion(cast<User>(U)->getOperand(0))) {
    U = cast<User>(U)->getOperand(0);
    J.markChanged(*I.getFunction());
  }
  unsigned From = U->getType()->getPointerAddressSpace();
  if (From == Next.Space)
    return;
  if (isa<AddrSpaceCastInst>(I) && hasRegion(&I) && !Next.IsNumber &&
      std::max(From, Next.Space) == GenericSpace &&
      std::min(From, Next.Space) != ConstantSpace)
    return;
  J.markChanged(*I.getFunction());
  auto *Phi = dyn_cast<PHINode>(&I);
  B.SetInsertPoint(Phi ? Phi->getIncomingBlock(U)->getTerminator() : &I);
  if (Phi)
    Phi->setIncomingValueForBlock(Phi->getIncomingBlock(U), convert(Next, I));
  else
    U = convert(Next, I);
}

void AddressSpaceRewriter::copyByValArguments(CallInst &Call) {
  for (auto [Arg, Ty] : zip(Call.args(), Call.getFunctionType()->params())) {
    Type *Pointee = Call.getParamByValType(Arg.getOperandNo());
    if (!Pointee || Arg->getType() == Ty)
      continue;
    Align Alignment = Call.getParamAlign(Arg.getOperandNo()).valueOrOne();
    Value *Copy = createAlloca(
        B, Pointee,
        std::max(Alignment, J.Types.DeviceLayout.getABITypeAlign(Pointee)));
    B.CreateMemCpy(Copy, Alignment, Arg, Align(1),
                   B.getInt32(J.Types.ModuleLayout.getTypeAllocSize(Pointee)));
    Arg = Copy;
  }
}

void AddressSpaceRewriter::adaptCall(CallInst &Call) {
  if (all_of(zip(Call.args(), Call.getFunctionType()->params()), [](auto Pair) {
        return std::get<0>(Pair)->getType() == std::get<1>(Pair);
      }))
    return;
  B.SetInsertPoint(&Call);
  if (isa<MemIntrinsic>(Call)) {
    redeclareForOperands(cast<MemIntrinsic>(Call));
  } else if (Call.getIntrinsicID() == Intrinsic::ptr_annotation) {
    Call.setCalledFunction(compat::declareIntrinsic(
        J.M, Intrinsic::ptr_annotation,
        {Call.getType(), Call.getArgOperand(1)->getType()}));
  } else if (Call.isLifetimeStartOrEnd()) {
    Call.eraseFromParent();
  } else if (asPrintfCall(Call)) {
    Function *Printf = declarePrintf(J.M, Call.getArgOperand(0)->getType());
    Call.setCalledFunction(Printf);
    Call.setCallingConv(Printf->getCallingConv());
  } else if (takesAnySpace(Call)) {
    redeclareForPointer(Call);
  } else {
    copyByValArguments(Call);
  }
}

void AddressSpaceRewriter::run() {
  plan();
  SmallVector<std::pair<GlobalVariable *, unsigned>> Variables;
  for (auto [V, Space] : Moves) {
    if (auto *Variable = dyn_cast<GlobalVariable>(V)) {
      J.markRewritten("global in address space " +
                          utostr(Variable->getAddressSpace()),
                      Variable->getValueType());
      Variables.push_back({Variable, Space});
    } else {
      J.markChanged(*cast<Instruction>(V)->getFunction());
      V->mutateType(B.getPtrTy(Space));
    }
  }
  moveGlobals(J.M, Variables);
  for (auto [F, Ty] : Signatures)
    retypeFunction(*F, Ty);
  for (const Need &Next : Needs)
    meet(Next);
  for (GetElementPtrInst *Sum : SumsOfNumbers)
    addAsNumbers(*Sum);
  for (Function &F : J.M)
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (isSpaceQuery(I)) {
        answerSpaceQuery(J, cast<CallInst>(I));
      } else if (auto *Call = dyn_cast<CallInst>(&I)) {
        adaptCall(*Call);
      } else if (isa<AddrSpaceCastInst>(I) &&
                 I.getType() == I.getOperand(0)->getType()) {
        I.replaceAllUsesWith(I.getOperand(0));
        I.eraseFromParent();
      }
    }
}

/// The type rewrite leaves none, but this step may run alone.
static bool hasPointersInAggregates(Function &F) {
  return any_of(instructions(F), [](Instruction &I) {
    return isa<ExtractValueInst, ExtractElementInst>(I)
               ? I.getType()->isPointerTy()
               : isa<InsertValueInst, InsertElementInst>(I) &&
                     I.getOperand(1)->getType()->isPointerTy();
  });
}

void lowerAddressSpaces(Job &J) {
  if (any_of(J.M, hasPointersInAggregates))
    return;
  auto Moves = [&](const Value *V) {
    return isa<GlobalVariable>(V) && mayMove(J, *cast<GlobalVariable>(V));
  };
  expandConstantsUnless(J, [&](ConstantExpr &Expression, Instruction &) {
    return !isa<AddrSpaceCastOperator>(Expression) &&
           none_of(Expression.operands(), Moves);
  });
  bool Casts = any_of(J.M, [](Function &F) {
    return any_of(instructions(F), [](Instruction &I) {
      return isa<AddrSpaceCastInst>(I) || isSpaceQuery(I) ||
             (isa<GetElementPtrInst>(I) &&
              isa<ConstantPointerNull>(I.getOperand(0)));
    });
  });
  if (Casts || hasFlatPointers(J.M) ||
      any_of(make_pointer_range(J.M.globals()), Moves))
    AddressSpaceRewriter(J).run();
  for (StringRef Name : {FlatMark, GlobalConstantsMark})
    if (NamedMDNode *Mark = J.M.getNamedMetadata(Name))
      Mark->eraseFromParent();
}

} // namespace spirv_legalize
