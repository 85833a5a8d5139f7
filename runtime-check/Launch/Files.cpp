#include "Launch/Files.h"

#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <unistd.h>

namespace spirv_run {

long readSome(int Descriptor, Bytes &Data) {
  uint8_t Chunk[1 << 16];
  ssize_t Size;
  do
    Size = read(Descriptor, Chunk, sizeof(Chunk));
  while (Size < 0 && errno == EINTR);
  if (Size > 0)
    Data.insert(Data.end(), Chunk, Chunk + Size);
  return Size;
}

Result<Bytes> readFile(const std::string &Path) {
  int Descriptor =
      Path == "-" ? dup(STDIN_FILENO) : open(Path.c_str(), O_RDONLY);
  if (Descriptor < 0)
    return badInput("cannot read " + Path + ": " + std::strerror(errno));
  Bytes Data;
  long Size;
  do
    Size = readSome(Descriptor, Data);
  while (Size > 0 && Data.size() <= MaxInputBytes);
  int Error = errno;
  close(Descriptor);
  if (Size < 0)
    return badInput("cannot read " + Path + ": " + std::strerror(Error));
  if (Size > 0)
    return badInput(Path + " has more than " + countOf(MaxInputBytes, "byte"));
  return Data;
}

bool writeAll(int Descriptor, const void *Data, size_t Size) {
  for (size_t Done = 0; Done < Size;) {
    ssize_t Written =
        write(Descriptor, static_cast<const char *>(Data) + Done, Size - Done);
    if (Written < 0 && errno != EINTR)
      return false;
    Done += Written < 0 ? 0 : Written;
  }
  return true;
}

} // namespace spirv_run
