/* The drawings of the modes' folders, which the build turns into this table. */
#ifndef SLOSH_SIM_BUILTIN_H
#define SLOSH_SIM_BUILTIN_H

typedef struct {
    const char *name, *text;
} Builtin;

/* Ends with a row whose name is NULL. */
extern const Builtin builtin_drawings[];

#endif
