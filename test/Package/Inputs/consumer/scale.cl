#include "factor.h"

kernel void scale(global unsigned _BitInt(128) * number) { *number = *number * FACTOR + ADDEND; }
