/* The locked entries of a puzzle's design. A locked body may also have unlocked parts, which the
 * player has welded to it. */
#ifndef SLOSH_BASE_DESIGN_LOCK_H
#define SLOSH_BASE_DESIGN_LOCK_H

#include "slosh/base/design.h"

void design_unlock_all(Design *design);
/* Returns a hash that changes if a locked entry is changed or removed, and otherwise does not. */
uint64_t design_locked_hash(const Design *design);
/* The id may be one that no body has. */
bool design_is_body_locked(const Design *design, int id);

#endif
