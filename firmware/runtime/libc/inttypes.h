/* Libraries include this for the types. Nothing prints, so it has no formats. */
#include <stdint.h>
