#include "Legalize/Rewrite/DebugValues.h"
#include "Kernel/Limits.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

namespace spirv_legalize {

bool hasIllegalLocation(const compat::DebugValue &Record,
                        const Legality &Types) {
  return any_of(Record.location_ops(),
                [&](Value *V) { return !Types.isLegal(V->getType()); });
}

static void describeCopy(compat::DebugValue &Record, Value *Location,
                         DIExpression *Expression) {
  auto *Copy = cast<compat::DebugValue>(Record.clone());
  Copy->insertBefore(&Record);
  Copy->replaceVariableLocationOp(0U, Location);
  Copy->setExpression(Expression);
}

static bool splitIntoFragments(compat::DebugValue &Record,
                               const LeafLayout &Layout, ValueTable &Values) {
  DIExpression *Expression = Record.getExpression();
  std::optional<uint64_t> Size = Record.getFragmentSizeInBits();
  if (Record.hasArgList() || Expression->isComplex() || !Size)
    return false;
  Value *Number = Record.getVariableLocationOp(0);
  if (!Number->getType()->isIntegerTy() || bitsOf(Number) > MaxIntegerBits ||
      isa<UndefValue, ConstantExpr>(Number))
    return false;
  Shape Form = Layout.shapeOf(Number->getType());
  for (auto [At, Limb] : enumerate(Values.raw(Number))) {
    uint64_t From = At * Form.limbBits();
    if (From >= *Size)
      break;
    uint64_t Bits = std::min<uint64_t>(Form.bitsIn(At), *Size - From);
    if (Bits == *Size)
      describeCopy(Record, Limb, Expression);
    else if (auto Fragment =
                 DIExpression::createFragmentExpression(Expression, From, Bits))
      describeCopy(Record, Limb, *Fragment);
  }
  return true;
}

void rewriteDebugValues(Function &F, const LeafLayout &Layout,
                        ValueTable &Values) {
  Value *Unknown = PoisonValue::get(Type::getInt8Ty(F.getContext()));
  for (compat::DebugValue *Record : compat::debugValuesIn(F)) {
    if (!hasIllegalLocation(*Record, Layout.Types))
      continue;
    if (splitIntoFragments(*Record, Layout, Values))
      Record->eraseFromParent();
    else
      for (unsigned At = 0; At < Record->getNumVariableLocationOps(); ++At)
        Record->replaceVariableLocationOp(At, Unknown);
  }
}

} // namespace spirv_legalize
