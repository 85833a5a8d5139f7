// The functions of <math.h>, as LLVM's intrinsics or OpenCL's builtins.

#include "Cpu/Library.h"
#include "Lower/Steps.h"
#include "Target/Builtins.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace spirv_legalize {

/// Those that must be exact, and that the lowerings know for each type.
static constexpr std::tuple<StringLiteral, StringLiteral, Intrinsic::ID>
    Intrinsics[] = {{"ceil", "ff", Intrinsic::ceil},
                    {"copysign", "fff", Intrinsic::copysign},
                    {"fabs", "ff", Intrinsic::fabs},
                    {"floor", "ff", Intrinsic::floor},
                    {"fma", "ffff", Intrinsic::fma},
                    {"fmax", "fff", Intrinsic::maxnum},
                    {"fmin", "fff", Intrinsic::minnum},
                    {"ldexp", "ffi", Intrinsic::ldexp},
                    {"llrint", "if", Intrinsic::llrint},
                    {"llround", "if", Intrinsic::llround},
                    {"lrint", "if", Intrinsic::lrint},
                    {"lround", "if", Intrinsic::lround},
                    {"nearbyint", "ff", Intrinsic::nearbyint},
                    {"rint", "ff", Intrinsic::rint},
                    {"round", "ff", Intrinsic::round},
                    {"roundeven", "ff", Intrinsic::roundeven},
                    {"scalbln", "ffi", Intrinsic::ldexp},
                    {"scalbn", "ffi", Intrinsic::ldexp},
                    {"sqrt", "ff", Intrinsic::sqrt},
                    {"trunc", "ff", Intrinsic::trunc}};

static constexpr std::pair<StringLiteral, StringLiteral> Builtins[] = {
    {"ff", "acos acosh asin asinh atan atanh cbrt cos cosh erf erfc exp exp10 "
           "exp2 expm1 lgamma log log10 log1p "
           "log2 logb sin sinh tan tanh tgamma"},
    {"fff", "atan2 fdim hypot nextafter pow remainder"},
    {"if", "ilogb"}};

static Value *emitWithPointer(IRBuilderBase &B, StringRef Name, StringRef Shape,
                              ArrayRef<Value *> Args) {
  Value *X = Args[0];
  if (Name == "frexp" && Shape == "ffp") {
    Value *Pair = B.CreateIntrinsic(Intrinsic::frexp,
                                    {X->getType(), B.getInt32Ty()}, {X});
    B.CreateStore(B.CreateExtractValue(Pair, 1), Args[1]);
    return B.CreateExtractValue(Pair, 0);
  }
  if (Name == "modf" && Shape == "ffp") {
    auto [Fraction, Whole] = splitFraction(B, X);
    B.CreateStore(Whole, Args[1]);
    return Fraction;
  }
  if (Name == "sincos" && Shape == "vfpp") {
    B.CreateStore(callBuiltin(B, "sin", X->getType(), X), Args[1]);
    return B.CreateStore(callBuiltin(B, "cos", X->getType(), X), Args[2]);
  }
  if ((Name != "remquo" || Shape != "fffp") &&
      (Name != "lgamma_r" || Shape != "ffp"))
    return nullptr;
  SmallVector<Value *> OnStack(Args);
  OnStack.back() = B.CreateAlloca(B.getInt32Ty());
  Value *Result = callBuiltin(B, Name, X->getType(), OnStack, "s",
                              Effects::Memory, B.getInt32Ty());
  B.CreateStore(B.CreateLoad(B.getInt32Ty(), OnStack.back()), Args.back());
  return Result;
}

Value *emitMathFunction(IRBuilderBase &B, Function &F) {
  SmallVector<Value *> Args(make_pointer_range(F.args()));
  std::string Shape = shapeOf(F), Name = F.getName().str();
  Type *Ty = F.getReturnType();
  if (Shape == "ii" &&
      is_contained({"abs", "labs", "llabs", "imaxabs"}, F.getName()))
    return B.CreateBinaryIntrinsic(Intrinsic::abs, Args[0], B.getFalse());
  if (Args.empty() || Shape[1] != 'f')
    return nullptr;
  // The last letter names a type other than double. Some targets' long double
  // is one.
  size_t Suffix = Name.size() - (StringRef(Name).ends_with("_r") ? 3 : 1);
  if (StringRef(Name).ends_with("f128"))
    Name.resize(Name.size() - 4);
  else if (Name.size() > 3 && (Args[0]->getType()->isFloatTy()
                                   ? Name[Suffix] == 'f'
                                   : Name[Suffix] == 'l' && Name != "ceil"))
    Name.erase(Suffix, 1);
  for (auto [Known, Wanted, Id] : Intrinsics)
    if (Known == Name && Wanted == Shape)
      return B.CreateIntrinsic(Ty, Id, Args);
  for (auto [Wanted, Names] : Builtins)
    if (Wanted == Shape && is_contained(split(Names, ' '), Name))
      return callBuiltin(B, Name, Ty, Args, "s");
  if (Name == "fmod" && Shape == "fff")
    return B.CreateFRem(Args[0], Args[1]);
  return emitWithPointer(B, Name, Shape, Args);
}

} // namespace spirv_legalize
