// Each work-item has an `errno` of its own.

static _Thread_local int ErrorNumber;

int *__errno_location(void) { return &ErrorNumber; }
// musl's name. It tells the library's own uses from those of the program.
int *___errno_location(void) { return &ErrorNumber; }
