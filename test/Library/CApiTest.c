// Prints what the C API gives for good and bad input, and then compiles from
// eight threads at once.

#include "spirv-legalize/spirv-legalize.h"
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

enum { Threads = 8, Rounds = 5 };

static spvl_result *compileText(const char *Text, const char *Option) {
  return spvl_compile(Text, strlen(Text), "kernel.ll", &Option, Option != NULL);
}

static spvl_result *compileWidth(unsigned Bits, const char *Option) {
  char Text[300];
  snprintf(Text, sizeof Text,
           "define spir_kernel void @k(ptr addrspace(1) %%p) {\n"
           "  %%x = load i%u, ptr addrspace(1) %%p\n"
           "  %%y = mul i%u %%x, %%x\n"
           "  store i%u %%y, ptr addrspace(1) %%p\n"
           "  ret void\n}\n",
           Bits, Bits, Bits);
  return compileText(Text, Option);
}

static void show(const char *Title, spvl_result *Result) {
  unsigned Magic = 0;
  if (spvl_result_size(Result) >= sizeof Magic)
    memcpy(&Magic, spvl_result_data(Result), sizeof Magic);
  printf("%s: status %d, magic %08x, %zu diagnostics\n%s", Title,
         spvl_result_status(Result), Magic,
         spvl_result_diagnostic_count(Result), spvl_result_stats(Result));
  const spvl_diagnostic *Next;
  for (size_t At = 0; (Next = spvl_result_diagnostic(Result, At)); ++At)
    printf("  %d|%s|%u|%u|%s|%s|%s|%s\n", Next->severity, Next->file,
           Next->line, Next->column, Next->function, Next->message,
           Next->instruction, Next->hint);
  spvl_result_free(Result);
}

struct Task {
  pthread_t Thread;
  unsigned Bits;
  spvl_result *Alone;
  int Matches;
};

static void *repeat(void *Argument) {
  struct Task *Own = Argument;
  for (int Round = 0; Round < Rounds; ++Round) {
    spvl_result *Again = compileWidth(Own->Bits, NULL);
    size_t Size = spvl_result_size(Again);
    Own->Matches +=
        Size && Size == spvl_result_size(Own->Alone) &&
        !memcmp(spvl_result_data(Again), spvl_result_data(Own->Alone), Size);
    spvl_result_free(Again);
  }
  return NULL;
}

static int countMatchesFromThreads(void) {
  struct Task Tasks[Threads] = {0};
  for (int At = 0; At < Threads; ++At) {
    Tasks[At].Bits = 24 + 41 * At;
    Tasks[At].Alone = compileWidth(Tasks[At].Bits, NULL);
  }
  for (int At = 0; At < Threads; ++At)
    pthread_create(&Tasks[At].Thread, NULL, repeat, &Tasks[At]);
  int Matches = 0;
  for (int At = 0; At < Threads; ++At) {
    pthread_join(Tasks[At].Thread, NULL);
    Matches += Tasks[At].Matches;
    spvl_result_free(Tasks[At].Alone);
  }
  return Matches;
}

int main(void) {
  printf("version %s\n", spvl_version());
  show("spirv", compileWidth(128, "--stats"));
  show("bitcode", compileWidth(128, "--emit=bitcode"));
  show("refused", compileWidth(5000, NULL));
  show("garbage", compileText("\n  what", NULL));
  show("option", compileWidth(128, "--help"));
  show("emitter", compileWidth(128, "--translator=/bin/false"));
  show("null", spvl_compile(NULL, 4, NULL, NULL, 0));
  spvl_result_free(NULL);
  printf("threads: %d match\n", countMatchesFromThreads());
  signal(SIGCHLD, SIG_IGN);
  show("children ignored", compileWidth(128, NULL));
  return 0;
}
