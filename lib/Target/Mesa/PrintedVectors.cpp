// Mesa drops the length of a vector's conversion, so a long is cut off and a
// char loses its sign. Each lane gets a conversion of its own: `%v2ld` becomes
// `%ld,%ld`.

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Device.h"
#include "Kernel/Replace.h"
#include "Support/Functions.h"
#include "Target/Steps.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace spirv_legalize {

/// Empty unless the format is known.
static StringRef formatOf(CallInst &Call) {
  StringRef Format;
  getConstantStringInfo(Call.getArgOperand(0)->stripPointerCasts(), Format);
  return Format;
}

/// The first conversion of a vector of another length than int's: the text
/// before it, its flags, its length and letter, and the text after it.
static std::optional<std::array<StringRef, 4>>
findConversion(StringRef Format) {
  static const Regex Conversion(
      "^(([^%]|%[-+ #0-9.]*(%|[hl]*[^-+ "
      "#0-9.hlv%]|v[0-9]+(hl[a-zA-Z]|[hl]+[aAeEfFgG])))*)"
      "(%[-+ #0-9.]*)v[0-9]+((hh|h|l)[diouxX])(.*)$");
  SmallVector<StringRef> Parts;
  if (!Conversion.match(Format, &Parts))
    return std::nullopt;
  return {{Parts[1], Parts[5], Parts[6], Parts[8]}};
}

static unsigned argumentAfter(StringRef Text) {
  return 1 + Text.count('%') - 2 * Text.count("%%");
}

static bool printsIntegerVector(Instruction &I) {
  CallInst *Call = asPrintfCall(I);
  auto Found = Call ? findConversion(formatOf(*Call)) : std::nullopt;
  unsigned At = Found ? argumentAfter(Found->front()) : 0;
  return Found && At < Call->arg_size() &&
         I.getOperand(At)->getType()->isVectorTy() &&
         I.getOperand(At)->getType()->isIntOrIntVectorTy();
}

static Value *printLanes(LimbBuilder &B, Instruction &I) {
  auto &Call = cast<CallInst>(I);
  std::array<StringRef, 4> Parts = *findConversion(formatOf(Call));
  auto [Before, Flags, Letters, After] = Parts;
  unsigned At = argumentAfter(Before);
  Value *Vector = Call.getArgOperand(At);
  SmallVector<Value *> Args(Call.arg_begin(), Call.arg_begin() + At);
  std::string Format = Before.str();
  for (unsigned Lane = 0; Lane < laneCount(Vector->getType()); ++Lane) {
    Format += ((Lane ? "," : "") + Flags + Letters).str();
    Args.push_back(
        B.CreateIntCast(B.CreateExtractElement(Vector, B.getInt32(Lane)),
                        B.getIntNTy(std::max(32U, bitsOf(Vector))),
                        StringRef("di").contains(Letters.back())));
  }
  Args.append(Call.arg_begin() + At + 1, Call.arg_end());
  Args[0] = B.CreateGlobalString(Format + After.str(), "legalize.string",
                                 ConstantSpace);
  return B.CreateSExtOrTrunc(
      createCall(B, *declarePrintf(*I.getModule(), Args[0]->getType()), Args),
      I.getType()->isVoidTy() ? B.getInt32Ty() : I.getType());
}

void printLanesOneByOne(Job &J) {
  replaceInstructions(J, printsIntegerVector, printLanes);
}

} // namespace spirv_legalize
