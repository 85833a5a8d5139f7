// What code for a CPU calls: the host's own C library, and x86's carries.

#include "Host/Builtins.h"
#include "llvm/ADT/StringExtras.h"
#include <cmath>
#include <dlfcn.h>

using namespace llvm;

namespace spirv_run {

/// They take up to four numbers or pointers, and touch no other memory.
static constexpr StringLiteral PureFunctions =
    "bcmp bzero explicit_bzero labs llabs imaxabs memchr memcmp memcpy memmem "
    "memmove mempcpy memrchr memset stpcpy stpncpy strcat "
    "strchr strcmp strcpy strcspn strlen strncat strncmp strncpy strnlen "
    "strpbrk strrchr strspn strstr __memcpy_chk "
    "__memmove_chk __memset_chk";

static Leaves carry(const BuiltinCall &Call, bool Adds) {
  CodeBuilder &B = Call.B;
  unsigned Bits = Call.ResultBits[1];
  auto Wide = [&](Value *V) { return B.resize(V, Bits + 1); };
  Value *Second = B.CreateAdd(Wide(Call.Args[2][0]),
                              Wide(B.CreateIsNotNull(Call.Args[0][0])));
  Value *Exact = B.CreateBinOp(Adds ? Instruction::Add : Instruction::Sub,
                               Wide(Call.Args[1][0]), Second);
  return {B.resize(B.CreateIsNeg(Exact), 8), B.resize(Exact, Bits)};
}

/// The results for zero and NaN are those of this machine's C library.
static Leaves exponentOf(const BuiltinCall &Call) {
  auto Compute = [Format = Call.format(0)](Operands X) {
    APFloat Number(*Format, X[0]);
    return APInt(32,
                 Number.isNaN()    ? FP_ILOGBNAN
                 : Number.isZero() ? FP_ILOGB0
                                   : ilogb(Number),
                 /*isSigned=*/true);
  };
  return {Call.B.compute(Compute, Call.Args[0], 32)};
}

MaybeLeaves emitLibrary(const BuiltinCall &Call) {
  if (Call.Name == "ilogb" &&
      Call.Source.getCalledOperand()->getName().starts_with("ilogb"))
    return exponentOf(Call);
  if (Call.Name.starts_with("x86_addcarry") ||
      Call.Name.starts_with("x86_subborrow"))
    return carry(Call, Call.Name.contains("add"));
  if (!is_contained(split(PureFunctions, ' '), Call.Name) ||
      Call.Args.size() > 4)
    return std::nullopt;
  auto *Native =
      reinterpret_cast<uint64_t (*)(uint64_t, uint64_t, uint64_t, uint64_t)>(
          dlsym(RTLD_DEFAULT, Call.Name.str().c_str()));
  Leaves Words(4, Call.B.getInt64(0));
  for (auto [Word, Arg] : zip(Words, Call.Args))
    Word = Call.B.resize(Arg[0], 64, Call.Name.ends_with("abs"));
  Value *Result = Call.B.compute(
      [Native](Operands X) {
        return APInt(64, Native(X[0].getZExtValue(), X[1].getZExtValue(),
                                X[2].getZExtValue(), X[3].getZExtValue()));
      },
      Words, 64);
  return Call.ResultBits.empty()
             ? Leaves()
             : Leaves{Call.B.resize(Result, Call.ResultBits[0])};
}

} // namespace spirv_run
