#include "Launch/ArgumentParser.h"

#include <algorithm>

namespace spirv_run {
namespace {

constexpr unsigned MaxNesting = 32;

class Parser {
public:
  Parser(std::string_view Spec, ArgumentSources &Sources)
      : Rest(Spec), Sources(Sources) {}

  Result<Argument> argument() {
    // Only a buffer or local memory has a bracket before the first equals sign.
    bool HasCount = Rest.find('[') < Rest.find('=');
    Result<Argument> Parsed = take("local") ? local()
                              : HasCount    ? buffer()
                                            : value(0);
    if (Parsed && !atEnd())
      return expected("nothing more");
    return Parsed;
  }

private:
  void skipSpaces() {
    Rest.remove_prefix(std::min(Rest.find_first_not_of(' '), Rest.size()));
  }

  bool atEnd() {
    skipSpaces();
    return Rest.empty();
  }

  bool take(std::string_view Prefix) {
    skipSpaces();
    if (Rest.substr(0, Prefix.size()) != Prefix)
      return false;
    Rest.remove_prefix(Prefix.size());
    return true;
  }

  std::string_view word() {
    skipSpaces();
    std::string_view Word = Rest.substr(0, Rest.find_first_of(" ,=[]{}"));
    Rest.remove_prefix(Word.size());
    return Word;
  }

  Failure expected(const std::string &What) const {
    return badUsage(
        "expected " + What +
        (Rest.empty() ? " at the end" : " at '" + std::string(Rest) + "'"));
  }

  Failure tooLarge() const {
    return badUsage("an argument may have at most " +
                    countOf(Sources.MaxBytes, "byte"));
  }

  static Failure tooDeep() {
    return badUsage("structs may nest at most " + std::to_string(MaxNesting) +
                    " deep");
  }

  /// `[COUNT]`, or `[]`, which gives 0.
  Result<size_t> count(size_t ElementSize) {
    if (!take("["))
      return expected("'['");
    if (take("]"))
      return size_t(0);
    std::string_view Text = word();
    uint64_t Count = parseDecimal(Text).value_or(0);
    if (!Count)
      return badUsage("'" + std::string(Text) +
                      "' is not a count of 1 or more");
    if (Count > Sources.MaxBytes / ElementSize)
      return tooLarge();
    if (!take("]"))
      return expected("']'");
    return Count;
  }

  Result<Argument> local() {
    Result<size_t> Size = count(1);
    if (!Size)
      return Size.failure();
    if (!*Size)
      return badUsage("local memory needs its size in bytes, as in local[512]");
    return Argument{ArgumentKind::Local, {}, Bytes(*Size)};
  }

  /// `i32` or `{i32,f32}`.
  Result<ValueType> type(unsigned Depth) {
    if (!take("{")) {
      Result<Scalar> Leaf = Scalar::fromName(word());
      if (!Leaf)
        return Leaf.failure();
      return ValueType::of(*Leaf);
    }
    if (Depth == MaxNesting)
      return tooDeep();
    ValueType Struct;
    do {
      Result<ValueType> Member = type(Depth + 1);
      if (!Member)
        return Member;
      Struct.append(std::move(*Member));
    } while (take(","));
    if (!take("}"))
      return expected("',' or '}'");
    return Struct;
  }

  /// `7` or `{7,1.5}`.
  MaybeFailure element(const ValueType &Type, uint8_t *Out) {
    if (Type.Leaf) {
      MaybeFailure Error = Type.Leaf->parse(word(), Out);
      Type.Leaf->clearPadding(Out);
      return Error;
    }
    std::string Separator = "{";
    for (const ValueType &Member : Type.Members) {
      if (!take(Separator))
        return expected("'" + Separator + "'");
      if (MaybeFailure Error = element(Member, Out + Member.Offset))
        return Error;
      Separator = ",";
    }
    return take("}") ? MaybeFailure() : expected("'}'");
  }

  /// `i32=7` or `{i32=7,f32=1.5}`.
  Result<Argument> value(unsigned Depth) {
    if (take("{"))
      return structValue(Depth);
    Result<Scalar> Leaf = Scalar::fromName(word());
    if (!Leaf)
      return Leaf.failure();
    if (!take("="))
      return expected(Depth ? "'=VALUE'" : "'=VALUE' or '[COUNT]'");
    Argument Value{ArgumentKind::Value, ValueType::of(*Leaf),
                   Bytes(Leaf->size())};
    if (take("random"))
      Leaf->randomize(Sources.Random, Value.Data.data());
    else if (MaybeFailure Error = Leaf->parse(word(), Value.Data.data()))
      return *Error;
    return Value;
  }

  Result<Argument> structValue(unsigned Depth) {
    if (Depth == MaxNesting)
      return tooDeep();
    Argument Struct;
    do {
      Result<Argument> Member = value(Depth + 1);
      if (!Member)
        return Member;
      size_t Offset = Struct.Type.append(std::move(Member->Type));
      if (Struct.Type.Size > Sources.MaxBytes)
        return tooLarge();
      Struct.Data.resize(Struct.Type.Size);
      std::copy(Member->Data.begin(), Member->Data.end(), &Struct.Data[Offset]);
    } while (take(","));
    if (!take("}"))
      return expected("',' or '}'");
    return Struct;
  }

  Result<Bytes> list(const ValueType &Type) {
    Bytes Data;
    do {
      size_t Offset = Data.size();
      if (Offset + Type.Size > Sources.MaxBytes)
        return tooLarge();
      Data.resize(Offset + Type.Size);
      if (MaybeFailure Error = element(Type, &Data[Offset]))
        return *Error;
    } while (take(","));
    return Data;
  }

  Result<Bytes> file(const ValueType &Type) {
    std::string Path(Rest);
    Rest = {};
    Result<Bytes> Data = Sources.ReadFile(Path);
    if (Data && (Data->empty() || Data->size() % Type.Size))
      return badInput(Path + " has " + countOf(Data->size(), "byte") +
                      ", but must hold one or more elements of " +
                      countOf(Type.Size, "byte"));
    return Data;
  }

  Result<Bytes> contents(const ValueType &Type, size_t Count) {
    bool Zeros = atEnd();
    if (!Zeros && !take("="))
      return expected("'='");
    if (!Zeros && !take("random"))
      return take("@") ? file(Type) : list(Type);
    if (!Count)
      return badUsage("the count can be left out only before a list or a file");
    Bytes Data(Count * Type.Size);
    for (size_t I = 0; !Zeros && I < Count; ++I)
      Type.randomize(Sources.Random, &Data[I * Type.Size]);
    return Data;
  }

  Result<Argument> buffer() {
    Result<ValueType> Type = type(0);
    if (!Type)
      return Type.failure();
    Result<size_t> Count = count(Type->Size);
    if (!Count)
      return Count.failure();
    Result<Bytes> Data = contents(*Type, *Count);
    if (!Data)
      return Data.failure();
    if (size_t Given = Data->size() / Type->Size; *Count && Given != *Count)
      return badUsage("the buffer has " + countOf(*Count, "element") +
                      ", but got " + countOf(Given, "value"));
    return Argument{ArgumentKind::Buffer, std::move(*Type), std::move(*Data)};
  }

  std::string_view Rest;
  ArgumentSources &Sources;
};

} // namespace

Result<Argument> parseArgument(std::string_view Spec, ArgumentSources Sources) {
  Result<Argument> Parsed = Parser(Spec, Sources).argument();
  if (!Parsed)
    return Failure{Parsed.failure().Status,
                   "--arg '" + std::string(Spec) +
                       "': " + Parsed.failure().Message};
  return Parsed;
}

} // namespace spirv_run
