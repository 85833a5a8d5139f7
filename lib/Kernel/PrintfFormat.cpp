#include "Kernel/PrintfFormat.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace spirv_legalize {

std::optional<StringRef> literalAt(const Value *Pointer) {
  StringRef Text;
  if (Pointer->getType()->isPointerTy() &&
      getConstantStringInfo(Pointer->stripPointerCasts(), Text))
    return Text;
  return std::nullopt;
}

SmallVector<Conversion> conversionsOf(const CallInst &Printf) {
  SmallVector<Conversion> Found;
  StringRef Rest = literalAt(Printf.getArgOperand(0)).value_or("");
  auto Take = [&](StringRef Letters) {
    StringRef Taken = Rest.take_front(Rest.find_first_not_of(Letters));
    Rest = Rest.drop_front(Taken.size());
    return Taken;
  };
  for (unsigned Argument = 1; !(Rest = Rest.substr(Rest.find('%'))).empty();) {
    StringRef Start = Rest;
    Rest = Rest.drop_front();
    Conversion Next{{},
                    Take("-+ #0"),
                    Take("0123456789*"),
                    Take(".0123456789*"),
                    Take("v0123456789hlzjtL"),
                    Argument};
    if (Rest.empty())
      break;
    Rest = Rest.drop_front();
    Next.Whole = Start.drop_back(Rest.size());
    if (Next.letter() == '%')
      continue;
    Argument = Next.valueArgument() + 1;
    if (Argument > Printf.arg_size())
      break;
    Found.push_back(Next);
  }
  return Found;
}

} // namespace spirv_legalize
