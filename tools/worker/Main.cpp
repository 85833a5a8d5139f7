#include "../engine/Worker.h"

int main(int Count, char **Words) { return spvl_worker_main(Count, Words); }
