/* Expands the rows of material_rows.h into a list. Define the macros for the kinds of row that the
 * list needs, and include this file. It has no include guard, and it undefines them again. */
#ifndef DRAWN
#define DRAWN(...)
#endif
#ifndef RELEASED
#define RELEASED DRAWN
#endif
#ifndef PRODUCT
#define PRODUCT(...)
#endif
#ifndef REACTION
#define REACTION(...)
#endif
#ifndef CONTACT
#define CONTACT(...)
#endif

#include MATERIAL_ROWS

#undef DRAWN
#undef RELEASED
#undef PRODUCT
#undef REACTION
#undef CONTACT
