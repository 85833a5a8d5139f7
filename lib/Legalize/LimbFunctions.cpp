#include "Legalize/LimbFunctions.h"
#include "Kernel/Replace.h"
#include "Legalize/Limbs/Loops.h"
#include "Support/Functions.h"

using namespace llvm;

namespace spirv_legalize {

Value *LimbFunctions::call(LimbBuilder &B, const Twine &Name, Type *Result,
                           ArrayRef<Value *> Args, BodyBuilder Build) {
  // Wide arguments go limb by limb: back end 20 can type only one aggregate in
  // a signature.
  auto IsWide = [&](Value *V) {
    return !J.Types.isLegal(V->getType()) && bitsOf(V) > 32;
  };
  Limbs Pieces;
  for (Value *Arg : Args)
    Pieces.append(IsWide(Arg) ? splitIntoLimbs(B, Arg, LimbBits) : Limbs{Arg});
  Function *&Helper = Made[Name.str()];
  if (!Helper) {
    SmallVector<Type *> Params(
        map_range(Pieces, [](Value *V) { return V->getType(); }));
    Helper = Function::Create(FunctionType::get(Result, Params, false),
                              Function::InternalLinkage, 0, "legalize." + Name,
                              &J.M);
    Helper->setCallingConv(CallingConv::SPIR_FUNC);
    Helper->setDoesNotThrow();
    Helper->setWillReturn();
    // The others loop over memory. pocl would inline them, and then run all
    // items in step through a loop of uniform length, even where an outer loop
    // has let some go.
    if (!Result->isVoidTy())
      Helper->setDoesNotAccessMemory();
    else
      Helper->addFnAttr(Attribute::NoInline);
    J.markChanged(*Helper);
    LimbBuilder Body(BasicBlock::Create(B.getContext(), "", Helper));
    SmallVector<Value *> Parameters(make_pointer_range(Helper->args())), Joined;
    LimbsRef Rest = Parameters;
    for (Value *Arg : Args) {
      size_t Count = IsWide(Arg) ? bitsOf(Arg) / LimbBits : 1;
      Joined.push_back(
          IsWide(Arg) ? joinLimbs(Body, Rest.take_front(Count), Arg->getType())
                      : Rest[0]);
      Rest = Rest.drop_front(Count);
    }
    Body.CreateRet(Build(Body, Joined));
  }
  CallInst *Call = B.CreateCall(Helper, Pieces);
  Call->setCallingConv(CallingConv::SPIR_FUNC);
  return Call;
}

/// Returns what Then gives if Condition holds, and otherwise goes on.
static void returnIf(LimbBuilder &B, Value *Condition,
                     function_ref<Value *()> Then) {
  Function *F = B.GetInsertBlock()->getParent();
  auto *Taken = BasicBlock::Create(B.getContext(), "", F);
  auto *Other = BasicBlock::Create(B.getContext(), "", F);
  B.CreateCondBr(Condition, Taken, Other);
  B.SetInsertPoint(Taken);
  B.CreateRet(Then());
  B.SetInsertPoint(Other);
}

static Value *pairOf(LimbBuilder &B, Type *Ty, QuotientAndRemainder Result) {
  Value *Quotient = B.CreateZExt(Result.Quotient, Ty);
  return makePair(B, StructType::get(Ty, Ty), Quotient,
                  B.CreateZExt(Result.Remainder, Ty));
}

static QuotientAndRemainder bothOf(LimbBuilder &B, Value *Pair) {
  return {B.CreateExtractValue(Pair, 0), B.CreateExtractValue(Pair, 1)};
}

/// One native division, for operands that fit in Ty.
static QuotientAndRemainder divideAs(LimbBuilder &B, Type *Ty, Value *Dividend,
                                     Value *Divisor) {
  Value *L = B.CreateTrunc(Dividend, Ty), *R = B.CreateTrunc(Divisor, Ty);
  Value *Quotient = B.CreateUDiv(L, R);
  return {Quotient, B.sub(L, B.mul(Quotient, R))};
}

static Value *divideByLength(LimbBuilder &B, ArrayRef<Value *> Args) {
  Value *Dividend = Args[0], *Divisor = Args[1];
  unsigned LimbBits = bitsOf(Args[2]);
  auto DivideAs = [&](unsigned Bits) {
    return pairOf(B, Dividend->getType(),
                  divide(B, Dividend, B.CreateTrunc(Divisor, B.getIntNTy(Bits)),
                         {Args[2], Args[3]}));
  };
  for (unsigned Bits = LimbBits; Bits < bitsOf(Divisor); Bits += LimbBits)
    returnIf(B, B.CreateIsNull(B.lshr(Divisor, Bits)),
             [&] { return DivideAs(Bits); });
  return DivideAs(bitsOf(Divisor));
}

QuotientAndRemainder LimbFunctions::divide(LimbBuilder &B, Value *Dividend,
                                           Value *Divisor,
                                           std::optional<Reciprocal> Prepared) {
  Type *Ty = Dividend->getType(), *PairTy = StructType::get(Ty, Ty);
  std::string Width = describe(Ty);
  auto ShortCutsFirst = [&](LimbBuilder &B, ArrayRef<Value *> Args) {
    Value *Above = B.lshr(B.bitOr(Args[0], Args[1]), LimbBits);
    returnIf(B, B.CreateIsNull(Above), [&] {
      return pairOf(B, Ty,
                    divideAs(B, B.getIntNTy(LimbBits), Args[0], Args[1]));
    });
    returnIf(
        B, B.CreateIsNotNull(B.lshr(Args[1], bitsOf(Args[1]) - LimbBits / 2)),
        [&] {
          return pairOf(B, Ty, divideByTopLimbs(B, Args[0], Args[1], LimbBits));
        });
    Limbs By = splitIntoLimbs(B, Args[1], LimbBits);
    if (By.size() > 2)
      return pairOf(B, Ty, divide(B, Args[0], Args[1], reciprocalOf(B, By)));
    returnIf(B, B.CreateIsNotNull(By[1]), [&] {
      return pairOf(B, Ty, divideTwoByTwo(B, Args[0], Args[1]));
    });
    return pairOf(
        B, Ty,
        spirv_legalize::divide(B, Args[0], By[0], reciprocalOf(B, By[0])));
  };
  Value *Pair =
      Prepared ? call(B, "divide.prepared." + Width, PairTy,
                      {Dividend, Divisor, Prepared->Shift, Prepared->Inverse},
                      divideByLength)
               : call(B, "divide." + Width, PairTy, {Dividend, Divisor},
                      ShortCutsFirst);
  return bothOf(B, Pair);
}

QuotientAndRemainder LimbFunctions::divide(LimbBuilder &B, Value *Dividend,
                                           WordDivisor By) {
  Type *Ty = Dividend->getType();
  return bothOf(
      B,
      call(B,
           "divide.words." + describe(Ty) + "." +
               describe(By.Normal->getType()),
           StructType::get(Ty, Ty), {Dividend, By.Normal, By.Shift, By.Inverse},
           [&](LimbBuilder &B, ArrayRef<Value *> Args) {
             return pairOf(B, Ty,
                           divideInWords(B, wordFormOf(J.Target), Args[0],
                                         {Args[1], Args[2], Args[3]}));
           }));
}

QuotientAndRemainder LimbFunctions::divideLimb(LimbBuilder &B, Value *Dividend,
                                               Value *Divisor, bool Signed) {
  Type *Ty = Dividend->getType();
  auto Build = [&](LimbBuilder &B, ArrayRef<Value *> Args) {
    returnIf(B, B.CreateIsNull(B.lshr(B.bitOr(Args[0], Args[1]), LimbBits / 2)),
             [&] {
               return pairOf(
                   B, Ty,
                   divideAs(B, B.getIntNTy(LimbBits / 2), Args[0], Args[1]));
             });
    auto SignOf = [&](Value *V) {
      return Signed ? B.signOf(V) : constantLike(V, 0);
    };
    Value *Left = SignOf(Args[0]), *Right = SignOf(Args[1]);
    auto [Quotient, Rest] = divideByEstimates(B, B.negateIf(Left, Args[0]),
                                              B.negateIf(Right, Args[1]));
    return pairOf(
        B, Ty,
        {B.negateIf(B.bitXor(Left, Right), Quotient), B.negateIf(Left, Rest)});
  };
  return bothOf(B, call(B, Signed ? "divide.signed" : "divide.unsigned",
                        StructType::get(Ty, Ty), {Dividend, Divisor}, Build));
}

std::array<Value *, 3> LimbFunctions::spill(LimbBuilder &B, Value *L,
                                            Value *R) {
  Align Alignment(LimbBits / 8);
  std::array<Value *, 3> &Variables =
      Scratch[{B.GetInsertBlock()->getParent(), L->getType()}];
  if (!Variables[0])
    for (Value *&Variable : Variables)
      Variable = createAlloca(
          B, ArrayType::get(B.getIntNTy(LimbBits), bitsOf(L) / LimbBits + 1),
          Alignment);
  B.CreateAlignedStore(L, Variables[1], Alignment);
  B.CreateAlignedStore(R, Variables[2], Alignment);
  return Variables;
}

Value *LimbFunctions::reload(LimbBuilder &B, Type *Ty, Value *Variable) {
  return B.CreateAlignedLoad(Ty, Variable, Align(LimbBits / 8));
}

Value *LimbFunctions::multiplyLong(LimbBuilder &B, Value *L, Value *R) {
  auto [Product, Left, Right] = spill(B, L, R);
  call(B, "multiply.long", B.getVoidTy(),
       {Product, Left, Right, B.getInt32(bitsOf(L) / LimbBits)},
       [&](LimbBuilder &B, ArrayRef<Value *> Args) {
         LimbLoops(B, LimbBits).multiply(Args[0], Args[1], Args[2], Args[3]);
         return nullptr;
       });
  return reload(B, L->getType(), Product);
}

QuotientAndRemainder LimbFunctions::divideLong(LimbBuilder &B, Value *Dividend,
                                               Value *Divisor, bool Signed) {
  Value *Length = B.getInt32(bitsOf(Dividend) / LimbBits);
  auto SignOf = [&](Value *Number) {
    return Signed ? B.CreateTrunc(B.signOf(Number), B.getIntNTy(LimbBits))
                  : B.getIntN(LimbBits, 0);
  };
  auto NegateIf = [&](Value *Variable, Value *Mask) {
    if (!isZero(Mask))
      call(B, "negate.long", B.getVoidTy(), {Variable, Mask, Length},
           [&](LimbBuilder &B, ArrayRef<Value *> Args) {
             LimbLoops(B, LimbBits).negateIf(Args[0], Args[1], Args[2]);
             return nullptr;
           });
  };
  auto [Quotient, Rest, By] = spill(B, Dividend, Divisor);
  Value *RestSign = SignOf(Dividend), *BySign = SignOf(Divisor);
  NegateIf(Rest, RestSign);
  NegateIf(By, BySign);
  call(B, "divide.long", B.getVoidTy(), {Quotient, Rest, By, Length},
       [&](LimbBuilder &B, ArrayRef<Value *> Args) {
         LimbLoops(B, LimbBits).divide(Args[0], Args[1], Args[2], Args[3]);
         return nullptr;
       });
  NegateIf(Quotient, B.bitXor(RestSign, BySign));
  NegateIf(Rest, RestSign);
  return {reload(B, Dividend->getType(), Quotient),
          reload(B, Dividend->getType(), Rest)};
}

} // namespace spirv_legalize
