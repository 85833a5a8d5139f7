// Calls libspirv.so as GPUCompiler.jl does.
//
//   libspirv-test one FILE [EXTENSIONS [MAJOR MINOR [IS64BIT]]]
//
// writes the module to standard output, and all else to standard error.
//
//   libspirv-test many ROUNDS FILE...
//
// compiles every file in each round, on eight threads. FILE.spv holds the bytes
// to expect, or is missing if the file is to be refused.

#include "spirv-legalize/libspirv.h"
#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { Threads = 8, MaxFileBytes = 1 << 24 };

struct Bytes {
  char *Start;
  size_t Size;
};

static struct Bytes readFile(const char *Name, const char *Suffix) {
  char Path[4096];
  snprintf(Path, sizeof Path, "%s%s", Name, Suffix);
  struct Bytes Read = {0};
  FILE *File = fopen(Path, "rb");
  if (File) {
    Read.Start = malloc(MaxFileBytes);
    Read.Size = fread(Read.Start, 1, MaxFileBytes, File);
    fclose(File);
  }
  return Read;
}

static void print(SPIRVDiagnosticSeverity Severity, const char *Message,
                  void *Context) {
  if (Context)
    fprintf(Context, "callback %d: %s\n", Severity, Message);
}

static int compileOne(int Count, char **Words) {
  struct Bytes Input = readFile(Words[0], "");
  SPIRVCompileOptions Options = {
      Count > 4 ? atoi(Words[4]) : 1, Count > 3 ? atoi(Words[2]) : 0,
      Count > 3 ? atoi(Words[3]) : 0, Count > 1 ? Words[1] : NULL, 2};
  SPIRVMemoryBufferRef Module;
  char *Message;
  int Status = SPIRVCompile(Input.Start, Input.Size, &Options, print, stderr,
                            &Module, &Message);
  if (Message)
    fprintf(stderr, "message: %s\n", Message);
  if (Module)
    fwrite(SPIRVGetBufferStart(Module), 1, SPIRVGetBufferSize(Module), stdout);
  SPIRVDisposeMessage(Message);
  SPIRVDisposeMemoryBuffer(Module);
  return Status;
}

static char **Files;
static int FileCount;
static atomic_int NextFile, Same, Refused;

static void compareWithTool(const char *Name, int Number) {
  struct Bytes Input = readFile(Name, ""), Wanted = readFile(Name, ".spv");
  // An extension must not stay on for the next module.
  SPIRVCompileOptions Options = {
      1, 0, 0, strstr(Name, "with-bits") ? "SPV_KHR_bit_instructions" : "",
      Number % 4};
  SPIRVMemoryBufferRef Module;
  char *Message;
  int Status = SPIRVCompile(Input.Start, Input.Size, &Options, print, NULL,
                            &Module, &Message);
  if (Status && !Wanted.Start && !Module && strstr(Message, "error: "))
    ++Refused;
  else if (!Status && !Message && SPIRVGetBufferSize(Module) == Wanted.Size &&
           !memcmp(SPIRVGetBufferStart(Module), Wanted.Start, Wanted.Size))
    ++Same;
  else
    printf("%s differs: %s\n", Name, Message ? Message : "other bytes");
  SPIRVDisposeMessage(Message);
  SPIRVDisposeMemoryBuffer(Module);
  free(Input.Start);
  free(Wanted.Start);
}

static void *takeFiles(void *Unused) {
  for (int Number; (Number = NextFile++) < FileCount;)
    compareWithTool(Files[Number], Number);
  return Unused;
}

static long allocatedBytes(void) {
  struct mallinfo Heap = mallinfo();
  return (long)Heap.uordblks + Heap.hblkhd;
}

static void compileMany(int Rounds) {
  long AfterFirst = 0;
  for (int Round = 0; Round < Rounds; ++Round) {
    NextFile = Same = Refused = 0;
    pthread_t Running[Threads];
    for (int At = 0; At < Threads; ++At)
      pthread_create(&Running[At], NULL, takeFiles, NULL);
    for (int At = 0; At < Threads; ++At)
      pthread_join(Running[At], NULL);
    printf("%d same, %d refused\n", Same, Refused);
    // The back end holds what it knows of the last module until the next.
    compareWithTool(Files[0], 0);
    if (!Round)
      AfterFirst = allocatedBytes();
  }
  if (Rounds > 1)
    printf("growth: %ld bytes a module\n",
           (allocatedBytes() - AfterFirst) / ((Rounds - 1L) * FileCount));
}

int main(int Count, char **Words) {
  if (Count > 2 && !strcmp(Words[1], "one"))
    return compileOne(Count - 2, Words + 2);
  if (Count < 4 || strcmp(Words[1], "many") != 0)
    return EXIT_FAILURE;
  Files = Words + 3;
  FileCount = Count - 3;
  compileMany(atoi(Words[2]));
  return 0;
}
