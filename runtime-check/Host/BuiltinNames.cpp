#include "Host/Builtins.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace spirv_run {

/// Whether the first mangled parameter is, holds or points to a signed integer.
static bool startsSigned(StringRef Parameters) {
  size_t Length = 0;
  while (true) {
    if (Parameters.consume_front("U") && !Parameters.consumeInteger(10, Length))
      Parameters = Parameters.substr(Length);
    else if (Parameters.consume_front("Dv"))
      Parameters = Parameters.split('_').second;
    else if (!Parameters.empty() && StringRef("PVKr").contains(Parameters[0]))
      Parameters = Parameters.drop_front();
    else
      break;
  }
  return Parameters.starts_with("DB") ||
         (!Parameters.empty() && StringRef("acsilxn").contains(Parameters[0]));
}

static std::string commonName(StringRef Name) {
  return StringSwitch<StringRef>(Name)
      .Case("bitreverse", "bit_reverse")
      .Case("ctlz", "clz")
      .Case("ctpop", "popcount")
      .Case("cttz", "ctz")
      .Case("fadd", "add")
      .Case("fclamp", "clamp")
      .Case("fdiv", "div")
      .Case("fmax", "max")
      .Case("fmaximum", "maximum")
      .Case("fmin", "min")
      .Case("fminimum", "minimum")
      .Case("fmul", "mul")
      .Case("fmuladd", "mad")
      .Case("frem", "fmod")
      .Case("fsub", "sub")
      .Case("maxnum", "max")
      .Case("minnum", "min")
      .Case("nearbyint", "rint")
      .Case("fmax_common", "max")
      .Case("fmin_common", "min")
      .Case("scalbn", "ldexp")
      .Case("powi", "pown")
      .Case("powr", "pow")
      .Case("ptrmask", "and")
      .Case("roundeven", "rint")
      .Default(Name)
      .str();
}

RoundingMode roundingIn(StringRef Name, RoundingMode Default) {
  return StringSwitch<RoundingMode>(Name)
      .EndsWith("_rte", RoundingMode::NearestTiesToEven)
      .EndsWith("_rtz", RoundingMode::TowardZero)
      .EndsWith("_rtp", RoundingMode::TowardPositive)
      .EndsWith("_rtn", RoundingMode::TowardNegative)
      .Default(Default);
}

uint64_t pointeeSize(const Function &Declaration) {
  StringRef Code = Declaration.getName().split("PU3AS").second.substr(1);
  uint64_t Lanes = 1;
  if (Code.consume_front("Dv") && !Code.consumeInteger(10, Lanes))
    Code = Code.substr(1);
  size_t Row = StringRef("achstDijflmd").find(Code.substr(0, 1)) / 3;
  return PowerOf2Ceil(Lanes) << Row % 4;
}

BuiltinName operationName(StringRef Name) {
  if (Name.consume_front("vector.reduce.")) {
    BuiltinName Step = operationName(Name);
    return {"vector_reduce_" + Step.Text, Step.Signed};
  }
  bool Signed = true;
  for (StringRef Stem : {"add", "cmp", "dec", "div", "inc", "max", "min", "mul",
                         "rem", "shl", "sub"})
    if (Name.substr(1).starts_with(Stem) &&
        (Name[0] == 's' || Name[0] == 'u')) {
      Signed = Name[0] == 's';
      Name = Name.drop_front();
      break;
    }
  std::string Text = commonName(Name);
  std::replace(Text.begin(), Text.end(), '.', '_');
  return {Text, Signed};
}

BuiltinName builtinName(const Function &Declaration) {
  if (Intrinsic::ID Id = Declaration.getIntrinsicID())
    return operationName(
        Intrinsic::getBaseName(Id).drop_front(strlen("llvm.")));
  StringRef Name = Declaration.getName();
  bool Signed = true;
  size_t Length = 0;
  if (Name.consume_front("_Z") && !Name.consumeInteger(10, Length)) {
    Signed = startsSigned(Name.substr(Length));
    Name = Name.take_front(Length);
  }
  if (Name.consume_front("__spirv_ocl_")) {
    // The suffix names the result's type.
    Name = Name.split("_R").first;
    Signed = !Name.consume_front("u_");
    Name.consume_front("s_");
  }
  Name.consume_front("native_");
  Name.consume_front("half_");
  Name.consume_front("fast_");
  // In C, the last letter names a type other than double.
  Type *First =
      Declaration.arg_empty() ? nullptr : Declaration.getArg(0)->getType();
  if (Name == Declaration.getName() && First && First->isFloatingPointTy() &&
      !First->isDoubleTy() && !Name.consume_back("f128"))
    Name.consume_back(First->isFloatTy() ? "f" : "l");
  return {commonName(Name), Signed};
}

} // namespace spirv_run
