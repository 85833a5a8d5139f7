#include "Memory/Windows.h"
#include "Kernel/Builtins.h"
#include "Kernel/Constants.h"
#include "Kernel/DeadCode.h"
#include "Kernel/Marks.h"
#include "Kernel/OptionalFeatures.h"
#include "Kernel/PassDown.h"
#include "Kernel/State.h"
#include "Memory/AddressSlots.h"
#include "Memory/SpaceQueries.h"
#include "Memory/Steps.h"
#include "Support/Signatures.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;

namespace spirv_legalize {

bool usesWindows(const Job &J) {
  auto TakesGeneric = [](Function &F) {
    return isKernel(F) && any_of(make_pointer_range(F.args()), isGeneric);
  };
  return J.Target.names(Driver::Mesa) &&
         J.Target.suffers(Fault::GenericPointers) &&
         !J.Target.supports(Feature::FunctionPointers) &&
         J.Types.indexType()->isIntegerTy(64) && J.Target.LimbBits == 64 &&
         any_of(J.M, isKernel) && none_of(J.M, TakesGeneric);
}

bool usesConstantWindow(const Job &J) {
  auto MakesGlobal = [](Instruction &I) {
    return (isa<AddrSpaceCastInst>(I) || isSpaceQuery(I)) &&
           I.getType()->getPointerAddressSpace() == GlobalSpace;
  };
  return usesWindows(J) && !J.M.getNamedMetadata(GlobalConstantsMark) &&
         none_of(J.M.globals(),
                 [](GlobalVariable &Variable) {
                   return Variable.isConstant() &&
                          Variable.getAddressSpace() == GlobalSpace;
                 }) &&
         none_of(J.M, [&](Function &F) {
           return any_of(instructions(F), MakesGlobal);
         });
}

Window windowOf(unsigned Space) {
  static constexpr Window BySpace[] = {PrivateWindow, GlobalWindow,
                                       ConstantWindow, LocalWindow};
  assert(Space < GenericSpace && "no other space can be cast to a generic one");
  return BySpace[Space];
}

constexpr StringLiteral CastPrefix = "legalize.window.cast.";

/// A window holds the driver's own private or local address, while the
/// program's casts get the encoding of `null-addresses`. The clean-up would
/// merge the two kinds, so a call stands for this one until it has run.
static Value *createCast(IRBuilderBase &B, Value *From, Type *Ty) {
  unsigned Space =
      (Ty->isPointerTy() ? Ty : From->getType())->getPointerAddressSpace();
  if (Space != PrivateSpace && Space != LocalSpace)
    return B.Insert(CastInst::CreateBitOrPointerCast(From, Ty));
  std::string Name =
      (CastPrefix + (Ty->isPointerTy() ? "to." : "from.") + Twine(Space)).str();
  CallInst *Call =
      B.CreateCall(B.GetInsertBlock()->getModule()->getOrInsertFunction(
                       Name, Ty, From->getType()),
                   From);
  Call->setDoesNotAccessMemory();
  Call->setDoesNotThrow();
  Call->addFnAttr(Attribute::WillReturn);
  return Call;
}

void expandWindowCasts(Job &J) {
  for (Function &F : make_early_inc_range(J.M)) {
    if (!F.getName().starts_with(CastPrefix))
      continue;
    for (CallInst *Call : callsTo(F)) {
      Instruction *Cast =
          IRBuilder<>(Call).Insert(CastInst::CreateBitOrPointerCast(
              Call->getOperand(0), Call->getType()));
      Cast->setMetadata(EncodedMark, MDNode::get(F.getContext(), {}));
      Call->replaceAllUsesWith(Cast);
      Call->eraseFromParent();
    }
    F.eraseFromParent();
  }
}

Value *WindowBuilder::numberOf(Value *Pointer) {
  return createCast(*this, Pointer, getInt64Ty());
}

Value *WindowBuilder::pointerOf(Value *Number, unsigned Space) {
  return createCast(*this, Number, getPtrTy(Space));
}

Value *WindowBuilder::isIn(Value *Generic, Window Kind) {
  Value *Top = CreateTrunc(CreateLShr(numberOf(Generic), 32), getInt32Ty());
  return CreateICmpEQ(CreateLShr(Top, WindowShift - 32), getInt32(Kind));
}

Value *WindowBuilder::leave(Value *Generic, Window Kind) {
  auto OffsetIn = [&](Window Own) {
    return CreateSub(numberOf(Generic), getInt64(baseOf(Own)));
  };
  if (Kind == ConstantWindow)
    return CreateGEP(getInt8Ty(), Places.Constants, OffsetIn(Kind));
  if (Kind != GlobalWindow)
    return pointerOf(OffsetIn(Kind),
                     Kind == LocalWindow ? LocalSpace : PrivateSpace);
  if (!Places.HasStateWindow)
    return Insert(new AddrSpaceCastInst(Generic, getPtrTy(GlobalSpace)));
  Value *InState =
      CreateAdd(numberOf(CreateCall(Places.State)), OffsetIn(StateWindow));
  return pointerOf(
      CreateSelect(isIn(Generic, StateWindow), InState, numberOf(Generic)),
      GlobalSpace);
}

/// Each object has one generic address, so that pointers can be compared.
Value *WindowBuilder::enter(Value *Pointer) {
  Window Kind = windowOf(Pointer->getType()->getPointerAddressSpace());
  if (Kind == GlobalWindow && !Places.HasStateWindow)
    return Insert(new AddrSpaceCastInst(Pointer, getPtrTy(GenericSpace)));
  Value *Number = numberOf(Pointer);
  if (Kind == GlobalWindow) {
    Value *Offset = CreateSub(Number, numberOf(CreateCall(Places.State)));
    Value *IsInState = CreateICmpULT(Offset, getInt64(Places.StateBytes));
    return pointerOf(
        CreateSelect(IsInState,
                     CreateAdd(Offset, getInt64(baseOf(StateWindow))), Number),
        GenericSpace);
  }
  if (Kind == ConstantWindow)
    Number = CreateSub(Number, numberOf(Places.Constants));
  Number = CreateAdd(Number, getInt64(baseOf(Kind)));
  if (!isa<AllocaInst, GlobalVariable>(getUnderlyingObject(Pointer)))
    Number = CreateSelect(CreateIsNull(Pointer), getInt64(0), Number);
  return pointerOf(Number, GenericSpace);
}

static bool needsWindows(Module &M) {
  auto CastsConstant = [](Instruction &I) {
    return isa<AddrSpaceCastInst>(I) &&
           I.getOperand(0)->getType()->getPointerAddressSpace() ==
               ConstantSpace;
  };
  auto HoldsAddress = [](GlobalVariable &Variable) {
    return Variable.hasInitializer() &&
           !Variable.getName().starts_with("llvm.") &&
           holdsAddress(Variable.getInitializer());
  };
  return findBeyondMesa(M) || any_of(M.globals(), HoldsAddress) ||
         !functionsReaching(M, CastsConstant).empty();
}

/// Another module would have neither this one's windows nor its state.
static void dropExports(Job &J) {
  FunctionSet Affected = functionsReaching(J.M, [](Instruction &I) {
    return involvesGeneric(I) || any_of(I.operand_values(), [](Value *V) {
             return isa<Constant>(V) &&
                    containsConstant(cast<Constant>(V), [](const Constant *C) {
                      return isInGlobalMemory(*C);
                    });
           });
  });
  for (Function &F : J.M)
    if (!F.isDeclaration() && !isKernel(F) &&
        (Affected.contains(&F) ||
         any_of(make_pointer_range(F.args()), isGeneric))) {
      J.markChanged(F);
      makeInternal(F);
    }
  removeDeadCode(J);
}

/// A cast to a named space keeps null, and a query gives null for any other
/// space.
static Value *lowerCast(Instruction &I, const Arenas &Places) {
  WindowBuilder B(&I, Places);
  Value *From = I.getOperand(0);
  if (isa<ConstantData>(From))
    return Constant::getNullValue(I.getType());
  if (isGeneric(&I))
    return B.enter(From);
  Window Kind = windowOf(I.getType()->getPointerAddressSpace());
  Value *Left = B.leave(From, Kind),
        *Null = Constant::getNullValue(I.getType());
  if (Kind != GlobalWindow)
    return B.CreateSelect(B.isIn(From, Kind), Left, Null);
  if (isa<AddrSpaceCastInst>(I))
    return Left;
  return B.CreateSelect(
      B.CreateOr(B.isIn(From, PrivateWindow), B.isIn(From, LocalWindow)), Null,
      Left);
}

namespace {

/// Makes a global pointer of each generic one, within any type.
struct GenericRemover : ValueMapTypeRemapper {
  Type *remapType(Type *Ty) override {
    if (Ty->isPointerTy())
      return Ty->getPointerAddressSpace() == GenericSpace
                 ? PointerType::get(Ty->getContext(), GlobalSpace)
                 : Ty;
    if (!isa<ArrayType, StructType, FunctionType>(Ty))
      return Ty;
    if (Type *Found = Known.lookup(Ty))
      return Found;
    SmallVector<Type *> Parts(
        map_range(Ty->subtypes(), [&](Type *Part) { return remapType(Part); }));
    Type *New = Ty;
    if (equal(Parts, Ty->subtypes()))
      return Known[Ty] = Ty;
    if (Ty->isArrayTy())
      New = ArrayType::get(Parts[0], Ty->getArrayNumElements());
    else if (auto *Struct = dyn_cast<StructType>(Ty))
      New = StructType::get(Ty->getContext(), Parts, Struct->isPacked());
    else
      New = FunctionType::get(Parts[0], ArrayRef(Parts).drop_front(),
                              Ty->isFunctionVarArg());
    return Known[Ty] = New;
  }

