#include "client/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace spirv_legalize {

// Names and paths are any bytes, and JSON takes only UTF-8.
static std::string textAt(const json::Object &Entry, StringRef Key) {
  return fromHex(Entry.getString(Key).value_or(""));
}

static int64_t numberAt(const json::Object &Entry, StringRef Key) {
  return Entry.getInteger(Key).value_or(0);
}

static void writeLine(raw_ostream &Stream, json::Object Entry) {
  Stream << json::Value(std::move(Entry)) << '\n';
  Stream.flush();
}

static json::Object encodeProblem(const Problem &P) {
  auto Encode = [](const Place &Where) {
    return json::Object{{"file", toHex(Where.File)},
                        {"line", Where.Line},
                        {"column", Where.Column},
                        {"function", toHex(Where.Function)}};
  };
  json::Array Places{Encode(P.Where)};
  for (const Place &Caller : P.InlinedAt)
    Places.push_back(Encode(Caller));
  return json::Object{{"level", int(P.Level)},
                      {"places", std::move(Places)},
                      {"message", toHex(P.Message)},
                      {"instruction", toHex(P.Instruction)},
                      {"hint", toHex(P.Hint)}};
}

void ReportWriter::begin(const Stage &Next) {
  json::Object Entry =
      Next.Suspect ? encodeProblem(*Next.Suspect) : json::Object();
  Entry["stage"] = toHex(Next.Actor);
  Entry["status"] = int(Next.OnFailure);
  writeLine(Stream, std::move(Entry));
}

void ReportWriter::add(const Problem &P) {
  writeLine(Stream, encodeProblem(P));
}

void ReportWriter::addStats(StringRef Table) {
  writeLine(Stream, json::Object{{"stats", toHex(Table)}});
}

void ReportWriter::addRequirements(StringRef Text) {
  writeLine(Stream, json::Object{{"requirements", toHex(Text)}});
}

void ReportWriter::finish(Status Result) {
  writeLine(Stream, json::Object{{"result", int(Result)}});
}

static Problem decodeProblem(const json::Object &Entry,
                             const json::Array &Places) {
  Problem P{Severity(numberAt(Entry, "level")), {},
            textAt(Entry, "message"),           {},
            textAt(Entry, "instruction"),       textAt(Entry, "hint")};
  for (const json::Value &Next : Places)
    if (const json::Object *Where = Next.getAsObject())
      (&Next == &Places.front() ? P.Where : P.InlinedAt.emplace_back()) = {
          textAt(*Where, "file"), unsigned(numberAt(*Where, "line")),
          unsigned(numberAt(*Where, "column")), textAt(*Where, "function")};
  return P;
}

std::optional<Stage> readReport(StringRef Text, Outcome &Into) {
  Stage Current{"the worker", Status::Failed};
  for (StringRef Line : split(Text, '\n')) {
    std::optional<json::Value> Parsed = expectedToOptional(json::parse(Line));
    const json::Object *Entry = Parsed ? Parsed->getAsObject() : nullptr;
    if (!Entry)
      break;
    const json::Array *Places = Entry->getArray("places");
    if (Entry->get("stage")) {
      Current = {textAt(*Entry, "stage"), Status(numberAt(*Entry, "status"))};
      if (Places)
        Current.Suspect = decodeProblem(*Entry, *Places);
    } else if (Places) {
      Into.Problems.push_back(decodeProblem(*Entry, *Places));
    } else if (Entry->get("stats")) {
      Into.Stats = textAt(*Entry, "stats");
    } else if (Entry->get("requirements")) {
      Into.Requirements = textAt(*Entry, "requirements");
    } else {
      Into.Result = Status(numberAt(*Entry, "result"));
      return std::nullopt;
    }
  }
  return Current;
}

} // namespace spirv_legalize
