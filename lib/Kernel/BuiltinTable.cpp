#include "Kernel/BuiltinTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace spirv_legalize {

/// Calls `Visit` with `Name` followed by each text that `Pattern` stands for.
static void expandBraces(std::string &Name, StringRef Pattern,
                         function_ref<void()> Visit) {
  size_t Open = Pattern.find('{'), OldSize = Name.size();
  Name += Pattern.take_front(Open);
  if (Open == StringRef::npos) {
    Visit();
  } else {
    SmallVector<StringRef> Choices;
    size_t At = Open + 1;
    for (size_t Start = At, Depth = 1; Depth; ++At) {
      Depth += (Pattern[At] == '{') - (Pattern[At] == '}');
      if (!Depth || (Depth == 1 && Pattern[At] == ','))
        Choices.push_back(Pattern.slice(std::exchange(Start, At + 1), At));
    }
    for (StringRef Choice : Choices)
      expandBraces(Name, Choice,
                   [&] { expandBraces(Name, Pattern.substr(At), Visit); });
  }
  Name.resize(OldSize);
}

void readSuffixes(StringRef Name, BuiltinInfo &Info) {
  Info.Saturates = Name.contains("_sat");
  Info.Rounding = StringSwitch<std::optional<RoundingMode>>(Name)
                      .EndsWith("_rte", RoundingMode::NearestTiesToEven)
                      .EndsWith("_rtz", RoundingMode::TowardZero)
                      .EndsWith("_rtp", RoundingMode::TowardPositive)
                      .EndsWith("_rtn", RoundingMode::TowardNegative)
                      .Default(std::nullopt);
}

static BuiltinSpelling describe(StringRef Entry, StringRef Signatures,
                                BuiltinInfo Info) {
  auto [Name, Marks] = Entry.split('/');
  readSuffixes(Name, Info);
  Info.IsRelaxed = Marks.consume_front("r");
  if (Info.Kind == BuiltinKind::Collective) {
    Info.IsSubGroup = Name.contains("sub_group") || Name.contains("Subgroup");
    Info.Form = Name.contains("inclusive")   ? GroupForm::InclusiveScan
                : Name.contains("exclusive") ? GroupForm::ExclusiveScan
                                             : GroupForm::Reduce;
  }
  BuiltinSpelling Spelling{Name.str(), Signatures, Info, Marks.str()};
  if (Name.starts_with("vload") || Name.starts_with("vstore"))
    Name.drop_until(isDigit).consumeInteger(10, Spelling.Lanes);
  return Spelling;
}

ArrayRef<BuiltinSpelling> builtinSpellings() {
  static const std::vector<BuiltinSpelling> Spellings = [] {
    std::vector<BuiltinSpelling> All;
    std::string Name;
    auto AddRow = [&](BuiltinInfo Info, StringRef Signatures, StringRef Names) {
      for (StringRef Pattern : split(Names, ' '))
        expandBraces(Name, Pattern,
                     [&] { All.push_back(describe(Name, Signatures, Info)); });
    };
#define BUILTIN(Id, Kind, Signatures, Names)                                   \
  AddRow({Builtin::Id, BuiltinKind::Kind}, Signatures, Names);
#include "Kernel/Builtins.def"
    return All;
  }();
  return Spellings;
}

const BuiltinSpelling *findSpelling(StringRef Name) {
  static const DenseMap<StringRef, const BuiltinSpelling *> ByName = [] {
    DenseMap<StringRef, const BuiltinSpelling *> Map(builtinSpellings().size());
    for (const BuiltinSpelling &Next : builtinSpellings()) {
      assert(!Map.contains(Next.Name) && "two rows have the same name");
      if (!Next.Name.empty())
        Map[Next.Name] = &Next;
    }
    return Map;
  }();
  return ByName.lookup(Name);
}

std::pair<StringRef, StringRef> splitMangling(StringRef Name) {
  StringRef Rest = Name;
  size_t Length = 0;
  if (Rest.consume_front("_Z") && !Rest.consumeInteger(10, Length))
    return {Rest.take_front(Length), Rest.substr(Length)};
  return {Name, ""};
}

} // namespace spirv_legalize
