/* The words that the reader and the writer of saved scenes share. */
#ifndef SLOSH_SIM_SAVED_WORDS_H
#define SLOSH_SIM_SAVED_WORDS_H

#define SAVED_HEADER "slosh scene"
#define SAVED_OWN_DRAWING "drawing" /* in place of a scene's name */

/* In the order of their bits. */
#define SAVED_REACHES                   \
    {                                   \
        "left", "right", "floor", "top" \
    }

#endif
