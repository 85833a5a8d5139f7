// A merge sort in place, with neither recursion nor a heap. It is stable, so
// equal elements come out in the order that glibc gives them.

#include <stddef.h>

typedef int (*Order)(const void *, const void *);
typedef int (*OrderWith)(const void *, const void *, void *);

__attribute__((noinline)) static void reverse(char *Data, size_t First,
                                              size_t End) {
  for (; First + 1 < End; ++First) {
    char Byte = Data[First];
    Data[First] = Data[--End];
    Data[End] = Byte;
  }
}

/// Two sorted runs that lie side by side.
typedef struct {
  size_t First, Middle, End;
} Runs;

// A merge takes the middle element of the longer run, and finds its place in
// the other. A rotation then leaves two smaller merges, and the smaller of
// those comes first, so that at most 64 wait.
__attribute__((always_inline)) static inline void sort(char *Data, size_t Count,
                                                       size_t Size, Order Plain,
                                                       OrderWith With,
                                                       void *Context) {
  Runs Waiting[64];
  for (size_t Width = 1; Width < Count; Width *= 2)
    for (size_t Start = 0; Start + Width < Count; Start += 2 * Width) {
      Runs Next = {Start, Start + Width,
                   Start + 2 * Width < Count ? Start + 2 * Width : Count};
      for (unsigned Depth = 0;;) {
        size_t Left = Next.Middle - Next.First, Right = Next.End - Next.Middle;
        if (!Left || !Right) {
          if (!Depth)
            break;
          Next = Waiting[--Depth];
          continue;
        }
        int FromLeft = Left >= Right;
        size_t Pivot =
                   FromLeft ? Next.First + Left / 2 : Next.Middle + Right / 2,
               Low = FromLeft ? Next.Middle : Next.First,
               High = FromLeft ? Next.End : Next.Middle;
        while (Low < High) {
          size_t Probe = Low + (High - Low) / 2;
          const char *A = Data + (FromLeft ? Pivot : Probe) * Size,
                     *B = Data + (FromLeft ? Probe : Pivot) * Size;
          if (((With ? With(A, B, Context) : Plain(A, B)) > 0) == FromLeft)
            Low = Probe + 1;
          else
            High = Probe;
        }
        size_t From = FromLeft ? Pivot : Low, To = FromLeft ? Low : Pivot + 1,
               Place = From + To - Next.Middle - !FromLeft;
        reverse(Data, From * Size, Next.Middle * Size);
        reverse(Data, Next.Middle * Size, To * Size);
        reverse(Data, From * Size, To * Size);
        Runs Before = {Next.First, From, Place},
             After = {Place + 1, To, Next.End};
        int IsBeforeSmaller = Place - Next.First < Next.End - Place;
        Waiting[Depth++] = IsBeforeSmaller ? After : Before;
        Next = IsBeforeSmaller ? Before : After;
      }
    }
}

void qsort(void *Data, size_t Count, size_t Size, Order Compare) {
  sort(Data, Count, Size, Compare, NULL, NULL);
}

void qsort_r(void *Data, size_t Count, size_t Size, OrderWith Compare,
             void *Context) {
  __builtin_assume(Compare != NULL);
  sort(Data, Count, Size, NULL, Compare, Context);
}