  DenseMap<Type *, Type *> Known;
};

} // namespace

/// What a parameter promises of its pointer goes with its type, since a driver
/// must not access such a number as it is.
static void makeGenericsGlobal(Job &J) {
  GenericRemover Types;
  ValueToValueMapTy Unchanged;
  ValueMapper Mapper(Unchanged,
                     RF_IgnoreMissingLocals | RF_NoModuleLevelChanges, &Types);
  for (GlobalVariable &Old : make_early_inc_range(J.M.globals()))
    if (Type *Ty = Types.remapType(Old.getValueType());
        Ty != Old.getValueType() && Old.hasInitializer()) {
      Old.replaceAllUsesWith(
          recreateGlobal(Old, Ty, Mapper.mapConstant(*Old.getInitializer()),
                         Old.getAddressSpace()));
      Old.eraseFromParent();
    }
  for (Function &F : make_early_inc_range(J.M)) {
    auto *Ty = cast<FunctionType>(Types.remapType(F.getFunctionType()));
    if (F.isDeclaration() || Ty == F.getFunctionType())
      continue;
    SignatureChange Change(F, Ty);
    for (auto [From, To] : Change.Retyped) {
      From->mutateType(To->getType());
      From->replaceAllUsesWith(To);
    }
    for (CallInst *Call : Change.Calls)
      Call->setAttributes(
          Change.New.getAttributes().removeFnAttributes(F.getContext()));
  }
  for (Function &F : J.M) {
    for (Argument &Parameter : F.args())
      if (Type *Ty = Parameter.getParamByValType())
        Parameter.addAttr(
            Attribute::getWithByValType(F.getContext(), Types.remapType(Ty)));
      else if (Type *Ty = Parameter.getParamStructRetType())
        Parameter.addAttr(Attribute::getWithStructRetType(F.getContext(),
                                                          Types.remapType(Ty)));
    for (Instruction &I : instructions(F))
      Mapper.remapInstruction(I);
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (isa<AddrSpaceCastInst>(I) &&
          I.getType() == I.getOperand(0)->getType()) {
        I.replaceAllUsesWith(I.getOperand(0));
        I.eraseFromParent();
      }
  }
}

void lowerToWindows(Job &J) {
  if (!usesWindows(J) || !needsWindows(J.M))
    return;
  dropExports(J);
  expandConstantsUnless(J, [](ConstantExpr &, Instruction &) { return false; });
  SmallVector<Instruction *> Casts;
  for (Function &F : J.M)
    for (Instruction &I : instructions(F))
      if ((isa<AddrSpaceCastInst>(I) || isSpaceQuery(I)) &&
          involvesGeneric(I) && hasRegion(&I) && hasRegion(I.getOperand(0)))
        Casts.push_back(&I);
  Arenas Places = gatherVariables(J);
  dispatchAccesses(J, Places);
  if (J.Diags.failed())
    return;
  for (Instruction *Cast : Casts) {
    J.markRewritten(*Cast);
    Cast->replaceAllUsesWith(lowerCast(*Cast, Places));
    Cast->eraseFromParent();
  }
  makeGenericsGlobal(J);
  passDown(*Places.State, [&](Function &Kernel) {
    Function &New = withStateArgument(J, Kernel);
    return New.getArg(New.arg_size() - 1);
  });
  if (Places.StateBytes > RecordBytes)
    setStateSize(J.M, Places.StateBytes);
}

} // namespace spirv_legalize
