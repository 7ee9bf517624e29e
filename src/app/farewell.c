#include "farewell.h"

#include "slosh/text.h"

#include <stdio.h>

Farewell farewell_keep(Player *player)
{
    /* The mode in view goes last, as --resume opens the newest. */
    for (int i = 1; i <= mode_count(); i++)
        player_shelve(player, (player->mode + i) % mode_count());
    Farewell farewell = {0};
    farewell.kept = player->shelf.count > 0 && store_keep(&player->shelf, &farewell.path,
                                                          &farewell.resumable, &farewell.error);
    return farewell;
}

void farewell_print(const Farewell *farewell, const Player *player)
{
    const Shelf *shelf = &player->shelf;
    if (shelf->count == 0)
        return;
    Path safe;
    text_sanitize(safe.text, sizeof safe, farewell->path.text);
    if (farewell->resumable)
        (void)fprintf(stderr, "slosh: 'slosh --resume' opens your unsaved work, kept in %s%s\n",
                      safe.text, shelf->count > 1 ? " and beside it" : "");
    else if (farewell->kept)
        (void)fprintf(stderr, "slosh: %s; your unsaved work is in %s\n", farewell->error.text,
                      safe.text);
    else
        (void)fprintf(stderr, "slosh: %s; your unsaved work follows, to paste into a file\n",
                      farewell->error.text);
    for (int i = 0; i < shelf->count && !farewell->kept; i++)
        (void)fwrite(shelf->at[i].text.at, 1, shelf->at[i].text.size, stderr);
}
