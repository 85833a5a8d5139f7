#include "Launch/Messages.h"

#include <cstring>

namespace spirv_run {
namespace {

class Writer {
public:
  template <typename T> void number(const T &Value) {
    append(&Value, sizeof(Value));
  }

  template <typename T> void bytes(const T &Sequence) {
    number(Sequence.size());
    append(Sequence.data(), Sequence.size());
  }

  template <typename T> void length(const T &List) { number(List.size()); }

  Bytes Message;

private:
  void append(const void *Data, size_t Size) {
    const auto *First = static_cast<const uint8_t *>(Data);
    Message.insert(Message.end(), First, First + Size);
  }
};

class Reader {
public:
  explicit Reader(const Bytes &Message)
      : Next(Message.data()), Left(Message.size()) {}

  template <typename T> void number(T &Value) {
    if (const uint8_t *Data = take(sizeof(Value)))
      std::memcpy(&Value, Data, sizeof(Value));
  }

  template <typename T> void bytes(T &Sequence) {
    size_t Size = 0;
    number(Size);
    if (const uint8_t *Data = take(Size))
      Sequence.assign(Data, Data + Size);
  }

  template <typename T> void length(T &List) {
    size_t Size = 0;
    number(Size);
    Intact &= Size <= Left;
    List.resize(Intact ? Size : 0);
  }

  bool Intact = true;

private:
  const uint8_t *take(size_t Size) {
    Intact &= Size <= Left;
    if (!Intact)
      return nullptr;
    Left -= Size;
    Next += Size;
    return Next - Size;
  }

  const uint8_t *Next;
  size_t Left;
};

// Each message lists its fields once, for both directions.

template <typename Stream, typename T>
void transferRequest(Stream &S, T &Request) {
  S.bytes(Request.Path);
  S.number(Request.SubGroupSize);
  S.number(Request.Perturbation);
  S.bytes(Request.Run.Kernel);
  S.number(Request.Run.Dimensions);
  S.number(Request.Run.Global);
  S.number(Request.Run.Local);
  S.length(Request.Run.Arguments);
  for (auto &Arg : Request.Run.Arguments) {
    S.number(Arg.Kind);
    S.bytes(Arg.Data);
  }
}

template <typename Stream>
void transferReply(Stream &S, Failure &Error, Reply &Outcome) {
  S.number(Error.Status);
  S.bytes(Error.Message);
  S.bytes(Outcome.Device);
  S.bytes(Outcome.DeviceList);
  S.number(Outcome.SubGroupSize);
  S.bytes(Outcome.Failures);
  S.number(Outcome.TrappedItems);
  S.bytes(Outcome.FirstTrap);
  S.number(Outcome.HasInexact);
  S.number(Outcome.HasSharedUpdate);
  S.length(Outcome.Buffers);
  for (Bytes &Buffer : Outcome.Buffers)
    S.bytes(Buffer);
}

} // namespace

Bytes encodeRequest(const HostRequest &Request) {
  Writer Out;
  transferRequest(Out, Request);
  return std::move(Out.Message);
}

std::optional<HostRequest> decodeRequest(const Bytes &Message) {
  Reader In(Message);
  HostRequest Request;
  transferRequest(In, Request);
  if (!In.Intact)
    return std::nullopt;
  return Request;
}

Bytes encodeReply(Result<Reply> Outcome) {
  Failure Error = Outcome ? Failure{ExitStatus::Done, ""} : Outcome.failure();
  Reply Empty;
  Writer Out;
  transferReply(Out, Error, Outcome ? *Outcome : Empty);
  return std::move(Out.Message);
}

std::optional<Result<Reply>> decodeReply(const Bytes &Message) {
  Reader In(Message);
  Failure Error{ExitStatus::Done, ""};
  Reply Outcome;
  transferReply(In, Error, Outcome);
  if (!In.Intact)
    return std::nullopt;
  if (Error.Status != ExitStatus::Done)
    return Error;
  return Outcome;
}

} // namespace spirv_run
