#include "Launch/Scalar.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/StringExtras.h"

#include <CL/cl_half.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstring>

namespace spirv_run {
namespace {

template <typename T> T load(const uint8_t *From) {
  T Value;
  std::memcpy(&Value, From, sizeof(T));
  return Value;
}

template <typename T> void store(T Value, uint8_t *To) {
  std::memcpy(To, &Value, sizeof(T));
}

double loadFloat(unsigned Bits, const uint8_t *From) {
  if (Bits == 16)
    return cl_half_to_float(load<cl_half>(From));
  return Bits == 32 ? load<float>(From) : load<double>(From);
}

void storeFloat(unsigned Bits, double Value, uint8_t *To) {
  if (Bits == 16)
    store(cl_half_from_double(Value, CL_HALF_RTE), To);
  else if (Bits == 32)
    store(static_cast<float>(Value), To);
  else
    store(Value, To);
}

Failure outOfRange(const Scalar &Type, std::string_view Text) {
  return badUsage(std::string(Text) + " does not fit in " + Type.name());
}

MaybeFailure parseInteger(const Scalar &Type, std::string_view Text,
                          uint8_t *Out) {
  std::string_view Digits = Text;
  bool Negative = Digits.substr(0, 1) == "-";
  Digits.remove_prefix(Negative);
  bool Hex = Digits.substr(0, 2) == "0x" || Digits.substr(0, 2) == "0X";
  Digits.remove_prefix(Hex ? 2 : 0);
  if (Digits.empty() ||
      Digits.find_first_not_of(Hex ? "0123456789abcdefABCDEF" : "0123456789") !=
          Digits.npos)
    return badUsage("'" + std::string(Text) + "' is not an integer");

  llvm::APInt Number;
  llvm::StringRef(Digits).getAsInteger(Hex ? 16 : 10, Number);
  if (Number.getActiveBits() > Type.Bits)
    return outOfRange(Type, Text);
  // The spare bit is the sign.
  Number = Number.zextOrTrunc(8 * Type.size() + 1);
  if (Negative && !Number.isZero()) {
    Number.negate();
    if (Type.Kind == Scalar::Unsigned || !Number.isSignedIntN(Type.Bits))
      return outOfRange(Type, Text);
  }
  llvm::StoreIntToMemory(Number, Out, Type.size());
  return {};
}

MaybeFailure parseFloat(const Scalar &Type, const std::string &Text,
                        uint8_t *Out) {
  char *End = nullptr;
  errno = 0;
  // Going through a double would round a float twice.
  double Value = Type.Bits == 32 ? std::strtof(Text.c_str(), &End)
                                 : std::strtod(Text.c_str(), &End);
  if (Text.empty() || End != Text.c_str() + Text.size())
    return badUsage("'" + Text + "' is not a number");
  bool SpelledInfinity = std::isinf(Value) && errno != ERANGE;
  storeFloat(Type.Bits, Value, Out);
  if (std::isinf(loadFloat(Type.Bits, Out)) && !SpelledInfinity)
    return outOfRange(Type, Text);
  return {};
}

std::string formatInteger(const Scalar &Type, const uint8_t *Value) {
  llvm::APInt Number(8 * Type.size(), 0);
  llvm::LoadIntFromMemory(Number, Value, Type.size());
  return llvm::toString(Number.trunc(Type.Bits), 10,
                        Type.Kind == Scalar::Signed && Type.Bits > 1);
}

/// A quarter of the words are edge values, which uniform bits would never hit.
uint64_t randomWord(std::mt19937_64 &Random, unsigned Bits) {
  uint64_t Top = uint64_t(1) << (Bits - 1);
  const uint64_t Edges[] = {0, 1, ~uint64_t(0), Top, Top - 1};
  uint64_t Choice = Random() % (4 * std::size(Edges));
  return Choice < std::size(Edges) ? Edges[Choice] : Random();
}

} // namespace

size_t sizeOfBits(unsigned Bits) {
  for (size_t Size : {1, 2, 4})
    if (Bits <= Size * 8)
      return Size;
  return roundUp(Bits, 64) / 8;
}

std::optional<uint64_t> parseDecimal(std::string_view Text) {
  uint64_t Value = 0;
  const char *End = Text.data() + Text.size();
  auto [Stop, Error] = std::from_chars(Text.data(), End, Value);
  if (Error != std::errc() || Stop != End)
    return std::nullopt;
  return Value;
}

Result<Scalar> Scalar::fromName(std::string_view Name) {
  uint64_t Bits = Name.empty() ? 0 : parseDecimal(Name.substr(1)).value_or(0);
  bool IsInteger = Bits >= 1 && Bits <= MaxIntegerBits &&
                   (Name[0] == Signed || Name[0] == Unsigned);
  bool IsFloat = (Bits == 16 || Bits == 32 || Bits == 64) && Name[0] == Float;
  if (!IsInteger && !IsFloat)
    return badUsage("'" + std::string(Name) +
                    "' is not a type; use iN or uN with N from 1 to " +
                    std::to_string(MaxIntegerBits) + ", f16, f32 or f64");
  return Scalar{static_cast<Category>(Name[0]), static_cast<unsigned>(Bits)};
}

MaybeFailure Scalar::parse(std::string_view Text, uint8_t *Out) const {
  return Kind == Float ? parseFloat(*this, std::string(Text), Out)
                       : parseInteger(*this, Text, Out);
}

void Scalar::randomize(std::mt19937_64 &Random, uint8_t *Out) const {
  if (Kind == Float) {
    // Between -1024 and 1024. The standard's distributions differ between
    // libraries, so they would not reproduce.
    storeFloat(
        Bits,
        std::ldexp(static_cast<double>(static_cast<int64_t>(Random())), -53),
        Out);
    return;
  }
  for (unsigned Low = 0; Low < Bits; Low += 64) {
    uint64_t Word = randomWord(Random, std::min(Bits - Low, 64U));
    std::memcpy(Out + Low / 8, &Word, std::min(size(), sizeof(Word)));
  }
  clearPadding(Out);
}

void Scalar::clearPadding(uint8_t *Value) const {
  if (Bits % 8)
    Value[Bits / 8] &= (1 << Bits % 8) - 1;
  std::fill(Value + roundUp(Bits, 8) / 8, Value + size(), 0);
}

static llvm::APInt bitsOf(const Scalar &Type, const uint8_t *Value) {
  llvm::APInt Whole(8 * Type.size(), 0);
  llvm::LoadIntFromMemory(Whole, Value, Type.size());
  return Whole.trunc(Type.Bits);
}

bool Scalar::less(const uint8_t *A, const uint8_t *B) const {
  if (Kind == Float)
    return loadFloat(Bits, A) < loadFloat(Bits, B);
  return Kind == Signed ? bitsOf(*this, A).slt(bitsOf(*this, B))
                        : bitsOf(*this, A).ult(bitsOf(*this, B));
}

std::string Scalar::format(const uint8_t *Value, bool Hex) const {
  if (Hex) {
    std::string Digits =
        llvm::StringRef(llvm::toString(bitsOf(*this, Value), 16, false))
            .lower();
    return "0x" + std::string((Bits + 3) / 4 - Digits.size(), '0') + Digits;
  }
  if (Kind != Float)
    return formatInteger(*this, Value);
  char Text[32];
  double Number = loadFloat(Bits, Value);
  return {Text, Bits == 64 ? std::to_chars(Text, std::end(Text), Number).ptr
                           : std::to_chars(Text, std::end(Text),
                                           static_cast<float>(Number))
                                 .ptr};
}

bool Scalar::equal(const uint8_t *A, const uint8_t *B) const {
  if (Kind == Float && std::isnan(loadFloat(Bits, A)) &&
      std::isnan(loadFloat(Bits, B)))
    return true;
  size_t Whole = Bits / 8;
  return std::equal(A, A + Whole, B) &&
         (Bits % 8 == 0 ||
          ((A[Whole] ^ B[Whole]) & ((1 << Bits % 8) - 1)) == 0);
}

} // namespace spirv_run
